"""Narayana dasha of D1, to two levels and through both cycles."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from jyotisha.astro.instants import YEAR, moment
from jyotisha.astro.lords import Rulership
from jyotisha.astro.periods import Period
from jyotisha.astro.zodiac import DEBILITATION, EXALTATION, KETU, LAGNA, SATURN, Floats, Ints, pick

# The two cycles together always give each sign twelve years.
_TOTAL_YEARS = 144
_DIRECTION = np.array([1, 1, 1, -1, -1, -1] * 2)
# From a movable, a fixed and a dual seed.
_OFFSETS = np.array([np.arange(12), np.arange(12) * 5, [0, 4, 8, 9, 1, 5, 6, 10, 2, 3, 7, 11]])


def _years(sign: int, lord: int, place: int) -> int:
    count = _DIRECTION[sign] * (place - sign) % 12 or 12
    return min(12, count + int(place == EXALTATION[lord]) - int(place == DEBILITATION[lord]))


_YEARS = np.array([[[_years(sign, lord, place) for place in range(12)] for lord in range(10)] for sign in range(12)])


class Narayana:
    """The periods of births at `birth`, which is `(...)`."""

    def __init__(self, birth: Floats, rulership: Rulership) -> None:
        self.birth = birth
        self._rulership = rulership

    @cached_property
    def signs(self) -> Ints:
        """`(24, ...)`: the sign of each main period, first cycle then second."""
        places = self._rulership.signs
        seed = pick(self._rulership.stronger, places[LAGNA])
        ketu = places[KETU] == seed
        saturn = (places[SATURN] == seed) & ~ketu
        direction = np.where(saturn, 1, _DIRECTION[(seed + 8) % 12] * np.where(ketu, -1, 1))
        order = (seed + direction * _OFFSETS[np.where(saturn, 0, seed % 3), self._rulership.zodiac]) % 12
        return np.concatenate([order, order])

    @cached_property
    def years(self) -> Ints:
        """`(24, ...)`: the length of each main period, which can be zero."""
        rulership = self._rulership
        lords = rulership.choose_lords(np.stack([_YEARS[:, body, rulership.signs[body]] for body in range(10)], axis=1))
        first = pick(_YEARS[rulership.zodiac, lords, pick(rulership.signs, lords)], self.signs[:12])
        return np.concatenate([first, 12 - first])

    @cached_property
    def start_ages(self) -> Ints:
        """`(24, ...)`: the age in years at which each main period starts."""
        return self.years.cumsum(axis=0) - self.years

    @cached_property
    def antardashas(self) -> Ints:
        """`(24, 12, ...)`: the signs of each main period's twelve equal parts."""
        rulership = self._rulership
        stronger = pick(rulership.stronger, self.signs)
        first = pick(rulership.lord_signs, stronger)
        usual = 1 - 2 * (first % 2)
        ketu, saturn = rulership.signs[KETU] == stronger, rulership.signs[SATURN] == stronger
        direction = np.select([ketu, saturn], [-usual, 1], usual)
        return (first[:, None] + direction[:, None] * rulership.zodiac) % 12

    def signs_at(self, jd: ArrayLike) -> Ints:
        """`(2, ...)`: the main and sub-period signs. For `m` dates and `n` births, give `jd` as `(m, 1)`."""
        age = (np.asarray(jd) - self.birth) / YEAR % _TOTAL_YEARS
        main = np.sum([age >= start for start in self.start_ages[1:]], axis=0)
        part = ((age - pick(self.start_ages, main)) * 12 // pick(self.years, main)).astype(np.int64)
        parts = self.antardashas.reshape(24 * 12, *self.birth.shape)
        return np.array([pick(self.signs, main), pick(parts, main * 12 + part)])

    def periods(self, level: int, start: float, end: float) -> list[Period]:
        """For one birth, the whole periods of level 1 or 2 that touch `start` to `end`, within 144 years of it."""
        parts = 12 ** (level - 1)
        found = []
        for main in np.flatnonzero(self.years):
            edges = self.birth + (self.start_ages[main] + np.linspace(0, self.years[main], parts + 1)) * YEAR
            for part in np.flatnonzero((edges[:-1] <= end) & (edges[1:] > start)):
                rulers = (int(self.signs[main]), int(self.antardashas[main, part]))
                found.append(Period(rulers[:level], moment(edges[part]), moment(edges[part + 1])))
        return found
