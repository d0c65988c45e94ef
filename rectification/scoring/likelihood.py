"""How likely the evidence is at each minute, relative to age alone."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from rectification.scoring.activity import Activity
from rectification.scoring.evidence import Answer, Domain, Event, Period, Question, Window
from rectification.scoring.months import COLUMN, Floats, Months
from rectification.scoring.rules import STRAY_ANSWERS, STRAY_EVENTS

# Dates up to this many days apart are averaged over their own days, and vaguer ones over the months.
PRECISE_DAYS = 62
SAMPLE_POINTS = (np.arange(4) + 0.5) / 4


def choice_probabilities(expected: Floats) -> Floats:
    """From the events expected in each period (first axis), the chance of each being chosen, then of "none"."""
    total = expected.sum(axis=0)
    probabilities = np.concatenate([expected / total * -np.expm1(-total), np.exp(-total)[None]])
    return (1 - STRAY_ANSWERS) * probabilities + STRAY_ANSWERS / len(probabilities)


def option(answer: Answer) -> int:
    """The row of `choice_probabilities` that a scored answer picks."""
    return answer.choice if isinstance(answer.choice, int) else len(answer.question.periods)


@dataclass(frozen=True)
class Model:
    """A window's charts over a life.

    A *lift* is how many times likelier than usual for that age an event is. Each chart's lifts average 1 over the
    life, weighted by the usual ages, so a chart that is always active gains nothing.
    """

    activity: Activity
    months: Months
    raw: Floats  # activity, shaped (months, minutes, domains)
    scale: Floats  # (minutes, domains); brings activity to its share of the lift

    @classmethod
    def build(cls, window: Window, today: date) -> "Model":
        months = Months(window, today)
        activity = Activity(window)
        raw = activity.on(months.middles)
        usual = (months.expected / months.expected.sum(axis=0)).astype(raw.dtype)
        mean = np.stack([usual[:, column] @ raw[:, :, column] for column in COLUMN.values()], axis=1)
        return cls(activity, months, raw, (1 - STRAY_EVENTS) / mean)

    def monthly_lifts(self, domain: Domain, months: slice, minutes: slice | np.ndarray = slice(None)) -> Floats:
        """Shaped (months, minutes)."""
        column = COLUMN[domain]
        return self.raw[months, minutes, column] * self.scale[minutes, column] + STRAY_EVENTS

    def lift(self, domain: Domain, period: Period) -> Floats:
        """The average over a period, for each minute."""
        column = COLUMN[domain]
        start, stop = self.months.days(period)
        if stop - start <= PRECISE_DAYS:
            raw = self.activity.on(start + (stop - start) * SAMPLE_POINTS)[:, :, column].mean(axis=0)
            return raw * self.scale[:, column] + STRAY_EVENTS
        months, shares = self.months.covering(period)
        weights = shares * self.months.expected[months, column]
        return (weights / weights.sum()).astype(self.raw.dtype) @ self.monthly_lifts(domain, months)

    def event_lift(self, event: Event) -> Floats:
        return self.lift(event.domain, event)

    def usual_counts(self, question: Question) -> Floats:
        """The events that age alone expects in each period."""
        covered = map(self.months.covering, question.periods)
        return np.array([shares @ self.months.expected[months, COLUMN[question.domain]] for months, shares in covered])

    def answer_lifts(self, question: Question) -> Floats:
        """The chance of each option over its chance by age alone, shaped (options, minutes)."""
        usual = self.usual_counts(question)[:, None]
        lifts = np.stack([self.lift(question.domain, period) for period in question.periods])
        return choice_probabilities(usual * lifts) / choice_probabilities(usual)
