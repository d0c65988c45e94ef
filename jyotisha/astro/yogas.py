"""The best-known yogas of D1. Each rule gives the `(10, ...)` bodies that form it, and none where it is absent."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product

import numpy as np

from jyotisha.astro.zodiac import (
    DEBILITATION,
    EXALTATION,
    JUPITER,
    KETU,
    LAGNA,
    MARS,
    MERCURY,
    MOON,
    OWNER,
    RAHU,
    SATURN,
    SEVEN_PLANETS,
    STARRY_PLANETS,
    SUN,
    VENUS,
    Bools,
    Floats,
    Ints,
    as_rows,
    house_of,
    pick,
    sign_of,
)

KENDRAS = (1, 4, 7, 10)
TRIKONAS = (1, 5, 9)
DUSTHANAS = (6, 8, 12)


def _one_of(numbers: Ints, wanted: Iterable[int]) -> Bools:
    """`np.isin` for numbers up to 12, without the set-up that took a fifth of a chart's time."""
    return np.bincount(list(wanted), minlength=13)[numbers] > 0


class _Placements:
    def __init__(self, longitudes: Floats, house_lords: Ints) -> None:
        self.longitudes = longitudes
        self.signs = sign_of(longitudes)
        self.house_lords = house_lords
        self.bodies = as_rows(np.arange(10), longitudes)
        self.dispositors = OWNER[self.signs]

    def among(self, bodies: Iterable[int]) -> Bools:
        return _one_of(self.bodies, bodies)

    def in_houses(self, houses: Iterable[int], counted_from: int = LAGNA) -> Bools:
        return _one_of(house_of(self.signs, self.signs[counted_from]), houses)

    def beside_moon(self, house: int) -> Bools:
        return self.among(STARRY_PLANETS) & self.in_houses([house], MOON)

    def linked_lords(self, houses: Iterable[int], other_houses: Iterable[int]) -> Bools:
        """Two different lords in one sign, in opposite signs or in each other's."""
        pairs = np.array(list(product(houses, other_houses))).T - 1
        one, other = self.house_lords[pairs]
        facing = (pick(self.signs, one) - pick(self.signs, other)) % 6 == 0
        exchanged = (pick(self.dispositors, one) == other) & (pick(self.dispositors, other) == one)
        linked = (one != other) & (facing | exchanged)
        return (((self.bodies[:, None] == one) | (self.bodies[:, None] == other)) & linked).any(axis=1)


def _great_person(planet: int, chart: _Placements) -> Bools:
    dignified = (chart.dispositors[planet] == planet) | (chart.signs[planet] == EXALTATION[planet])
    return chart.among([planet]) & chart.in_houses(KENDRAS) & dignified


def _conjunction(one: int, other: int, chart: _Placements) -> Bools:
    return chart.among([one, other]) & (chart.signs[one] == chart.signs[other])


def _gaja_kesari(chart: _Placements) -> Bools:
    return chart.among([MOON, JUPITER]) & chart.in_houses(KENDRAS, MOON)[JUPITER]


def _moon_flanked(second: bool, twelfth: bool, chart: _Placements) -> Bools:
    after, before = chart.beside_moon(2), chart.beside_moon(12)
    return (chart.among([MOON]) | after | before) & (after.any(axis=0) == second) & (before.any(axis=0) == twelfth)


def _kemadruma(chart: _Placements) -> Bools:
    relieved = chart.among(STARRY_PLANETS) & chart.in_houses(KENDRAS, MOON)
    return _moon_flanked(False, False, chart) & ~relieved.any(axis=0)


def _adhi(chart: _Placements) -> Bools:
    benefics = [MERCURY, JUPITER, VENUS]
    return chart.among([MOON, *benefics]) & chart.in_houses([6, 7, 8], MOON)[benefics].all(axis=0)


def _viparita_raja(chart: _Placements) -> Bools:
    rules_dusthana = (chart.bodies[:, None] == chart.house_lords[np.subtract(DUSTHANAS, 1)]).any(axis=1)
    return rules_dusthana & chart.in_houses(DUSTHANAS) & (chart.bodies != chart.house_lords[0])


def _neecha_bhanga(chart: _Placements) -> Bools:
    fallen = chart.among(SEVEN_PLANETS) & (chart.signs == as_rows(DEBILITATION, chart.signs))
    # The Moon is always in a kendra from itself, which must not count.
    angular = chart.in_houses(KENDRAS) | (chart.in_houses(KENDRAS, MOON) & ~chart.among([MOON]))
    return fallen & (pick(angular, chart.dispositors) | angular[OWNER[EXALTATION]])


def _parivartana(chart: _Placements) -> Bools:
    return (pick(chart.dispositors, chart.dispositors) == chart.bodies) & (chart.dispositors != chart.bodies)


def _kala_sarpa(chart: _Placements) -> Bools:
    side = (chart.longitudes[SEVEN_PLANETS] - chart.longitudes[RAHU]) % 360 < 180
    return chart.among([RAHU, KETU]) & (side == side[0]).all(axis=0)


_RULES: dict[str, Callable[[_Placements], Bools]] = {
    "ruchaka": partial(_great_person, MARS),
    "bhadra": partial(_great_person, MERCURY),
    "hamsa": partial(_great_person, JUPITER),
    "malavya": partial(_great_person, VENUS),
    "shasha": partial(_great_person, SATURN),
    "gaja_kesari": _gaja_kesari,
    "budha_aditya": partial(_conjunction, SUN, MERCURY),
    "chandra_mangala": partial(_conjunction, MOON, MARS),
    "guru_chandala": partial(_conjunction, JUPITER, RAHU),
    "sunapha": partial(_moon_flanked, True, False),
    "anapha": partial(_moon_flanked, False, True),
    "durudhara": partial(_moon_flanked, True, True),
    "kemadruma": _kemadruma,
    "adhi": _adhi,
    "raja": lambda chart: chart.linked_lords(KENDRAS, TRIKONAS),
    "dhana": lambda chart: chart.linked_lords([2, 11], TRIKONAS),
    "viparita_raja": _viparita_raja,
    "neecha_bhanga": _neecha_bhanga,
    "parivartana": _parivartana,
    "kala_sarpa": _kala_sarpa,
}
YOGAS = tuple(_RULES)


def find(longitudes: Floats, house_lords: Ints) -> dict[str, Bools]:
    """Every yoga's planets, from `longitudes` of `(10, ...)` and `house_lords` of `(12, ...)`."""
    placements = _Placements(longitudes, house_lords)
    return {name: rule(placements) for name, rule in _RULES.items()}
