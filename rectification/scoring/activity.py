"""Applies the rules: how active each domain is, for every minute of a window, on any days."""

import numpy as np

from jyotisha.astro.chart import Chart
from jyotisha.astro.instants import julian_day
from jyotisha.astro.lords import Rulership
from jyotisha.astro.narayana import Narayana
from jyotisha.astro.transits import transit_signs
from jyotisha.astro.vimshottari import CYCLE_LORDS
from jyotisha.astro.zodiac import BODIES, JUPITER, LAGNA, MOON, OWNER, SATURN, house_of
from rectification.scoring.evidence import Domain, Window
from rectification.scoring.months import COLUMN, EPOCH, Floats, Ints
from rectification.scoring.result import Rule
from rectification.scoring.rules import ASPECTS, SIGNS, WEIGHTS

DIVISIONS = sorted({1, *(division for signs in SIGNS.values() for division in signs.divisions)})
VIMSHOTTARI = (Rule.MAHADASHA, Rule.ANTARDASHA, Rule.PRATYANTARDASHA)
NARAYANA = (Rule.NARAYANA_MAHADASHA, Rule.NARAYANA_ANTARDASHA)
TRANSITS = {Rule.JUPITER_TRANSIT: JUPITER, Rule.SATURN_TRANSIT: SATURN}
DAY_ZERO = julian_day(EPOCH)
# The domain axis is padded to eight, because NumPy gathers rows of 32 bytes much faster than rows of 28.
COLUMNS = 8
# Days are worked through in blocks of about this many cells, which stay in the processor's cache.
BLOCK_CELLS = 16_000


def run_starts(features: Ints) -> Ints:
    """The first minute of each run with equal `features`, which are shaped (features, minutes)."""
    return np.flatnonzero(np.r_[True, (features[:, 1:] != features[:, :-1]).any(axis=0)])


class Activity:
    def __init__(self, window: Window) -> None:
        chart = Chart.every_minute(window.start, window.end, window.latitude, window.longitude)
        vargas = {division: chart.varga(division) for division in DIVISIONS}
        self.ascendants = {division: signs[LAGNA] for division, signs in vargas.items()}
        self.nakshatras = chart.nakshatras[MOON]
        self.chart_changes = run_starts(np.vstack([*self.ascendants.values(), self.nakshatras]))
        self._vimshottari = chart.vimshottari
        self._lord_links = _lord_links(vargas)
        self._lord_factors = [np.exp(WEIGHTS[rule] * self._lord_links).reshape(-1, COLUMNS) for rule in VIMSHOTTARI]
        self._sign_rules = SignRules(chart)

    def on(self, days: Floats) -> Floats:
        """Shaped (days, minutes, domains)."""
        minutes = len(self.nakshatras)
        first_rows = np.arange(minutes) * len(BODIES)
        by_sign = np.exp(sum(WEIGHTS[rule] * links for rule, links in self._sign_rules.links(days).items()))
        activity = np.empty((len(days), minutes, COLUMNS), dtype=np.float32)
        step = BLOCK_CELLS // minutes
        for block in (slice(first, first + step) for first in range(0, len(days), step)):
            periods = self._vimshottari.index_at(DAY_ZERO + days[block, None])
            activity[block] = by_sign[block].take(self._sign_rules.group, axis=1)
            for lords, factors in zip(CYCLE_LORDS, self._lord_factors, strict=True):
                activity[block] *= factors.take(lords.take(periods) + first_rows, axis=0)
        return activity

    def explain(self, minute: int, day: float, domain: Domain) -> tuple[tuple[str, ...], tuple[Rule, ...]]:
        """The running Vimshottari lords, and the rules that fire."""
        column = COLUMN[domain]
        lords = self._vimshottari.lords_at(DAY_ZERO + day)[:, minute]
        links = dict(zip(VIMSHOTTARI, self._lord_links[minute, lords, column], strict=True))
        for rule, by_group in self._sign_rules.links(np.array([day])).items():
            links[rule] = by_group[0, self._sign_rules.group[minute], column]
        return tuple(BODIES[lord] for lord in lords), tuple(rule for rule, count in links.items() if count)


class SignRules:
    """Narayana and transits. They change about once per rising sign, so minutes share them in groups."""

    def __init__(self, chart: Chart) -> None:
        narayana = chart.narayana
        subperiods = narayana.antardashas[:12, :2].reshape(24, -1)
        firsts = run_starts(np.vstack([chart.signs[LAGNA], chart.arudhas, narayana.signs, narayana.years, subperiods]))
        self.group = firsts.searchsorted(np.arange(len(chart.jd)), side="right") - 1
        # A group's periods all count from its first minute: the hours lost are finer than any event's date.
        self._narayana = Narayana(chart.jd[firsts], Rulership(chart.longitudes[:, firsts]))
        zodiac = np.arange(12)
        houses = house_of(zodiac, chart.signs[LAGNA, firsts, None])
        self._narayana_links = np.zeros((len(firsts), 12, COLUMNS), dtype=np.float32)
        self._transit_links = {rule: np.zeros_like(self._narayana_links) for rule in TRANSITS}
        for domain, column in COLUMN.items():
            own = _among(SIGNS[domain].houses)[houses]
            arudhas = chart.arudhas[[house - 1 for house in SIGNS[domain].arudhas]][:, firsts, None]
            self._narayana_links[..., column] = own.astype(int) + (arudhas == zodiac).any(axis=0)
            for rule, links in self._transit_links.items():
                links[..., column] = own[:, (zodiac[:, None] + ASPECTS[rule] - 1) % 12].any(axis=2)

    def links(self, days: Floats) -> dict[Rule, Floats]:
        """Each rule's links, shaped (days, groups, domains)."""
        groups, jd = np.arange(len(self._narayana_links)), DAY_ZERO + days[:, None]
        running = self._narayana.signs_at(np.maximum(jd, self._narayana.birth))
        links = {rule: self._narayana_links[groups, signs] for rule, signs in zip(NARAYANA, running, strict=True)}
        return links | {rule: self._transit_links[rule][groups, transit_signs(p, jd)] for rule, p in TRANSITS.items()}


def _among(houses: tuple[int, ...]) -> np.ndarray:
    """A table from house number to whether it is one of these."""
    return np.array([house in houses for house in range(13)])


def _lord_links(vargas: dict[int, Ints]) -> Floats:
    """Each planet's links to each domain, shaped (minutes, bodies, domains)."""
    bodies = np.arange(len(BODIES))[:, None]
    houses = {division: house_of(signs, signs[LAGNA]) for division, signs in vargas.items()}
    links = np.zeros((vargas[1].shape[1], len(BODIES), COLUMNS), dtype=np.float32)
    for domain, column in COLUMN.items():
        signs = SIGNS[domain]
        for division in (1, *signs.divisions):
            owners = OWNER[(vargas[division][LAGNA] + np.array(signs.houses)[:, None] - 1) % 12]
            links[..., column] += (owners[:, None] == bodies).any(axis=0).T
            links[..., column] += _among(signs.houses)[houses[division]].T
    return links
