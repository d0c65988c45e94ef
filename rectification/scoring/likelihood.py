"""How likely the evidence is at each minute, relative to age alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from jyotisha.astro.zodiac import Ints
from rectification.scoring.activity import Charts, Points, activity_of, mean_activity
from rectification.scoring.evidence import Answer, Domain, Period, Question, Window
from rectification.scoring.months import COLUMN, Floats, Months
from rectification.scoring.rules import STRAY_ANSWERS, STRAY_EVENTS

# A period of up to this many days is averaged over four of its own days, and a longer one over its months.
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

    charts: Charts
    months: Months
    points: Points  # (months, minutes, domains)
    scale: Floats  # (domains, minutes); brings activity to its share of the lift

    @classmethod
    def build(cls, window: Window, today: date) -> "Model":
        months, charts = Months(window, today), Charts(window)
        points = charts.points(months.middles)
        mean = mean_activity(points, months.expected / months.expected.sum(axis=0))
        return cls(charts, months, points, (1 - STRAY_EVENTS) / mean)

    def monthly_lifts(self, domain: Domain, months: slice = slice(None), minutes: slice | Ints = slice(None)) -> Floats:
        """Shaped (months, minutes)."""
        column = COLUMN[domain]
        return activity_of(self.points[months, minutes, column]) * self.scale[column, minutes] + STRAY_EVENTS

    def lifts(self, dated: Sequence[tuple[Domain, Period]]) -> list[Floats]:
        """Each period's average, by minute."""
        spans = {row: self.months.days(period) for row, (_, period) in enumerate(dated)}
        days = {row: a + (b - a) * SAMPLE_POINTS for row, (a, b) in spans.items() if b - a <= PRECISE_DAYS}
        points = self.charts.points(np.concatenate(list(days.values()))) if days else self.points[:0]
        samples = dict(zip(days, points.reshape(-1, len(SAMPLE_POINTS), *points.shape[1:]), strict=True))
        return [
            self._sampled_lift(domain, samples[row]) if row in samples else self._long_lift(domain, period)
            for row, (domain, period) in enumerate(dated)
        ]

    def _sampled_lift(self, domain: Domain, points: Points) -> Floats:
        return activity_of(points[..., COLUMN[domain]]).mean(axis=0) * self.scale[COLUMN[domain]] + STRAY_EVENTS

    def _long_lift(self, domain: Domain, period: Period) -> Floats:
        months, shares = self.months.covering(period)
        weights = shares * self.months.expected[months, COLUMN[domain]]
        return (weights / weights.sum()).astype(np.float32) @ self.monthly_lifts(domain, months)

    def usual_counts(self, question: Question) -> Floats:
        """The events that age alone expects in each period."""
        covered = map(self.months.covering, question.periods)
        return np.array([shares @ self.months.expected[months, COLUMN[question.domain]] for months, shares in covered])

    def answer_lifts(self, question: Question) -> Floats:
        """The chance of each option over its chance by age alone, shaped (options, minutes)."""
        usual = self.usual_counts(question)[:, None]
        lifts = np.stack(self.lifts([(question.domain, period) for period in question.periods]))
        return choice_probabilities(usual * lifts) / choice_probabilities(usual)
