"""What every rule returns."""

from dataclasses import dataclass
from enum import StrEnum


class Tone(StrEnum):
    SUPPORTIVE = "supportive"
    MIXED = "mixed"
    DEMANDING = "demanding"


@dataclass(frozen=True)
class Placement:
    """A body of `zodiac.BODIES` in a sign and a house. Division 0 is the sky at the time judged: a transit."""

    body: int
    sign: int
    house: int
    division: int = 1


@dataclass(frozen=True)
class Finding:
    """One rule that fired."""

    rule: str
    effect: float
    """Above zero it helps and below zero it hinders. About 1 is a clear, ordinary influence."""
    holds: bool = True
    """Whether it is found at every minute of the birth window."""
    placements: tuple[Placement, ...] = ()
    """What it rests on, its subject first."""
    house: int | None = None
    """The house that it is about."""
    detail: str = ""
    """Which variety of the rule: a dignity, a phase, a cancellation."""
    amount: float | None = None
    """A count of bindus or points, or the share of charts that have a yoga."""
