"""Sunrise and sunset as people see them: the Sun's upper edge on a level horizon, with standard refraction."""

from collections.abc import Callable
from datetime import date, datetime, time, tzinfo

from skyfield import almanac
from skyfield.api import wgs84

from jyotisha.astro.ephemeris import kernel, require_covered, require_on_earth, skyfield_time
from jyotisha.astro.instants import julian_day, moment
from jyotisha.problems import Problem


def _crossings(search: Callable, day: date, lat: float, lon: float, zone: tzinfo) -> list[datetime]:
    require_on_earth(lat, lon)
    ends = [julian_day(datetime.combine(day, clock, zone)) for clock in (time.min, time.max)]
    require_covered(ends)
    observer = kernel()["earth"] + wgs84.latlon(lat, lon)
    times, crosses = search(observer, kernel()["sun"], *map(skyfield_time, ends))
    return [moment(jd) for jd in times.ut1[crosses]]


def sunrise(day: date, lat: float, lon: float, zone: tzinfo) -> datetime:
    """The sunrise of that local date, in UTC."""
    if found := _crossings(almanac.find_risings, day, lat, lon, zone):
        return found[0]
    raise Problem("no_sunrise", "The Sun did not rise there on that date.")


def sunset(day: date, lat: float, lon: float, zone: tzinfo) -> datetime:
    """The sunset of that local date, in UTC."""
    if found := _crossings(almanac.find_settings, day, lat, lon, zone):
        return found[-1]
    raise Problem("no_sunset", "The Sun did not set there on that date.")
