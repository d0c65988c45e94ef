"""A chart's strongest and weakest planets, by the measure that its readings use, and houses, by their bindus."""

from collections.abc import Sequence
from dataclasses import replace

from consult.answers import names
from consult.answers.chart_lookup import Lookup, area, ascendant_change, needs_a_time, themes_of
from consult.answers.voice import markdown_table, paragraph, word
from consult.facts import wording
from jyotisha.astro.zodiac import LAGNA, SEVEN_PLANETS
from jyotisha.judgement.horoscope import Horoscope, horoscopes
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.rules.houses import FEW_BINDUS, MANY_BINDUS
from jyotisha.judgement.strength import strength

_MOST_CAUSES = 2


def ranking(natal: Natal, ranks: Sequence[str]) -> Lookup:
    """`ranks` holds "strongest", "weakest" or both."""
    charts = horoscopes(natal, FACTORS[Matter.GENERAL].divisions)
    chosen = {rank: _extreme(charts.own, rank) for rank in ranks}
    named = (word(f"facts.rank.{rank}.name", planet=wording.planet(body)) for rank, body in chosen.items())
    details = [sentence for rank, body in chosen.items() for sentence in _account(charts.own, body, rank)]
    rivals = {rank: sorted({_extreme(chart, rank) for chart in charts.others} - {chosen[rank]}) for rank in ranks}
    doubts = (word(f"facts.rank.{rank}.rival", planets=_either(rivals[rank])) for rank in ranks if rivals[rank])
    note = paragraph(doubts)
    return Lookup(word("facts.rank.fact", items=word("facts.rank.and").join(named)), details, note=note)


def house_ranking(natal: Natal, ranks: Sequence[str]) -> Lookup:
    if natal.time_unknown:
        return needs_a_time("facts.unknown.houses")
    counts = {house: _bindus(natal, house) for house in range(1, 13)}
    named, details = [], []
    for rank in ranks:
        count = (max if rank == "strongest" else min)(counts.values())
        houses = [house for house in counts if counts[house] == count]
        named.append(word(f"facts.rank.{rank}.house", houses=wording.listed(map(wording.house, houses))))
        details.append(word(f"facts.rank.{rank}.of_house", areas=word("facts.rank.also").join(map(area, houses))))
    fact = word("facts.rank.houses", items=word("facts.rank.and").join(named))
    return Lookup(fact, details, note=ascendant_change(natal))


def bindus(natal: Natal, house: int | None) -> Lookup:
    if natal.time_unknown:
        return needs_a_time("facts.unknown.houses")
    if not house:
        rows = [[wording.house(each), str(_bindus(natal, each))] for each in range(1, 13)]
        table = markdown_table(word("facts.bindus.head").split("|"), rows)
        return replace(house_ranking(natal, ["strongest", "weakest"]), listing=table)
    count = _bindus(natal, house)
    level = "many" if count >= MANY_BINDUS else "few" if count <= FEW_BINDUS else "usual"
    fact = word("facts.bindus.fact", house=wording.house(house), count=count)
    return Lookup(fact, [word(f"facts.bindus.{level}", area=area(house))], note=ascendant_change(natal))


def _bindus(natal: Natal, house: int) -> int:
    return int(natal.chart.sav[(natal.signs[LAGNA] + house - 1) % 12])


def _either(bodies: list[int]) -> str:
    return word("facts.house.or").join(map(wording.planet, bodies))


def _extreme(chart: Horoscope, rank: str) -> int:
    return (max if rank == "strongest" else min)(SEVEN_PLANETS, key=lambda body: strength(chart, body).value)


def _account(chart: Horoscope, body: int, rank: str) -> list[str]:
    found, planet = strength(chart, body), wording.planet(body)
    causes, is_marked = (found.helping, found.is_strong) if rank == "strongest" else (found.hindering, found.is_weak)
    place = names.bare_house(chart.house(body), chart.origin)
    states = word("facts.rank.and").join(word(f"rules.state.{cause}", place=place) for cause in causes[:_MOST_CAUSES])
    means = f"facts.rank.{rank}.{'marked' if is_marked else 'slight'}"
    return [
        word("facts.rank.because", planet=planet, states=states) if states else "",
        word(means, planet=planet, theme=themes_of([body])),
    ]
