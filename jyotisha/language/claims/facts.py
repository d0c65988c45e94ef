"""What the engine supplied about a chart, in the plain terms that a sentence can be checked against."""

from dataclasses import dataclass
from datetime import date

LAGNA = "Lagna"
NATAL = "D1"
TRANSIT = "transit"


@dataclass(frozen=True)
class Placement:
    """A body in a sign (0 is Aries) and a whole-sign house (1 to 12).

    `body` is "Lagna", "Sun", "Moon", "Mars", "Mercury", "Jupiter", "Venus", "Saturn", "Rahu" or "Ketu", and `chart`
    is "D1", "D9", … or "transit". A transit may give the days on which it starts and ends. House lords, and houses
    counted from the Moon, follow from the Lagna's and the Moon's placements and need not be supplied.
    """

    body: str
    chart: str
    sign: int
    house: int | None
    start: date | None = None
    end: date | None = None


@dataclass(frozen=True)
class Period:
    """A Vimshottari period, outermost lord first: ("Venus", "Sun") is the Sun's antardasha in Venus's mahadasha."""

    lords: tuple[str, ...]
    start: date
    end: date


@dataclass(frozen=True)
class ChartFacts:
    """Everything that may be stated. A fact that changes within the birth window is supplied in each of its forms.

    `nakshatras` pairs a natal body with its nakshatra (0 is Ashwini). Without `today`, "currently" is not checked.
    """

    placements: frozenset[Placement] = frozenset()
    periods: frozenset[Period] = frozenset()
    nakshatras: frozenset[tuple[str, int]] = frozenset()
    today: date | None = None

    def __or__(self, other: "ChartFacts") -> "ChartFacts":
        return ChartFacts(
            self.placements | other.placements,
            self.periods | other.periods,
            self.nakshatras | other.nakshatras,
            other.today or self.today,
        )
