"""Sidereal longitudes from JPL's DE421.

Skyfield is asked for five instants of each day that is needed, and a degree-4 polynomial through them serves
the whole day. So 1,440 minutes cost little more than one, and an instant gets the same answer alone or in an array.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache, partial
from importlib.resources import files

import numpy as np
from numpy.polynomial import polynomial
from numpy.typing import ArrayLike
from skyfield.api import Star, load, load_file
from skyfield.constants import C_AUDAY
from skyfield.framelib import ecliptic_frame
from skyfield.functions import to_spherical
from skyfield.jpllib import SpiceKernel
from skyfield.nutationlib import iau2000b_radians, mean_obliquity
from skyfield.timelib import Time, Timescale

from jyotisha.astro.conventions import STANDARD, Ayanamsa, Conventions, Node
from jyotisha.astro.instants import J2000, julian_day
from jyotisha.astro.zodiac import RAHU, SEVEN_PLANETS, Floats
from jyotisha.problems import Problem

# 1 January 1900 starts earlier in the east than in UTC, and DE421 ends in October 2053.
FIRST_DAY = julian_day(date(1899, 12, 30))
LAST_DAY = julian_day(date(2053, 9, 1))

_TARGETS = (None, "sun", "moon", *(f"{name} barycenter" for name in ("mars", "mercury", "jupiter", "venus", "saturn")))
_SUN_SCHWARZSCHILD_AU = 1.97412574e-8
_SUN_CORE_AU = 0.38 * 0.00465047  # of the solar radius
_AYANAMSA_AT_J2000 = {Ayanamsa.LAHIRI: 23.857092, Ayanamsa.RAMAN: 22.410791, Ayanamsa.KP: 23.760240}
_SPICA = Star(
    ra_hours=(13, 25, 11.57937), dec_degrees=(-11, 9, 40.7501), ra_mas_per_year=-42.35, dec_mas_per_year=-30.67
)
_KNOTS = np.linspace(0, 1, 5)
_KNOTS_TO_COEFFICIENTS = np.linalg.inv(polynomial.polyvander(_KNOTS, 4))


@cache
def kernel() -> SpiceKernel:
    # Not through get_skyfield_data_path(), which warns about an expired file that we do not use.
    return load_file(str(files("skyfield_data") / "data" / "de421.bsp"))


@cache
def _timescale() -> Timescale:
    return load.timescale(builtin=True)


def skyfield_time(jd: Floats | float) -> Time:
    """Civil time is read as UT1, since UTC as we know it began only in 1972."""
    time = _timescale().ut1_jd(jd)
    # The short nutation series, set as Skyfield's own almanac sets it: within 0.003″ and far quicker.
    time._nutation_angles_radians = iau2000b_radians(time)
    return time


def require_covered(jd: ArrayLike) -> None:
    days = np.asarray(jd)
    if not np.all((days >= FIRST_DAY) & (days <= LAST_DAY)):
        raise Problem("date_out_of_range", "Planetary positions are available from 1900 to August 2053.")


def require_on_earth(lat: float, lon: float) -> None:
    if not -90 < lat < 90:
        raise Problem("invalid_latitude", "Latitude must lie between -90 and 90 degrees; a pole has no ascendant.")
    if not -180 <= lon <= 180:
        raise Problem("invalid_longitude", "Longitude must lie between -180 and 180 degrees.")


def _centuries(time: Time) -> Floats:
    return (time.tt - J2000) / 36525


def _nutation(time: Time) -> Floats:
    return np.degrees(time._nutation_angles_radians[0])


def _true_ayanamsa(time: Time, ayanamsa: Ayanamsa) -> Floats:
    """True Chitra keeps Spica at 180°. The others are carried by the IAU 2006 general precession."""
    if ayanamsa == Ayanamsa.TRUE_CHITRA:
        spica = kernel()["earth"].at(time).observe(_SPICA).apparent(deflectors=(10,))
        return spica.frame_latlon(ecliptic_frame)[1].degrees - 180
    precession = polynomial.polyval(_centuries(time), (0, 5028.796195, 1.1054348)) / 3600
    return _AYANAMSA_AT_J2000[ayanamsa] + precession + _nutation(time)


def _seen(time: Time, planets: Iterable[int]) -> tuple[Floats, Floats, Floats]:
    """Tropical longitudes, latitudes and distances, each `(planets, n)`, before light bending.

    Stepping back along the motion relative to the Earth, for as long as the light took, gives light-time and
    aberration together within 0.02″, from a quarter of the ephemeris reads that Skyfield's `observe` makes.
    """
    earth = kernel()["earth"].at(time)
    bodies = [kernel()[_TARGETS[planet]].at(time) - earth for planet in planets]
    apparent = [body.xyz.au - body.velocity.au_per_d * body.distance().au / C_AUDAY for body in bodies]
    distance, latitude, longitude = to_spherical(np.einsum("ijn,pjn->ipn", ecliptic_frame.rotation_at(time), apparent))
    return np.degrees(longitude), np.degrees(latitude), distance


def _nodes(time: Time, node: Node) -> Floats:
    """`(2, n)`: tropical longitudes. The true node is that of the Moon's osculating orbit."""
    if node == Node.TRUE:
        place, motion = (kernel()["moon"] - kernel()["earth"]).at(time).frame_xyz_and_velocity(ecliptic_frame)
        pole = np.cross(place.au, motion.au_per_d, axis=0)
        rahu = np.degrees(np.arctan2(pole[0], -pole[1]))
    else:
        rahu = polynomial.polyval(_centuries(time), (125.0445479, -1934.1362891, 0.0020754, 1 / 467441))
        rahu += _nutation(time)
    return np.array([rahu, rahu + 180])


def unbent_longitude(planet: int, time: Time, conventions: Conventions = STANDARD) -> Floats:
    """`(n,)`: one planet's sidereal longitude without light bending, which makes it smooth over weeks."""
    tropical = _nodes(time, conventions.node)[planet - RAHU] if planet >= RAHU else _seen(time, [planet])[0][0]
    return tropical - _true_ayanamsa(time, conventions.ayanamsa)


def _light_bending(longitude: Floats, latitude: Floats, distance: Floats) -> Floats:
    """`(5, ...)`: how far the Sun's gravity shifts Mars to Saturn in longitude, given `(7, ...)` from the Sun on.

    Behind the Sun this swings by arc-seconds within hours, which no polynomial of a day can follow.
    """
    apart, tilt = np.radians(longitude[2:] - longitude[0]), np.radians(latitude[2:])
    sun, planet = distance[0], distance[2:]
    cosine = np.cos(tilt) * np.cos(apart)
    detour = np.sqrt(sun**2 + planet**2 - 2 * sun * planet * cosine) + sun - planet * cosine
    # A ray through the disc feels only the mass nearer the centre than itself; a point mass would diverge.
    mass_felt = 1 - (1 + (np.arccos(cosine) * sun / _SUN_CORE_AU) ** 2) ** -3
    return np.degrees(_SUN_SCHWARZSCHILD_AU * mass_felt * planet * np.sin(apart) / (sun * np.cos(tilt) * detour))


class Curves:
    """Angles as polynomials, one for each stretch of `days` that holds one of the instants `jd`."""

    def __init__(self, angles: Callable[[Time], Floats], jd: Floats, days: int) -> None:
        require_covered(jd)
        self._days = days
        self._stretches = np.unique((jd - FIRST_DAY) // days)
        knots = FIRST_DAY + (self._stretches[:, None] + _KNOTS) * days
        samples = angles(skyfield_time(knots.ravel())).reshape(-1, *knots.shape)
        self._coefficients = np.einsum("ck,ask->cas", _KNOTS_TO_COEFFICIENTS, np.unwrap(samples, period=360))

    def at(self, jd: Floats, derivative: int = 0) -> Floats:
        """`(angles, ...)` in degrees, not reduced to a circle; the first derivative is in degrees a day."""
        stretch, share = np.divmod((jd - FIRST_DAY) / self._days, 1)
        coefficients = polynomial.polyder(self._coefficients, derivative, scl=1 / self._days)
        each = coefficients.take(np.searchsorted(self._stretches, stretch), axis=2)
        return np.asarray(polynomial.polyval(share, each, tensor=False), dtype=np.float64)


@dataclass(frozen=True)
class Sky:
    """What all places share at some instants, in degrees."""

    planets: Floats  # (9, ...) sidereal longitudes, Sun to Ketu
    speeds: Floats  # (9, ...) a day
    ayanamsa: Floats
    true_ayanamsa: Floats
    obliquity: Floats
    sidereal_time: Floats

    def ascendant(self, lat: float, lon: float) -> Floats:
        theta, tilt = np.radians(self.sidereal_time + lon), np.radians(self.obliquity)
        point = np.arctan2(np.cos(theta), -(np.sin(theta) * np.cos(tilt) + np.tan(np.radians(lat)) * np.sin(tilt)))
        # Inside the polar circles the formula finds the setting point for part of the day.
        setting = np.sin(point) * np.cos(tilt) * np.cos(theta) - np.cos(point) * np.sin(theta) < 0
        return (np.degrees(point) + 180 * setting - self.true_ayanamsa) % 360


def _sky_rows(time: Time, conventions: Conventions) -> Floats:
    longitudes, latitudes, distances = _seen(time, SEVEN_PLANETS)
    obliquity = mean_obliquity(time.tdb) / 3600 + np.degrees(time._nutation_angles_radians[1])
    ayanamsa = _true_ayanamsa(time, conventions.ayanamsa)
    orientation = [ayanamsa - _nutation(time), ayanamsa, obliquity, time.gast * 15]
    return np.vstack(
        [longitudes - ayanamsa, _nodes(time, conventions.node) - ayanamsa, latitudes, distances, *orientation]
    )


def _curves(days: tuple[float, ...], conventions: Conventions) -> Curves:
    return Curves(partial(_sky_rows, conventions=conventions), FIRST_DAY + np.array(days), days=1)


# A chart and its window are cast one after the other.
_curves_of_a_birth = lru_cache(maxsize=32)(_curves)


def sky(jd: Floats, conventions: Conventions = STANDARD) -> Sky:
    require_covered(jd)
    days = np.unique((jd - FIRST_DAY) // 1)
    curves = (_curves_of_a_birth if len(days) <= 3 else _curves)(tuple(days.tolist()), conventions)
    planets, latitudes, distances, orientation = np.split(curves.at(jd), np.cumsum([9, 7, 7]))
    planets[2:7] += _light_bending(planets[:7], latitudes, distances)
    return Sky(planets % 360, curves.at(jd, derivative=1)[:9], *(orientation % 360))
