"""Answers that look something up in the person's chart. They are free."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from consult.answers import chart_details, chart_places, chart_strengths, chart_times, chart_yogas
from consult.answers.chart_claims import verdict_on_claim
from consult.answers.chart_lookup import Lookup
from consult.answers.situation import Answer, FollowUp, Situation
from consult.answers.voice import has, paragraphs, word
from consult.guide.starters import YEAR_AHEAD, starter
from consult.questions.question import BODY_TERMS, PLANET_TERMS, Aim, Form, Question, Term
from jyotisha.astro.zodiac import LAGNA, MOON
from jyotisha.judgement.horoscope import NAVAMSHA
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.natal import LAST_DATE, Natal

WEIGHED = (Aim.STRONGEST, Aim.WEAKEST, Aim.EXTREMES, Aim.BENEFICS, Aim.MALEFICS)
"""Lookups that rest on the tradition's weights, and not on positions alone."""

_OF_THE_BIRTH: dict[Term | None, Callable[[Natal], Lookup]] = {
    Term.ASCENDANT: chart_places.ascendant,
    Term.NAKSHATRA: chart_places.birth_star,
    Term.ZODIAC: chart_places.zodiac,
    Term.RETROGRADE: chart_places.retrograde,
    Term.DIGNITY: chart_places.dignity,
    Term.YOGA: chart_yogas.yogas,
    Term.MANGAL_DOSHA: chart_yogas.mangal_dosha,
}
_OF_A_TIME = {Term.DASHA: chart_times.dasha, Term.SADE_SATI: chart_times.sade_sati}
_OF_THE_SKY = {Aim.MERCURY_RETROGRADE: chart_times.mercury_retrograde, Aim.SATURN_RETURN: chart_times.saturn_return}
# The reading that someone who asks about it is likeliest to want next.
_READINGS: dict[Term | None, str] = {
    Term.VENUS: Matter.RELATIONSHIP,
    Term.MANGAL_DOSHA: Matter.RELATIONSHIP,
    Term.SATURN: Matter.CAREER,
    Term.JUPITER: Matter.WEALTH,
    Term.MERCURY: Matter.STUDY,
    Term.DASHA: YEAR_AHEAD,
    Term.SADE_SATI: YEAR_AHEAD,
}


def look_up(question: Question, situation: Situation) -> Lookup:
    natal, today, term = situation.person.natal, situation.today, question.term
    if question.aim in _OF_THE_SKY:
        return _OF_THE_SKY[question.aim](natal, today)
    if particular := _particular(question, natal, today):
        return particular
    if term in PLANET_TERMS:
        found = chart_places.planet(natal, PLANET_TERMS[term])
        return replace(found, closing=[*found.closing, chart_times.transit(natal, PLANET_TERMS[term], today)])
    if term in _OF_A_TIME:
        start, end = question.spans[0] if question.spans else (today, today)
        day = today if start <= today <= end else start + (end - start) / 2
        return _OF_A_TIME[term](natal, min(max(day, natal.born), LAST_DATE), today)
    if term == Term.HOUSE and question.number:
        return chart_places.house(natal, question.number)
    if term == Term.DIVISION:
        return chart_places.division(natal, question.number or NAVAMSHA)
    return _OF_THE_BIRTH.get(term, chart_places.whole)(natal)


def _particular(question: Question, natal: Natal, today: date) -> Lookup | None:
    body = BODY_TERMS.get(question.term) if question.term else None
    match aim := question.aim:
        case Aim.STRONGEST | Aim.WEAKEST | Aim.EXTREMES:
            rank = chart_strengths.house_ranking if question.term == Term.HOUSE else chart_strengths.ranking
            return rank(natal, [Aim.STRONGEST, Aim.WEAKEST] if aim == Aim.EXTREMES else [aim])
        case Aim.BINDUS:
            return chart_strengths.bindus(natal, question.number)
        case Aim.DEGREE if body is not None:
            return chart_details.degree(natal, body)
        case Aim.PADA:
            return chart_details.pada(natal, MOON if body is None else body)
        case Aim.ASPECTS if body and question.planets:
            return chart_details.aspects_between(natal, body, PLANET_TERMS[question.planets[0]])
        case Aim.ASPECTS if body and not question.number:
            return chart_details.aspects_of(natal, body)
        case Aim.ASPECTS:
            return chart_details.aspects_on(natal, question.number or 1)
        case Aim.CONJUNCTIONS:
            return chart_details.conjunctions(natal, body or None)
        case Aim.KARAKAS:
            return chart_details.karakas(natal, question.number or 0)
        case Aim.BENEFICS | Aim.MALEFICS:
            return chart_details.natures(natal, body, helping=aim == Aim.BENEFICS)
        case Aim.EMPTY_HOUSES:
            return chart_details.empty_houses(natal)
        case Aim.CHART_RULER:
            return chart_details.chart_ruler(natal)
        case Aim.NEXT_DASHA:
            return chart_times.next_dasha(natal, max(today, natal.born))
    return None


def reply(question: Question, situation: Situation) -> Answer:
    found = look_up(question, situation)
    body = PLANET_TERMS.get(question.term, LAGNA) if question.term else LAGNA
    verdict = verdict_on_claim(situation.person.natal, body, question.claim) if question.claim else ""
    text = paragraphs([verdict, found.fact, *found.details], [found.listing], found.closing, [found.note])
    return Answer(text, follow_ups=follow_ups(question, situation), facts=found.facts, note=found.note)


def _next_reading(question: Question) -> str:
    for matter, factors in FACTORS.items():
        own = {Term.HOUSE: factors.judged, Term.DIVISION: factors.divisions}
        if question.term in own and question.number != 1 and question.number in own[question.term]:
            return matter
    return _READINGS.get(question.term, Matter.GENERAL)


def follow_ups(question: Question, situation: Situation) -> tuple[FollowUp, ...]:
    """The other side of the same term, a reading that it leads to, and another lookup."""
    offered = []
    if question.aim == Aim.MERCURY_RETROGRADE:
        offered.append(FollowUp(word("facts.mercury.ask"), Question(Form.WHEN, (Matter.GENERAL,), aim=Aim.TURNAROUND)))
    if has(key := f"meanings.{question.term}.name"):
        form, wording = (Form.MEANING, "meaning") if question.form == Form.FACT else (Form.FACT, "own")
        other_side = Question(form, term=question.term, number=question.number)
        offered.append(FollowUp(word(f"facts.ask.{wording}", term=word(key)), other_side))
    offered.append(starter(_next_reading(question), situation.today))
    offered += [
        FollowUp(word(f"facts.ask.{term}"), Question(Form.FACT, term=term))
        for term in (Term.DASHA, Term.YOGA, Term.ASCENDANT)
        if term != question.term
    ]
    asked = [each.question for each in situation.earlier]
    return tuple(each for each in offered if each.question not in asked)[:3]
