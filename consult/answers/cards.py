"""A judgement with the engine facts behind it: a model's card, and the folded basis of an answer."""

from datetime import date

from django.utils.text import capfirst

from consult.answers import days, match
from consult.answers.explaining import lines
from consult.answers.situation import Person
from consult.answers.verdicts import LIVELY, dates_of
from consult.answers.voice import word
from consult.facts.card import FactCard, assemble, chart_sections
from consult.facts.lookups import match_table
from consult.facts.sections import Section, section
from jyotisha.judgement.days import is_short
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.match import kootas
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.results import Judgement, MatterJudgement, PeriodJudgement
from jyotisha.language.guard import Facts

# A card is read on a phone and paid for by the token, so it holds the weightiest of each kind.
_MOST_FINDINGS, _MOST_REASONS, _MOST_WINDOWS, _MOST_EXPLAINED = 12, 6, 4, 2


def card_for(person: Person, judgement: Judgement | None, today: date, partner: Person | None = None) -> FactCard:
    """Without a judgement it is an overview of the chart."""
    judgement = judgement or Judgement()
    matters = [*(each.matter for each in judgement.matters), *(each.matter for each in judgement.periods)]
    factors = FACTORS[next(iter(matters), Matter.RELATIONSHIP if judgement.match else Matter.GENERAL)]
    chart, notes, facts = chart_sections(person.natal, factors.all_houses, factors.division, today)
    own = judgement_card(person, judgement, today, partner)
    return assemble([*own.sections, *chart], notes, facts | own.facts)


def judgement_card(person: Person, judgement: Judgement, today: date, partner: Person | None = None) -> FactCard:
    natal, city = person.natal, person.life.city
    if judgement.match:
        return _match(person, judgement, today, partner)
    if judgement.periods and is_short(judgement.periods[0].start, judgement.periods[0].end) and not judgement.matters:
        basis = section(word("cards.days"), days.basis(judgement, natal, city))
        return assemble([basis], [], days.facts(judgement, natal, city))
    parts = [_promise(found) for found in judgement.matters[:1]]
    parts += [part for found in judgement.matters for part in _windows(found)][:_MOST_WINDOWS]
    parts += [_period(each, natal.origin, rank < _MOST_EXPLAINED) for rank, each in enumerate(judgement.periods)]
    if judgement.is_tie:
        parts.append(section(word("cards.tie")))
    return assemble(parts, [], Facts())


def _match(person: Person, judgement: Judgement, today: date, partner: Person | None) -> FactCard:
    parts = [section(word("cards.match"), match.basis(judgement, person.natal))]
    if not partner:
        return assemble(parts, [], Facts())
    if judgement.match and not judgement.match.is_business:
        points = kootas(person.natal, partner.natal, (person.life.gender, partner.life.gender))
        parts.append(match_table(points) | {"unfolded": True})
    return assemble(parts, [], match.partner_facts(judgement, partner, today))


def _area(matter: Matter) -> str:
    return capfirst(word(f"{matter}.words.area"))


def _promise(found: MatterJudgement) -> Section:
    title = word("cards.promise", area=_area(found.matter), tone=word(f"cards.tone.{found.promise}"))
    return section(title, lines(found.findings[:_MOST_FINDINGS], found.matter, found.origin))


def _reasons(findings: tuple[Finding, ...], matter: Matter, origin: int) -> list[str]:
    return lines(findings[:_MOST_REASONS], matter, origin)


def _windows(found: MatterJudgement) -> list[Section]:
    return [
        section(
            word("cards.window", rank=rank, dates=dates_of(window), tone=word(f"cards.tone.{window.tone}")),
            _reasons(window.reasons, found.matter, found.origin) if rank <= _MOST_EXPLAINED else (),
        )
        for rank, window in enumerate(found.windows, 1)
    ]


def _period(period: PeriodJudgement, origin: int, is_explained: bool) -> Section:
    pace = word(f"cards.pace.{'lively' if period.activity >= LIVELY else 'quiet'}")
    values = {"area": _area(period.matter), "dates": dates_of(period), "tone": word(f"cards.tone.{period.tone}")}
    listed = _reasons(period.findings, period.matter, origin) if is_explained else []
    if len(period.parts) > 2:
        listed.append(word("cards.parts", best=dates_of(period.parts[0]), hardest=dates_of(period.parts[-1])))
    return section(word("cards.period", pace=pace, **values), listed)
