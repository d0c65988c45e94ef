"""Checks what a sentence says about placements and dasha periods against what the engine supplied."""

from jyotisha.language.claims.facts import ChartFacts, Period, Placement

__all__ = ["ChartFacts", "Period", "Placement"]
