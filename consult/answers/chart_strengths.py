"""A chart's strongest and weakest planets, by the same measure of strength that its readings use."""

from collections.abc import Sequence

from consult.answers import names
from consult.answers.chart_lookup import Lookup
from consult.answers.voice import word
from consult.facts import wording
from jyotisha.astro.zodiac import BODIES, SEVEN_PLANETS
from jyotisha.judgement.horoscope import Horoscope, horoscopes
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.strength import strength

_MOST_CAUSES = 2


def ranking(natal: Natal, ranks: Sequence[str]) -> Lookup:
    """`ranks` holds "strongest", "weakest" or both."""
    charts = horoscopes(natal, FACTORS[Matter.GENERAL].divisions)
    chosen = {rank: _extreme(charts.own, rank) for rank in ranks}
    named = (word(f"facts.rank.{rank}.name", planet=wording.planet(body)) for rank, body in chosen.items())
    details = [sentence for rank, body in chosen.items() for sentence in _account(charts.own, body, rank)]
    rivals = {_extreme(chart, rank) for rank in ranks for chart in charts.others} - set(chosen.values())
    note = word("facts.rank.close", planets=wording.listed(map(wording.planet, sorted(rivals)))) if rivals else ""
    return Lookup(word("facts.rank.fact", items=word("facts.rank.and").join(named)), details, note=note)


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
        word(means, planet=planet, theme=word(f"facts.stands_for.{BODIES[body]}")),
    ]
