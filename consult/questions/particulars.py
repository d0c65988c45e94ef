"""Questions that their own words give away, whatever they resemble: a lawsuit, a line of work, a dasha, 水逆."""

from dataclasses import replace
from datetime import date, timedelta

from consult.questions.details import matters_named, number_of, option_aim, term_of
from consult.questions.meaning import subject_of
from consult.questions.question import BODY_TERMS, PLANET_TERMS, READINGS, Aim, Form, Question, Term
from consult.questions.turns_of_phrase import with_its_turn
from consult.questions.ways import ALREADY_SAT, NEVER_JUDGED, WAYS, Way
from consult.questions.words import Message, asks, found, has, is_put, words
from jyotisha.judgement.matters import Matter

# Another person is named in these, and yet they are read from one's own chart.
_OF_A_BOND = (Aim.FRIENDS, Aim.SIBLINGS, Aim.FALLING_OUT, Aim.DISPUTE, Aim.PARTNERSHIP, Aim.SPLIT, Aim.LOAN)
_OF_A_NAMED_PLACE = (Aim.MOVE_CITY, Aim.ABROAD, Aim.JOB_CHANGE, Aim.OFFER)
_BONDS = (Matter.RELATIONSHIP, Matter.CHILDREN, Matter.PARENTS)
_LONGEST_FOLLOW_UP = 14


def form_by_grammar(message: Message) -> Form | None:
    """For a message that the examples leave open, but whose subject is plain."""
    if Aim.TURNAROUND in found(Matter.GENERAL, message.point) and Form.WHY in found("form", message.point):
        return Form.OUTLOOK
    # Whoever tells an astrologer 我想换工作 is asking whether to.
    if is_put("wish", message.text) and len(matters_named(message.text)) == 1 and not found("form", message.text):
        return Form.WHETHER
    term, is_particular = term_of(message)[0], bool(found("particular", message.kept))
    is_own_planet = term in PLANET_TERMS and has("mine", message.point) and not matters_named(message.text)
    if is_own_planet and asks(message.point) and Term.DASHA not in found("term", message.text):
        return Form.FACT
    is_plain = is_particular or found("sky", message.point) or term == Term.DASHA
    is_plain = is_plain or (has("suits", message.point) and found("trade", message.point))
    if not (is_plain and (asks(message.point) or "多少" in message.point)):
        return None
    forms = [Form(form) for form in found("form", message.point) if form in READINGS]
    return forms[0] if forms else Form.WHETHER if is_particular else None


def only_resembles(form: Form | None, message: Message) -> bool:
    """A question that is put with feeling is still a question, and 我适合合伙吗 names nobody to be matched with."""
    subjects = found("particular", message.point) if form in (Form.FEELING, Form.MATCH) else []
    if form == Form.MATCH:
        return subjects == [Aim.PARTNERSHIP] and not (has("we", message.text) or found("person", message.text))
    return bool(subjects) and asks(message.point)


def sky_lookup(message: Message) -> Question | None:
    if not (events := found("sky", message.point)) or has("natal", message.text):
        return None
    aim = Aim(events[0])
    return Question(Form.FACT, term=Term.SATURN if aim == Aim.SATURN_RETURN else Term.RETROGRADE, aim=aim)


def with_its_claim(question: Question, message: Message) -> Question:
    """火星是不是落陷 wants a yes or no before the facts."""
    text = message.point
    is_lookup = question.form == Form.FACT or question.matters == (Matter.GENERAL,)
    if not (is_lookup and question.term in BODY_TERMS and Form.WHETHER in found("form", text)):
        return question
    if len(set(found("term", text)) & BODY_TERMS.keys()) > 1 or is_put("negated", text):
        return question
    claims = [f"sign {sign}" for sign in found("sign", text)]
    if question.term != Term.ASCENDANT:
        claims += found("claim", text)[:1]
        claims += [f"house {number}" for number in [number_of(Term.HOUSE, text)] if number]
    # One yes cannot answer two things, and it is only about where the planet stood at the user's own birth.
    is_elsewhere = question.spans or is_put("beyond_its_place", text) or {"named", "other"} & set(found("person", text))
    return replace(question, claim=claims[0]) if len(claims) == 1 and not is_elsewhere else question


def sharpened(question: Question, message: Message, *, follows: bool = False) -> Question:
    """`question` is a reading, as the examples had it. One that `follows` took its subject from the last."""
    named = matters_named(message.point)
    if found("any_matter", message.point) or question.aim == Aim.PROCEDURE:
        return question
    if is_put("anothers_affairs", message.point):
        return replace(question, aim=None, about_another=True)
    if is_put("step_taken", message.text):
        return Question(Form.OUTLOOK, (Matter.CAREER,), question.spans)
    if is_put("stage_of_life", message.point):
        return Question(Form.OUTLOOK, (Matter.GENERAL,), term=Term.DASHA, number=1)
    if (sky := sky_lookup(message)) and not named and question.form != Form.ADVICE:
        # 水逆 is also slang for any run of bad luck, whose end is asked for.
        wants_its_end = Aim.TURNAROUND in found(Matter.GENERAL, message.point) or is_put("its_end", message.point)
        return replace(question, aim=Aim.TURNAROUND) if wants_its_end and question.form == Form.WHEN else sky
    if question.term == Term.DASHA and not question.spans:
        return _about_a_dasha(question, message, named)
    aim = _particular(question, message, named)
    worded = _aimed(question, aim) if aim else _about_trades(question, message)
    is_settled = follows or worded.about_another or worded.planets or worded.term or worded.aim in ALREADY_SAT
    subject = None if is_settled else subject_of(message, worded.aim)
    # Likeness to a whole matter is too faint to take a question out of the one that it was put in.
    if not subject or subject == (worded.matters[0], worded.aim) or not (subject[1] or subject[0] in question.matters):
        return worded if aim else with_its_turn(worded, message)
    matter, aim = subject
    if matter not in question.matters:
        aims = tuple(option_aim(option, matter) for option in question.options)
        question = replace(question, matters=(matter,), option_aims=aims)
    return with_its_turn(_aimed(question, aim) if aim else replace(question, aim=None), message)


def _aimed(question: Question, aim: Aim) -> Question:
    matter = WAYS[aim].matter if aim in WAYS else question.matters[0]
    asked = replace(question, matters=(matter,), aim=aim, about_another=False)
    if aim == Aim.DIRECTION:
        return replace(asked, options=tuple(found("compass", "".join(question.options))), option_aims=())
    keeps_options = question.form == Form.CHOICE or aim in _OF_A_NAMED_PLACE
    return asked if keeps_options else replace(asked, options=(), option_aims=())


def _particular(question: Question, message: Message, named: list[Matter]) -> Aim | None:
    in_the_point = found("particular", message.point)
    for aim in map(Aim, found("particular", message.kept)):
        way = WAYS.get(aim) or Way(NEVER_JUDGED.get(aim, Matter.GENERAL))
        if question.about_another and aim in WAYS and way.matter not in _BONDS and aim not in _OF_A_BOND:
            continue
        # 事业上有贵人吗 is a question about work.
        is_aside = way.is_trait and way.matter == Matter.GENERAL and found("matter", message.point)
        if aim in in_the_point and not is_aside:
            return aim
        if aim in (Aim.LONG_DISTANCE, Aim.RESIDENCY) and set(named) <= {Matter.RELOCATION}:
            return aim
        if aim == Aim.FALLING_OUT and named == [Matter.RELATIONSHIP]:
            return aim
        # It was told as background, and counts only where the question has no subject of its own.
        has_own = set(named) - {way.matter} or (named and found(way.matter, message.point))
        if not (has_own or (way.is_trait and (question.spans or question.form == Form.WHEN))):
            return aim
    return None


def going_on(message: Message, last: Question) -> Question | None:
    """你确定吗 and 再详细说说 ask about the reading just given, and are no new one."""
    wanted = found("going_on", message.text.strip(" ?!.。~…")) if last.form in READINGS else []
    return Question(Form.WHY, aim=Aim(wanted[0])) if wanted else None


def continued(message: Message, last: Question, today: date) -> Question | None:
    """A few words that only mean something after that reading: 下一个呢, 那医生呢, 能提前吗."""
    text = message.text
    if len(text) > _LONGEST_FOLLOW_UP * (3 if text.isascii() else 1):
        return None
    of_the_partner = [Aim(aim) for aim in found("particular", text) if aim in (Aim.PARTNER_AGE, Aim.LASTING)]
    if last.matters == (Matter.RELATIONSHIP,) and of_the_partner and not is_put("calendar_unit", text):
        return Question(Form.WHETHER, last.matters, aim=of_the_partner[0])
    if found("matter", text):
        return None
    if last.form in READINGS and is_put("by_month", text) and not is_put("names_a_year", text):
        aim = last.aim if last.form == Form.OUTLOOK else None
        return Question(Form.OUTLOOK, last.matters, last.spans[:1], aim=aim, is_past=last.is_past, wants_months=True)
    if last.form == Form.WHEN and not (last.spans or last.is_past) and has("sooner", text):
        return replace(last, form=Form.WHETHER, spans=((today, today + timedelta(days=364)),), wants_months=False)
    if last.matters == (Matter.GENERAL,) and is_put("eases", text):
        is_trait = last.aim in WAYS and WAYS[last.aim].is_trait
        return Question(Form.WHEN, last.matters, aim=last.aim if is_trait else Aim.TURNAROUND)
    if not has("elliptic", text):
        return None
    is_bare_next = has("next_period", text) and not is_put("calendar_unit", text)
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
        planets=tuple(Term(name) for name in found("term", message.text) if name in PLANET_TERMS)[:1],
        is_next=has("next_period", message.text),
    )


def _about_trades(question: Question, message: Message) -> Question:
    if question.spans or question.about_another:
        return question
    is_subject = question.matters[0] == Matter.STUDY and has("studying", message.text)
    matter, aim = (Matter.STUDY, Aim.SUBJECT) if is_subject else (Matter.CAREER, Aim.FIELD)
    asked = replace(question, matters=(matter,), aim=aim, option_aims=())
    suits = has("suits", message.point) or is_put("future_in", message.point)
    if question.form in (Form.WHETHER, Form.NATURE) and suits and found("trade", message.point):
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
