"""Where the slow planets stand over a lifetime: Jupiter, Saturn, Rahu and Ketu."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, partial

import numpy as np
from numpy.typing import ArrayLike

from jyotisha.astro.boundaries import find_changes
from jyotisha.astro.conventions import STANDARD, Conventions, Node
from jyotisha.astro.ephemeris import FIRST_DAY, LAST_DAY, Curves, require_covered, unbent_longitude
from jyotisha.astro.instants import YEAR, moment
from jyotisha.astro.zodiac import JUPITER, KETU, RAHU, SATURN, Floats, Ints, house_of, sign_of
from jyotisha.problems import Problem

SLOW_PLANETS = (JUPITER, SATURN, RAHU, KETU)
SADE_SATI_PHASES = {12: "rising", 1: "peak", 2: "setting"}  # by Saturn's house from the natal Moon
_TRUE_NODE_SWING = 2.5  # degrees from the mean node, with room to spare


@dataclass(frozen=True)
class Stay:
    """A planet's unbroken time in one sign. `start` or `end` is None where it lies outside the ephemeris."""

    sign: int
    start: datetime | None
    end: datetime | None


@dataclass(frozen=True)
class SadeSati:
    """Saturn's stays in the three signs around the natal Moon. Retrograde motion can leave gaps between them."""

    stays: tuple[Stay, ...]

    @property
    def start(self) -> datetime | None:
        return self.stays[0].start

    @property
    def end(self) -> datetime | None:
        return self.stays[-1].end


def ingresses(planet: int, conventions: Conventions = STANDARD) -> tuple[Floats, Ints]:
    """The `(n,)` instants at which a slow planet changes sign, and the `(n + 1,)` signs before, between and after."""
    if planet not in SLOW_PLANETS:
        raise Problem("not_a_slow_planet", "Ingresses are listed for Jupiter, Saturn, Rahu and Ketu.")
    return _ingresses(planet, conventions if planet >= RAHU else replace(conventions, node=Node.MEAN))


@cache
def _ingresses(planet: int, conventions: Conventions) -> tuple[Floats, Ints]:
    if planet == KETU:
        instants, signs = _ingresses(RAHU, conventions)
        return instants, (signs + 6) % 12
    days = np.arange(FIRST_DAY, LAST_DAY + 1)
    curve = Curves(partial(unbent_longitude, planet, conventions=replace(conventions, node=Node.MEAN)), days, days=32)
    if conventions.node == Node.TRUE:
        # It wobbles within a fortnight, so it is followed closely, but only where it can change sign.
        near_an_edge = abs((curve.at(days)[0] + 15) % 30 - 15) < _TRUE_NODE_SWING
        days = days[near_an_edge | (days == FIRST_DAY)]
        curve = Curves(partial(unbent_longitude, planet, conventions=conventions), days, days=4)

    def sign_at(jd: Floats) -> Ints:
        return sign_of(curve.at(jd)[0])

    instants = find_changes(sign_at, days)
    return instants, sign_at(np.concatenate([[FIRST_DAY], instants]))


def transit_signs(planet: int, jd: ArrayLike, conventions: Conventions = STANDARD) -> Ints:
    """A slow planet's sign at each of `jd`, in the same shape."""
    require_covered(jd)
    instants, signs = ingresses(planet, conventions)
    return signs[np.searchsorted(instants, np.asarray(jd), side="right")]


def _stay(planet: int, index: int, conventions: Conventions) -> Stay:
    instants, signs = ingresses(planet, conventions)
    start = moment(instants[index - 1]) if index else None
    return Stay(int(signs[index]), start, moment(instants[index]) if index < len(instants) else None)


def stays(planet: int, start: float, end: float, conventions: Conventions = STANDARD) -> list[Stay]:
    """A slow planet's whole stays that touch `start` to `end`; each one's start is an ingress."""
    require_covered([start, end])
    first, last = np.searchsorted(ingresses(planet, conventions)[0], [start, end], side="right")
    return [_stay(planet, index, conventions) for index in range(first, last + 1)]


def sade_sati_phase(moon_sign: int, jd: float, conventions: Conventions = STANDARD) -> str | None:
    """One of `SADE_SATI_PHASES`, or None while Saturn is elsewhere."""
    return SADE_SATI_PHASES.get(int(house_of(transit_signs(SATURN, jd, conventions), moon_sign)))


def sade_satis(moon_sign: int, start: float, end: float, conventions: Conventions = STANDARD) -> list[SadeSati]:
    """Each whole Sade Sati that touches `start` to `end`, from Saturn's first entry to its last exit."""
    require_covered([start, end])
    instants, signs = ingresses(SATURN, conventions)
    edges = np.concatenate([[FIRST_DAY], instants, [np.inf]])
    inside = np.flatnonzero(np.isin(house_of(signs, moon_sign), list(SADE_SATI_PHASES)))
    # A retrograde gap lasts months; the next round is two decades away.
    rounds = np.split(inside, np.flatnonzero(np.diff(edges[inside]) > 10 * YEAR) + 1)
    return [
        SadeSati(tuple(_stay(SATURN, index, conventions) for index in indexes))
        for indexes in rounds
        if edges[indexes[0]] <= end and edges[indexes[-1] + 1] > start
    ]
