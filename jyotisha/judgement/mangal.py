"""Mangal dosha: Mars in a house from which it troubles a marriage, unless something cancels it."""

import numpy as np

from jyotisha.astro.chart import Chart
from jyotisha.astro.conditions import ASPECTED_HOUSES
from jyotisha.astro.zodiac import EXALTATION, JUPITER, LAGNA, MARS, MOON, OWNER, Ints, house_of
from jyotisha.judgement.findings import Finding, Placement
from jyotisha.judgement.natal import Natal

RULES = ("mangal_dosha", "mangal_dosha_cancelled")
CANCELLATIONS = ("own_sign", "exalted", "jupiter", "exempt_sign", "friendly_ascendant", "moon")
ABSENT, STANDING, CANCELLED = range(3)
# Of random charts, counted from the ascendant; a test measures them again.
SHARES = {"mangal_dosha": 0.16, "mangal_dosha_cancelled": 0.34}

# How much it hinders, by Mars's house.
_WEIGHTS = {1: 0.7, 2: 0.4, 4: 0.5, 7: 1.0, 8: 1.0, 12: 0.5}
# The signs in which Mars does no harm from a house, beside its own and its exaltation.
_EXEMPT_SIGNS = {2: (2, 5), 7: (3,), 8: (8, 11), 12: (1, 6)}
_EXEMPT = np.array([[sign in _EXEMPT_SIGNS.get(house, ()) for sign in range(12)] for house in range(13)])
_CANCER_AND_LEO = (3, 4)


def states(chart: Chart, counted_from: int = LAGNA) -> Ints:
    """`(...)`: `ABSENT`, `STANDING`, or `CANCELLED` plus the index of the first of `CANCELLATIONS` that applies."""
    mars, first = chart.signs[MARS], chart.signs[counted_from]
    house = house_of(mars, first)
    cancelled = [
        OWNER[mars] == MARS,
        mars == EXALTATION[MARS],
        np.isin(house_of(mars, chart.signs[JUPITER]), (1, *ASPECTED_HOUSES[JUPITER])),
        _EXEMPT[house, mars],
        np.isin(first, _CANCER_AND_LEO) & (counted_from == LAGNA),
        mars == chart.signs[MOON],
    ]
    state = np.select(cancelled, CANCELLED + np.arange(len(cancelled)), STANDING)
    return np.where(np.isin(house, list(_WEIGHTS)), state, ABSENT)


def reference(natal: Natal) -> int:
    """The body that its houses are counted from. The tradition never counts them from the Sun."""
    return LAGNA if natal.has_ascendant else MOON


def mangal_dosha(natal: Natal) -> Finding | None:
    """It rests on Mars and then on `reference`, from which its `house` is counted."""
    first = reference(natal)
    state = int(states(natal.chart, first))
    if state == ABSENT:
        return None
    signs, minutes = natal.signs, natal.window.chart
    house = int(house_of(signs[MARS], signs[first]))
    bodies = [MARS, first]
    holds = (states(minutes, first) == state).all() and (natal.chart.signs[bodies] == minutes.signs[bodies].T).all()
    rule = RULES[state >= CANCELLED]
    return Finding(
        rule,
        effect=-_WEIGHTS[house] if state == STANDING else 0.0,
        holds=bool(holds),
        placements=tuple(Placement(body, signs[body], int(house_of(signs[body], signs[first]))) for body in bodies),
        house=house,
        detail=CANCELLATIONS[state - CANCELLED] if state >= CANCELLED else "",
        amount=SHARES[rule],
    )
