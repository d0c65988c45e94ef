"""Scores evidence: the one entry point that puts the parts together."""

from typing import Literal

from rectification.scoring import rules
from rectification.scoring.activity import Charts
from rectification.scoring.chance import compare_with_chance
from rectification.scoring.evidence import MAX_QUESTIONS, Domain, Evidence, Window
from rectification.scoring.findings import verify
from rectification.scoring.items import Items
from rectification.scoring.likelihood import Model
from rectification.scoring.questions import next_question
from rectification.scoring.result import Candidate, Result, Support
from rectification.scoring.support import Cluster, best_clusters, gate_failures, shares, shortest_range

MAX_CANDIDATES = 9
# A strong result whose range is within this share of the window, or this many minutes, ends the interview.
SETTLED_SHARE = 0.1
SETTLED_MINUTES = 5


def score(evidence: Evidence) -> Result:
    return score_with(Model.build(evidence.window, evidence.today), evidence)


def score_with(model: Model, evidence: Evidence) -> Result:
    """For callers that score one window many times: `model` must be built from this evidence's window and day."""
    window = evidence.window
    items = Items.weigh(evidence, model)
    log_lifts = items.log_lifts(window.minutes)
    support = shares(log_lifts.sum(axis=0))
    clusters = best_clusters(support, model.charts.changes, MAX_CANDIDATES)
    minute = clusters[0].middle
    span = shortest_range(support, including=minute)
    failures = gate_failures(log_lifts, len(items.domains), span)
    chance = compare_with_chance(items, model)
    label: Support = "none" if failures else "strong" if chance.beaten else "tentative"
    wanted = set(Domain) - items.domains if len(items.domains) < rules.GATE_DOMAINS else set()
    question = next_question(evidence, model, support, wanted) if len(evidence.answers) < MAX_QUESTIONS else None
    narrow = span.stop - span.start <= max(SETTLED_MINUTES, SETTLED_SHARE * window.minutes)
    return Result(
        rules_version=rules.VERSION,
        range=(window.instant(span.start), window.instant(span.stop - 1)),
        time=window.instant(minute),
        fit=chance.fit,
        chance_fit=chance.chance_fit,
        support=label,
        adoptable=not failures,
        gate_failures=failures,
        candidates=tuple(_candidate(cluster, minute, span, window, model.charts) for cluster in clusters),
        support_by_minute=tuple(support.tolist()),
        verification=verify(evidence, items, model, minute),
        next_question=question,
        settled=question is None or (label == "strong" and narrow),
    )


def _candidate(cluster: Cluster, minute: int, span: slice, window: Window, charts: Charts) -> Candidate:
    status: Literal["leading", "contending", "unlikely"] = "unlikely"
    if cluster.middle == minute:
        status = "leading"
    elif span.start <= cluster.middle < span.stop:
        status = "contending"
    return Candidate(
        time=window.instant(cluster.middle),
        score=round(100 * cluster.share),
        status=status,
        start=window.instant(cluster.minutes.start),
        end=window.instant(cluster.minutes.stop - 1),
        ascendants={f"D{division}": int(signs[cluster.middle]) for division, signs in charts.ascendants.items()},
        moon_nakshatra=int(charts.nakshatras[cluster.middle]),
    )
