"""Jaimini's lords, strengths and arudhas, in which the nodes share Scorpio and Aquarius."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from jyotisha.astro.zodiac import (
    EXALTATION,
    JUPITER,
    KETU,
    LAGNA,
    MERCURY,
    OWNER,
    RAHU,
    SUN,
    Bools,
    Floats,
    Ints,
    as_rows,
    pick,
    sign_of,
)

CO_LORDS = {7: KETU, 10: RAHU}


def _reaches(origin: int, target: int) -> bool:
    """Occupation or sign aspect: movable and fixed signs unless adjacent, and dual signs among themselves."""
    modes = {origin % 3, target % 3}
    return origin == target or modes == {2} or (modes == {0, 1} and (origin - target) % 12 not in (1, 11))


_REACHES = np.array([[_reaches(origin, target) for target in range(12)] for origin in range(12)], dtype=np.int64)


def _beats(ours: Sequence[NDArray], theirs: Sequence[NDArray]) -> Bools:
    """Whether ours is greater at the first difference."""
    wins = ours[-1] >= theirs[-1]
    for our, their in zip(ours[-2::-1], theirs[-2::-1], strict=True):
        wins = (our > their) | ((our == their) & wins)
    return wins


class Rulership:
    """Who rules what, given `longitudes` of `(10, ...)`."""

    def __init__(self, longitudes: Floats) -> None:
        self.signs = signs = sign_of(longitudes)
        self.zodiac = as_rows(np.arange(12), signs)
        self._advancement = np.concatenate([longitudes[:RAHU] % 30, 30 - longitudes[RAHU:] % 30])
        self._exalted = signs == as_rows(EXALTATION, signs)
        self._holds = self.zodiac[:, None] == signs[SUN:]  # (12, 9, ...)
        self._occupants = self._holds.sum(axis=1)

    def _support(self, target: Ints, owner_sign: Ints) -> Ints:
        return (
            _REACHES[self.signs[JUPITER], target] + _REACHES[self.signs[MERCURY], target] + _REACHES[owner_sign, target]
        )

    def _claim(self, planet: int, sign: int, years: Ints) -> list[NDArray]:
        home = self.signs[planet]
        return [
            home != sign,
            pick(self._occupants, home),
            self._support(home, pick(self.signs, OWNER[home])),
            self._exalted[planet],
            home % 3,
            years[planet],
            self._advancement[planet],
        ]

    def choose_lords(self, years: Ints) -> Ints:
        """Each sign's lord `(12, ...)`, where a tie goes to more `years`, which is `(12 signs, 10 bodies, ...)`."""
        lords = OWNER[self.zodiac] + np.zeros_like(self._occupants)
        for sign, node in CO_LORDS.items():
            owner_wins = _beats(self._claim(OWNER[sign], sign, years[sign]), self._claim(node, sign, years[sign]))
            lords[sign] = np.where(owner_wins, OWNER[sign], node)
        return lords

    @cached_property
    def lords(self) -> Ints:
        """`(12, ...)`: the body that rules each sign, from Aries."""
        return self.choose_lords(np.zeros((12, 10), dtype=np.int64))

    @cached_property
    def lord_signs(self) -> Ints:
        """`(12, ...)`: where each sign's lord stands."""
        return pick(self.signs, self.lords)

    @cached_property
    def stronger(self) -> Ints:
        """`(12, ...)`: for each sign, the stronger of it and its opposite."""
        support = self._support(self.zodiac, self.signs[OWNER])
        for sign, node in CO_LORDS.items():
            support[sign] += _REACHES[self.signs[node], sign]
        merits = [
            self._occupants,
            support,
            (self._holds & self._exalted[SUN:]).any(axis=1),
            (self.lord_signs - self.zodiac) % 2,
            pick(self._advancement, self.lords),
        ]
        first_wins = _beats([merit[:6] for merit in merits], [merit[6:] for merit in merits])
        winners = np.where(first_wins, self.zodiac[:6], self.zodiac[6:])
        return np.concatenate([winners, winners])

    @cached_property
    def arudhas(self) -> Ints:
        """`(12, ...)`: the signs of A1 to A12. A12 is the Upapada (UL)."""
        houses = (self.signs[LAGNA] + self.zodiac) % 12
        mirrored = 2 * pick(self.lord_signs, houses) - houses
        return (mirrored + 9 * ((mirrored - houses) % 6 == 0)) % 12
