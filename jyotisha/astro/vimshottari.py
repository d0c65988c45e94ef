"""Vimshottari dasha to three levels.

Everybody lives through the same 120-year cycle of 729 periods; the Moon only says where in it they were born.
"""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from jyotisha.astro.instants import YEAR, moment
from jyotisha.astro.periods import Period
from jyotisha.astro.zodiac import JUPITER, KETU, MARS, MERCURY, MOON, RAHU, SATURN, SUN, VENUS, Floats, Ints

LORDS = np.array([KETU, VENUS, SUN, MOON, MARS, RAHU, JUPITER, SATURN, MERCURY])
_SHARES = np.array([7, 20, 6, 10, 7, 18, 16, 19, 17]) / 120
_COLUMNS = np.cumsum(list(product(range(9), repeat=3)), axis=1).T % 9

CYCLE_DAYS = 120 * YEAR
# (3, 729): the maha, antar and pratyantar lord of each period; and (730,): the days from the cycle's start to each.
CYCLE_LORDS = LORDS[_COLUMNS]
CYCLE_EDGES = np.concatenate([[0], np.cumsum(_SHARES[_COLUMNS].prod(axis=0))]) * CYCLE_DAYS


class Vimshottari:
    """The periods of births at `birth` with the Moon at `moon`, both `(...)`."""

    def __init__(self, birth: Floats, moon: Floats) -> None:
        self.birth = birth
        self.cycle_start = birth - np.interp(moon * 27 / 360 % 9, np.arange(10), CYCLE_EDGES[::81])

    def index_at(self, jd: ArrayLike) -> Ints:
        """The column of `CYCLE_LORDS` running at `jd`, which broadcasts against the births."""
        return np.searchsorted(CYCLE_EDGES[1:-1], (np.asarray(jd) - self.cycle_start) % CYCLE_DAYS, side="right")

    def lords_at(self, jd: ArrayLike) -> Ints:
        """`(3, ...)`: the maha, antar and pratyantar lords. For `m` dates and `n` births, give `jd` as `(m, 1)`."""
        return CYCLE_LORDS[:, self.index_at(jd)]

    def periods(self, level: int, start: float, end: float) -> list[Period]:
        """For one birth, the whole periods of level 1, 2 or 3 that touch `start` to `end`."""
        stride = 9 ** (3 - level)
        first, last = ((np.array([start, end]) - self.cycle_start) // CYCLE_DAYS).astype(int)
        cycles = self.cycle_start + np.arange(first, last + 2)[:, None] * CYCLE_DAYS
        edges = (cycles + CYCLE_EDGES[:-1:stride]).ravel()
        return [
            Period(tuple(CYCLE_LORDS[:level, i * stride % 729].tolist()), moment(edges[i]), moment(edges[i + 1]))
            for i in np.flatnonzero((edges[:-1] <= end) & (edges[1:] > start))
        ]
