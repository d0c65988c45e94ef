"""Questions that their own words give away, whatever they resemble: a lawsuit, a line of work, a dasha, 水逆."""

from dataclasses import replace

from consult.questions.details import matters_named, term_of
from consult.questions.question import READINGS, Aim, Form, Question, Term
from consult.questions.words import Message, asks, found, has, words
from jyotisha.astro.zodiac import BODIES, PLANETS
from jyotisha.judgement.matters import Matter

_MATTERS = {Aim.IN_LAWS: Matter.RELATIONSHIP, Aim.RECOGNITION: Matter.CAREER, Aim.PURCHASE: Matter.WEALTH}
_PLANETS = [BODIES[planet].lower() for planet in PLANETS]


def form_by_grammar(message: Message) -> Form | None:
    """For a message that the examples leave open, but whose subject is plain."""
    is_plain = found("particular", message.kept) or found("sky", message.point) or term_of(message)[0] == Term.DASHA
    is_plain = is_plain or (has("suits", message.point) and found("trade", message.point))
    if not (is_plain and (asks(message.point) or "多少" in message.point)):
        return None
    forms = [Form(form) for form in found("form", message.point) if form in READINGS]
    return forms[0] if forms else Form.WHETHER if found("particular", message.kept) else None


def sharpened(question: Question, message: Message) -> Question:
    """`question` is a reading, as the examples had it."""
    named = matters_named(message.point)
    if found("any_matter", message.point):
        return question
    if found("sky", message.point) and not named and not has("natal", message.text) and question.form != Form.ADVICE:
        is_about_luck = Aim.TURNAROUND in found(Matter.GENERAL, message.point) and question.form == Form.WHEN
        return question if is_about_luck else Question(Form.FACT, term=Term.RETROGRADE, aim=Aim.MERCURY_RETROGRADE)
    if question.term == Term.DASHA and not question.spans:
        return _about_a_dasha(question, message, named)
    for aim in map(Aim, found("particular", message.kept)):
        matter = _MATTERS.get(aim, Matter.GENERAL)
        # 事业上有贵人吗 is a question about work.
        is_aside = aim == Aim.FRIENDS and found("matter", message.point)
        is_asked = aim in found("particular", message.point) and not is_aside
        if is_asked or not set(named) - {matter} or (aim == Aim.FALLING_OUT and named == [Matter.RELATIONSHIP]):
            return replace(question, matters=(matter,), aim=aim, about_another=False)
    return _about_trades(question, message)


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
    if question.form == Form.CHOICE:
        options = question.options
        rulers = [next(iter(found("trade", Message(option).text)), "") for option in options]
        if not all(rulers) or len(set(rulers)) != 2 or len(options) != 2:
            return question
    elif question.form in (Form.WHETHER, Form.NATURE) and has("suits", message.point):
        rulers = found("trade", message.point)[:1]
        if not (rulers and (match := words("trade")[rulers[0]].search(message.text))):
            return question
        options = (message.quote(*match.span()),)
    else:
        return question
    is_subject = question.matters[0] == Matter.STUDY and has("studying", message.text)
    matter, aim = (Matter.STUDY, Aim.SUBJECT) if is_subject else (Matter.CAREER, Aim.FIELD)
    planets = tuple(map(Term, rulers))
    return replace(question, matters=(matter,), aim=aim, options=options, option_aims=(), planets=planets)
