"""Typed birth details to an instant: the date, the clock time, and the zone's rules at the time."""

from datetime import UTC, date, datetime, time, timezone, tzinfo

from jyotisha.language import messages
from jyotisha.language.birth_dates import Calendar, read_birth_date
from jyotisha.language.calendars import AmbiguousDate
from jyotisha.language.clock import read_clock
from jyotisha.language.zones.names import load_zone, split_zone, stated_clock
from jyotisha.language.zones.rules import local_mean_time
from jyotisha.problems import Problem

__all__ = ["AmbiguousDate", "Calendar", "birth_instant", "load_zone", "locate", "read_birth_date", "read_birth_moment"]


def birth_instant(
    date_text: str, time_text: str, calendar: Calendar, zone: str, today: date, longitude: float | None = None
) -> datetime:
    """Without the birthplace's longitude, a birth before standard time gets the mean time of the zone's main city."""
    shown = read_birth_moment(date_text, time_text, calendar, today)
    rules, stated = load_zone(zone), split_zone(time_text)[1]
    clock = stated_clock(stated, rules, shown) if stated else rules
    if longitude is not None and (offset := local_mean_time(shown.replace(tzinfo=clock), longitude)) is not None:
        clock = timezone(offset)
    return _locate(shown, clock, None)


def read_birth_moment(date_text: str, time_text: str, calendar: Calendar, today: date) -> datetime:
    """What the local clock and calendar showed, as a naive datetime. 24:00 ends the given day."""
    day = read_birth_date(date_text, calendar, today)
    return datetime.combine(day, time.min) + read_clock(split_zone(time_text)[0])


def locate(local: datetime, zone: str, fold: int | None = None) -> datetime:
    """The UTC instant of a naive local time. Where the clocks repeated it, `fold` 0 is the first and 1 the second."""
    return _locate(local, load_zone(zone), fold)


def _locate(local: datetime, rules: tzinfo, fold: int | None) -> datetime:
    first, second = (local.replace(tzinfo=rules, fold=side).astimezone(UTC) for side in (0, 1))
    # In a gap, fold 0 keeps the offset from before the change, which puts it after fold 1.
    if first > second:
        raise Problem("nonexistent_time", messages.SKIPPED_TIME)
    if first < second and fold is None:
        raise Problem("ambiguous_time", messages.REPEATED_TIME)
    return second if fold else first
