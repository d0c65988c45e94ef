"""Turns evidence into independent items, so that nothing counts twice and order cannot matter."""

from dataclasses import dataclass

import numpy as np

from rectification.scoring.evidence import Answer, Domain, Event, Evidence, Period
from rectification.scoring.likelihood import Model, option
from rectification.scoring.months import Floats


@dataclass(frozen=True)
class EventItem:
    event: Event
    log_lift: Floats  # by minute


@dataclass(frozen=True)
class AnswerItem:
    answer: Answer
    log_lift: Floats
    log_options: Floats  # what each option would have given, shaped (options, minutes)


@dataclass(frozen=True)
class Items:
    events: list[EventItem]
    answers: list[AnswerItem]
    # Events that only date a chosen period more exactly. Their weight is part of that answer's.
    refinements: list[EventItem]

    @classmethod
    def weigh(cls, evidence: Evidence, model: Model) -> "Items":
        told = distinct_events(evidence.events)
        lifts = model.lifts([(event.domain, event) for event in told])
        events = [EventItem(event, np.log(lift)) for event, lift in zip(told, lifts, strict=True)]
        answers, refinements = [], []
        for answer in distinct_answers(evidence.answers):
            log_options = np.log(model.answer_lifts(answer.question))
            log_lift = log_options[option(answer)]
            domain, period = answer.question.domain, answer.period
            same = next((e for e in events if period and e.event.domain == domain and e.event.overlaps(period)), None)
            if period and same:
                events = [item for item in events if item is not same]
                refinements.append(same)
                shared = Period(start=max(period.start, same.event.start), end=min(period.end, same.event.end))
                exact, whole = model.lifts([(domain, shared), (domain, period)])
                log_lift = log_lift + np.log(exact / whole)
            answers.append(AnswerItem(answer, log_lift, log_options))
        return cls(events, answers, refinements)

    def log_lifts(self, minutes: int) -> Floats:
        """Shaped (items, minutes)."""
        rows = [item.log_lift for item in self.events] + [item.log_lift for item in self.answers]
        return np.array(rows, dtype=float).reshape(-1, minutes)

    @property
    def domains(self) -> set[Domain]:
        return {item.event.domain for item in self.events} | {item.answer.question.domain for item in self.answers}


def distinct_events(events: tuple[Event, ...]) -> list[Event]:
    """Of two events of a domain where one's dates contain the other's, only the more exact is kept."""
    kept: list[Event] = []
    for event in sorted(events, key=lambda e: (e.end - e.start, e.start, e.domain, e.id)):
        if not any(event.domain == other.domain and event.contains(other) for other in kept):
            kept.append(event)
    return kept


def distinct_answers(answers: tuple[Answer, ...]) -> list[Answer]:
    """The last answer to each question, if it says anything."""
    latest = {answer.question.id: answer for answer in answers}
    return [answer for _, answer in sorted(latest.items()) if answer.choice not in ("unsure", "skip")]
