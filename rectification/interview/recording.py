"""What a writer, a model or the built-in guide, may record of a typed message. Callers hold the case's lock."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pydantic import Field

from jyotisha.language.event_replies import only_hesitates
from jyotisha.llm.tools import Arguments
from jyotisha.problems import Problem
from rectification.focus import Focus
from rectification.interview import amendments, evidence, quotations, replies
from rectification.models import Case, LifeEvent
from rectification.scoring import MAX_EVENTS
from rectification.vocabulary import DOMAINS, KINDS

_KIND_LIST = "; ".join(f"{domain}: {' '.join(kinds)}" for domain, kinds in KINDS.items())


class ToldEvent(Arguments):
    words: str = Field(min_length=1, description="The user's words for this one event, verbatim")
    date_words: str | None = Field(None, description="The user's words for when, verbatim")
    domain: str | None = Field(None, description=f"{', '.join(DOMAINS)}; omit if unclear")
    kind: str | None = Field(None, description=f"Omit if none fits. {_KIND_LIST}")
    about_self: bool = Field(True, description="False if it happened to someone else")
    corrects: int | None = Field(None, description="The number of a listed event that this replaces")


class Batch(Arguments):
    events: list[ToldEvent] = Field([], max_length=MAX_EVENTS)
    answer: replies.ShortAnswer | None = Field(None, description="A short answer to the pending question")
    answer_date_words: str | None = Field(None, description="A bare date that answers it, verbatim")
    choice: int | None = Field(None, ge=1, description="The offered period that the user picked; 1 is the first")
    removes: list[int] = Field([], max_length=MAX_EVENTS, description="The numbers of listed events to remove")

    @property
    def told(self) -> list[evidence.Told]:
        return [
            evidence.Told(each.words, each.date_words or "", each.domain or "", each.kind or "", each.about_self)
            for each in self.events
        ]


def store(case: Case, focus: Focus | None, batch: Batch, said: Sequence[str]) -> list[LifeEvent]:
    """`said` holds the user's messages that may be quoted, newest first. Returns the events that changed."""
    if only_hesitates(said[0]):
        batch = batch.model_copy(update={"answer": None, "choice": None, "removes": []})
    case.events.filter(pk__in=batch.removes).delete()
    if batch.choice:
        _take_choice(case, focus, batch.choice)
    events = _take_date(case, focus, batch.answer_date_words, said) if batch.answer_date_words else []
    events += _take_events(case, focus, batch, said)
    replies.answer_by_events(case, focus, events)
    if batch.answer and focus and not (events and batch.answer == replies.ShortAnswer.YES):
        events += replies.take_answer(case, focus, batch.answer)
    evidence.commit(case)
    return events


def _take_choice(case: Case, focus: Focus | None, number: int) -> None:
    if not (focus and focus.question and number <= len(focus.question.periods)):
        raise Problem("invalid_choice", "The pending question offers no such period.")
    evidence.add_choice(case, focus.question, str(number - 1))


def _take_date(case: Case, focus: Focus | None, words: str, said: Sequence[str]) -> list[LifeEvent]:
    listed = list(case.events.all())
    asked_about = replies.event_asked_about(case, focus) if focus else None
    if not quotations.is_free_date(words, said, asked_about.domain if asked_about else focus.domain if focus else ""):
        return []
    if wrong := amendments.redated_by(said[0], listed, evidence.timeline_of(case, listed)):
        is_pending = asked_about and not asked_about.span
        return [replies.date_event(case, asked_about if asked_about and is_pending else wrong, words)]
    return replies.take_date(case, focus, words)


def _take_events(case: Case, focus: Focus | None, batch: Batch, said: Sequence[str]) -> list[LifeEvent]:
    listed = list(case.events.all())
    timeline = evidence.timeline_of(case, listed)
    events = []
    for told, quoted in zip(batch.told, batch.events, strict=True):
        quotation = quotations.find(told, said)
        is_asked = focus is not None and focus.domain == told.domain
        year = replies.year_implied(case, focus, quotation.telling.date_words) if is_asked else None
        if not (event := quotation.event(replace(timeline, asked_year=year))):
            continue
        wrong = next((each for each in listed if each.pk == quoted.corrects), None)
        wrong = wrong or amendments.corrected_by(event, quotation.telling, quotation.text, listed, timeline)
        if wrong:
            listed.remove(wrong)
            event = _corrected(wrong, event, case)
        event.case = case
        events.append(evidence.save_event(case, event))
    return events


def _corrected(wrong: LifeEvent, right: LifeEvent, case: Case) -> LifeEvent:
    """A correction keeps what it does not restate: the year of 不对，结婚是10月, or the whole date."""
    right.pk = wrong.pk
    if wrong.span and not right.date_words:
        right.span, right.date_words = wrong.span, wrong.date_words
    elif wrong.start and right.date_problem == "needs_year":
        with suppress(Problem):
            right.span = evidence.read_dates(case, right.date_words, wrong.start.year)
    return right
