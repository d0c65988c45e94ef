"""The five limbs of a day at its local sunrise, and its Rahu Kalam."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo

import numpy as np

from jyotisha.astro import ephemeris, sun
from jyotisha.astro.conventions import STANDARD, Conventions
from jyotisha.astro.instants import julian_day, moment
from jyotisha.astro.zodiac import JUPITER, MARS, MERCURY, MOON, SATURN, SUN, VENUS, Floats, Ints, sign_of

# The Moon takes up to three days to leave a sign, and the ephemeris must reach that far.
LAST_DATE = moment(ephemeris.LAST_DAY - 5).date()
# From Monday, as `date.weekday` counts.
WEEKDAY_LORDS = (MOON, MARS, MERCURY, JUPITER, VENUS, SATURN, SUN)
_RAHUS_EIGHTH = (1, 6, 4, 5, 3, 2, 7)

_TITHIS = (
    "Pratipada", "Dwitiya", "Tritiya", "Chaturthi", "Panchami", "Shashthi", "Saptami",
    "Ashtami", "Navami", "Dashami", "Ekadashi", "Dwadashi", "Trayodashi", "Chaturdashi",
)  # fmt: skip
TITHIS = (*(f"Shukla {name}" for name in _TITHIS), "Purnima", *(f"Krishna {name}" for name in _TITHIS), "Amavasya")
_MOVING_KARANAS = ("Bava", "Balava", "Kaulava", "Taitila", "Gara", "Vanija", "Vishti")
KARANAS = ("Kimstughna", *_MOVING_KARANAS * 8, "Shakuni", "Chatushpada", "Naga")
DAY_YOGAS = (
    "Vishkambha", "Priti", "Ayushman", "Saubhagya", "Shobhana", "Atiganda", "Sukarma", "Dhriti", "Shula",
    "Ganda", "Vriddhi", "Dhruva", "Vyaghata", "Harshana", "Vajra", "Siddhi", "Vyatipata", "Variyan",
    "Parigha", "Shiva", "Siddha", "Sadhya", "Shubha", "Shukla", "Brahma", "Indra", "Vaidhriti",
)  # fmt: skip

# For the tithi, karana, nakshatra, yoga and the Moon's sign: how the Sun adds to the Moon, and the steps in a circle.
_SUN_SHARES = np.array([-1, -1, 0, 1, 0])[:, None]
_STEPS = 360 / np.array([30, 60, 27, 27, 12])[:, None]
_NEWTON_ROUNDS = 2
_WITHOUT_SUNRISE = time(6)


@dataclass(frozen=True)
class Limb:
    number: int
    """From 1."""
    ends: datetime


@dataclass(frozen=True)
class Panchanga:
    day: date
    daylight: tuple[datetime, datetime] | None
    """Sunrise and the sunset after it. A polar day or night has none, and is read at six in the morning."""
    signs: tuple[int, ...]
    """By `zodiac.BODIES`, with -1 for the Lagna."""
    tithi: Limb
    karana: Limb
    nakshatra: Limb
    yoga: Limb
    moon_sign: Limb

    @property
    def weekday_lord(self) -> int:
        return WEEKDAY_LORDS[self.day.weekday()]

    @property
    def is_waxing(self) -> bool:
        return self.tithi.number <= 15

    @property
    def rahu_kalam(self) -> tuple[datetime, datetime] | None:
        """The eighth of the daylight that the weekday gives to Rahu."""
        if not self.daylight:
            return None
        sunrise, sunset = self.daylight
        eighth = (sunset - sunrise) / 8
        start = sunrise + _RAHUS_EIGHTH[self.day.weekday()] * eighth
        return start, start + eighth


def _angles(planets: Floats) -> Floats:
    """`(5, n)`, from the Sun's and the Moon's longitudes or speeds of `(9, n)` or `(9, 5, n)`."""
    return planets[MOON - SUN] + _SUN_SHARES * planets[0]


def limbs_at(longitudes: Floats) -> Ints:
    """`(5, ...)` from a chart's: the indexes of the tithi, karana, nakshatra, yoga and the Moon's sign."""
    steps = _angles(longitudes[SUN:].reshape(9, -1)) % 360 // _STEPS
    return steps.astype(np.int64).reshape(5, *longitudes.shape[1:])


def panchangas(
    days: Sequence[date], lat: float, lon: float, zone: tzinfo, conventions: Conventions = STANDARD
) -> list[Panchanga]:
    """One for each of some days that lie close together; a month costs little more than a day."""
    daylights = sun.daylights(min(days), max(days), lat, lon, zone)
    mornings = [
        daylights[day][0] if day in daylights else datetime.combine(day, _WITHOUT_SUNRISE, zone) for day in days
    ]
    jd = np.array([julian_day(morning) for morning in mornings])
    sky = ephemeris.sky(jd, conventions)
    numbers = (_angles(sky.planets) % 360 // _STEPS).astype(int) + 1
    ends = jd + (numbers * _STEPS - _angles(sky.planets) % 360) / _angles(sky.speeds)
    for _ in range(_NEWTON_ROUNDS):
        later = ephemeris.sky(ends, conventions)
        ends += ((numbers * _STEPS - _angles(later.planets) + 180) % 360 - 180) / _angles(later.speeds)
    return [
        Panchanga(day, daylights.get(day), (-1, *signs), *map(Limb, day_numbers, map(moment, day_ends)))
        for day, signs, day_numbers, day_ends in zip(
            days, sign_of(sky.planets).T.tolist(), numbers.T.tolist(), ends.T, strict=True
        )
    ]


def panchanga(day: date, lat: float, lon: float, zone: tzinfo, conventions: Conventions = STANDARD) -> Panchanga:
    return panchangas([day], lat, lon, zone, conventions)[0]
