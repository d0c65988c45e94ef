"""Each rule against its textbook condition, restated from the engine's arrays, in charts with and without it."""

from functools import cache

import pytest

from jyotisha.astro.zodiac import JUPITER, KETU, MARS, MERCURY, MOON, OWNER, PLANETS, RAHU, SATURN, SUN, VENUS
from jyotisha.benchmarks.judgement import random_births
from jyotisha.judgement import mangal
from jyotisha.judgement.catalogue import RULES
from jyotisha.judgement.engine import promise_of
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.strength import strength
from jyotisha.judgement.yogas import SHARES
from tests.judgement.test_timing_rules import CONDITIONS as TIMING

HARSH = {SATURN, MARS, RAHU, KETU}
DIGNIFIED = {"exalted", "moolatrikona", "own"}


class Facts:
    def __init__(self, natal, matter):
        self.chart = chart = natal.chart
        self.n, self.division = FACTORS[matter].house, FACTORS[matter].division
        self.karaka = FACTORS[matter].significators[0]
        self.house = chart.houses().tolist()
        self.lords = [None, *chart.house_lords().tolist()]
        self.lord = self.lords[self.n]
        self.at, self.dignity = self.house[self.lord], chart.dignities()[self.lord]
        self.guests = self.inside(self.n) - {self.lord}
        self.lookers = {planet for planet in PLANETS if chart.aspects()[planet, self.n - 1]}
        self.company = self.inside(self.at) - {self.lord}
        self.kind = {JUPITER, VENUS}
        if not self.inside(self.house[MERCURY]) & HARSH:
            self.kind.add(MERCURY)
        if 72 <= (chart.longitudes[MOON] - chart.longitudes[SUN]) % 360 <= 288:
            self.kind.add(MOON)
        self.sides = [self.inside((self.n - 2) % 12 + 1), self.inside(self.n % 12 + 1)]
        self.own_bindus = chart.bindus[self.lord - SUN, chart.signs[self.lord]]
        self.moons_lord = OWNER[(chart.signs[MOON] + self.n - 1) % 12]
        self.there = chart.dignities(self.division)
        self.lord_there = chart.house_lords(self.division)[self.n - 1]
        self.upapada = {planet for planet in PLANETS if chart.signs[planet] == chart.arudhas[11]}
        self._horoscope = horoscopes(natal, FACTORS[matter].divisions).own

    def inside(self, house, division=1):
        return {planet for planet in PLANETS if self.chart.houses(division)[planet] == house}

    def bindus(self, house):
        return self.chart.sav[(self.chart.signs[0] + house - 1) % 12]

    def power(self, planet):
        return strength(self._horoscope, int(planet)).value

    def flanked(self, by, without):
        return all(side & by for side in self.sides) and not any(side & without for side in self.sides)

    def trade_lead(self):
        return self.power(self.lords[7]) - self.power(self.lords[6]) + (self.bindus(7) - self.bindus(6)) / 8 + 0.7

    def yoga(self, name):
        return self.chart.yogas[name].any()


def yogas(*names):
    return {f"{name}_yoga": lambda f, name=name: f.yoga(name) for name in names}


CONDITIONS = {
    Matter.RELATIONSHIP: {
        "benefic_in_house": lambda f: f.guests & f.kind,
        "malefic_in_house": lambda f: f.guests & {*HARSH, SUN},
        "jupiter_aspects_house": lambda f: JUPITER in f.lookers - {f.lord},
        "benefic_aspects_house": lambda f: f.lookers & f.kind - {f.lord, JUPITER},
        "malefic_aspects_house": lambda f: f.lookers & {MARS, SATURN} - {f.lord},
        "lord_aspects_house": lambda f: f.lord in f.lookers,
        "yogakaraka_on_house": lambda f: "yogakaraka" in f.chart.natures[[*f.guests, *f.lookers - {f.lord}]],
        "house_between_benefics": lambda f: f.flanked(f.kind, HARSH),
        "house_between_malefics": lambda f: f.flanked(HARSH, f.kind),
        "many_bindus": lambda f: f.bindus(7) > 30,
        "few_bindus": lambda f: f.bindus(7) < 25,
        "lord_in_house": lambda f: f.at == 7,
        "lord_well_placed": lambda f: f.at in (1, 2, 4, 5, 9, 10, 11),
        "lord_in_third": lambda f: f.at == 3,
        "lord_in_hard_house": lambda f: f.at in (6, 8, 12),
        "lord_dignified": lambda f: f.dignity in DIGNIFIED and f.at != 7,
        "lord_with_friend": lambda f: f.dignity == "friend",
        "lord_with_enemy": lambda f: f.dignity == "enemy",
        "lord_debilitated": lambda f: f.dignity == "debilitated" and not f.chart.yogas["neecha_bhanga"][f.lord],
        "lord_fall_cancelled": lambda f: f.chart.yogas["neecha_bhanga"][f.lord],
        "lord_combust": lambda f: f.chart.combust[f.lord],
        "lord_retrograde": lambda f: f.chart.retrograde[f.lord],
        "lord_helped": lambda f: f.company & {JUPITER, VENUS} or (f.chart.aspects()[JUPITER, f.at - 1] and f.at != 7),
        "lord_afflicted": lambda f: f.company & HARSH,
        "lord_joins_self": lambda f: f.lords[1] in f.company and f.at not in (6, 8, 12),
        "lord_has_direction": lambda f: f.at == (None, 10, 4, 10, 1, 1, 4, 7)[f.lord],
        "lord_vargottama": lambda f: f.chart.varga(9)[f.lord] == f.chart.signs[f.lord] and f.dignity != "debilitated",
        "lord_many_bindus": lambda f: f.own_bindus > 5,
        "lord_few_bindus": lambda f: f.own_bindus < 3,
        "lord_from_moon_strong": lambda f: f.moons_lord != f.lord and f.power(f.moons_lord) >= 1,
        "lord_from_moon_weak": lambda f: f.moons_lord != f.lord and f.power(f.moons_lord) <= -0.5,
        "significator_strong": lambda f: f.power(VENUS) >= 1,
        "significator_weak": lambda f: f.power(VENUS) <= -0.5,
        "division_lord_dignified": lambda f: f.there[f.lord] in DIGNIFIED,
        "division_lord_debilitated": lambda f: f.there[f.lord] == "debilitated",
        "division_significator_dignified": lambda f: f.lord != VENUS and f.there[VENUS] in DIGNIFIED,
        "division_significator_debilitated": lambda f: f.lord != VENUS and f.there[VENUS] == "debilitated",
        "division_benefic_in_house": lambda f: f.inside(7, 9) & f.kind,
        "division_malefic_in_house": lambda f: f.inside(7, 9) & HARSH - {f.lord_there},
        "division_house_lord_well_placed": lambda f: f.chart.houses(9)[f.lord_there] in (1, 4, 5, 7, 9, 10),
        "division_house_lord_in_hard_house": lambda f: f.chart.houses(9)[f.lord_there] in (6, 8, 12),
        "benefic_on_upapada": lambda f: f.upapada & f.kind,
        "malefic_on_upapada": lambda f: f.upapada & HARSH,
        "mangal_dosha": lambda f: mangal.states(f.chart) == mangal.STANDING,
        "mangal_dosha_cancelled": lambda f: mangal.states(f.chart) >= mangal.CANCELLED,
        # A yoga that is not listed for a matter bears on it through its lord or its house.
        "parivartana_yoga": lambda f: f.chart.yogas["parivartana"][[f.lord, *f.guests]].any(),
    },
    Matter.CAREER: {
        "malefic_in_growth_house": lambda f: f.guests & {*HARSH, SUN},
        "minister_well_placed": lambda f: f.house[f.chart.karakas[1]] in (1, 5, 9, 10, 11),
        "leans_to_employment": lambda f: round(f.trade_lead(), 6) <= -0.5,
        "leans_to_enterprise": lambda f: round(f.trade_lead(), 6) >= 0.5,
    },
    Matter.WEALTH: {
        "income_above_spending": lambda f: f.bindus(11) - f.bindus(12) >= 12,
        "spending_above_income": lambda f: f.bindus(11) - f.bindus(12) <= 2,
        **yogas("dhana", "chandra_mangala"),
    },
    Matter.RELOCATION: {
        "home_lord_away": lambda f: f.house[f.lords[4]] in (3, 8, 9, 12),
        "home_lord_at_home": lambda f: f.house[f.lords[4]] in (1, 4),
        "self_lord_away": lambda f: f.house[f.lords[1]] in (7, 9, 12) and f.lords[1] != f.lords[4],
        "home_unsettled": lambda f: f.inside(4) & HARSH - {f.lords[4]},
        "rahu_looks_abroad": lambda f: f.house[RAHU] in (1, 7, 9, 12),
        "movable_ascendant": lambda f: f.chart.signs[0] in (0, 3, 6, 9),
        "fixed_ascendant": lambda f: f.chart.signs[0] in (1, 4, 7, 10),
    },
    Matter.HEALTH: {
        "illness_lord_on_self": lambda f: f.lords[6] != f.lord and f.house[f.lords[6]] in (1, f.at),
        "self_outweighs_illness": lambda f: (
            f.house[f.lords[6]] not in (1, f.at) and f.power(f.lord) - f.power(f.lords[6]) >= 1
        ),
    },
    Matter.STUDY: yogas("budha_aditya", "guru_chandala"),
    Matter.GENERAL: yogas(
        *("ruchaka", "bhadra", "hamsa", "malavya", "shasha", "raja", "gaja_kesari", "adhi", "sunapha", "anapha"),
        *("durudhara", "kemadruma", "viparita_raja", "neecha_bhanga", "kala_sarpa"),
    ),
}
BIRTHS = random_births(200, margin=0, seed=11)


@cache
def judged(matter):
    return [(Facts(natal, matter), {each.rule for each in promise_of(natal, matter)[1]}) for natal in BIRTHS]


@pytest.mark.parametrize(("matter", "rule"), [(matter, rule) for matter in CONDITIONS for rule in CONDITIONS[matter]])
def test_a_rule_fires_exactly_where_its_condition_is_met(matter, rule):
    expected = [bool(CONDITIONS[matter][rule](facts)) for facts, _ in judged(matter)]
    assert [rule in fired for _, fired in judged(matter)] == expected
    assert set(expected) == {True, False}


def test_every_rule_has_a_condition():
    assert {rule for rules in CONDITIONS.values() for rule in rules} | set(TIMING) == set(RULES)


def test_the_yogas_are_as_common_as_they_are_weighed():
    for name, share in SHARES.items():
        assert sum(natal.chart.yogas[name].any() for natal in BIRTHS) / len(BIRTHS) == pytest.approx(share, abs=0.1)


def test_a_yoga_that_most_charts_have_counts_for_less_than_a_rare_one():
    effects = {each.rule: each.effect for natal in BIRTHS for each in promise_of(natal, Matter.CAREER)[1]}
    assert 0 < 4 * effects["raja_yoga"] < effects["shasha_yoga"]


def test_strength_follows_dignity_and_names_its_cause():
    charts = [horoscopes(natal, (9,)).own for natal in BIRTHS]
    by_dignity = {
        dignity: [strength(chart, SATURN) for chart in charts if chart.dignities[1][SATURN] == dignity]
        for dignity in ("exalted", "debilitated")
    }
    assert min(each.value for each in by_dignity["exalted"]) > -0.5
    assert not any(each.is_strong for each in by_dignity["debilitated"] if each.cause == "debilitated")
    assert {each.cause for each in by_dignity["exalted"] if each.is_strong} == {"exalted"}
