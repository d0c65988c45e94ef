"""Ashtakavarga bindus."""

import numpy as np

from jyotisha.astro.zodiac import LAGNA, SEVEN_PLANETS, Ints, as_rows

_GIVERS = (*SEVEN_PLANETS, LAGNA)
# The houses in which each planet gains a bindu, counted from each giver in turn.
_HOUSES = (
    (  # Sun
        "1 2 4 7 8 9 10 11", "3 6 10 11", "1 2 4 7 8 9 10 11", "3 5 6 9 10 11 12",
        "5 6 9 11", "6 7 12", "1 2 4 7 8 9 10 11", "3 4 6 10 11 12",
    ),
    (  # Moon
        "3 6 7 8 10 11", "1 3 6 7 9 10 11", "2 3 5 6 10 11", "1 3 4 5 7 8 10 11",
        "1 2 4 7 8 10 11", "3 4 5 7 9 10 11", "3 5 6 11", "3 6 10 11",
    ),
    (  # Mars
        "3 5 6 10 11", "3 6 11", "1 2 4 7 8 10 11", "3 5 6 11",
        "6 10 11 12", "6 8 11 12", "1 4 7 8 9 10 11", "1 3 6 10 11",
    ),
    (  # Mercury
        "5 6 9 11 12", "2 4 6 8 10 11", "1 2 4 7 8 9 10 11", "1 3 5 6 9 10 11 12",
        "6 8 11 12", "1 2 3 4 5 8 9 11", "1 2 4 7 8 9 10 11", "1 2 4 6 8 10 11",
    ),
    (  # Jupiter
        "1 2 3 4 7 8 9 10 11", "2 5 7 9 11", "1 2 4 7 8 10 11", "1 2 4 5 6 9 10 11",
        "1 2 3 4 7 8 10 11", "2 5 6 9 10 11", "3 5 6 12", "1 2 4 5 6 7 9 10 11",
    ),
    (  # Venus
        "8 11 12", "1 2 3 4 5 8 9 11 12", "3 4 6 9 11 12", "3 5 6 9 11",
        "5 8 9 10 11", "1 2 3 4 5 8 9 10 11", "3 4 5 8 9 10 11", "1 2 3 4 5 8 9 11",
    ),
    (  # Saturn
        "1 2 4 7 8 10 11", "3 6 11", "3 5 6 10 11 12", "6 8 9 10 11 12",
        "5 6 11 12", "6 11 12", "3 5 6 11", "1 3 4 6 10 11",
    ),
)  # fmt: skip
_GAINS = np.array([[[str(house) in houses.split() for house in range(1, 13)] for houses in row] for row in _HOUSES])


def bindus(signs: Ints) -> Ints:
    """`(7, 12, ...)` by planet and sign, from `signs` of `(10, ...)`."""
    zodiac = as_rows(np.arange(12), signs)
    return np.sum([_GAINS[:, column, (zodiac - signs[giver]) % 12] for column, giver in enumerate(_GIVERS)], axis=0)
