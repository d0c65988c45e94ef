"""The nine planets on any date of the ephemeris, as the guard asks for them."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache, partial

import numpy as np

from jyotisha.astro import transits
from jyotisha.astro.conventions import STANDARD, Conventions
from jyotisha.astro.ephemeris import FIRST_DAY, LAST_DAY, Curves, unbent_longitude
from jyotisha.astro.instants import julian_day, moment
from jyotisha.astro.zodiac import BODIES, KETU, MOON, RAHU, Floats, sign_of
from jyotisha.judgement.natal import LAST_DATE
from jyotisha.language.claims.facts import TRANSIT, Placement

_FIRST_DATE = moment(FIRST_DAY).date() + timedelta(days=2)
_BLOCK_DAYS = 512
_LONGEST_FAST_STAY = timedelta(days=240)  # Mars, when it turns back within a sign.


@lru_cache(maxsize=512)
def _block(planet: int, index: int, conventions: Conventions) -> Curves:
    first = FIRST_DAY + index * _BLOCK_DAYS
    days = np.arange(first, min(first + _BLOCK_DAYS, LAST_DAY))
    return Curves(
        partial(unbent_longitude, planet, conventions=conventions), days, days=8 if planet in (MOON, RAHU, KETU) else 16
    )


@lru_cache(maxsize=64)
def _slow_stays(planet: int, zone: tzinfo, conventions: Conventions) -> list[tuple[date, date, Placement]]:
    found = []
    for stay in transits.stays(planet, FIRST_DAY, LAST_DAY, conventions):
        start = stay.start.astimezone(zone).date() if stay.start else _FIRST_DATE
        end = stay.end.astimezone(zone).date() if stay.end else LAST_DATE
        found.append((start, end, Placement(BODIES[planet], TRANSIT, stay.sign, None, start, end)))
    return found


@dataclass(frozen=True)
class LocalSky:
    zone: tzinfo = UTC
    conventions: Conventions = STANDARD

    def stays(self, body: str, first: date, last: date) -> Iterator[Placement]:
        first, last, planet = max(first, _FIRST_DATE), min(last, LAST_DATE), BODIES.index(body)
        if first > last:
            return
        if planet in transits.SLOW_PLANETS:
            yield from (
                stay
                for first_day, last_day, stay in _slow_stays(planet, self.zone, self.conventions)
                if first_day <= last and first <= last_day
            )
            return
        reach = timedelta(days=3) if planet == MOON else _LONGEST_FAST_STAY
        opening = max(first - reach, _FIRST_DATE)
        signs = sign_of(self._at_midnights(planet, opening, min(last + reach, LAST_DATE)))
        edges = [-1, *np.flatnonzero(np.diff(signs)).tolist(), len(signs) - 1]
        for before, final in itertools.pairwise(edges):
            start, end = opening + timedelta(days=before), opening + timedelta(days=final)
            if start <= last and first <= end:
                yield Placement(body, TRANSIT, int(signs[final]), None, start, end)

    def longitudes(self, body: str, first: date, last: date) -> list[float]:
        first, last = max(first, _FIRST_DATE), min(last, LAST_DATE)
        return self._at_midnights(BODIES.index(body), first, last).tolist() if first <= last else []

    def _midnight(self, day: date) -> float:
        return min(julian_day(datetime.combine(day, time.min, self.zone)), LAST_DAY - 1)

    def _at_midnights(self, planet: int, first: date, last: date) -> Floats:
        days = np.minimum(self._midnight(first) + np.arange((last - first).days + 2), LAST_DAY - 1)
        blocks = ((days - FIRST_DAY) // _BLOCK_DAYS).astype(int)
        parts = [
            _block(planet, index, self.conventions).at(days[blocks == index])[0]
            for index in range(blocks[0], blocks[-1] + 1)
        ]
        return np.concatenate(parts) % 360
