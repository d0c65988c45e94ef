"""The rules for a matter's promise. Each reads a `Horoscope` and yields the findings that fire."""

from collections.abc import Iterator

from jyotisha.judgement.findings import Finding
from jyotisha.judgement.horoscope import Horoscope
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.rules import houses, lords, particular, significators, yogas
from jyotisha.judgement.rules.weights import SECOND_HOUSE, scaled


def findings_in(matter: Matter, chart: Horoscope) -> Iterator[Finding]:
    factors = FACTORS[matter]
    for house in factors.judged:
        found = [*houses.of_house(chart, house), *lords.of_lord(chart, house)]
        if house == factors.house:
            yield from found
        else:
            yield from (scaled(finding, SECOND_HOUSE.get(matter, 0.5)) for finding in found)
    yield from lords.from_moon(chart, factors.house)
    yield from significators.of_significators(chart, factors)
    yield from yogas.of_yogas(chart, factors)
    if chart.is_timed:
        yield from significators.in_division(chart, factors)
    if rules := particular.RULES.get(matter):
        yield from rules(chart)
