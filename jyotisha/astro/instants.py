"""Julian days of universal time, the engine's one measure of time."""

from datetime import UTC, date, datetime, timedelta

import numpy as np

from jyotisha.astro.zodiac import Floats
from jyotisha.problems import Problem

MINUTE = 1 / 1440
YEAR = 365.256364  # sidereal, in days
MAX_WINDOW_MINUTES = 2 * 1440
J2000 = 2451545.0
_J2000_MOMENT = datetime(2000, 1, 1, 12, tzinfo=UTC)


def julian_day(when: datetime | date) -> float:
    """A date counts as its 00:00 UTC."""
    if not isinstance(when, datetime):
        when = datetime(when.year, when.month, when.day, tzinfo=UTC)
    if when.utcoffset() is None:
        raise Problem("missing_offset", "A time needs its UTC offset, such as Z or +08:00.")
    return J2000 + (when - _J2000_MOMENT) / timedelta(days=1)


def moment(jd: float) -> datetime:
    """The UTC time of a Julian day, to the nearest second."""
    return _J2000_MOMENT + timedelta(seconds=round((float(jd) - J2000) * 86400))


def minutes(first: datetime, last: datetime) -> Floats:
    """Every real minute from `first` to `last` inclusive, whatever the clocks did between them."""
    count = (last.astimezone(UTC) - first.astimezone(UTC)) // timedelta(minutes=1) + 1
    if count < 1:
        raise Problem("invalid_window", "The window ends before it starts.")
    if count > MAX_WINDOW_MINUTES:
        raise Problem("window_too_long", "A birth window may span at most two days.")
    return julian_day(first) + np.arange(count) * MINUTE
