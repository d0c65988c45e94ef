"""What the textbooks check for one matter only."""

from collections.abc import Callable, Iterator

from jyotisha.astro.zodiac import KETU, LAGNA, MARS, RAHU, SATURN
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.horoscope import MALEFICS, Horoscope
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.rules.weights import fire
from jyotisha.judgement.strength import strength

_CLEAR_LEAD = 1.0
_CLEAR_BINDUS = 4


def _career(chart: Horoscope) -> Iterator[Finding]:
    if chart.is_timed and chart.house(minister := chart.karakas[1]) in (1, 5, 9, 10, 11):
        yield fire("minister_well_placed", chart.place(minister))
    # The sixth house is service and the seventh is trade.
    service, trade = (
        strength(chart, chart.lord(house)).value + chart.is_timed * chart.house_bindus(house) / 8 for house in (6, 7)
    )
    lead = trade - service + chart.is_timed * 0.7  # The seventh has fewer bindus in most charts.
    if abs(round(lead, 6)) >= _CLEAR_LEAD / 2:
        house, rule = (7, "leans_to_enterprise") if lead > 0 else (6, "leans_to_employment")
        yield fire(rule, chart.place(chart.lord(house)), house=house)


def _wealth(chart: Horoscope) -> Iterator[Finding]:
    # The eleventh leads the twelfth in most charts, so only a long lead counts.
    lead = chart.house_bindus(11) - chart.house_bindus(12)
    if chart.is_timed and not _CLEAR_BINDUS / 2 < lead < 3 * _CLEAR_BINDUS:
        yield fire("income_above_spending" if lead > _CLEAR_BINDUS else "spending_above_income", house=11, amount=lead)


def _relationship(chart: Horoscope) -> Iterator[Finding]:
    for planet in chart.occupants(chart.house_of_sign(chart.arudhas[11])) if chart.is_timed else ():
        if planet in (*chart.benefics, *MALEFICS):
            yield fire("malefic_on_upapada" if planet in MALEFICS else "benefic_on_upapada", chart.place(planet))


def _relocation(chart: Horoscope) -> Iterator[Finding]:
    home, self_ = chart.place(chart.lord(4)), chart.place(chart.lord(1))
    if home.house in (3, 8, 9, 12):
        yield fire("home_lord_away", home, house=4)
    elif home.house in (1, 4):
        yield fire("home_lord_at_home", home, house=4)
    if self_.house in (7, 9, 12) and self_ != home:
        yield fire("self_lord_away", self_, house=1)
    for planet in chart.occupants(4):
        if planet in (SATURN, MARS, RAHU, KETU) and planet != home.body:
            yield fire("home_unsettled", chart.place(planet), house=4)
    if chart.house(RAHU) in (1, 7, 9, 12):
        yield fire("rahu_looks_abroad", chart.place(RAHU))
    mode = chart.signs[1][LAGNA] % 3
    if chart.is_timed and mode < 2:
        yield fire("fixed_ascendant" if mode else "movable_ascendant", chart.place(LAGNA))


def _health(chart: Horoscope) -> Iterator[Finding]:
    self_, illness = chart.lord(1), chart.lord(6)
    if illness == self_:
        return
    if chart.house(illness) in (1, chart.house(self_)):
        yield fire("illness_lord_on_self", chart.place(illness), chart.place(self_), house=6)
    elif strength(chart, self_).value - strength(chart, illness).value >= _CLEAR_LEAD:
        yield fire("self_outweighs_illness", chart.place(self_), chart.place(illness), house=1)


RULES: dict[Matter, Callable[[Horoscope], Iterator[Finding]]] = {
    Matter.CAREER: _career,
    Matter.WEALTH: _wealth,
    Matter.RELATIONSHIP: _relationship,
    Matter.RELOCATION: _relocation,
    Matter.HEALTH: _health,
}
