"""Collects what a card or a reading states, so that the guard lets exactly that through."""

from collections.abc import Iterable
from datetime import date, datetime

from consult.facts.natal import Dasha, Natal, Transit
from jyotisha.astro.window import Span
from jyotisha.astro.zodiac import BODIES, LAGNA, PLANETS, house_of
from jyotisha.language.claims import ChartFacts, Period, Placement
from jyotisha.language.claims.facts import TRANSIT
from jyotisha.language.guard import Facts


class Basis:
    """Starts with the profile's time and window and the birth chart. An unknown time has no ascendant or houses."""

    def __init__(self, natal: Natal, today: date | None) -> None:
        self.natal = natal
        self._today = today
        self._bodies = PLANETS if natal.time_unknown else range(len(BODIES))
        self._times = set() if natal.time_unknown else {natal.clock(natal.instant)}
        self._ranges = {(natal.clock(natal.first), natal.clock(natal.last))}
        self._placements: set[Placement] = set()
        self._periods: set[Period] = set()
        self.add_division(1)

    def add_division(self, division: int) -> None:
        """Every form that the chart takes within the window."""
        window = self.natal.window
        for span in window.spans(window.chart.varga(division)):
            for body in self._bodies:
                sign = span.value[body]
                self._placements.add(
                    Placement(BODIES[body], f"D{division}", sign, self._house(sign, span.value[LAGNA]))
                )

    def add_dashas(self, dashas: Iterable[Dasha]) -> None:
        self._periods |= {Period(tuple(BODIES[lord] for lord in each.lords), each.start, each.end) for each in dashas}

    def add_transits(self, transits: Iterable[Transit]) -> None:
        ascendants = self.natal.sign_spans(LAGNA)
        self._placements |= {
            Placement(BODIES[each.planet], TRANSIT, each.sign, self._house(each.sign, span.value), each.start, each.end)
            for each in transits
            for span in ascendants
        }

    def add_spans(self, spans: list[Span]) -> None:
        """The minutes at which a fact changes, and the stretches between them."""
        self._times |= {self.natal.clock(span.first) for span in spans[1:]}
        self._ranges |= {(self.natal.clock(span.first), self.natal.clock(span.last)) for span in spans}

    def minute(self, instant: datetime) -> str:
        return f"{self.natal.clock(instant):%H:%M}"

    def minutes(self, first: datetime, last: datetime) -> str:
        return f"{self.minute(first)}–{self.minute(last)}"

    @property
    def facts(self) -> Facts:
        nakshatras = frozenset(
            (BODIES[body], span.value) for body in self._bodies for span in self.natal.nakshatra_spans(body)
        )
        chart = ChartFacts(frozenset(self._placements), frozenset(self._periods), nakshatras, self._today)
        return Facts(frozenset(self._times), frozenset(self._ranges), chart=chart)

    def _house(self, sign: int, ascendant: int) -> int | None:
        return None if self.natal.time_unknown else int(house_of(sign, ascendant))
