"""What one sentence leaves for the next: who "it" is, where "there" is, and when "then" is."""

from dataclasses import dataclass, field
from typing import Any

from jyotisha.language.claims.dates import When
from jyotisha.language.claims.facts import LAGNA
from jyotisha.language.claims.outline import Term

USER = ""


@dataclass(frozen=True)
class Actor:
    """Any one of `bodies`, or else the lord of any one of `houses`, in the chart of any one of `owners`."""

    bodies: tuple[str, ...] = ()
    houses: tuple[int, ...] = ()
    owners: tuple[str, ...] = (USER,)
    origins: tuple[str, ...] = (LAGNA,)
    """What `houses` may be counted from."""
    is_house: bool = False
    """The house itself is meant, and not its lord."""


@dataclass(frozen=True)
class Stretch:
    """A period by each level's lord (level 0 is unsaid), or one of Saturn's named transits."""

    lords: tuple[tuple[int, Actor], ...] = ()
    saturn: tuple[Any, ...] = ()


@dataclass
class Context:
    subjects: list[tuple[Actor, ...]] = field(default_factory=list)
    """The subjects of the last sentence that had any."""
    in_transit: bool = False
    topic: Term | None = None
    """A house, where that and no body was the subject."""
    place: Term | None = None
    origin: Actor | None = None
    charts: frozenset[str] = frozenset()
    owners: tuple[str, ...] = (USER,)
    dates: tuple[When, ...] = ()
    stretch: Stretch | None = None
    """The period that the last sentence was about."""
    lesson: bool = False
    """Whether the user asked what something means."""
    asked: str = ""

    @property
    def years(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(day.year for when in reversed(self.dates) for day in when.whole))[:2]
