"""From log likelihoods by minute to the candidates, the range and the gate."""

from dataclasses import dataclass

import numpy as np

from jyotisha.astro.zodiac import Ints
from rectification.scoring.months import Floats
from rectification.scoring.result import GateFailure
from rectification.scoring.rules import GATE_DOMAINS, GATE_ITEMS, RANGE_SUPPORT

# Without any one event or answer, the range must keep this much support.
SUPPORT_WITHOUT_ONE = 0.25


@dataclass(frozen=True)
class Cluster:
    minutes: slice
    middle: int  # the minute that halves its support
    share: float


def shares(log_likelihood: Floats) -> Floats:
    """Support by minute, along the last axis."""
    likelihood = np.exp(log_likelihood - log_likelihood.max(axis=-1, keepdims=True))
    return likelihood / likelihood.sum(axis=-1, keepdims=True)


def _steps(support: Floats) -> Ints:
    """The minutes that some rule tells apart from the one before, and the first."""
    return np.flatnonzero(np.r_[True, ~np.isclose(support[1:], support[:-1], rtol=1e-5, atol=0)])


def best_clusters(support: Floats, chart_changes: Ints, count: int) -> list[Cluster]:
    """Runs of minutes, parted where both the chart and the support change. The best supported come first."""
    starts = np.intersect1d(chart_changes, _steps(support))
    stops = np.r_[starts[1:], len(support)]
    totals = np.add.reduceat(support, starts)
    clusters = []
    for index in np.argsort(-totals, kind="stable")[:count]:
        minutes = slice(int(starts[index]), int(stops[index]))
        middle = minutes.start + int(support[minutes].cumsum().searchsorted(totals[index] / 2))
        clusters.append(Cluster(minutes, middle, float(totals[index])))
    return clusters


def shortest_range(support: Floats, including: int) -> slice:
    """The fewest consecutive minutes that hold the range's share of support, without parting equal neighbours."""
    before = np.cumulative_sum(support, include_initial=True)
    starts = np.arange(including + 1)
    stops = before.searchsorted(before[starts] + RANGE_SUPPORT).clip(min=including + 1)
    starts, stops = starts[stops < len(before)], stops[stops < len(before)]
    best = np.lexsort((before[starts] - before[stops], stops - starts))[0]
    edges = np.r_[_steps(support), len(support)]
    return slice(int(edges[edges <= starts[best]][-1]), int(edges[edges >= stops[best]][0]))


def gate_failures(log_lifts: Floats, domains: int, span: slice) -> tuple[GateFailure, ...]:
    """`log_lifts` is shaped (items, minutes)."""
    count, minutes = log_lifts.shape
    width = (span.stop - span.start) / minutes
    kept = shares(log_lifts.sum(axis=0) - log_lifts)[:, span].sum(axis=1)
    failed = {
        GateFailure.TOO_FEW_EVENTS: count < GATE_ITEMS,
        GateFailure.TOO_FEW_DOMAINS: domains < GATE_DOMAINS,
        GateFailure.RANGE_NOT_NARROWER: width == 1,
        # A wide range holds much support by its width alone, so the other items must also give it more than that.
        GateFailure.SINGLE_EVENT_DECIDES: width < 1 and (kept < max(SUPPORT_WITHOUT_ONE, width + 0.01)).any(),
    }
    return tuple(failure for failure, applies in failed.items() if applies)
