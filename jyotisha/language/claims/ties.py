"""A claim in the terms that can be checked."""

from dataclasses import dataclass
from typing import Any

from jyotisha.language.claims.context import Actor
from jyotisha.language.claims.frames import AT_BIRTH, Frame

IS, AT_DEGREE = "is", "at degree"


@dataclass(frozen=True)
class Place:
    """Any one of `options`, which are houses (H), signs (S) or nakshatras (N)."""

    kind: str
    options: tuple[int, ...]
    origins: tuple[Actor, ...] = ()
    owners: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Tie:
    """Any one of `actors` stands in `relation` to any one of `targets`: a place, a body, a condition or a degree."""

    actors: tuple[Actor, ...]
    relation: str
    targets: tuple[Any, ...]
    at: int
    frame: Frame = AT_BIRTH
    denied: bool = False
    target_moves: bool = False


@dataclass
class Subject:
    """Each of `groups` is one of those spoken of, given as the actors that it may be."""

    groups: list[tuple[Actor, ...]]
    at: int = -1
    end: int = -1
    charts: frozenset[str] | None = None
    is_loose: bool = False
    """A period's lord or a pronoun, which is not *in* a place unless the words say so."""
    is_tied: bool = False
