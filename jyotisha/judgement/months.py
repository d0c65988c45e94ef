"""A matter's activity month by month through a life, and the windows in it.

It is worked out for the whole life and then cut, so that a window has the same dates whichever years are asked about.
"""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from jyotisha.astro.instants import julian_day
from jyotisha.astro.lords import Rulership
from jyotisha.astro.narayana import Narayana
from jyotisha.astro.transits import transit_signs
from jyotisha.astro.zodiac import JUPITER, LAGNA, SUN, Bools, Floats, Ints
from jyotisha.judgement import activity
from jyotisha.judgement.activity import ASPECTS, NARAYANA, POINT, POINTS, TRANSITS, VIMSHOTTARI
from jyotisha.judgement.horoscope import Horoscope, horoscopes
from jyotisha.judgement.matters import FACTORS, Factors, Matter
from jyotisha.judgement.natal import CACHE_SIZE, LAST_DATE, Natal

MOST_MONTHS = 18
OLDEST_AGE = 100
# A window takes in the months beside its peak that are within this many points of it.
_SHOULDER = 7
# Life does not turn on the day that a period does, so each month takes in its neighbours.
_BLUR = np.array([1, 2, 3, 2, 1])
# What is usual is judged among this many months either way, so that every decade has its windows.
_NEIGHBOURHOOD = 48
# The usual ages tilt the ranking without deciding it.
_AGE_POWER = 0.4
_MID_MONTH = 14.5


@dataclass(frozen=True)
class Hill:
    """Months, counted from the calendar's first."""

    first: int
    last: int


def reaches(planet_rule: activity.Rule, from_signs: Ints, sign: int) -> Bools:
    """Whether a transit in each of `from_signs` occupies or aspects `sign`."""
    return np.array([step + 1 in ASPECTS[planet_rule] for step in range(12)])[(sign - from_signs) % 12]


def scored_points(natal: Natal, chart: Horoscope, factors: Factors, jd: Floats) -> Ints:
    """The points that the rectification would give those days, as far as the birth window lets them be dated."""
    divisions = chart.signs if chart.is_timed else [1]
    vargas = {division: np.array(chart.signs[division])[:, None] for division in divisions}
    vargas[1][LAGNA] = chart.sign_of_house(1)
    by_lord = activity.lord_links(factors, vargas)[:, 0].astype(int)
    by_sign = activity.sign_links(factors, vargas[1][LAGNA], np.array(chart.arudhas)[:, None])
    signs = {rule: transit_signs(planet, jd, natal.conventions) for rule, planet in TRANSITS.items()}
    if chart.is_timed:
        minutes = natal.window.chart
        narayana = Narayana(minutes.jd[natal.minute], Rulership(minutes.longitudes[:, natal.minute]))
        signs |= zip(NARAYANA, narayana.signs_at(np.maximum(jd, narayana.birth)), strict=True)
    lords = zip(VIMSHOTTARI[: natal.dasha_levels], natal.vimshottari.lords_at(jd), strict=False)
    points = [POINTS[rule] * by_sign[rule][0, sign].astype(int) for rule, sign in signs.items()]
    return np.sum(points + [POINTS[rule] * by_lord[lord] for rule, lord in lords], axis=0)


def _reading_points(natal: Natal, chart: Horoscope, factors: Factors, jd: Floats) -> Ints:
    signs = {rule: transit_signs(planet, jd, natal.conventions) for rule, planet in TRANSITS.items()}
    on_house = [[reaches(rule, signs[rule], sign) for sign in targets(chart, factors)] for rule in TRANSITS]
    points = activity.DOUBLE_TRANSIT_POINTS * np.any(on_house, axis=1).all(axis=0)
    if natal.dasha_levels >= 2:
        points += activity.SIGNIFICATOR_POINTS * (natal.vimshottari.lords_at(jd)[1] == factors.significators[0])
    if chart.is_timed:
        bindus = np.array(chart.bindus[JUPITER - SUN])[signs[activity.Rule.JUPITER_TRANSIT]]
        points += activity.POINTS_A_BINDU * (bindus - 4)
    return points


def targets(chart: Horoscope, factors: Factors) -> tuple[int, int]:
    """The signs that a double transit must reach: the house's and its lord's."""
    house = factors.house if factors.house in factors.houses else factors.houses[0]
    return chart.sign_of_house(house), chart.signs[1][chart.lord(house)]


class Calendar:
    def __init__(self, natal: Natal, matter: Matter) -> None:
        factors = FACTORS[matter]
        self.grain = natal.grain
        # Whole years, so that quarters and halves are the calendar's.
        self._year = natal.born.year
        years = min(OLDEST_AGE + 1, LAST_DATE.year + 1 - self._year)
        firsts = np.datetime64(f"{self._year}-01") + np.arange(12 * years)
        jd = julian_day(date(1970, 1, 1)) + firsts.astype("datetime64[D]").astype(int) + _MID_MONTH
        covered = np.minimum(jd, julian_day(LAST_DATE))
        chart = horoscopes(natal, factors.divisions).own
        points = scored_points(natal, chart, factors, covered) + _reading_points(natal, chart, factors, covered)
        blurred = np.convolve(np.pad(points, len(_BLUR) // 2, mode="edge"), _BLUR / _BLUR.sum(), mode="valid")
        self._points = blurred.reshape(-1, self.grain).mean(axis=1)

        ages = (jd - julian_day(natal.instant)) / 365.25
        self._of_age = ((factors.ages[0] <= ages) & (ages < factors.ages[1]) & (jd == covered))[:: self.grain]
        self._usual = self._around(self._points)
        rates = np.interp(ages[:: self.grain], list(factors.usual_ages), list(factors.usual_ages.values()))
        # Against the same life's other years, a window ranks by its points and by the age at which it comes.
        self._ranks = np.repeat(POINT * self._points + _AGE_POWER * np.log(rates), self.grain)
        self._lifts = np.repeat(np.exp(POINT * (self._points - self._usual)), self.grain)

    def _around(self, points: Floats) -> Floats:
        reach = _NEIGHBOURHOOD // self.grain
        return sliding_window_view(np.pad(points, reach, mode="reflect"), 2 * reach + 1).mean(axis=1)

    def index(self, day: date) -> int:
        return min(max(12 * (day.year - self._year) + day.month - 1, 0), len(self._ranks) - 1)

    def first_day(self, index: int) -> date:
        return date(self._year + index // 12, index % 12 + 1, 1)

    def last_day(self, index: int) -> date:
        return self.first_day(index + 1) - timedelta(days=1)

    def middle(self, index: int) -> date:
        """Of the month, quarter or half-year that holds it."""
        return self.first_day(index - index % self.grain + self.grain // 2).replace(day=15)

    def peak(self, first: int, last: int) -> int:
        return first + int(self._ranks[first : last + 1].argmax())

    def rank(self, index: int) -> float:
        """Higher where the matter is more likely to come about."""
        return float(self._ranks[index])

    def lift(self, index: int) -> float:
        """As a multiple of what is usual in those years."""
        return float(self._lifts[index])

    @cached_property
    def hills(self) -> list[Hill]:
        """The highest step that is still free starts each one, which then grows toward its higher side."""
        points = self._points.tolist()
        above = (self._points > self._usual + _SHOULDER / 4) & self._of_age
        free = [*above.tolist(), False]  # The extra one also stands before the first.
        hills = []
        for peak in np.flatnonzero(above)[np.argsort(-self._points[above], kind="stable")].tolist():
            if not free[peak]:
                continue
            first = last = peak
            while last - first + 1 < MOST_MONTHS // self.grain:
                sides = [
                    step for step in (last + 1, first - 1) if free[step] and points[step] >= points[peak] - _SHOULDER
                ]
                if not sides:
                    break
                step = max(sides, key=points.__getitem__)
                first, last = min(first, step), max(last, step)
            hills.append(Hill(first * self.grain, (last + 1) * self.grain - 1))
            # Its slopes belong to it, and are no windows of their own.
            margin = max(1, 3 // self.grain)
            for step in range(max(first - margin, 0), min(last + margin + 1, len(points))):
                free[step] = False
        return hills


calendar_of = lru_cache(maxsize=CACHE_SIZE)(Calendar)
