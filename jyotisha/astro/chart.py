"""A birth chart, or the charts of many instants at one place."""

from datetime import datetime
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jyotisha.astro import ashtakavarga, conditions, ephemeris, yogas
from jyotisha.astro.conventions import STANDARD, Conventions
from jyotisha.astro.instants import julian_day, minutes
from jyotisha.astro.lords import Rulership
from jyotisha.astro.narayana import Narayana
from jyotisha.astro.shadbala import Shadbala, shadbala
from jyotisha.astro.solar_day import SolarDay
from jyotisha.astro.vargas import varga_signs
from jyotisha.astro.vimshottari import Vimshottari
from jyotisha.astro.zodiac import (
    LAGNA,
    MOON,
    OWNER,
    RAHU,
    STARRY_PLANETS,
    SUN,
    Bools,
    Floats,
    Ints,
    as_rows,
    house_of,
    sign_of,
)


class Chart:
    """The sky at Julian days `jd` of any shape `(...)`, seen from a latitude and an east longitude."""

    def __init__(self, jd: ArrayLike, lat: float, lon: float, conventions: Conventions = STANDARD) -> None:
        ephemeris.require_on_earth(lat, lon)
        self.jd: Floats = np.asarray(jd, dtype=np.float64)
        self.lat, self.lon, self.conventions = lat, lon, conventions
        self._sky = sky = ephemeris.sky(self.jd, conventions)
        self.ayanamsa = sky.ayanamsa
        self.longitudes: Floats = np.concatenate([[sky.ascendant(lat, lon)], sky.planets])  # (10, ...)
        self.signs = sign_of(self.longitudes)  # (10, ...)

    @classmethod
    def at(cls, instant: datetime, lat: float, lon: float, conventions: Conventions = STANDARD) -> "Chart":
        return cls(julian_day(instant), lat, lon, conventions)

    @classmethod
    def every_minute(
        cls, first: datetime, last: datetime, lat: float, lon: float, conventions: Conventions = STANDARD
    ) -> "Chart":
        return cls(minutes(first, last), lat, lon, conventions)

    @property
    def weekday(self) -> Ints:
        """From Monday, of the day that began at the last sunrise."""
        return SolarDay(self.jd, self._sky, self.lat, self.lon).number % 7

    def varga(self, division: int) -> Ints:
        """`(10, ...)`: each body's sign in a divisional chart."""
        return varga_signs(self.longitudes, division)

    def houses(self, division: int = 1) -> Ints:
        """`(10, ...)`: each body's whole-sign house, 1 to 12."""
        signs = self.varga(division)
        return house_of(signs, signs[LAGNA])

    def house_lords(self, division: int = 1) -> Ints:
        """`(12, ...)`: the owner of each house, never a node. `rulership.lords` weighs the co-lords."""
        return OWNER[(self.varga(division)[LAGNA] + as_rows(np.arange(12), self.signs)) % 12]

    @cached_property
    def retrograde(self) -> Bools:
        """`(10, ...)`: true only among Mars to Saturn, since backwards is the nodes' usual way."""
        backwards = np.zeros(self.signs.shape, dtype=bool)
        backwards[STARRY_PLANETS] = self._sky.speeds[np.subtract(STARRY_PLANETS, 1)] < 0
        return backwards

    @cached_property
    def nakshatras(self) -> Ints:
        """`(10, ...)`: indexes into `zodiac.NAKSHATRAS`."""
        return (self.longitudes * 27 // 360).astype(np.int64)

    @cached_property
    def padas(self) -> Ints:
        """`(10, ...)`: the quarter of the nakshatra, 1 to 4."""
        return (self.longitudes * 108 // 360).astype(np.int64) % 4 + 1

    def dignities(self, division: int = 1) -> NDArray[np.str_]:
        """`(10, ...)`: one of `conditions.DIGNITIES` for each planet, and "" for the Lagna."""
        return conditions.dignities(self.longitudes, division)

    @cached_property
    def combust(self) -> Bools:
        """`(10, ...)`: which planets are too near the Sun."""
        return conditions.combust(self.longitudes, self.retrograde)

    def aspects(self, division: int = 1) -> Bools:
        """`(10, 12, ...)`: whether each body casts a full aspect on each house, from the first."""
        return conditions.aspects(self.houses(division))

    @cached_property
    def natures(self) -> NDArray[np.str_]:
        """`(10, ...)`: one of `conditions.NATURES` for each planet under this ascendant, and "" for the Lagna."""
        return conditions.functional_natures(self.signs[LAGNA])

    @cached_property
    def yogas(self) -> dict[str, Bools]:
        """For each of `yogas.YOGAS`, the `(10, ...)` bodies that form it: none where it is absent."""
        return yogas.find(self.longitudes, self.house_lords())

    @cached_property
    def bindus(self) -> Ints:
        """`(7, 12, ...)`: the Ashtakavarga of the Sun to Saturn, by sign from Aries."""
        return ashtakavarga.bindus(self.signs)

    @property
    def sav(self) -> Ints:
        """`(12, ...)`: all bindus by sign from Aries."""
        return self.bindus.sum(axis=0)

    @cached_property
    def shadbala(self) -> Shadbala:
        return shadbala(self.jd, self.longitudes, self._sky, self.lat, self.lon)

    @cached_property
    def karakas(self) -> Ints:
        """`(7, ...)`: the Sun to Saturn by falling degree within the sign, the Atmakaraka first."""
        return SUN + np.argsort(-(self.longitudes[SUN:RAHU] % 30), axis=0)

    @cached_property
    def rulership(self) -> Rulership:
        return Rulership(self.longitudes)

    @property
    def arudhas(self) -> Ints:
        """`(12, ...)`: the signs of A1 to A12 in D1."""
        return self.rulership.arudhas

    @cached_property
    def vimshottari(self) -> Vimshottari:
        return Vimshottari(self.jd, self.longitudes[MOON])

    @cached_property
    def narayana(self) -> Narayana:
        return Narayana(self.jd, self.rulership)
