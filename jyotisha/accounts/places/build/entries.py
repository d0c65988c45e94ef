from collections.abc import Iterable
from dataclasses import dataclass, field
from math import cos, hypot, radians

from jyotisha.accounts.places.spelling import fold

KM_PER_DEGREE = 111.2


@dataclass(frozen=True)
class Area:
    """A prefecture, province or country: its two labels and the other names by which it is typed."""

    english: str
    chinese: str
    names: tuple[str, ...] = ()


@dataclass(eq=False)
class Entry:
    english: str
    chinese: str
    latitude: float
    longitude: float
    areas: tuple[Area, ...]
    zone: str
    population: int
    names: set[str] = field(default_factory=set)
    aliases: set[str] = field(default_factory=set)  # matches on these rank after all matches on names

    def km_to(self, other: "Entry") -> float:
        east = (self.longitude - other.longitude) * cos(radians(self.latitude))
        return KM_PER_DEGREE * hypot(east, self.latitude - other.latitude)


def keys_of(names: Iterable[str]) -> set[str]:
    return {fold(name) for name in names} - {""}


def area_keys(areas: Iterable[Area]) -> set[str]:
    return keys_of(name for area in areas for name in (area.english, area.chinese, *area.names))
