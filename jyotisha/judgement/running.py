"""The periods that run, and where the planets stand, on given days."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

import numpy as np

from jyotisha.astro import ephemeris, transits
from jyotisha.astro.instants import moment
from jyotisha.astro.vimshottari import CYCLE_DAYS, CYCLE_EDGES, CYCLE_LORDS
from jyotisha.astro.zodiac import MARS, MERCURY, SUN, VENUS, Floats, sign_of
from jyotisha.judgement.findings import TRANSIT, Finding
from jyotisha.judgement.natal import Natal

Days = tuple[date, date]


@dataclass(frozen=True)
class Season:
    lords: tuple[int, ...]
    """From the mahadasha down, as far as they can be dated and matter for the length judged."""
    dashas: tuple[Days, ...]
    levels_that_hold: int
    """How many of them are the same at every minute of the birth window."""
    narayana: tuple[int, ...]
    narayana_holds: bool
    sky: dict[int, int] = field(hash=False)
    """The signs of the transiting planets."""
    stays: dict[int, Days] = field(compare=False)
    """Of the slow ones."""

    def dated(self, finding: Finding) -> Finding:
        """With the first and last day of the period or transit that it rests on."""
        if finding.level:
            holds = finding.holds and finding.level <= self.levels_that_hold
            return finding.when(holds, self.dashas[finding.level - 1])
        stays = [self.stays[at.body] for at in finding.placements if at.division == TRANSIT and at.body in self.stays]
        if not stays:
            return finding
        return finding.when(finding.holds, (max(start for start, _ in stays), min(end for _, end in stays)))


def seasons_on(natal: Natal, days: Sequence[date], levels: int = 3, *, fast: bool = False) -> list[Season]:
    """`fast` adds the Sun, Mars, Mercury and Venus, for a stretch short enough for them to matter."""
    jd = np.array([natal.noon(day) for day in days])
    levels, chart = min(levels, natal.dasha_levels), natal.window.chart

    columns = chart.vimshottari.index_at(jd[:, None])  # (days, minutes)
    strides = 9 ** np.arange(2, 2 - levels, -1)[:, None]
    firsts = columns[:, natal.minute] // strides * strides  # (levels, days)
    holding = (columns // strides[..., None] == (firsts // strides)[..., None]).all(axis=2).sum(axis=0)
    cycles = jd - (jd - natal.vimshottari.cycle_start) % CYCLE_DAYS
    dashas = [_spans(natal, *ends) for ends in zip(*(cycles + CYCLE_EDGES[[firsts, firsts + strides]]), strict=True)]

    narayana = chart.narayana.signs_at(np.maximum(jd[:, None], chart.jd))[: 2 * natal.has_ascendant]
    narayana_holds = (narayana == narayana[..., :1]).all(axis=(0, 2))

    sky, stays = {}, {}
    for planet in transits.SLOW_PLANETS:
        instants, signs = transits.ingresses(planet, natal.conventions)
        edges = np.concatenate([[ephemeris.FIRST_DAY], instants, [ephemeris.LAST_DAY]])
        index = instants.searchsorted(jd, side="right")
        sky[planet], stays[planet] = signs[index].tolist(), _spans(natal, edges[index], edges[index + 1])
    if fast:
        planets = sign_of(ephemeris.sky(jd, natal.conventions).planets)
        sky |= {planet: planets[planet - SUN].tolist() for planet in (SUN, MARS, MERCURY, VENUS)}

    return [
        Season(
            lords=tuple(CYCLE_LORDS[:levels, columns[day, natal.minute]].tolist()),
            dashas=tuple(level[day] for level in dashas),
            levels_that_hold=int(holding[day]),
            narayana=tuple(narayana[:, day, natal.minute].tolist()),
            narayana_holds=bool(narayana_holds[day]),
            sky={planet: signs[day] for planet, signs in sky.items()},
            stays={planet: spans[day] for planet, spans in stays.items()},
        )
        for day in range(len(days))
    ]


def _spans(natal: Natal, starts: Floats, ends: Floats) -> list[Days]:
    pairs = zip(starts.tolist(), ends.tolist(), strict=True)
    return [(max(natal.day(moment(start)), natal.born), natal.day(moment(end))) for start, end in pairs]
