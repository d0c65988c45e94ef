"""Offline place search over prebuilt text files. `jyotisha.accounts.places.build` writes them."""

import heapq
import json
import lzma
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from django.utils.translation import get_language
from numpy.typing import NDArray

from jyotisha.accounts.places.spelling import DATA, fold, without_suffix

LONGEST_QUERY = 80
MOST_RESULTS = 12

# About how many places have 100,000 people or more, counting every Chinese county.
_LARGE_PLACES = 8500
_ALIAS_HANDICAP = 4


class Region(NamedTuple):
    """What places share: the areas that contain them, smallest first, and their time zone."""

    english: str
    chinese: str
    keys: list[str]
    zone: str


@dataclass(frozen=True)
class Place:
    english: str
    chinese: str
    latitude: float
    longitude: float
    region: Region
    rank: int
    """Its line in the index, the most populous first."""

    @property
    def is_large(self) -> bool:
        return self.rank < _LARGE_PLACES

    @property
    def token(self) -> str:
        """Names this place in a form. A rebuilt index can lose it, but never gives it to another place."""
        return f"{fold(self.english)}@{self.latitude},{self.longitude}"

    @property
    def labels(self) -> dict[str, str]:
        return {"en": f"{self.english}, {self.region.english}", "zh-hans": f"{self.chinese}，{self.region.chinese}"}

    @property
    def label(self) -> str:
        return self.labels["en" if get_language() == "en" else "zh-hans"]

    @property
    def name(self) -> str:
        return self.english if get_language() == "en" else self.chinese

    @property
    def areas(self) -> str:
        return self.region.english if get_language() == "en" else self.region.chinese


def search(query: str) -> list[Place]:
    """The best matches for a name or its beginning, which may come with its province: 辽宁朝阳, "Paris, Texas"."""
    key = fold(query) if len(query) <= LONGEST_QUERY else ""
    if not key:
        return []
    matches = chain(_named(key), _named_with_area(key), _beginning_with(key), _with_another_suffix(key))
    return list(islice(_distinct(matches), MOST_RESULTS))


def find(token: str) -> Place | None:
    return next((place for place in _named(token.partition("@")[0]) if place.token == token), None)


def named(key: str, most: int) -> list[Place]:
    """Those whose whole name is `key`, which has been folded."""
    return list(islice(_named(key), most))


def is_province(key: str) -> bool:
    """Whether some province or country has this name."""
    provinces, line = _lines("provinces"), key.encode()
    found = bisect_left(provinces, line)
    return found < len(provinces) and provinces[found] == line


def coordinates() -> NDArray[np.float64]:
    """Every place's latitude and longitude by rank, in two rows."""
    places = _lines("places")
    return np.loadtxt(BytesIO(places.between(0, len(places))), delimiter="\t", usecols=(2, 3), comments=None).T


def _named(key: str) -> Iterator[Place]:
    return map(place_at, sorted(_ranks(f"{key}\t"), key=_precedence))


def _precedence(rank: int) -> tuple[int, int]:
    """A city's other name comes before a much smaller town's own, as Calcutta does, but never before a large one's."""
    is_alias, line = divmod(rank, len(_lines("places")))
    return max(line * _ALIAS_HANDICAP, _LARGE_PLACES) if is_alias else line, line


def _beginning_with(key: str) -> Iterator[Place]:
    # A place has several keys, so more ranks are needed than results.
    yield from map(place_at, heapq.nsmallest(MOST_RESULTS * 2, set(_ranks(key))))


def _named_with_area(key: str) -> Iterator[Place]:
    for length in range(len(key) - 1, 0, -1):
        for name, area in ((key[-length:], key[:-length]), (key[:length], key[length:])):
            # One Latin letter is too little to tell an area from the rest of a longer name.
            if len(area.encode()) > 1:
                yield from (place for place in _named(name) if _lies_in(place, area))


def _with_another_suffix(key: str) -> Iterator[Place]:
    """Counties become cities and districts, while families keep the name that they knew."""
    if (bare := without_suffix(key)) != key:
        yield from _named(bare)
        yield from _named_with_area(bare)


def _lies_in(place: Place, area: str) -> bool:
    """Whether `area` is nothing but names of the place's areas, the last perhaps unfinished."""
    keys = place.region.keys
    if any(key.startswith(area) for key in keys):
        return True
    return any(_lies_in(place, area[len(key) :]) for key in keys if area.startswith(key))


def _distinct(places: Iterator[Place]) -> Iterator[Place]:
    seen = set()
    for place in places:
        if place.token not in seen:
            seen.add(place.token)
            yield place


def _ranks(prefix: str) -> list[int]:
    keys, start = _lines("keys"), prefix.encode()
    block = keys.between(bisect_left(keys, start), bisect_left(keys, start + b"\xff"))
    return [int(rank) for rank in block.split()[1::2]]


def place_at(rank: int) -> Place:
    """A rank is the place's line, most populous first, plus the number of places when the key is only an alias."""
    places = _lines("places")
    english, chinese, latitude, longitude, region = places[rank % len(places)].decode().split("\t")
    point = (float(latitude), float(longitude))
    return Place(english, chinese or english, *point, _region(int(region)), rank % len(places))


@cache
def _region(number: int) -> Region:
    return Region(*json.loads(_lines("regions")[number]))


class _Lines:
    """A file's lines in one block of bytes, which takes a fraction of the memory that a list of strings would."""

    def __init__(self, text: bytes) -> None:
        self._text = text
        self._starts = np.append(0, np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n")) + 1)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, number: int) -> bytes:
        return self.between(number, number + 1)[:-1]

    def between(self, first: int, stop: int) -> bytes:
        return self._text[self._starts[first] : self._starts[stop]]


@cache
def _lines(name: str) -> _Lines:
    return _Lines(lzma.decompress((DATA / f"{name}.xz").read_bytes()))
