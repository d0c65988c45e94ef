"""A matter's natural significators, and its divisional chart."""

from collections.abc import Iterator

from jyotisha.astro.yogas import DUSTHANAS, KENDRAS, TRIKONAS
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.horoscope import MALEFICS, Horoscope
from jyotisha.judgement.matters import Factors
from jyotisha.judgement.rules.weights import fire
from jyotisha.judgement.strength import DIGNIFIED, UPACHAYAS, strength


def of_significators(chart: Horoscope, factors: Factors) -> Iterator[Finding]:
    for planet, times in zip(factors.significators, (1, 0.6), strict=False):
        found = strength(chart, planet)
        if found.is_strong or found.is_weak:
            rule = "significator_strong" if found.is_strong else "significator_weak"
            yield fire(rule, chart.place(planet), detail=found.cause, times=times)


def in_division(chart: Horoscope, factors: Factors) -> Iterator[Finding]:
    division, house = factors.division, factors.house
    roles = {factors.significators[0]: "significator", chart.lord(house): "lord"}
    for planet, role in roles.items():
        dignity = chart.dignities[division][planet]
        if dignity in (*DIGNIFIED, "debilitated"):
            rule = f"division_{role}_{'dignified' if dignity in DIGNIFIED else 'debilitated'}"
            yield fire(rule, chart.place(planet, division), house=house, detail=dignity)

    lord = chart.lord(house, division)
    for planet in chart.occupants(house, division):
        if planet in chart.benefics:
            yield fire("division_benefic_in_house", chart.place(planet, division), house=house)
        elif planet in MALEFICS and planet != lord and house not in UPACHAYAS:
            yield fire("division_malefic_in_house", chart.place(planet, division), house=house)
    place = chart.place(lord, division)
    if place.house in (*KENDRAS, *TRIKONAS, house):
        yield fire("division_house_lord_well_placed", place, house=house)
    elif place.house in DUSTHANAS:
        yield fire("division_house_lord_in_hard_house", place, house=house)
