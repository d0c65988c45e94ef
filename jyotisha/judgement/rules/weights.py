"""Every rule and its effect. docs/judgement.md says when each fires."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from jyotisha.judgement.findings import Finding, Placement
from jyotisha.judgement.matters import Matter

EFFECTS = {
    # The house
    "benefic_in_house": 1.0,
    "malefic_in_house": -0.9,
    "malefic_in_growth_house": 0.7,
    "jupiter_aspects_house": 1.0,
    "benefic_aspects_house": 0.5,
    "malefic_aspects_house": -0.7,
    "lord_aspects_house": 0.8,
    "yogakaraka_on_house": 0.6,
    "house_between_benefics": 0.7,
    "house_between_malefics": -0.7,
    "many_bindus": 0.7,
    "few_bindus": -0.7,
    # Its lord
    "lord_in_house": 1.3,
    "lord_well_placed": 1.0,
    "lord_in_third": -0.3,
    "lord_in_hard_house": -1.1,
    "lord_dignified": 1.2,
    "lord_with_friend": 0.3,
    "lord_with_enemy": -0.5,
    "lord_debilitated": -1.3,
    "lord_fall_cancelled": -0.3,
    "lord_combust": -0.7,
    "lord_retrograde": -0.3,
    "lord_helped": 0.6,
    "lord_afflicted": -0.6,
    "lord_joins_self": 0.6,
    "lord_has_direction": 0.5,
    "lord_vargottama": 0.6,
    "lord_many_bindus": 0.3,
    "lord_few_bindus": -0.4,
    "lord_from_moon_strong": 0.4,
    "lord_from_moon_weak": -0.4,
    # The significator
    "significator_strong": 0.9,
    "significator_weak": -0.9,
    # The divisional chart
    "division_lord_dignified": 0.8,
    "division_lord_debilitated": -0.8,
    "division_significator_dignified": 0.5,
    "division_significator_debilitated": -0.5,
    "division_benefic_in_house": 0.5,
    "division_malefic_in_house": -0.5,
    "division_house_lord_well_placed": 0.5,
    "division_house_lord_in_hard_house": -0.6,
    # Particular to one matter
    "minister_well_placed": 0.5,
    "leans_to_employment": 0.0,
    "leans_to_enterprise": 0.0,
    "income_above_spending": 0.5,
    "spending_above_income": -0.7,
    "benefic_on_upapada": 0.5,
    "malefic_on_upapada": -0.4,
    "home_lord_away": 1.4,
    "home_lord_at_home": -1.2,
    "self_lord_away": 1.2,
    "home_unsettled": 0.8,
    "rahu_looks_abroad": 1.0,
    "movable_ascendant": 0.6,
    "fixed_ascendant": -0.6,
    "illness_lord_on_self": -0.8,
    "self_outweighs_illness": 0.6,
    # The ease of a stretch of time
    "period_lord_strong": 1.0,
    "period_lord_weak": -1.0,
    "period_lord_friendly": 0.4,
    "period_lords_at_odds": -0.5,
    "jupiter_favourable": 0.9,
    "jupiter_unfavourable": -0.5,
    "saturn_favourable": 0.8,
    "sade_sati": -0.7,
    "saturn_pressing": -0.6,
    "node_on_house": -0.4,
    "transit_many_bindus": 0.4,
    "transit_few_bindus": -0.4,
    "fast_planet_favourable": 0.5,
    "fast_planet_unfavourable": -0.5,
    "benefic_crossing": 0.6,
    "malefic_crossing": -0.6,
}

# A matter's second house counts for half, unless it is the first's equal: income beside savings, father beside mother.
SECOND_HOUSE = {Matter.WEALTH: 0.9, Matter.PARENTS: 1.0}


@lru_cache(maxsize=4096, typed=True)
def fire(rule: str, *placements: Placement, times: float = 1, **particulars: Any) -> Finding:
    return Finding(rule, round(EFFECTS[rule] * times, 2), placements=placements, **particulars)


@lru_cache(maxsize=1024)
def scaled(finding: Finding, times: float) -> Finding:
    return replace(finding, effect=round(finding.effect * times, 2))
