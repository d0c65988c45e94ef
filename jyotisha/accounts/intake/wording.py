"""Dates, windows and offsets as the intake and the list of profiles write them."""

from datetime import date, datetime, timedelta, tzinfo
from math import ceil

from django.utils.formats import date_format
from django.utils.translation import get_language, gettext_noop, pgettext, pgettext_lazy
from lunar_python import Solar

from jyotisha.accounts.intake.periods import PARTS_OF_DAY, SHICHEN
from jyotisha.accounts.models import BirthRevision
from jyotisha.accounts.places import nearby
from jyotisha.language.zones.names import is_signed_backwards, load_zone
from jyotisha.language.zones.rules import local_mean_time

Kind = BirthRevision.TimeKind

_SUPPORT = {
    "strong": pgettext_lazy("birth summary", "strong support"),
    "tentative": pgettext_lazy("birth summary", "tentative support"),
}

# The engines refuse in fixed English sentences. Listing those that the intake shows puts them in the catalogue.
ENGINE_MESSAGES = [
    gettext_noop("Give the year, month and day, such as 1990-05-03."),
    gettext_noop("There is no such month."),
    gettext_noop("That month has no such day."),
    gettext_noop("That lunar year has no such leap month."),
    gettext_noop("That lunar month has no such day."),
    gettext_noop("This is a lunar date, but the Gregorian calendar is selected."),
    gettext_noop("This is a Gregorian date, but the lunar calendar is selected."),
    gettext_noop("The year's number and its stem and branch do not agree."),
    gettext_noop("Dates before 1900 are not supported."),
    gettext_noop("That date is in the future."),
    gettext_noop("Give the hour and minute, such as 15:30 or 3:30 pm."),
    gettext_noop("Hours run from 0 to 23, and minutes and seconds from 0 to 59."),
    gettext_noop("The hour does not fit the part of the day given with it."),
    gettext_noop("Around midnight it is unclear which day is meant. Use the 24-hour clock, such as 00:30 or 24:00."),
    gettext_noop("This could be near noon or near midnight. Use the 24-hour clock, such as 12:30 or 00:30."),
    gettext_noop("There is no time zone of that name."),
    gettext_noop(
        "The time zone given with the time was not in use there on that date. Leave it out, or write it like UTC+8."
    ),
    gettext_noop("The Sun did not rise there on that date."),
    gettext_noop("The Sun did not set there on that date."),
]


def long_date(day: date) -> str:
    return date_format(day, pgettext("birth date format", "j F Y"))


def short_date(day: date) -> str:
    return date_format(day, pgettext("birth date format", "j M"))


def lunar_date(day: date) -> str:
    lunar = Solar.fromYmd(day.year, day.month, day.day).getLunar()
    if get_language() == "zh-hans":
        return f"农历{lunar.getYearInGanZhi()}年{lunar.getMonthInChinese()}月{lunar.getDayInChinese()}"
    leap = "leap " if lunar.getMonth() < 0 else ""
    return f"Chinese lunar {lunar.getYear()}, {leap}month {abs(lunar.getMonth())}, day {lunar.getDay()}"


def span(start: datetime, end: datetime, day: date | None = None) -> str:
    """Two local times, with their dates unless both fall on `day`."""
    if start.date() == end.date():
        clocks = f"{start:%H:%M}–{end:%H:%M}"
        return clocks if start.date() == day else f"{short_date(start.date())} {clocks}"
    return f"{short_date(start.date())} {start:%H:%M} – {short_date(end.date())} {end:%H:%M}"


def utc_offset(offset: timedelta | None) -> str:
    seconds = round(offset.total_seconds()) if offset else 0
    minutes, odd_seconds = divmod(abs(seconds), 60)
    text = f"UTC{'−' if seconds < 0 else '+'}{minutes // 60:02}:{minutes % 60:02}"
    return f"{text}:{odd_seconds:02}" if odd_seconds else text


def summer_shift(instant: datetime, zone: tzinfo) -> timedelta:
    """How far summer time had put the clocks ahead. Ireland's winter, which counts as a negative shift, is none."""
    return max(instant.astimezone(zone).dst() or timedelta(), timedelta())


def describe(revision: BirthRevision) -> dict[str, object]:
    def local_span(*instants: datetime) -> str:
        start, end = (instant.astimezone(revision.tzinfo) for instant in instants)
        # Across a repeated hour the two readings alone would hide how long the window is.
        if (start.utcoffset() or timedelta()) > (end.utcoffset() or timedelta()) and not revision.time_unknown:
            lasts = pgettext("birth window", "%(span)s, %(minutes)d minutes in all, as the clocks were put back")
            return lasts % {"span": span(start, end, day), "minutes": (instants[1] - instants[0]).total_seconds() / 60}
        return span(start, end, day)

    day = revision.local_time.date()
    window = (revision.window_start, revision.window_end)
    offsets = [utc_offset(instant.astimezone(revision.tzinfo).utcoffset()) for instant in window]
    return {
        "revision": revision,
        "date": long_date(day),
        "lunar": lunar_date(day),
        "time": revision.clock(revision.instant),
        "period": _period_name(revision),
        "window": local_span(*window),
        "reported": _reported(revision, local_span(revision.reported_start, revision.reported_end)),
        "support": _SUPPORT.get(revision.support),
        "offset": " → ".join(dict.fromkeys(offsets)),
        "summer": bool(summer_shift(revision.instant, revision.tzinfo)),
        "clock_name": _clock_name(revision),
        "coordinates": coordinates(revision.latitude, revision.longitude),
    }


def coordinates(latitude: float, longitude: float) -> str:
    return f"{_degrees(latitude, 'NS')} {_degrees(longitude, 'EW')}"


def surroundings(latitude: float, longitude: float) -> str:
    town, km = nearby.nearest(latitude, longitude)[0]
    return pgettext("intake", "%(km)d km from %(town)s") % {"km": ceil(km), "town": town.label}


def zone_name(key: str) -> str:
    if not is_signed_backwards(load_zone(key)):
        return key
    west = pgettext("time zone", "%(zone)s, which despite its sign is west of Greenwich")
    east = pgettext("time zone", "%(zone)s, which despite its sign is east of Greenwich")
    return (west if "+" in key else east) % {"zone": key}


def _clock_name(revision: BirthRevision) -> str:
    mean_time = local_mean_time(revision.instant.astimezone(load_zone(revision.zone)), revision.longitude)
    if mean_time is not None and mean_time == revision.fixed_offset:
        return pgettext("time zone", "Local mean time, as there was no standard time yet")
    return zone_name(revision.zone)


def _period_name(revision: BirthRevision) -> object:
    periods = {Kind.SHICHEN: SHICHEN, Kind.PART_OF_DAY: PARTS_OF_DAY}.get(Kind(revision.time_kind), {})
    # The form names the field after the kind.
    period = periods.get(revision.typed.get(revision.time_kind))
    return period and period.name


def _reported(revision: BirthRevision, window: str) -> str:
    exact = revision.time_kind in (Kind.RECORD, Kind.REMEMBERED)
    reported = revision.reported_instant.astimezone(revision.tzinfo)
    day = f"{short_date(reported.date())} " if reported.date() != revision.local_time.date() else ""
    return f"{day}{reported:%H:%M} ({window})" if exact else window


def _degrees(value: float, sides: str) -> str:
    return f"{abs(value):.2f}°{sides[value < 0]}"
