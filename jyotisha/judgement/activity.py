"""What makes a matter active. The readings' windows and the rectification's scores both come from this table."""

from collections.abc import Mapping
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from jyotisha.astro.zodiac import BODIES, JUPITER, LAGNA, OWNER, SATURN, Bools, Ints, house_of
from jyotisha.judgement.matters import Factors

# Scorings are stored with this. Any change to the points, or to a domain's factors, needs a new one.
VERSION = "1"


class Rule(StrEnum):
    """A running period or a transit that touches a matter's houses."""

    MAHADASHA = "mahadasha"
    ANTARDASHA = "antardasha"
    PRATYANTARDASHA = "pratyantardasha"
    NARAYANA_MAHADASHA = "narayana_mahadasha"
    NARAYANA_ANTARDASHA = "narayana_antardasha"
    JUPITER_TRANSIT = "jupiter_transit"
    SATURN_TRANSIT = "saturn_transit"


# Activity is exp(POINT × the points). These are the points for each link; their total must fit in a byte.
POINT = 0.1
POINTS = {
    # A Vimshottari lord has a link for owning, and one for occupying, any of the houses, in each chart.
    Rule.MAHADASHA: 7,
    Rule.ANTARDASHA: 10,
    Rule.PRATYANTARDASHA: 7,
    # A Narayana sign has a link for being one of the houses in D1, and one for being one of the arudhas.
    Rule.NARAYANA_MAHADASHA: 4,
    Rule.NARAYANA_ANTARDASHA: 5,
    # A transiting planet has a link for occupying or aspecting one of the houses in D1.
    Rule.JUPITER_TRANSIT: 4,
    Rule.SATURN_TRANSIT: 4,
}
# The houses that a transit touches, counted from the planet's own sign as 1.
ASPECTS = {Rule.JUPITER_TRANSIT: (1, 5, 7, 9), Rule.SATURN_TRANSIT: (1, 3, 7, 10)}

# Readings add these, which the rectification does not score.
DOUBLE_TRANSIT_POINTS = 5
SIGNIFICATOR_POINTS = 4
POINTS_A_BINDU = 1  # of Jupiter's own in the sign that it transits, above or below four

VIMSHOTTARI = (Rule.MAHADASHA, Rule.ANTARDASHA, Rule.PRATYANTARDASHA)
NARAYANA = (Rule.NARAYANA_MAHADASHA, Rule.NARAYANA_ANTARDASHA)
TRANSITS = {Rule.JUPITER_TRANSIT: JUPITER, Rule.SATURN_TRANSIT: SATURN}

Links = NDArray[np.uint8]
_ZODIAC = np.arange(12)


def _among(houses: tuple[int, ...]) -> Bools:
    """A table from house number to whether it is one of these."""
    return np.array([house in houses for house in range(13)])


def lord_links(factors: Factors, vargas: Mapping[int, Ints]) -> Links:
    """Each planet's links, `(bodies, charts)`, from the signs `(bodies, charts)` in D1 and the matter's divisions."""
    owners = OWNER[(_ZODIAC + np.array(factors.houses)[:, None] - 1) % 12]
    owns_by_ascendant = (owners[:, None] == np.arange(len(BODIES))[:, None]).any(axis=0)
    links = np.zeros(vargas[1].shape, dtype=np.uint8)
    occupies = _among(factors.houses)[house_of(_ZODIAC, _ZODIAC[:, None])].ravel()
    for division in vargas.keys() & {1, *factors.divisions}:
        signs = vargas[division]
        links += owns_by_ascendant[:, signs[LAGNA]]
        links += occupies.take(12 * signs[LAGNA] + signs)
    return links


def sign_links(factors: Factors, ascendants: Ints, arudhas: Ints) -> dict[Rule, Links]:
    """Each sign's links, `(charts, 12)`, as a Narayana period or under a transit. `arudhas` is `(12, charts)`."""
    own = _among(factors.houses)[house_of(_ZODIAC, ascendants[:, None])]
    is_arudha = (arudhas[[house - 1 for house in factors.arudhas], :, None] == _ZODIAC).any(axis=0)
    touches = {rule: own[:, (_ZODIAC[:, None] + ASPECTS[rule] - 1) % 12].any(axis=2) for rule in TRANSITS}
    links = dict.fromkeys(NARAYANA, own.astype(int) + is_arudha) | touches
    return {rule: np.asarray(counts, dtype=np.uint8) for rule, counts in links.items()}
