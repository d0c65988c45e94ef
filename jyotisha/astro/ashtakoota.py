"""Ashtakoota: the traditional match of two Moons, in eight parts worth 36 points.

The tradition tells bride from groom in Varna and Gana. Where the roles are not known, each part is the mean of both
orders, and swapping the two people changes nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from jyotisha.astro.zodiac import OWNER, SUN

MOST_POINTS = {"varna": 1, "vashya": 2, "tara": 3, "yoni": 4, "graha_maitri": 5, "gana": 6, "bhakoot": 7, "nadi": 8}

_VARNA_RANK = (2, 1, 0, 3)  # fire, earth, air, water
# By half sign: quadruped, human, aquatic, wild, insect. Sagittarius and Capricorn change at 15°.
_VASHYA = (0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 1, 1, 1, 1, 4, 4, 1, 0, 0, 2, 1, 1, 2, 2)
_VASHYA_POINTS = ((2, 1, 1, 0.5, 1), (1, 2, 0.5, 0, 1), (1, 0.5, 2, 1, 1), (0.5, 0, 1, 2, 0), (1, 1, 1, 0, 2))
_YONI = (0, 1, 2, 3, 3, 4, 5, 2, 5, 6, 6, 7, 8, 9, 8, 9, 10, 10, 4, 11, 12, 11, 13, 0, 13, 7, 1)
_YONI_POINTS = (
    "42232221013321",  # horse
    "24332222312320",  # elephant
    "23421213312031",  # sheep
    "33242111122202",  # serpent
    "22124212210211",  # dog
    "22212402213321",  # cat
    "22111042222212",  # rat
    "12312224303221",  # cow
    "03312223412221",  # buffalo
    "11121120141121",  # tiger
    "32220323214221",  # deer
    "33022322212432",  # monkey
    "22301212222342",  # mongoose
    "10121121111224",  # lion
)
# By the lords of the two signs, Sun to Saturn.
_MAITRI_POINTS = (
    (5, 5, 5, 4, 5, 0, 0),
    (5, 5, 4, 1, 4, 0.5, 0.5),
    (5, 4, 5, 0.5, 5, 3, 0.5),
    (4, 1, 0.5, 5, 0.5, 5, 4),
    (5, 4, 5, 0.5, 5, 0.5, 3),
    (0, 0.5, 3, 5, 0.5, 5, 5),
    (0, 0.5, 0.5, 4, 3, 5, 5),
)
_GANA = (0, 1, 2, 1, 0, 1, 0, 0, 2, 2, 1, 1, 0, 2, 0, 2, 0, 2, 2, 1, 1, 0, 2, 2, 1, 1, 0)  # deva, manushya, rakshasa
_GANA_POINTS = ((6, 6, 0), (5, 6, 0), (1, 0, 6))
_NADI = (0, 1, 2, 2, 1, 0)


@dataclass(frozen=True)
class Moon:
    half_sign: int
    nakshatra: int
    quarter: int

    @property
    def sign(self) -> int:
        return self.half_sign // 2


# The groom's Moon, then the bride's.
_RULES: dict[str, Callable[[Moon, Moon], float]] = {
    "varna": lambda a, b: _VARNA_RANK[a.sign % 4] >= _VARNA_RANK[b.sign % 4],
    "vashya": lambda a, b: _VASHYA_POINTS[_VASHYA[a.half_sign]][_VASHYA[b.half_sign]],
    "tara": lambda a, b: sum(1.5 * (way * (a.nakshatra - b.nakshatra) % 9 + 1 not in (3, 5, 7)) for way in (1, -1)),
    "yoni": lambda a, b: int(_YONI_POINTS[_YONI[a.nakshatra]][_YONI[b.nakshatra]]),
    "graha_maitri": lambda a, b: _MAITRI_POINTS[OWNER[a.sign] - SUN][OWNER[b.sign] - SUN],
    "gana": lambda a, b: _GANA_POINTS[_GANA[a.nakshatra]][_GANA[b.nakshatra]],
    "bhakoot": lambda a, b: 7 * ((a.sign - b.sign) % 12 + 1 not in (2, 12, 5, 9, 6, 8)),
    "nadi": lambda a, b: 8 * (_NADI[a.nakshatra % 6] != _NADI[b.nakshatra % 6]),
}


@dataclass(frozen=True)
class Points:
    """The least and the most that the possible Moons score."""

    low: float
    high: float

    @property
    def settled(self) -> bool:
        return self.low == self.high


@dataclass(frozen=True)
class Match:
    parts: dict[str, Points]
    total: Points


def moons(longitudes: ArrayLike) -> set[Moon]:
    return {Moon(int(each // 15), int(each * 27 // 360), int(each * 108 // 360) % 4) for each in np.ravel(longitudes)}


def score(first: Moon, second: Moon, groom_first: bool | None = None) -> dict[str, float]:
    """The points of each part."""
    orders = {True: [(first, second)], False: [(second, first)], None: [(first, second), (second, first)]}[groom_first]
    return {part: fmean(rule(*order) for order in orders) for part, rule in _RULES.items()}


def match(first: ArrayLike, second: ArrayLike, groom_first: bool | None = None) -> Match:
    """Each of the two is one sidereal longitude of a Moon, or all that it takes within a birth window."""
    scores = np.array([list(score(*pair, groom_first).values()) for pair in product(moons(first), moons(second))])
    *parts, total = (Points(float(column.min()), float(column.max())) for column in (*scores.T, scores.sum(axis=1)))
    return Match(dict(zip(_RULES, parts, strict=True)), total)
