"""Checks what a sentence says about placements and dasha periods against what the engine supplied."""

from jyotisha.language.claims.checking import placements_hold
from jyotisha.language.claims.facts import ChartFacts, Period, Placement
from jyotisha.language.claims.outline import Outline
from jyotisha.language.claims.periods import periods_hold

__all__ = ["ChartFacts", "Outline", "Period", "Placement", "charts_named", "claims_hold"]


def claims_hold(outline: Outline, facts: ChartFacts, discussed: frozenset[str]) -> bool:
    """A placement that names no chart is natal, or in one of the charts being `discussed`."""
    return periods_hold(outline, facts) and placements_hold(outline, facts, discussed)


def charts_named(outline: Outline) -> frozenset[str]:
    return frozenset(outline.read("C", 0, len(outline.text)))
