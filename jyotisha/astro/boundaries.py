"""One search for every "when does this change?"."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from jyotisha.astro.instants import MINUTE
from jyotisha.astro.zodiac import Floats, Ints


def change_points(values: NDArray) -> Ints:
    """Where along its last axis `values` of `(..., n)` differs, in any row, from the step before."""
    differs = values[..., 1:] != values[..., :-1]
    return np.flatnonzero(differs.any(axis=tuple(range(values.ndim - 1)))) + 1


def find_changes(value_at: Callable[[Floats], NDArray], grid: Floats) -> Floats:
    """The instants, to a minute, at which `value_at` takes a new value; it may change once between points of `grid`."""
    values = value_at(grid)
    after = change_points(values)
    early, late, old = grid[after - 1], grid[after], values[after - 1]
    while np.any(late - early > MINUTE):
        middle = (early + late) / 2
        unchanged = value_at(middle) == old
        early, late = np.where(unchanged, middle, early), np.where(unchanged, late, middle)
    return late
