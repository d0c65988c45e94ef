"""How each planet is placed, by Parashara's rules: dignity, combustion, aspects and functional nature."""

import numpy as np
from numpy.typing import NDArray

from jyotisha.astro.lords import CO_LORDS
from jyotisha.astro.vargas import varga_signs
from jyotisha.astro.zodiac import (
    DEBILITATION,
    EXALTATION,
    JUPITER,
    LAGNA,
    MARS,
    MERCURY,
    MOON,
    OWNER,
    SATURN,
    SEVEN_PLANETS,
    SUN,
    VENUS,
    Bools,
    Floats,
    Ints,
    as_rows,
    house_of,
)

DIGNITIES = ("exalted", "moolatrikona", "own", "friend", "neutral", "enemy", "debilitated")
NATURES = ("yogakaraka", "benefic", "neutral", "malefic")
# The houses that a planet aspects fully, counting its own as the first. The nodes cast none.
ASPECTED_HOUSES = dict.fromkeys(SEVEN_PLANETS, (7,)) | {MARS: (4, 7, 8), JUPITER: (5, 7, 9), SATURN: (3, 7, 10)}

FRIENDS_AND_ENEMIES: dict[int, tuple[list[int], list[int]]] = {
    SUN: ([MOON, MARS, JUPITER], [VENUS, SATURN]),
    MOON: ([SUN, MERCURY], []),
    MARS: ([SUN, MOON, JUPITER], [MERCURY]),
    MERCURY: ([SUN, VENUS], [MOON]),
    JUPITER: ([SUN, MOON, MARS], [MERCURY, VENUS]),
    VENUS: ([MERCURY, SATURN], [SUN, MOON]),
    SATURN: ([MERCURY, VENUS], [SUN, MOON, MARS]),
}
# From and to which longitude. The Moon's and Mercury's lie in their exaltation signs, which take precedence.
MOOLATRIKONA = {SUN: (120, 140), MARS: (0, 12), JUPITER: (240, 250), VENUS: (180, 195), SATURN: (300, 320)}
# Degrees from the Sun by body, when direct and when retrograde.
_ORBS = np.array([0, 0, 12, 17, 14, 11, 10, 15, 0, 0])
_RETROGRADE_ORBS = np.array([0, 0, 12, 17, 12, 11, 8, 15, 0, 0])


def _dignity(body: int, sign: int) -> str:
    friends, enemies = FRIENDS_AND_ENEMIES.get(body, ([], []))
    tests = {
        "": body == LAGNA,
        "exalted": sign == EXALTATION[body],
        "debilitated": sign == DEBILITATION[body],
        "own": body in (OWNER[sign], CO_LORDS.get(sign)),
        "friend": OWNER[sign] in friends,
        "enemy": OWNER[sign] in enemies,
    }
    return next((dignity for dignity, holds in tests.items() if holds), "neutral")


def _nature(body: int, ascendant: int) -> str:
    owned = set(house_of(np.flatnonzero(body == OWNER), ascendant).tolist())
    tests = {
        "": body == LAGNA,
        "yogakaraka": owned & {4, 7, 10} and owned & {5, 9},
        "benefic": owned & {1, 5, 9},
        "malefic": owned & {3, 6, 11} or (8 in owned and body not in (SUN, MOON)),
    }
    return next((nature for nature, holds in tests.items() if holds), "neutral")


_DIGNITY = np.array([[_dignity(body, sign) for sign in range(12)] for body in range(10)], dtype="U12")
_NATURE = np.array([[_nature(body, ascendant) for ascendant in range(12)] for body in range(10)])
_ASPECTS = np.array([[house in ASPECTED_HOUSES.get(body, ()) for house in range(1, 13)] for body in range(10)])


def dignities(longitudes: Floats, division: int) -> NDArray[np.str_]:
    """`(10, ...)`. Moolatrikona is a span of degrees, so only D1 has it."""
    signs = varga_signs(longitudes, division)
    found = _DIGNITY[as_rows(np.arange(10), signs), signs]
    if division == 1:
        for planet, (start, end) in MOOLATRIKONA.items():
            inside = (start <= longitudes[planet]) & (longitudes[planet] < end)
            found[planet] = np.where(inside, "moolatrikona", found[planet])
    return found


def combust(longitudes: Floats, retrograde: Bools) -> Bools:
    """`(10, ...)`, from arguments of that shape."""
    from_sun = abs((longitudes - longitudes[SUN] + 180) % 360 - 180)
    return from_sun < np.where(retrograde, as_rows(_RETROGRADE_ORBS, longitudes), as_rows(_ORBS, longitudes))


def aspects(houses: Ints) -> Bools:
    """`(10 bodies, 12 houses, ...)`, from each body's house `(10, ...)`."""
    distances = (as_rows(np.arange(1, 13), houses) - houses[:, None]) % 12
    return _ASPECTS[as_rows(np.arange(10), distances), distances]


def functional_natures(ascendant: Ints) -> NDArray[np.str_]:
    """`(10, ...)`: what the houses that each planet owns make of it."""
    return _NATURE[:, ascendant]
