"""A birth's placements in every division, and the periods of its whole life, as the guard asks for them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import numpy as np

from jyotisha.astro.instants import J2000, moment
from jyotisha.astro.vargas import DIVISIONS
from jyotisha.astro.vimshottari import CYCLE_DAYS, CYCLE_EDGES, CYCLE_LORDS
from jyotisha.astro.zodiac import BODIES, LAGNA, PLANETS, sign_of
from jyotisha.judgement.natal import ONE_YEAR, Natal
from jyotisha.language.claims import Period, Placement
from jyotisha.language.claims.facts import TROPICAL

_LIFETIME = 120 * ONE_YEAR
_DIVISIONS = {f"D{division}": division for division in DIVISIONS}
_LORDS = [tuple(BODIES[lord] for lord in lords) for lords in CYCLE_LORDS.T.tolist()]


@dataclass(frozen=True)
class ChartDetails:
    natal: Natal
    drift: tuple[int, int]
    """By how many days another minute of the window would bring the periods earlier, and later."""

    def placements(self, chart: str) -> Iterator[Placement]:
        """In each form that they take within the birth window."""
        minutes, is_timed = self.natal.window.chart, not self.natal.time_unknown
        if chart == TROPICAL:
            signs, is_housed = sign_of(minutes.longitudes + minutes.ayanamsa).tolist(), False
        elif chart in _DIVISIONS:
            signs, is_housed = minutes.varga(_DIVISIONS[chart]).tolist(), is_timed
        else:
            return
        for body in range(len(BODIES)) if is_timed else PLANETS:
            for sign, rising in set(zip(signs[body], signs[LAGNA], strict=True)):
                yield Placement(BODIES[body], chart, sign, (sign - rising) % 12 + 1 if is_housed else None)

    def periods(self, level: int) -> Iterator[Period]:
        """With an unknown time, only the part of each period that is the same all day."""
        if level > len(CYCLE_LORDS):
            return
        natal, stride = self.natal, 9 ** (3 - level)
        earlier, later = (timedelta(days=days * natal.time_unknown) for days in self.drift)
        # `Natal.dashas` gives the same, but dates each of up to 800 edges four times.
        edges = natal.chart.vimshottari.cycle_start + np.concatenate([CYCLE_EDGES[:-1], CYCLE_EDGES + CYCLE_DAYS])
        life = [natal.noon(natal.born), natal.noon(natal.born + _LIFETIME)]
        first, last = (edges.searchsorted(life, side="right") - 1).clip(0, len(edges) - 2) // stride * stride
        seconds = np.rint((edges[first : last + stride + 1 : stride] - J2000) * 86400) + moment(J2000).timestamp()
        days: list[date] = [max(natal.born, datetime.fromtimestamp(each, natal.zone).date()) for each in seconds]
        for index, start, end in zip(range(first, last + 1, stride), days, days[1:], strict=False):
            if start + later <= end - earlier:
                yield Period(_LORDS[index % len(_LORDS)][:level], start + later, end - earlier)
