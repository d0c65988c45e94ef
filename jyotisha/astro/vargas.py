"""Divisional charts. Division 9 is D9."""

import numpy as np

from jyotisha.astro.zodiac import Floats, Ints
from jyotisha.problems import Problem

_SIGN = np.arange(12)
_EVEN = _SIGN % 2
_MODE = _SIGN % 3

# For each sign, where its first part falls; and how many signs each further part moves on.
_FIRST_AND_STEP = {
    1: (_SIGN, 1),
    3: (_SIGN, 4),
    4: (_SIGN, 3),
    7: (_SIGN + 6 * _EVEN, 1),
    9: (9 * _SIGN, 1),
    10: (_SIGN + 8 * _EVEN, 1),
    11: (-_SIGN, 1),
    12: (_SIGN, 1),
    16: (4 * _MODE, 1),
    20: (8 * _MODE, 1),
    24: (4 - _EVEN, 1),
    27: (3 * _SIGN, 1),
    40: (6 * _EVEN, 1),
    45: (4 * _MODE, 1),
    60: (_SIGN, 1),
}
# Each table is (sign, part). D30's five unequal parts are spelt out degree by degree.
_TABLES = {
    2: np.array([[4, 3], [3, 4]])[_EVEN],
    30: np.array([np.repeat([0, 10, 8, 2, 6], [5, 5, 8, 7, 5]), np.repeat([1, 5, 11, 9, 7], [5, 7, 8, 5, 5])])[_EVEN],
} | {parts: (first[:, None] + step * np.arange(parts)) % 12 for parts, (first, step) in _FIRST_AND_STEP.items()}

DIVISIONS = tuple(sorted(_TABLES))


def varga_signs(longitudes: Floats, division: int) -> Ints:
    """The sign that each longitude takes in a divisional chart, in the same shape."""
    if division not in _TABLES:
        raise Problem("unknown_division", f"The divisions are {', '.join(f'D{n}' for n in DIVISIONS)}.")
    return _TABLES[division].take((longitudes * division / 30).astype(np.int64), mode="wrap")
