"""Each rule about a stretch of time against its condition, on days with and without it."""

from datetime import date, timedelta
from functools import cache

import pytest

from jyotisha.astro.chart import Chart
from jyotisha.astro.zodiac import JUPITER, KETU, MARS, MERCURY, MOON, RAHU, SATURN, SUN, VENUS
from jyotisha.benchmarks.judgement import random_births
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.running import seasons_on
from jyotisha.judgement.seasons import findings_on
from jyotisha.judgement.strength import strength


class Day:
    """For a relationship: the seventh house, D9, A7 and the upapada, and Venus."""

    def __init__(self, natal, day):
        self.chart = chart = natal.chart
        jd = natal.noon(day)
        self.lords, self.signs = chart.vimshottari.lords_at(jd).tolist(), chart.narayana.signs_at(jd).tolist()
        self.sky = Chart(jd, 0, 0).signs.tolist()
        self.seventh, self.lords_sign = (chart.signs[0] + 6) % 12, chart.signs[chart.house_lords()[6]]
        self.moon = [(sign - chart.signs[MOON]) % 12 + 1 for sign in self.sky]
        self.powers = [strength(horoscopes(natal, (9,)).own, lord).value for lord in self.lords]

    def linked(self, level):
        lord = self.lords[level]
        return any(lord == self.chart.house_lords(n)[6] or self.chart.houses(n)[lord] == 7 for n in (1, 9))

    def sign_linked(self, level):
        return self.signs[level] in (self.seventh, *self.chart.arudhas[[6, 11]])

    def reaches(self, planet, *signs):
        steps = {JUPITER: (0, 4, 6, 8), SATURN: (0, 2, 6, 9)}[planet]
        return any((self.sky[planet] + step) % 12 in signs for step in steps)

    def bindus(self, planet):
        return self.chart.bindus[planet - SUN, self.sky[planet]]

    def crossing(self, *planets):
        return any(self.sky[planet] == self.seventh for planet in planets)


CONDITIONS = {
    "mahadasha": lambda d: d.linked(0),
    "antardasha": lambda d: d.linked(1),
    "pratyantardasha": lambda d: d.linked(2),
    "significator_period": lambda d: d.lords[1] == VENUS,
    "narayana_mahadasha": lambda d: d.sign_linked(0),
    "narayana_antardasha": lambda d: d.sign_linked(1),
    "jupiter_transit": lambda d: d.reaches(JUPITER, d.seventh),
    "saturn_transit": lambda d: d.reaches(SATURN, d.seventh),
    "double_transit": lambda d: all(d.reaches(planet, d.seventh, d.lords_sign) for planet in (JUPITER, SATURN)),
    "period_lord_strong": lambda d: max(d.powers) >= 1,
    "period_lord_weak": lambda d: min(d.powers) <= -0.5,
    "period_lord_friendly": lambda d: d.chart.natures[d.lords[1]] in ("benefic", "yogakaraka"),
    "period_lords_at_odds": lambda d: (d.chart.signs[d.lords[0]] - d.chart.signs[d.lords[1]]) % 12 in (5, 7),
    "jupiter_favourable": lambda d: d.moon[JUPITER] in (2, 5, 7, 9, 11),
    "jupiter_unfavourable": lambda d: d.moon[JUPITER] in (3, 4, 6, 8, 12),
    "saturn_favourable": lambda d: d.moon[SATURN] in (3, 6, 11),
    "sade_sati": lambda d: d.moon[SATURN] in (12, 1, 2),
    "saturn_pressing": lambda d: d.moon[SATURN] in (4, 8),
    "node_on_house": lambda d: d.crossing(RAHU, KETU),
    "transit_many_bindus": lambda d: d.bindus(JUPITER) > 5 or d.bindus(SATURN) > 4,
    "transit_few_bindus": lambda d: d.bindus(JUPITER) < 4 or d.bindus(SATURN) < 2,
    "fast_planet_favourable": lambda d: (
        d.moon[SUN] in (3, 6, 10, 11)
        or d.moon[MARS] in (3, 6, 11)
        or d.moon[MERCURY] in (2, 4, 6, 8, 10, 11)
        or d.moon[VENUS] not in (6, 7, 10)
    ),
    "fast_planet_unfavourable": lambda d: (
        d.moon[SUN] in (1, 4, 8, 12)
        or d.moon[MARS] in (1, 4, 7, 8, 12)
        or d.moon[MERCURY] in (1, 7, 12)
        or d.moon[VENUS] in (6, 7, 10)
    ),
    "benefic_crossing": lambda d: d.crossing(MERCURY, VENUS),
    "malefic_crossing": lambda d: d.crossing(SUN, MARS),
}


@cache
def judged():
    found = []
    for number, natal in enumerate(random_births(120, margin=0, seed=12)):
        day = date(natal.born.year + 20, 1, 1) + timedelta(days=37 * number)
        [season] = seasons_on(natal, [day], fast=True)
        found.append((natal, day, Day(natal, day), findings_on(natal, Matter.RELATIONSHIP, season)))
    return found


@pytest.mark.parametrize("rule", CONDITIONS)
def test_a_rule_fires_exactly_where_its_condition_is_met(rule):
    expected = [bool(CONDITIONS[rule](facts)) for _, _, facts, _ in judged()]
    assert [rule in {each.rule for each in findings} for *_, findings in judged()] == expected
    assert set(expected) == {True, False}


def test_sade_sati_names_its_phase():
    phases = {
        (facts.moon[SATURN], each.detail) for *_, facts, found in judged() for each in found if each.rule == "sade_sati"
    }
    assert phases == {(12, "rising"), (1, "peak"), (2, "setting")}


def test_a_finding_carries_the_dates_of_its_period_or_transit():
    for natal, day, _, findings in judged()[:20]:
        for each in findings:
            if each.level:
                [dasha] = natal.dashas(each.level, day, day)
                assert each.during == (dasha.start, dasha.end)
            elif each.rule == "jupiter_favourable":
                [stay] = natal.transits(JUPITER, day, day)
                assert each.during == (stay.start, stay.end)
