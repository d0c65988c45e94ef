"""The sixfold strength of the Sun to Saturn, as B.V. Raman's *Graha and Bhava Balas* works it out.

Strengths are in virupas, sixty to the rupa. Inside this module arrays are `(7, n)`: planets, then instants.
"""

from dataclasses import dataclass

import numpy as np

from jyotisha.astro.conditions import FRIENDS_AND_ENEMIES, MOOLATRIKONA
from jyotisha.astro.ephemeris import Sky
from jyotisha.astro.instants import J2000
from jyotisha.astro.solar_day import SolarDay
from jyotisha.astro.vargas import varga_signs
from jyotisha.astro.zodiac import (
    JUPITER,
    LAGNA,
    MARS,
    MERCURY,
    MOON,
    OWNER,
    RAHU,
    SATURN,
    SEVEN_PLANETS,
    SUN,
    VENUS,
    Bools,
    Floats,
    Ints,
    as_rows,
)

PARTS = ("sthana", "dig", "kala", "cheshta", "naisargika", "drik")
REQUIRED_RUPAS = np.array([5, 6, 5, 7, 6.5, 5.5, 5])
# What each planet reaches in a quarter of random charts. One multiple of the need would favour the Sun.
_AMPLE_RUPAS = np.array([7.9, 7.5, 7.15, 8.05, 8.05, 7.3, 6.85])

_PLANETS = np.arange(SUN, RAHU)[:, None]
_ROWS = _PLANETS - SUN
_MOON, _MERCURY = MOON - SUN, MERCURY - SUN


def _column(*values: float) -> Floats:
    return np.array(values, dtype=np.float64)[:, None]


def _among(*planets: int) -> Bools:
    return np.isin(_PLANETS, planets)


_DEEPEST_FALL = _column(190, 213, 118, 345, 275, 177, 20)
_SEVEN_DIVISIONS = (1, 2, 3, 7, 9, 12, 30)
_MOOLATRIKONA_FROM, _MOOLATRIKONA_TO = np.array(
    [(MOOLATRIKONA | {MOON: (33, 60), MERCURY: (165, 170)})[planet] for planet in SEVEN_PLANETS]
).T[..., None]
# By planet and sign's owner: 0 for an enemy by nature, 1 for a neutral, 2 for a friend.
_REGARD = np.array(
    [
        [1 + (owner in friends) - (owner in enemies) for owner in SEVEN_PLANETS]
        for friends, enemies in map(FRIENDS_AND_ENEMIES.__getitem__, SEVEN_PLANETS)
    ]
)
# Two steps up for a friend of the moment, who stands within three signs.
_NEAR = 2 * np.isin(np.arange(12), (1, 2, 3, 9, 10, 11))
_WELCOME = np.array([1.875, 3.75, 7.5, 15, 22.5])
_FEMALE = _among(MOON, VENUS)
_BEST_DECANATE = _column(0, 2, 0, 1, 0, 2, 1)
_BY_HOUSE = np.array([60, 30, 15])

_WEAK_AT_MERIDIAN, _WEAK_AT_FAR_END = _among(SUN, MOON, MARS, VENUS), _among(SUN, MARS, MERCURY, JUPITER)

_BY_DAY, _BY_NIGHT = _among(SUN, JUPITER, VENUS), _among(MOON, MARS, SATURN)
_LORDS_OF_THIRDS = np.array([MERCURY, SUN, SATURN, MOON, VENUS, MARS])
_DAYS_BEFORE_JULIAN = 714_402_296_627 - 588_466  # since the creation, a Sunday, by way of the Kali Yuga's first day
_NORTHERN = _column(1, -1, 1, 0, 1, 1, -1)  # Mercury gains in both directions
_DISCS = _column(9.4, 6.6, 190.4, 16.6, 158)  # Mars to Saturn, in the book's seconds of arc

# Tropical mean longitudes at J2000, and degrees a century: the Sun, then Mars to Saturn around it.
_MEAN_AT_J2000 = _column(280.4665, 355.4330, 252.2509, 34.3515, 181.9798, 50.0774)
_MEAN_MOTION = _column(36000.7698, 19141.6964, 149474.0722, 3036.3028, 58519.2130, 1223.5111)
_INNER = _among(MERCURY, VENUS)[2:]

_NATURAL = _column(7, 6, 2, 3, 4, 5, 1) * 60 / 7

_SIGHT = ((30, 60, 90, 120, 150, 180, 300), (0, 15, 45, 30, 0, 60, 0))  # by degrees ahead of the planet that looks
_SPECIAL_SIGHT = np.zeros((7, 12))
_SPECIAL_SIGHT[MARS - SUN, [3, 7]], _SPECIAL_SIGHT[JUPITER - SUN, [4, 8]], _SPECIAL_SIGHT[-1, [2, 9]] = 15, 30, 45


@dataclass(frozen=True)
class Shadbala:
    virupas: Floats
    """`(6, 7, ...)`: by `PARTS`, then by planet from the Sun."""

    @property
    def rupas(self) -> Floats:
        """`(7, ...)`."""
        return self.virupas.sum(axis=0) / 60

    @property
    def shares(self) -> Floats:
        """`(7, ...)`: of what each planet needs."""
        return self.rupas / as_rows(REQUIRED_RUPAS, self.virupas[0])

    @property
    def grades(self) -> Ints:
        """`(7, ...)`: -1 short of what the planet needs, 1 with ample strength, else 0."""
        rupas = self.rupas
        return (rupas >= as_rows(_AMPLE_RUPAS, rupas)).astype(np.int64) - (rupas < as_rows(REQUIRED_RUPAS, rupas))


def shadbala(jd: Floats, longitudes: Floats, sky: Sky, lat: float, lon: float) -> Shadbala:
    """`longitudes` are `(10, ...)`, and the rest is of the same instants."""
    bodies = longitudes.reshape(10, -1)
    planets, ayanamsa = bodies[SUN:RAHU], np.ravel(sky.true_ayanamsa)
    signs, tropical = (bodies // 30).astype(np.int64), planets + ayanamsa
    light = _apart(planets[_MOON], planets[0])
    benefic = _benefics(signs, light)
    sthana = _of_place(planets, signs)
    dig = _of_direction(planets, bodies[LAGNA], _midheaven(sky, lon) - ayanamsa)
    hour = _of_the_hour(SolarDay(jd, sky, lat, lon)) + _of_the_phase(light, benefic)
    kala = hour + _of_declination(tropical) + _of_war(planets, sthana + dig + hour)
    natural = np.broadcast_to(_NATURAL, planets.shape)
    parts = np.array([sthana, dig, kala, _of_motion(np.ravel(jd), tropical), natural, _of_aspects(planets, benefic)])
    return Shadbala(parts.reshape(6, 7, *jd.shape))


def _apart(one: Floats, other: Floats) -> Floats:
    return abs((one - other + 180) % 360 - 180)


def _benefics(signs: Ints, light: Floats) -> Bools:
    """The Moon is one while over half full, and Mercury unless malefics outnumber benefics in its sign."""
    kinds = np.repeat([[-1], [0], [-1], [0], [1], [1], [-1], [-1], [-1]], len(light), axis=1)
    kinds[_MOON] = np.where(light > 90, 1, -1)
    kinds[_MERCURY] = (kinds * (signs[SUN:] == signs[MERCURY])).sum(axis=0)
    return kinds[:7] >= 0


def _of_place(planets: Floats, signs: Ints) -> Floats:
    own = signs[SUN:RAHU]
    vargas = np.array([varga_signs(planets, division) for division in _SEVEN_DIVISIONS])
    hosts = OWNER[vargas] - SUN
    welcome = _WELCOME[_REGARD[_ROWS, hosts] + _NEAR[(own[hosts, np.arange(own.shape[1])] - own) % 12]]
    welcome[hosts == _ROWS] = 30
    welcome[0, (planets >= _MOOLATRIKONA_FROM) & (planets < _MOOLATRIKONA_TO)] = 45
    suited = (vargas[[0, _SEVEN_DIVISIONS.index(9)]] % 2 == _FEMALE).sum(axis=0) + (
        planets % 30 // 10 == _BEST_DECANATE
    )
    return _apart(planets, _DEEPEST_FALL) / 3 + welcome.sum(axis=0) + 15 * suited + _BY_HOUSE[(own - signs[LAGNA]) % 3]


def _midheaven(sky: Sky, lon: float) -> Floats:
    meridian = np.radians(sky.sidereal_time + lon)
    return np.ravel(np.degrees(np.arctan2(np.sin(meridian), np.cos(meridian) * np.cos(np.radians(sky.obliquity)))))


def _of_direction(planets: Floats, ascendant: Floats, midheaven: Floats) -> Floats:
    return _apart(planets, np.where(_WEAK_AT_MERIDIAN, midheaven, ascendant) + 180 * _WEAK_AT_FAR_END) / 3


def _of_the_hour(day: SolarDay) -> Floats:
    """Day or night, the third of it, and the lords of the 360-day year, the 30-day month, the day and the hour."""
    from_noon = abs(np.ravel(day.after_noon)) / 3
    found = np.where(_BY_DAY, 60 - from_noon, np.where(_BY_NIGHT, from_noon, 60))
    found += 60 * ((_LORDS_OF_THIRDS[np.ravel(day.third)] == _PLANETS) | (_PLANETS == JUPITER))
    days, hours = np.ravel(day.number) + _DAYS_BEFORE_JULIAN, np.ravel(day.since_sunrise) // 15
    # The planets' order is that of the weekdays from Sunday, and each hour's lord is two before the last one's.
    weekdays = np.array([days - days % 360, days - days % 30, days, days - 2 * hours]) % 7
    return found + np.array([15, 30, 45, 60]) @ (weekdays == _ROWS[..., None])


def _of_the_phase(light: Floats, benefic: Bools) -> Floats:
    found = np.where(benefic, light, 180 - light) / 3
    found[_MOON] = 2 * light / 3
    return found


def _of_declination(tropical: Floats) -> Floats:
    """As in the book, latitude is ignored and the ecliptic leans by 24°."""
    north = np.degrees(np.arcsin(np.sin(np.radians(24)) * np.sin(np.radians(tropical))))
    found = (24 + np.where(_NORTHERN, _NORTHERN * north, abs(north))) * 60 / 48
    found[0] *= 2
    return found


def _of_war(planets: Floats, so_far: Floats) -> Floats:
    """Of two planets within a degree, the one of lesser longitude takes strength from the other."""
    found = np.zeros_like(planets)
    lead = (planets[None, 2:] - planets[2:, None] + 180) % 360 - 180
    one, other, instant = np.nonzero((abs(lead) < 1) & (lead != 0))
    spoils = abs((so_far[2 + one, instant] - so_far[2 + other, instant]) / (_DISCS[one, 0] - _DISCS[other, 0]))
    np.add.at(found, (2 + one, instant), np.copysign(spoils, lead[one, other, instant]))
    return found


def _of_motion(jd: Floats, tropical: Floats) -> Floats:
    """Greatest in mid-retrogression. The Sun and the Moon get none: their declination and phase count double."""
    means = _MEAN_AT_J2000 + _MEAN_MOTION * (jd - J2000) / 36525
    mean, apex = np.where(_INNER, means[0], means[1:]), np.where(_INNER, means[1:], means[0])
    found = np.zeros_like(tropical)
    found[2:] = _apart(apex, mean + ((tropical[2:] - mean + 180) % 360 - 180) / 2) / 3
    return found


def _of_aspects(planets: Floats, benefic: Bools) -> Floats:
    ahead = (planets[None] - planets[:, None]) % 360
    sight = np.interp(ahead, *_SIGHT) + _SPECIAL_SIGHT[_ROWS[..., None], (ahead // 30).astype(np.int64) % 12]
    return (np.where(benefic, 0.25, -0.25)[:, None] * sight).sum(axis=0)
