"""A place from text that says more than its name: an address, a hospital, or an area that the index lacks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from math import cos, hypot, radians

from jyotisha.accounts.places import index
from jyotisha.accounts.places.index import Place
from jyotisha.accounts.places.spelling import fold, simplify, without_suffix

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+(?:['’][^\W\d_]+)?|[,，、;；]")
_MOST_WORDS_IN_A_NAME = 12
_MOST_NAMESAKES = 40
_INSIDE_DEGREES = 0.55
# Streets and hospitals are named after other places: 南京路, Oxford Street.
_NAMED_AFTER = re.compile(
    r"[东西南北中]?(?:路|街(?!道)|大[道街学]|巷|医院)"
    r"|[a-z ]*?\b(?:street|st|road|rd|avenue|ave|lane|drive|blvd|marg|hospital|clinic|cent(?:er|re))\b"
)
_ENDS_A_TOWN = re.compile("$|[镇乡村,，、]|街道")


@dataclass(frozen=True)
class Found:
    places: list[Place]
    is_partial: bool = False
    """Whether part of the text was not found, so that the places are only the smallest known area."""


@dataclass(frozen=True)
class _Mention:
    key: str
    letters: frozenset[int]  # its positions in the folded text
    after: str


@dataclass(frozen=True)
class _Reading:
    mention: _Mention
    place: Place
    support: frozenset[int]

    @property
    def length(self) -> int:
        return len(self.mention.letters | self.support)

    @property
    def strength(self) -> tuple[bool, bool, int]:
        """Two names that agree count for more than any one name, and then a city for more than a village."""
        return bool(self.support), bool(self.support) or self.place.is_large, self.length

    @property
    def order(self) -> tuple[int, int]:
        """A Chinese address gives its city before anything that is named after another."""
        return 0 if self.mention.key.isascii() else min(self.mention.letters | self.support), self.place.rank


def locate(text: str) -> Found:
    """The places of that name, or else those that account for the most of the text."""
    if (places := index.search(text)) or len(text) > index.LONGEST_QUERY:
        return Found(places)
    mentions = list(_mentions(text))
    provinces = [each.letters for each in mentions if index.is_province(each.key)]
    named = [
        (mention, place)
        for mention in mentions
        if not any(mention.letters < province for province in provinces)
        for place in _namesakes(mention.key)
        if _could_be_meant(mention, place)
    ]
    direct = [(mention, place) for mention, place in named if not _names_a_street(mention)] or named
    readings = [_Reading(mention, place, _support(mention, place, mentions, direct)) for mention, place in direct]
    if not readings:
        return Found([])
    most = max(reading.strength for reading in readings)
    best = sorted((reading for reading in readings if reading.strength == most), key=lambda reading: reading.order)
    places = list({reading.place.token: reading.place for reading in best}.values())[: index.MOST_RESULTS]
    return Found(places, is_partial=best[0].length < len(fold(text)))


def _mentions(text: str) -> Iterator[_Mention]:
    """Every run of words that has no comma in it."""
    text = simplify(text).lower()
    words = list(_WORD.finditer(text))
    keys = [fold(word[0]) for word in words]
    starts = [0, *accumulate(map(len, keys))]
    for first in range(len(words)):
        for last in range(first, min(first + _MOST_WORDS_IN_A_NAME, len(words))):
            if not keys[last]:
                break
            letters = frozenset(range(starts[first], starts[last + 1]))
            if len(letters) > 1:
                yield _Mention("".join(keys[first : last + 1]), letters, text[words[last].end() :].lstrip())


def _namesakes(key: str) -> list[Place]:
    return index.named(key, _MOST_NAMESAKES) or index.named(without_suffix(key), _MOST_NAMESAKES)


def _names_a_street(mention: _Mention) -> bool:
    return mention.key[-1] in "路街" or bool(_NAMED_AFTER.match(mention.after))


def _could_be_meant(mention: _Mention, place: Place) -> bool:
    # The Texas of an address is not the village in Queensland.
    if index.is_province(mention.key) and mention.key not in place.region.keys:
        return False
    if mention.key.isascii():
        return len(mention.key) > 2 and not _NAMED_AFTER.fullmatch(mention.key)
    # Small towns have ordinary words for names, such as the 人民 of 人民医院.
    is_town = mention.key[-1] in "镇乡" or _ENDS_A_TOWN.match(mention.after)
    return not mention.after.startswith("省") and (place.is_large or bool(is_town))


def _support(
    mention: _Mention, place: Place, mentions: list[_Mention], named: list[tuple[_Mention, Place]]
) -> frozenset[int]:
    """The letters that name its areas, or a larger town that it lies in."""
    areas = [each for each in mentions if each.key in place.region.keys]
    around = [each for each, town in named if town.rank < place.rank and _is_beside(place, town)]
    return frozenset[int]().union(*(each.letters for each in areas + around if not each.letters & mention.letters))


def _is_beside(place: Place, town: Place) -> bool:
    east = (place.longitude - town.longitude) * cos(radians(town.latitude))
    return hypot(east, place.latitude - town.latitude) < _INSIDE_DEGREES
