"""A house's lord: its place, dignity, strength and company."""

from collections.abc import Iterator

from jyotisha.astro.yogas import DUSTHANAS
from jyotisha.astro.zodiac import JUPITER, MOON, OWNER, VENUS
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.horoscope import MALEFICS, NAVAMSHA, Horoscope
from jyotisha.judgement.rules.weights import fire
from jyotisha.judgement.strength import BEST_DIRECTION, DIGNIFIED, fall_is_cancelled, strength

_BY_DIGNITY = dict.fromkeys(DIGNIFIED, "lord_dignified") | {
    "friend": "lord_with_friend",
    "enemy": "lord_with_enemy",
    "debilitated": "lord_debilitated",
}


def of_lord(chart: Horoscope, house: int) -> Iterator[Finding]:
    lord = chart.lord(house)
    place, dignity = chart.place(lord), chart.dignities[1][lord]
    yield fire(_by_place(house, place.house), place, house=house)
    if dignity in _BY_DIGNITY and place.house != house:
        rule = "lord_fall_cancelled" if fall_is_cancelled(chart, lord) else _BY_DIGNITY[dignity]
        yield fire(rule, place, house=house, detail=dignity)
    bindus = chart.own_bindus(lord, place.sign)
    states = {
        "lord_combust": chart.combust[lord],
        "lord_retrograde": chart.retrograde[lord],
        "lord_has_direction": chart.is_timed and place.house == BEST_DIRECTION[lord],
        "lord_vargottama": chart.is_timed and chart.signs[NAVAMSHA][lord] == place.sign and dignity != "debilitated",
    }
    yield from (fire(rule, place, house=house) for rule, fires in states.items() if fires)
    if chart.is_timed and not 2 < bindus < 6:
        yield fire("lord_many_bindus" if bindus >= 6 else "lord_few_bindus", place, house=house, amount=bindus)
    yield from _company(chart, house, lord)


def _by_place(house: int, stands_in: int) -> str:
    if stands_in == house:
        return "lord_in_house"
    if stands_in in DUSTHANAS:
        return "lord_in_hard_house"
    return "lord_in_third" if stands_in == 3 else "lord_well_placed"


def _company(chart: Horoscope, house: int, lord: int) -> Iterator[Finding]:
    place = chart.place(lord)
    for other in chart.companions(lord):
        if other in (JUPITER, VENUS):
            yield fire("lord_helped", place, chart.place(other), house=house, detail="with")
        elif other in MALEFICS:
            yield fire("lord_afflicted", place, chart.place(other), house=house)
        if other == chart.lord(1) and place.house not in DUSTHANAS:
            yield fire("lord_joins_self", place, chart.place(other), house=house)
    if JUPITER in chart.aspecting(place.house) and place.house != house:
        yield fire("lord_helped", place, chart.place(JUPITER), house=house, detail="aspect")


def from_moon(chart: Horoscope, house: int) -> Iterator[Finding]:
    """The same house counted from the Moon is a second witness."""
    lord = int(OWNER[(chart.signs[1][MOON] + house - 1) % 12])
    if not chart.is_timed or lord == chart.lord(house):
        return
    found = strength(chart, lord)
    if found.is_strong or found.is_weak:
        rule = "lord_from_moon_strong" if found.is_strong else "lord_from_moon_weak"
        yield fire(rule, chart.place(lord), house=house, detail=found.cause)
