"""Stretches of clock time and sun time as real instants."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from math import radians, sin
from typing import NamedTuple

from jyotisha.accounts.intake.periods import Period
from jyotisha.astro.instants import J2000, julian_day

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


class Window(NamedTuple):
    """Whole UTC minutes, both included."""

    start: datetime
    end: datetime

    @property
    def middle(self) -> datetime:
        return self.start + ((self.end - self.start) // MINUTE + 1) // 2 * MINUTE


def whole_minute(instant: datetime) -> datetime:
    """Rounds up, so that a clock on local mean time (+08:05:43) still shows the minute that was typed."""
    return (instant.astimezone(UTC) + MINUTE - timedelta.resolution).replace(second=0, microsecond=0)


def hull(*windows: Window) -> Window:
    return Window(min(window.start for window in windows), max(window.end for window in windows))


def around(instant: datetime, margin: timedelta) -> Window:
    return Window(instant - margin, instant + margin)


def by_clock(day: date, period: Period, clock: tzinfo) -> Window | None:
    """From the first to the last minute at which the clock showed a time in the period; None if it skipped them all."""
    first, end = (datetime.combine(day, time.min) + hour * HOUR for hour in (period.first_hour, period.end_hour))
    # No offset has reached 16 hours, so these minutes include every one that the clock could have shown.
    earliest = first.replace(tzinfo=UTC) - 16 * HOUR
    minutes = (earliest + step * MINUTE for step in range((end - first + 32 * HOUR) // MINUTE))
    shown = [minute for minute in minutes if first <= minute.astimezone(clock).replace(tzinfo=None) < end]
    return Window(shown[0], shown[-1]) if shown else None


def by_sun(day: date, period: Period, longitude: float, clock: tzinfo) -> Window:
    """The period as a sundial shows it, where 12:00 is the Sun at its highest."""
    noon = _solar_noon(day, longitude, clock)
    return Window(noon + (period.first_hour - 12) * HOUR, noon + (period.end_hour - 12) * HOUR - MINUTE)


def _solar_noon(day: date, longitude: float, clock: tzinfo) -> datetime:
    mean_noon = datetime.combine(day, time(12), UTC) - longitude / 15 * HOUR
    # Near the date line a zone can be a whole day from its longitude.
    mean_noon += round((datetime.combine(day, time(12), clock) - mean_noon) / DAY) * DAY
    return whole_minute(mean_noon - _equation_of_time(mean_noon) - MINUTE / 2)


def _equation_of_time(instant: datetime) -> timedelta:
    """How far the sundial is ahead of mean time: the two main terms, good to under a minute."""
    days = julian_day(instant) - J2000
    anomaly = radians(357.528 + 0.9856003 * days)
    centre = 1.915 * sin(anomaly)
    longitude = radians(280.460 + 0.9856474 * days + centre)
    return 4 * MINUTE * (2.466 * sin(2 * longitude) - centre)
