"""A house: who stands in it, who looks at it, who flanks it, and its bindus."""

from collections.abc import Iterator

from jyotisha.astro.zodiac import JUPITER, MARS, SATURN, SUN
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.horoscope import MALEFICS, Horoscope
from jyotisha.judgement.rules.weights import fire
from jyotisha.judgement.strength import DIGNIFIED, UPACHAYAS

# A sign has 28 on average.
MANY_BINDUS, FEW_BINDUS = 31, 24


def of_house(chart: Horoscope, house: int) -> Iterator[Finding]:
    yield from _occupants(chart, house)
    yield from _aspects(chart, house)
    yield from _flanks(chart, house)
    if not chart.is_timed:
        return
    for planet in (*chart.occupants(house), *chart.aspecting(house)):
        if chart.natures[planet] == "yogakaraka" and planet != chart.lord(house):
            yield fire("yogakaraka_on_house", chart.place(planet), house=house)
    bindus = chart.house_bindus(house)
    if not FEW_BINDUS < bindus < MANY_BINDUS:
        yield fire("many_bindus" if bindus >= MANY_BINDUS else "few_bindus", house=house, amount=bindus)


def _occupants(chart: Horoscope, house: int) -> Iterator[Finding]:
    for planet in chart.occupants(house):
        if planet in (chart.lord(house), chart.origin):
            continue
        place, dignity = chart.place(planet), chart.dignities[1][planet]
        if planet in chart.benefics:
            times = 1.3 if dignity in DIGNIFIED else 0.4 if dignity == "debilitated" else 1
            yield fire("benefic_in_house", place, house=house, times=times)
        elif planet in (*MALEFICS, SUN) and house in UPACHAYAS:
            yield fire("malefic_in_growth_house", place, house=house)
        elif planet in (*MALEFICS, SUN):
            yield fire(
                "malefic_in_house", place, house=house, times=0.6 if planet == SUN or dignity in DIGNIFIED else 1
            )


def _aspects(chart: Horoscope, house: int) -> Iterator[Finding]:
    for planet in chart.aspecting(house):
        place = chart.place(planet)
        if planet == chart.lord(house):
            yield fire("lord_aspects_house", place, house=house)
        elif planet in chart.benefics:
            yield fire("jupiter_aspects_house" if planet == JUPITER else "benefic_aspects_house", place, house=house)
        elif planet in (MARS, SATURN):
            yield fire("malefic_aspects_house", place, house=house)


def _flanks(chart: Horoscope, house: int) -> Iterator[Finding]:
    """Kartari: planets of one kind, and none of the other, in the houses on both sides."""
    sides = [chart.occupants(house - 1), chart.occupants(house + 1)]
    kind, harsh = (
        [[planet for planet in side if planet in group] for side in sides] for group in (chart.benefics, MALEFICS)
    )
    if all(kind) and not any(harsh):
        yield fire("house_between_benefics", *(chart.place(side[0]) for side in kind), house=house)
    if all(harsh) and not any(kind):
        yield fire("house_between_malefics", *(chart.place(side[0]) for side in harsh), house=house)
