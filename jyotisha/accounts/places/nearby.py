"""The places that lie nearest to a point."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jyotisha.accounts.places import index

_EARTH_KM = 6371
_HOW_MANY = 40


def nearest(latitude: float, longitude: float) -> list[tuple[index.Place, float]]:
    """With their distances in kilometres, the nearest first."""
    cosines = _directions() @ _direction(latitude, longitude)
    ranks = sorted(np.argpartition(-cosines, _HOW_MANY)[:_HOW_MANY], key=lambda rank: -cosines[rank])
    return [(index.place_at(int(rank)), _EARTH_KM * float(np.arccos(min(cosines[rank], 1)))) for rank in ranks]


def _direction(latitude: ArrayLike, longitude: ArrayLike) -> NDArray[np.float64]:
    north, east = np.radians(latitude), np.radians(longitude)
    return np.stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)], axis=-1)


@cache
def _directions() -> NDArray[np.float64]:
    return _direction(*index.coordinates())
