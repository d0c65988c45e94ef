"""What the engine supplied about a chart, in the plain terms that a sentence can be checked against."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import date
from typing import Any, Protocol

LAGNA = "Lagna"
NATAL = "D1"
TRANSIT = "transit"
TROPICAL = "tropical"  # The Western zodiac.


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


class Sky(Protocol):
    """The planets on any date. Dates that it does not cover give nothing."""

    def stays(self, body: str, first: date, last: date) -> Iterable[Placement]:
        """A planet's whole stays in a sign that touch these days."""

    def longitudes(self, body: str, first: date, last: date) -> list[float]:
        """A planet's longitude as each of these days begins, and as the last one ends."""


class Details(Protocol):
    """Thousands of facts of which a reply states a few, so they are worked out as sentences call for them."""

    def placements(self, chart: str) -> Iterable[Placement]:
        """In the birth chart or one of its divisions, or in the Western zodiac. Nothing for any other name."""

    def periods(self, level: int) -> Iterable[Period]:
        """Through a whole life, from 1 for the mahadashas to 3. Nothing for a deeper level."""


@dataclass(frozen=True)
class ChartFacts:
    """Everything that may be stated. A fact that changes within the birth window is supplied in each of its forms.

    `nakshatras` pairs a natal body with its nakshatra (0 is Ashwini). Without `today`, "currently" is not checked.
    """

    placements: frozenset[Placement] = frozenset()
    periods: frozenset[Period] = frozenset()
    nakshatras: frozenset[tuple[str, int]] = frozenset()
    today: date | None = None
    conditions: frozenset[tuple[str, str, bool]] = frozenset()
    """A natal body, a condition such as "retrograde", "combust" or "atmakaraka", and whether the body is in it."""
    yogas: frozenset[tuple[str, bool]] = frozenset()
    """A yoga's key, or "mangal_dosha", and whether the chart has it."""
    degrees: frozenset[tuple[str, float]] = frozenset()
    """A natal body and its longitude, to a tenth of a degree."""
    bindus: frozenset[tuple[str, int, int]] = frozenset()
    """A planet ("" for the sum of all), a sign and the bindus there."""
    scores: frozenset[tuple[str, float]] = frozenset()
    """A koota's key, or "total", and its points in a match."""
    others: frozenset[tuple[str, "ChartFacts"]] = frozenset()
    """Other people's charts, by name."""
    third_person: bool = False
    """Whether this is the chart of someone other than the user, so that "her Moon" may be about it."""
    born: date | None = None
    drift: tuple[int, int] | None = None
    """By how many days another minute of the window would bring the periods earlier, and later."""
    sky: Sky | None = None
    details: Details | None = None
    """More placements and periods."""

    def __or__(self, other: "ChartFacts") -> "ChartFacts":
        def merged(name: str) -> Any:
            mine, theirs = getattr(self, name), getattr(other, name)
            return mine | theirs if isinstance(mine, frozenset) and mine and theirs else theirs or mine

        return ChartFacts(**{field.name: merged(field.name) for field in fields(self)})
