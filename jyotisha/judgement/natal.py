"""One birth: its chart, the charts of its window, and its periods and transits as local dates."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from jyotisha.astro import transits
from jyotisha.astro.chart import Chart
from jyotisha.astro.conventions import STANDARD, Conventions
from jyotisha.astro.ephemeris import LAST_DAY
from jyotisha.astro.instants import YEAR, julian_day, moment
from jyotisha.astro.vargas import varga_signs
from jyotisha.astro.vimshottari import CYCLE_DAYS, Vimshottari
from jyotisha.astro.window import Span, Window
from jyotisha.astro.zodiac import LAGNA, MOON, SUN, Floats

LAST_DATE = moment(LAST_DAY).date() - timedelta(days=1)
ONE_YEAR = timedelta(days=365)
_MOST_DRIFT_MONTHS = 12
CACHE_SIZE = 48
"""Of any cache whose key is a birth. Each entry keeps that birth's window alive, which is up to several megabytes."""


@dataclass(frozen=True)
class Dasha:
    lords: tuple[int, ...]
    start: date
    end: date


@dataclass(frozen=True)
class Transit:
    planet: int
    sign: int
    start: date
    end: date


@dataclass(frozen=True)
class Natal:
    instant: datetime
    first: datetime
    last: datetime
    latitude: float
    longitude: float
    zone: tzinfo
    time_unknown: bool
    conventions: Conventions = STANDARD

    @classmethod
    def around(
        cls,
        instant: datetime,
        margin: int,
        latitude: float,
        longitude: float,
        zone: tzinfo,
        conventions: Conventions = STANDARD,
    ) -> "Natal":
        """A birth known to `margin` minutes either way. Twelve hours or more is an unknown time."""
        reach = timedelta(minutes=margin)
        return cls(instant, instant - reach, instant + reach, latitude, longitude, zone, margin >= 12 * 60, conventions)

    @cached_property
    def chart(self) -> Chart:
        return Chart.at(self.instant, self.latitude, self.longitude, self.conventions)

    @cached_property
    def window(self) -> Window:
        return Window(self.first, self.last, self.latitude, self.longitude, self.conventions)

    @cached_property
    def vimshottari(self) -> Vimshottari:
        minutes = self.window.chart
        return Vimshottari(minutes.jd[self.minute], minutes.longitudes[MOON, self.minute])

    @cached_property
    def minute(self) -> int:
        """Which of the window's minutes is the profile's."""
        return (self.instant - self.first) // timedelta(minutes=1)

    @cached_property
    def signs(self) -> list[int]:
        return self.chart.signs.tolist()

    @cached_property
    def born(self) -> date:
        return self.day(self.instant)

    def day(self, instant: datetime) -> date:
        return instant.astimezone(self.zone).date()

    def clock(self, instant: datetime) -> time:
        return instant.astimezone(self.zone).time().replace(fold=0)

    def age(self, day: date) -> int:
        return day.year - self.born.year - ((day.month, day.day) < (self.born.month, self.born.day))

    def holds(self, fact: NDArray) -> bool:
        """Whether an array of `window.chart` is the same at every minute."""
        return not self.window.changes(fact)

    def sign_spans(self, body: int, division: int = 1) -> list[Span]:
        if (body, division) not in self._sign_spans:
            signs = varga_signs(self.window.chart.longitudes[body], division)
            self._sign_spans[body, division] = self.window.spans(signs)
        return self._sign_spans[body, division]

    @cached_property
    def _sign_spans(self) -> dict[tuple[int, int], list[Span]]:
        return {}

    def nakshatra_spans(self, body: int = MOON) -> list[Span]:
        return self.window.spans(self.window.chart.nakshatras[body])

    def dasha_spans(self, when: date | float, levels: int = 2) -> list[Span]:
        """The lords from the mahadasha down, on a date or a Julian day, across the window."""
        jd = self.noon(when) if isinstance(when, date) else when
        return self.window.spans(self.window.chart.vimshottari.lords_at(jd)[:levels])

    def own_span(self, spans: list[Span]) -> Span:
        """The one that holds the profile's time."""
        return next(span for span in spans if self.instant <= span.last)

    def nearest_change(self, spans: list[Span]) -> datetime:
        return min((span.first for span in spans[1:]), key=lambda first: abs(first - self.instant))

    def sign_holds(self, body: int, division: int = 1) -> bool:
        return len(self.sign_spans(body, division)) == 1

    @cached_property
    def has_ascendant(self) -> bool:
        """Whether the ascendant is worth reading: its sign covers at least a third of the window."""
        span = self.own_span(self.sign_spans(LAGNA))
        return not self.time_unknown and 3 * (span.last - span.first) >= self.last - self.first

    @cached_property
    def origin(self) -> int:
        """The body that houses are counted from: the ascendant, or else the Moon, or else the Sun."""
        if self.has_ascendant:
            return LAGNA
        return SUN if self.time_unknown and not self.sign_holds(MOON) else MOON

    @cached_property
    def _shifts(self) -> Floats:
        return _shift(self.vimshottari, self.window.chart.vimshottari)

    @property
    def drift_days(self) -> int:
        """By how much the dasha dates differ between the window's ends."""
        return round(np.ptp(self._shifts))

    @cached_property
    def drift_months(self) -> int:
        """The most that another minute of the window would move the dasha dates."""
        return round(float(abs(self._shifts).max()) * 12 / YEAR)

    @property
    def dasha_levels(self) -> int:
        """How many levels of dasha can be dated. A pratyantardasha lasts about two months."""
        return 0 if not self.has_dashas else 3 if self.drift_months <= 2 else 2

    @property
    def grain(self) -> int:
        """The months to which dates are rounded, so that they are no finer than the birth window allows."""
        return 6 if not self.has_dashas or self.drift_months > 4 else 3 if self.drift_months > 1 else 1

    @property
    def has_dashas(self) -> bool:
        """Whether the dasha dates are firm enough to read."""
        return not self.time_unknown and self.drift_months <= _MOST_DRIFT_MONTHS

    def dashas(self, level: int, start: date, end: date) -> list[Dasha]:
        """The whole periods that touch `start` to `end`. None starts before the birth."""
        periods = self.chart.vimshottari.periods(level, self.noon(max(start, self.born)), self.noon(end))
        return [Dasha(each.rulers, max(self.day(each.start), self.born), self.day(each.end)) for each in periods]

    def transits(self, planet: int, start: date, end: date) -> list[Transit]:
        """A slow planet's whole stays that touch `start` to `end`, as far as the ephemeris goes."""
        stays = transits.stays(
            planet, self.noon(max(start, self.born)), self.noon(min(end, LAST_DATE)), self.conventions
        )
        return [
            Transit(
                planet,
                stay.sign,
                self.day(stay.start or self.instant),
                self.day(stay.end) if stay.end else LAST_DATE,
            )
            for stay in stays
        ]

    def noon(self, day: date) -> float:
        return julian_day(datetime.combine(day, time(12), self.zone))


def dasha_shift(old: Chart, new: Chart) -> Floats:
    """By how many days the same periods come later in `new`."""
    return _shift(old.vimshottari, new.vimshottari)


def _shift(old: Vimshottari, new: Vimshottari) -> Floats:
    return (new.cycle_start - old.cycle_start + CYCLE_DAYS / 2) % CYCLE_DAYS - CYCLE_DAYS / 2
