"""Sunrise and sunset as people see them: the Sun's upper edge on a level horizon, with standard refraction."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta, tzinfo

from skyfield import almanac
from skyfield.api import wgs84

from jyotisha.astro.ephemeris import kernel, require_covered, require_on_earth, skyfield_time
from jyotisha.astro.instants import julian_day, moment
from jyotisha.problems import Problem


def _crossings(search: Callable, first: date, last: date, lat: float, lon: float, zone: tzinfo) -> list[datetime]:
    require_on_earth(lat, lon)
    ends = [julian_day(datetime.combine(day, clock, zone)) for day, clock in ((first, time.min), (last, time.max))]
    require_covered(ends)
    observer = kernel()["earth"] + wgs84.latlon(lat, lon)
    times, crosses = search(observer, kernel()["sun"], *map(skyfield_time, ends))
    return [moment(jd) for jd in times.ut1[crosses]]


def sunrise(day: date, lat: float, lon: float, zone: tzinfo) -> datetime:
    """The sunrise of that local date, in UTC."""
    if found := _crossings(almanac.find_risings, day, day, lat, lon, zone):
        return found[0]
    raise Problem("no_sunrise", "The Sun did not rise there on that date.")


def sunset(day: date, lat: float, lon: float, zone: tzinfo) -> datetime:
    """The sunset of that local date, in UTC."""
    if found := _crossings(almanac.find_settings, day, day, lat, lon, zone):
        return found[-1]
    raise Problem("no_sunset", "The Sun did not set there on that date.")


def daylights(first: date, last: date, lat: float, lon: float, zone: tzinfo) -> dict[date, tuple[datetime, datetime]]:
    """Each local date's sunrise and the sunset after it, which may be past midnight. Polar days are left out."""
    day = timedelta(days=1)
    sunsets = _crossings(almanac.find_settings, first, last + day, lat, lon, zone)
    return {
        rise.astimezone(zone).date(): (rise, fall)
        for rise in reversed(_crossings(almanac.find_risings, first, last, lat, lon, zone))
        for fall in reversed(sunsets)
        if rise < fall < rise + day
    }
