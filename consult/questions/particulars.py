"""Questions that their own words give away, whatever they resemble: a lawsuit, a line of work, a dasha, 水逆."""

import re
from dataclasses import replace
from datetime import date, timedelta

from consult.questions.details import matters_named, term_of
from consult.questions.question import READINGS, Aim, Form, Question, Term
from consult.questions.words import Message, asks, found, has, words
from jyotisha.astro.zodiac import BODIES, PLANETS
from jyotisha.judgement.matters import Matter

_MATTERS = {
    **dict.fromkeys((Aim.IN_LAWS, Aim.SPOUSES_LUCK, Aim.PARTNER), Matter.RELATIONSHIP),
    **dict.fromkeys((Aim.RECOGNITION, Aim.OWN_BOSS), Matter.CAREER),
    Aim.PURCHASE: Matter.WEALTH,
    Aim.ACCIDENT: Matter.HEALTH,
    Aim.DIRECTION: Matter.RELOCATION,
}
_LONGEST_FOLLOW_UP = 14
_PLANETS = [BODIES[planet].lower() for planet in PLANETS]


def form_by_grammar(message: Message) -> Form | None:
    """For a message that the examples leave open, but whose subject is plain."""
    if Aim.TURNAROUND in found(Matter.GENERAL, message.point) and Form.WHY in found("form", message.point):
        return Form.OUTLOOK
    is_own_planet = term_of(message)[0] in _PLANETS and has("mine", message.point) and not matters_named(message.text)
    if is_own_planet and asks(message.point) and Term.DASHA not in found("term", message.text):
        return Form.FACT
    is_plain = found("particular", message.kept) or found("sky", message.point) or term_of(message)[0] == Term.DASHA
    is_plain = is_plain or (has("suits", message.point) and found("trade", message.point))
    if not (is_plain and (asks(message.point) or "多少" in message.point)):
        return None
    forms = [Form(form) for form in found("form", message.point) if form in READINGS]
    return forms[0] if forms else Form.WHETHER if found("particular", message.kept) else None


def sky_lookup(message: Message) -> Question | None:
    if not (events := found("sky", message.point)) or has("natal", message.text):
        return None
    aim = Aim(events[0])
    return Question(Form.FACT, term=Term.SATURN if aim == Aim.SATURN_RETURN else Term.RETROGRADE, aim=aim)


def sharpened(question: Question, message: Message) -> Question:
    """`question` is a reading, as the examples had it."""
    named = matters_named(message.point)
    if found("any_matter", message.point):
        return question
    if (sky := sky_lookup(message)) and not named and question.form != Form.ADVICE:
        # 水逆 is also slang for any run of bad luck, whose end is asked for.
        wants_its_end = Aim.TURNAROUND in found(Matter.GENERAL, message.point) or re.search(
            "完|过去|到头", message.point
        )
        return replace(question, aim=Aim.TURNAROUND) if wants_its_end and question.form == Form.WHEN else sky
    if question.term == Term.DASHA and not question.spans:
        return _about_a_dasha(question, message, named)
    for aim in map(Aim, found("particular", message.kept)):
        matter = _MATTERS.get(aim, Matter.GENERAL)
        # 事业上有贵人吗 is a question about work.
        is_aside = aim == Aim.FRIENDS and found("matter", message.point)
        is_asked = aim in found("particular", message.point) and not is_aside
        if is_asked or not set(named) - {matter} or (aim == Aim.FALLING_OUT and named == [Matter.RELATIONSHIP]):
            options = tuple(found("compass", "".join(question.options))) if aim == Aim.DIRECTION else ()
            return replace(question, matters=(matter,), aim=aim, options=options, option_aims=(), about_another=False)
    return _about_trades(question, message)


def continued(message: Message, last: Question, today: date) -> Question | None:
    """A few words that only mean something after that reading: 下一个呢, 那医生呢, 能提前吗."""
    text = message.text
    if len(text) > _LONGEST_FOLLOW_UP * (3 if text.isascii() else 1) or found("matter", text):
        return None
    if last.form == Form.WHEN and not (last.spans or last.is_past) and has("sooner", text):
        return replace(last, form=Form.WHETHER, spans=((today, today + timedelta(days=364)),), wants_months=False)
    if not has("elliptic", text):
        return None
    is_bare_next = has("next_period", text) and not re.search("[年月周]|year|month|week", text)
    if last.term == Term.DASHA and (is_bare_next or term_of(message)[0] == Term.DASHA):
        return _about_a_dasha(last, message, list(last.matters))
    if last.planets and last.options and found("trade", text):
        return _with_trade(replace(last, form=Form.WHETHER), message)
    return None


def _about_a_dasha(question: Question, message: Message, named: list[Matter]) -> Question:
    return replace(
        question,
        matters=question.matters if named else (Matter.GENERAL,),
        aim=question.aim if named or question.form == Form.WHEN else None,
        number=2 if has("sub_period", message.text) else 1,
        planets=tuple(Term(name) for name in found("term", message.text) if name in _PLANETS)[:1],
        is_next=has("next_period", message.text),
    )


def _about_trades(question: Question, message: Message) -> Question:
    if question.spans or question.about_another:
        return question
    is_subject = question.matters[0] == Matter.STUDY and has("studying", message.text)
    matter, aim = (Matter.STUDY, Aim.SUBJECT) if is_subject else (Matter.CAREER, Aim.FIELD)
    asked = replace(question, matters=(matter,), aim=aim, option_aims=())
    if question.form in (Form.WHETHER, Form.NATURE) and has("suits", message.point) and found("trade", message.point):
        return _with_trade(asked, message)
    rulers = [Term(name) for option in question.options for name in found("trade", Message(option).text)[:1]]
    is_between_two = question.form == Form.CHOICE and len(question.options) == len(set(rulers)) == 2
    return replace(asked, planets=tuple(rulers)) if is_between_two else question


def _with_trade(question: Question, message: Message) -> Question:
    """The last one named, since what the user does now tends to come first."""
    named = [(match.span(), ruler) for ruler, each in words("trade").items() for match in each.finditer(message.text)]
    if not named:
        return question
    span, ruler = max(named)
    return replace(question, options=(message.quote(*span),), planets=(Term(ruler),))
