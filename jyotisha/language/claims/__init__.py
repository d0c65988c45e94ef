"""Checks what a sentence says about placements and dasha periods against what the engine supplied."""

from jyotisha.language.claims.checking import placements_hold
from jyotisha.language.claims.facts import ChartFacts, Period, Placement
from jyotisha.language.claims.outline import Outline
from jyotisha.language.claims.periods import periods_hold

__all__ = ["ChartFacts", "Period", "Placement", "charts_named", "claims_hold"]


def claims_hold(text: str, facts: ChartFacts, discussed: frozenset[str] = frozenset()) -> bool:
    """Check visible text. A placement that names no chart is natal, or in one of the charts being `discussed`."""
    outline = Outline(text, facts.today)
    return periods_hold(outline, facts) and placements_hold(outline, facts, discussed)


def charts_named(text: str) -> frozenset[str]:
    outline = Outline(text, None)
    return frozenset(outline.read("C", 0, len(outline.text)))
