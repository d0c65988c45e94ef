"""Applies the rules: how many points each domain has, for every minute of a window, on any days."""

import numpy as np
from numpy.typing import NDArray

from jyotisha.astro.chart import Chart
from jyotisha.astro.instants import julian_day
from jyotisha.astro.lords import Rulership
from jyotisha.astro.narayana import Narayana
from jyotisha.astro.transits import transit_signs
from jyotisha.astro.vimshottari import CYCLE_DAYS, CYCLE_EDGES, CYCLE_LORDS
from jyotisha.astro.zodiac import BODIES, LAGNA, MOON, RAHU, SUN, Bools, Ints
from jyotisha.judgement.activity import NARAYANA, TRANSITS, VIMSHOTTARI, lord_links, sign_links
from rectification.scoring.evidence import Domain, Window
from rectification.scoring.months import COLUMN, EPOCH, Floats
from rectification.scoring.result import Rule
from rectification.scoring.rules import FACTORS_OF, POINT, POINTS, SIGNS

Points = NDArray[np.uint8]

DIVISIONS = sorted({1, *(division for signs in SIGNS.values() for division in signs.divisions)})
DAY_ZERO = julian_day(EPOCH)
# The domain axis is padded to eight bytes, so that NumPy fetches all domains as one machine word.
COLUMNS = 8
# Days are worked through in blocks of about this many days times minutes, which stay in the processor's cache.
BLOCK_CELLS = 16_000
# The period on each day of the 120-year cycle. Looking it up is ten times faster than searching, and the day by
# which a period's edge can be off is what 15 seconds of birth time move it.
PERIOD_BY_DAY = CYCLE_EDGES.searchsorted(np.arange(round(CYCLE_DAYS)) + 0.5) - 1
ACTIVITY = np.exp(POINT * np.arange(256), dtype=np.float32)
# The same for two neighbouring bytes, which halves the look-ups of a whole life.
ACTIVITY_PAIRS = ACTIVITY[np.arange(2**16, dtype=np.uint16).view(np.uint8).reshape(-1, 2)]


def activity_of(points: Points) -> Floats:
    return ACTIVITY.take(points)


def mean_activity(points: Points, weights: Floats) -> Floats:
    """From (days, minutes, domains), with weights for (days, domains), the mean for (domains, minutes)."""
    days, minutes, _ = points.shape
    pairs, rows = points.reshape(days, -1).view(np.uint16), weights.T.astype(np.float32)
    sums = np.zeros((len(rows), minutes * COLUMNS), dtype=np.float32)
    for block in _blocks(days, minutes):
        # Weighing every domain by every domain's weights, and keeping the diagonal, is one fast matrix product.
        sums += rows[:, block] @ ACTIVITY_PAIRS.take(pairs[block], axis=0).reshape(-1, minutes * COLUMNS)
    return sums.reshape(-1, minutes, COLUMNS).diagonal(axis1=0, axis2=2).T.copy()


class Charts:
    """The chart of every minute of a window."""

    def __init__(self, window: Window) -> None:
        chart = Chart.every_minute(window.start, window.end, window.latitude, window.longitude, window.conventions)
        vargas = {division: chart.varga(division) for division in DIVISIONS}
        self.ascendants = {division: signs[LAGNA] for division, signs in vargas.items()}
        self.nakshatras = chart.nakshatras[MOON]
        self.changes = _run_starts(np.vstack([*self.ascendants.values(), self.nakshatras]))
        self._vimshottari = chart.vimshottari
        self._lord_links = _lord_links(vargas)
        maha, antar, pratyantar = (POINTS[rule] * self._lord_links for rule in VIMSHOTTARI)
        # Two small tables stay in the cache, where one for all 729 periods would not: each is a table of points by
        # (row, minute), with the row that applies on each day of the cycle.
        self._dasha_tables = [
            (maha[CYCLE_LORDS[0, ::9]] + antar[CYCLE_LORDS[1, ::9]], PERIOD_BY_DAY // 9 * len(chart.jd)),
            (pratyantar, CYCLE_LORDS[2, PERIOD_BY_DAY] * len(chart.jd)),
        ]
        self._sign_rules = SignRules(chart)

    def points(self, days: Floats) -> Points:
        """Shaped (days, minutes, domains)."""
        minutes = len(self.nakshatras)
        by_sign = np.sum([POINTS[r] * links for r, links in self._sign_rules.links(days).items()], 0, dtype=np.uint8)
        points = by_sign.take(self._sign_rules.group, axis=1)
        cycle_starts = np.rint(self._vimshottari.cycle_start - DAY_ZERO).astype(int)
        for block in _blocks(len(days), minutes):
            cycle_days = np.floor(days[block, None]).astype(int) - cycle_starts
            for table, rows_by_day in self._dasha_tables:
                rows = rows_by_day.take(cycle_days, mode="wrap")
                rows += np.arange(minutes)
                points[block] += table.reshape(-1, COLUMNS).take(rows, axis=0)
        return points

    def explain(self, minute: int, days: Floats, domains: list[Domain]) -> list[tuple[list[str], list[Rule]]]:
        """For each day and its domain, the running Vimshottari lords and the rules that fire."""
        rows, columns = np.arange(len(days)), np.array([COLUMN[domain] for domain in domains], dtype=int)
        lords = self._vimshottari.lords_at(DAY_ZERO + days[:, None])[:, :, minute]
        links = dict(zip(VIMSHOTTARI, self._lord_links[lords, minute, columns], strict=True))
        for rule, by_group in self._sign_rules.links(days).items():
            links[rule] = by_group[rows, self._sign_rules.group[minute], columns]
        return [([BODIES[lord] for lord in lords[:, row]], [r for r in links if links[r][row]]) for row in rows]


class SignRules:
    """Narayana and transits. They change about once per rising sign, so minutes share them in groups."""

    def __init__(self, chart: Chart) -> None:
        # Whatever decides a ruler is a sign, or which of two planets is further through its sign.
        degrees = chart.longitudes - 30 * chart.signs
        advancement = np.vstack([degrees[SUN:RAHU], 30 - degrees[RAHU]])  # Ketu's is the same as Rahu's
        further = (advancement[:, None] > advancement).reshape(-1, len(chart.jd))
        firsts = np.union1d(_run_starts(chart.signs), _run_starts(further))
        self.group = firsts.searchsorted(np.arange(len(chart.jd)), side="right") - 1
        self._conventions = chart.conventions
        rulership = Rulership(chart.longitudes[:, firsts])
        # A group's periods all count from its first minute: the hours lost are finer than any event's date.
        self._narayana = Narayana(chart.jd[firsts], rulership)
        self._links = {rule: np.zeros((len(firsts), 12, COLUMNS), dtype=np.uint8) for rule in (*NARAYANA, *TRANSITS)}
        for domain, column in COLUMN.items():
            for rule, links in sign_links(FACTORS_OF[domain], chart.signs[LAGNA, firsts], rulership.arudhas).items():
                self._links[rule][..., column] = links

    def links(self, days: Floats) -> dict[Rule, Points]:
        """Each rule's links, shaped (days, groups, domains)."""
        jd, births = DAY_ZERO + days[:, None], self._narayana.birth
        transits = (transit_signs(planet, jd, self._conventions) for planet in TRANSITS.values())
        signs = [*self._narayana.signs_at(np.maximum(jd, births)), *transits]
        first_rows = np.arange(len(births)) * 12
        return {
            rule: links.reshape(-1, COLUMNS).take(first_rows + sign, axis=0)
            for (rule, links), sign in zip(self._links.items(), signs, strict=True)
        }


def _blocks(days: int, minutes: int) -> list[slice]:
    step = BLOCK_CELLS // minutes
    return [slice(first, first + step) for first in range(0, days, step)]


def _run_starts(features: Ints | Bools) -> Ints:
    """The first minute of each run with equal `features`, which are shaped (features, minutes)."""
    return np.flatnonzero(np.r_[True, (features[:, 1:] != features[:, :-1]).any(axis=0)])


def _lord_links(vargas: dict[int, Ints]) -> Points:
    """Each planet's links to each domain, shaped (bodies, minutes, domains)."""
    links = np.zeros((COLUMNS, *vargas[1].shape), dtype=np.uint8)
    for domain, column in COLUMN.items():
        links[column] = lord_links(FACTORS_OF[domain], vargas)
    return links.transpose(1, 2, 0).copy()
