"""What every rule returns."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

TRANSIT = 0


class Tone(StrEnum):
    SUPPORTIVE = "supportive"
    MIXED = "mixed"
    DEMANDING = "demanding"


@dataclass(frozen=True)
class Placement:
    """A body of `zodiac.BODIES` in a sign and a house. The division `TRANSIT` is the sky at the time judged."""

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
    level: int = 0
    """Of the dasha that it rests on: 1 for the mahadasha, down to 3."""
    during: tuple[date, date] | None = None
    """When that dasha or transit starts and ends."""

    @property
    def weight(self) -> float:
        """What another minute of birth would undo counts for half."""
        return self.effect if self.holds else self.effect / 2

    @property
    def bare(self) -> "Finding":
        """Whenever it is found, and at whichever minutes."""
        return self.when(True, None)

    def when(self, holds: bool, during: tuple[date, date] | None) -> "Finding":
        """As `dataclasses.replace` would give, which takes several times as long."""
        particulars = self.placements, self.house, self.detail, self.amount, self.level
        return Finding(self.rule, self.effect, holds, *particulars, during)


def by_weight(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: -abs(finding.weight)))


def tone_of(score: float, bounds: tuple[float, float]) -> Tone:
    return Tone.DEMANDING if score < bounds[0] else Tone.SUPPORTIVE if score > bounds[1] else Tone.MIXED
