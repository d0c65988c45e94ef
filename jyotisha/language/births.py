"""Typed birth details to an instant: the date, the clock time, and the zone's rules at the time."""

from datetime import UTC, date, datetime, time
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from jyotisha.language import messages
from jyotisha.language.birth_dates import Calendar, read_birth_date
from jyotisha.language.calendars import AmbiguousDate
from jyotisha.language.clock import read_clock
from jyotisha.language.numerals import normalise
from jyotisha.problems import Problem

__all__ = ["AmbiguousDate", "Calendar", "birth_instant", "load_zone", "locate", "read_birth_date", "read_birth_moment"]


def birth_instant(date_text: str, time_text: str, calendar: Calendar, zone: str, today: date) -> datetime:
    return locate(read_birth_moment(date_text, time_text, calendar, today), zone)


def read_birth_moment(date_text: str, time_text: str, calendar: Calendar, today: date) -> datetime:
    """What the local clock and calendar showed, as a naive datetime. 24:00 ends the given day."""
    return datetime.combine(read_birth_date(date_text, calendar, today), time.min) + read_clock(time_text)


def locate(local: datetime, zone: str, fold: int | None = None) -> datetime:
    """The UTC instant of a naive local time. Where the clocks repeated it, `fold` 0 is the first and 1 the second."""
    rules = load_zone(zone)
    first, second = (local.replace(tzinfo=rules, fold=side).astimezone(UTC) for side in (0, 1))
    # In a gap, fold 0 keeps the offset from before the change, which puts it after fold 1.
    if first > second:
        raise Problem("nonexistent_time", messages.SKIPPED_TIME)
    if first < second and fold is None:
        raise Problem("ambiguous_time", messages.REPEATED_TIME)
    return second if fold else first


def load_zone(name: str) -> ZoneInfo:
    """A zone from the tzdata package rather than the system's copy, so that every machine agrees."""
    key = _zone_keys().get("_".join(normalise(name).split()))
    if key is None:
        raise Problem("invalid_zone", messages.UNKNOWN_ZONE)
    return _read_zone(key)


@cache
def _zone_keys() -> dict[str, str]:
    return {key.casefold(): key for key in files("tzdata").joinpath("zones").read_text("utf-8").split()}


@cache
def _read_zone(key: str) -> ZoneInfo:
    with files("tzdata").joinpath(f"zoneinfo/{key}").open("rb") as file:
        return ZoneInfo.from_file(file, key)
