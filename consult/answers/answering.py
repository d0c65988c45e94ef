"""Sends a question to whatever answers it, and says whether that is a new reading."""

import re
from dataclasses import replace
from itertools import islice
from types import ModuleType

from consult.answers import chart_facts, dashas, days, match, matter_answers, meanings, other_programs, stances, talk
from consult.answers.framing import as_judged, runs_into_next_year
from consult.answers.situation import Answer, Exchange, Situation
from consult.answers.topic import is_never_judged
from consult.answers.voice import Voice, paragraph, paragraphs, word
from consult.questions.question import LOOKUPS, READINGS, Aim, Form, Question, Term
from jyotisha.judgement.life import Life
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import LAST_DATE
from jyotisha.language.sentences import split_sentences

_SHORTEST_MONTH_DAYS = 27
_YEAR = re.compile(r"(?:19|20)\d\d")
_GOING_ON = (Aim.HOW_SURE, Aim.MORE, Aim.OTHER_TIMES)
_GLOSSED = (
    "sub_period",
    "major_period",
    "transit",
    "sade_sati",
    "bindus",
    "division",
    "sub_sub_period",
    "from_moon",
    "combust",
)
_MOST_GLOSSES = 3


def answer(question: Question, situation: Situation) -> Answer:
    situation = _knowing(question, situation)
    found = _answer(question, situation)
    if found.is_reading and runs_into_next_year(question, situation.today):
        opening, gap, rest = found.text.partition("\n\n")
        aside = Voice.of(situation).say_once("follow_ups.next_year_too")
        found = replace(found, text=paragraph([opening, aside]) + gap + rest)
    if not (found.is_reading or question.form == Form.WHY):
        return found
    voice = Voice.of(situation)
    whose = "" if situation.is_self else voice.say_once("follow_ups.whose", name=situation.person.name)
    asides = paragraph([whose, *_glosses(found.text, voice)])
    return replace(found, text=f"{found.text}\n\n> {asides}") if asides else found


def _glosses(text: str, voice: Voice) -> list[str]:
    """A term is explained once in a conversation, and only a few at a time."""
    used = (key for key in _GLOSSED if word(f"names.gloss.{key}.term") in text.casefold())
    new = (gloss + word("names.stop") for key in used if (gloss := voice.say_once(f"names.gloss.{key}.text")))
    return list(islice(new, _MOST_GLOSSES))


def _knowing(question: Question, situation: Situation) -> Situation:
    """What was told in this conversation counts at once, saved or not."""
    if not situation.is_self:
        return situation
    life = situation.person.life
    for told in (*(exchange.question.told for exchange in situation.earlier), question.told):
        life |= told
    return replace(situation, person=replace(situation.person, life=life))


def _answer(question: Question, situation: Situation) -> Answer:
    question = _as_lookup(question)
    form = question.form
    if form in (Form.WHY, Form.SIMPLER):
        found = _follow_up(form, question.aim, situation)
        return replace(found, text=paragraphs([_misremembered(question, situation)], [found.text]))
    if form == Form.DOUBT and question.aim == Aim.DISAGREES and (last := _last_answer(situation)):
        asked = as_judged(last.question, situation)
        if last.judgement and asked.form in READINGS and _reader(asked) is matter_answers:
            return matter_answers.reread(asked, last.judgement, situation)
        return talk.reply(question, situation)
    if form == Form.MATCH:
        return _unless_answered(question, match.reply(question, situation), situation)
    if question.aim == Aim.OTHER_PROGRAM:
        return other_programs.reply(question, situation)
    # In a conversation about one's daughter, "my daughter's Moon" is the chart's own.
    if form in LOOKUPS and not (question.about_another and situation.is_self):
        return (chart_facts if form == Form.FACT else meanings).reply(question, situation)
    if form in READINGS and is_never_judged(question):
        return Answer(paragraphs([Voice.of(situation).say(f"follow_ups.never.{question.aim}")]), menu="topics")
    if stances.is_for_a_doctor(question):
        return Answer(paragraphs([Voice.of(situation).say("stances.medical")]), menu="topics")
    if form not in READINGS or question.about_another or question.birth:
        return talk.reply(question, situation)
    return _reading(question, situation)


def _as_lookup(question: Question) -> Question:
    """ "Is my Saturn bad?" is about Saturn, and not about the year ahead."""
    is_bare = question.matters == (Matter.GENERAL,) and not (question.aim or question.spans)
    is_open = question.form in (Form.WHETHER, Form.OUTLOOK) and question.term not in (None, Term.DASHA)
    is_dated = question.form == Form.WHEN and question.term in (Term.DASHA, Term.SADE_SATI)
    return replace(question, form=Form.FACT) if is_bare and (is_open or is_dated) else question


def _reading(question: Question, situation: Situation) -> Answer:
    born = situation.person.natal.born
    if any(end < born or start > LAST_DATE for start, end in question.spans):
        return Answer(paragraphs([word("follow_ups.out_of_range", born=born.year, last=LAST_DATE.year)]))
    question = as_judged(question, situation)
    if earlier := _same_question(question, situation):
        assert earlier.judgement
        return matter_answers.again(question, earlier.judgement, situation)
    reader = _reader(question)
    found = days.best_days(question, situation) if _asks_which_day(question) else reader.reply(question, situation)
    return found if reader is matter_answers else _unless_answered(question, found, situation)


def _asks_which_day(question: Question) -> bool:
    lengths = [(end - start).days for start, end in question.spans]
    return question.form == Form.WHEN and len(lengths) == 1 and _SHORTEST_MONTH_DAYS <= lengths[0] < 32


def _reader(question: Question) -> ModuleType:
    if question.form == Form.MATCH:
        return match
    if dashas.is_asked(question):
        return dashas
    is_short = question.spans and any((end - start).days < _SHORTEST_MONTH_DAYS for start, end in question.spans)
    return days if (is_short and question.form != Form.NATURE) or _asks_which_day(question) else matter_answers


def _gist(question: Question) -> Question:
    return replace(question, told=Life(), wants_months=False, birth=None, term=None, stance=None)


def _same_question(question: Question, situation: Situation) -> Exchange | None:
    """An undated question is answered anew once the month has turned, since its dates have moved on."""
    if _reader(question) is not matter_answers:
        return None
    for each in reversed(situation.earlier):
        if each.was_reading and each.judgement and _gist(as_judged(each.question, situation)) == _gist(question):
            since = situation.today - each.judgement.matters[0].start
            is_timeless = each.question.spans or question.is_past or question.form == Form.NATURE
            return each if is_timeless or since.days < 31 else None
    return None


def _unless_answered(question: Question, found: Answer, situation: Situation) -> Answer:
    same = (each for each in situation.earlier if each.judgement == found.judgement)
    if not (found.is_reading and found.judgement and any(_gist(each.question) == _gist(question) for each in same)):
        return found
    short = _reader(question).simpler(question, found.judgement, situation)
    text = paragraphs([Voice.of(situation).say("follow_ups.asked_before"), short.text])
    return replace(found, text=text, is_reading=False, note="")


def _last_answer(situation: Situation) -> Exchange | None:
    answers = (*READINGS, Form.MATCH, *LOOKUPS)
    return next((each for each in reversed(situation.earlier) if each.question.form in answers), None)


def _misremembered(question: Question, situation: Situation) -> str:
    """For "why 2029?" after a reading that never named it."""
    last, years = _last_answer(situation), {day.year for span in question.spans for day in span}
    if not last or len(years) != 1 or not (named := [int(each) for each in _YEAR.findall(last.text)]):
        return ""
    year = years.pop()
    return "" if min(named) <= year <= max(named) else word("follow_ups.year_not_named", year=year)


def _follow_up(form: Form, aim: Aim | None, situation: Situation) -> Answer:
    last, voice = _last_answer(situation), Voice.of(situation)
    if not last:
        return Answer(paragraphs([voice.say(f"follow_ups.nothing_yet.{form}")]), menu="topics")
    question = as_judged(_as_lookup(last.question), situation)
    if question.form in LOOKUPS:
        return _without_a_judgement(form, question, situation, voice)
    # An answer stored without its judgement is judged again.
    judgement = last.judgement or _answer(question, replace(situation, earlier=())).judgement
    if not judgement:
        return _without_a_judgement(Form.SIMPLER, question, situation, voice)
    reader = _reader(question)
    if aim in _GOING_ON and reader is matter_answers:
        return matter_answers.go_on(aim, question, judgement, situation)
    return (reader.why if form == Form.WHY else reader.simpler)(question, judgement, situation)


def _without_a_judgement(form: Form, question: Question, situation: Situation, voice: Voice) -> Answer:
    if form == Form.WHY and question.aim in chart_facts.WEIGHED:
        return Answer(paragraphs([voice.say("follow_ups.why.weighed")]))
    if form == Form.WHY and question.aim != Aim.OTHER_PROGRAM:
        explained = meanings.reply(question, situation)
        is_news = question.form == Form.FACT and not voice.has_said(explained.text[:20])
        return replace(explained, text=paragraphs([voice.say("follow_ups.why.computed")], [explained.text * is_news]))
    whole = _answer(replace(question, claim=""), replace(situation, earlier=()))
    verdict = split_sentences(whole.text)[0].strip()
    return replace(whole, text=paragraphs([voice.say("follow_ups.simpler", verdict=verdict)]), appendix="")
