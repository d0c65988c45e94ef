"""Builds the choice question whose answer is expected to tell the most."""

from dataclasses import dataclass

import numpy as np

from jyotisha.astro.zodiac import Ints
from rectification.scoring.evidence import Domain, Evidence, Period, Question
from rectification.scoring.likelihood import Model
from rectification.scoring.months import COLUMN, Floats, Months

MAX_PERIODS = 4
# A period's length in months, and the multiple of months after January at which it may start.
SHAPES = {3: 3, 6: 3, 9: 3, 12: 12, 18: 6, 24: 12, 36: 12}
YOUNGEST_AGE = 10
# Ages at which a domain's events are rarer than this, per month, are not asked about.
PLAUSIBLE_RATE = 0.03 / 12
# Answers expected to tell less than this many nats are not worth a question.
LEAST_INFORMATION = 0.01
SAMPLED_MINUTES = 64
# Once a period is chosen, only this many of the next best stay in the running.
SHORTLIST = 120


@dataclass(frozen=True)
class Proposal:
    question: Question
    information: float


def sample_minutes(support: Floats) -> tuple[Ints, Floats]:
    """A few minutes, with weights, that stand for the whole support."""
    quantiles = (np.arange(SAMPLED_MINUTES) + 0.5) / SAMPLED_MINUTES
    minutes, counts = np.unique(support.cumsum().searchsorted(quantiles), return_counts=True)
    return minutes, counts / SAMPLED_MINUTES


def next_question(evidence: Evidence, model: Model, support: Floats, wanted: set[Domain]) -> Question | None:
    """The most informative question, from the `wanted` domains if they have one worth asking."""
    minutes, weights = sample_minutes(support)
    proposals = [
        propose(evidence, model.months, domain, model.monthly_lifts(domain, minutes=minutes), weights)
        for domain in Domain
    ]
    return next(iter(rank(evidence, proposals, wanted)), None)


def rank(evidence: Evidence, proposals: list[Proposal | None], wanted: set[Domain]) -> list[Question]:
    """Best first. A domain in which the person skipped a question comes up only when all others are exhausted."""
    skipped = {answer.question.domain for answer in evidence.answers if answer.choice == "skip"}
    worthwhile = [proposal for proposal in proposals if proposal and proposal.information >= LEAST_INFORMATION]
    worthwhile.sort(key=lambda p: (p.question.domain in skipped, p.question.domain not in wanted, -p.information))
    return [proposal.question for proposal in worthwhile]


def propose(evidence: Evidence, months: Months, domain: Domain, lifts: Floats, weights: Floats) -> Proposal | None:
    """Greedily picks the periods that best separate some hypotheses, given their lifts as (months, hypotheses)."""
    if domain in evidence.declined:
        return None
    starts, stops = _open_periods(evidence, months, domain)
    running = np.cumulative_sum(lifts * months.expected[:, [COLUMN[domain]]], axis=0, include_initial=True)
    expected = (running[stops] - running[starts]).astype(np.float32)
    chosen = np.empty((0, len(weights)), dtype=np.float32)
    periods: list[Period] = []
    information = 0.0
    while len(starts) and len(periods) < MAX_PERIODS:
        gains = _information(chosen, expected, weights.astype(np.float32))
        best = gains.argmax()
        if len(periods) > 1 and gains[best] <= information:
            break
        information = float(gains[best])
        periods.append(months.period(starts[best], stops[best]))
        chosen = np.vstack([chosen, expected[best]])
        apart = (stops <= starts[best]) | (starts >= stops[best])
        promising = np.argsort(-gains, kind="stable")
        kept = promising[apart[promising]][:SHORTLIST]
        starts, stops, expected = starts[kept], stops[kept], expected[kept]
    if len(periods) < 2:
        return None
    periods.sort(key=lambda period: period.start)
    name = "_".join([domain, *(f"{period.start:%Y%m}-{period.end:%Y%m}" for period in periods)])
    return Proposal(Question(id=name, domain=domain, periods=tuple(periods)), information)


def _open_periods(evidence: Evidence, months: Months, domain: Domain) -> tuple[Ints, Ints]:
    """The first month, and the month after the last, of every period that may still be asked about."""
    closed = (months.ages < YOUNGEST_AGE) | (months.expected[:, COLUMN[domain]] < PLAUSIBLE_RATE)
    closed[-1] = True  # this month is not over
    told: list[Period] = [event for event in evidence.events if event.domain == domain]
    asked = [period for a in evidence.answers if a.question.domain == domain for period in a.question.periods]
    for period in told + asked:
        closed[months.covering(period)[0]] = True
    shapes = [(np.flatnonzero(months.after_january % step == 0), length) for length, step in SHAPES.items()]
    starts = np.concatenate([first for first, _ in shapes])
    stops = np.concatenate([first + length for first, length in shapes]).clip(max=len(months))
    closed_before = np.cumulative_sum(closed, include_initial=True)
    free = closed_before[stops] == closed_before[starts]
    return starts[free], stops[free]


def _information(chosen: Floats, added: Floats, weights: Floats) -> Floats:
    """The mutual information between hypothesis and answer, for the `chosen` periods plus each row of `added`.

    Both hold expected events, shaped (periods, hypotheses). With `total` of them in all, "none" has the probability
    exp(-total) and each period has its own count times `share`.
    """
    total = chosen.sum(axis=0) + added
    none = np.exp(-total)
    share = (1 - none) / total
    own = _x_log_x(chosen).sum(axis=0) + _x_log_x(added)
    known_entropy = (total * none - share * (own + total * np.log(share))) @ weights
    answers = np.column_stack([share @ (chosen * weights).T, (share * added) @ weights, none @ weights])
    return -_x_log_x(answers).sum(axis=1) - known_entropy


def _x_log_x(values: Floats) -> Floats:
    return values * np.log(values)
