"""The form and the dates under which a question is judged, which are not always those that it was put in."""

from dataclasses import replace
from datetime import date, timedelta

from consult.answers import dashas, stances
from consult.answers.judging import add_months, ahead
from consult.answers.situation import Situation
from consult.questions.question import READINGS, Aim, Form, Question, Term
from consult.questions.ways import COMPARED, WAYS
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import LAST_DATE
from jyotisha.judgement.running import Days

_DAY = timedelta(days=1)
_A_MONTH = timedelta(days=31)
_A_YEAR = timedelta(days=350)
_ALL_BUT_OVER = timedelta(days=45)
_NEAR_MONTHS = 3
_CHILDHOOD_MONTHS = 12 * 12
# What the outlook or the portrait of their whole matter answers.
_AS_WIDE_AS_AN_OUTLOOK = (
    *(Aim.MEET, Aim.MARRY, Aim.INCOME, Aim.CONCEIVE, Aim.PARENTS_HEALTH, Aim.FURTHER_STUDY),
    *(Aim.TURNAROUND, Aim.CHILDHOOD),
)
_AS_WIDE_AS_A_PORTRAIT = (
    *(Aim.BUSINESS, Aim.INCOME, Aim.SAVING, Aim.BUY, Aim.MOVE_HOME, Aim.MEET, Aim.MARRY, Aim.FURTHER_STUDY),
    *(Aim.ABROAD, Aim.MOVE_CITY, Aim.CONCEIVE, Aim.PARENTING, Aim.MOTHER, Aim.FATHER, Aim.TURNAROUND),
)
# Their yes or no names the side to take, however the two sides were worded.
_DECISIONS = (
    *(Aim.REUNION, Aim.STAYING, Aim.WINDFALL, Aim.QUIT, Aim.CLOSING, Aim.EXPANSION, Aim.SPLIT, Aim.BREAK, Aim.LOAN),
    *(Aim.CUTTING_LOSSES, Aim.PREPAYING, Aim.RETIREMENT, Aim.RETAKE, Aim.CHANGE_OF_COURSE, Aim.PARENTS_WISHES),
    *(Aim.LEAVING, Aim.MENDING, Aim.PURSUIT, Aim.CONFESS, Aim.COMMITMENT, Aim.THEIR_FEELINGS, Aim.ENGAGEMENT),
    *(Aim.OBJECTION, Aim.LONG_DISTANCE, Aim.TRANSFER, Aim.POSTING, Aim.CARING, Aim.BURNOUT, Aim.DISPUTE),
    *(Aim.RAISE, Aim.INVESTING, Aim.JOB_SECURITY, Aim.LAYOFF, Aim.TAKINGS, Aim.LENDING, Aim.PAYOUT, Aim.LASTING),
)
_STANDOFFS = (Aim.WORKPLACE, Aim.RIVALS, Aim.IN_LAWS, Aim.MAKING_UP, Aim.FALLING_OUT, Aim.FAMILY_BURDEN)
_OF_A_STRETCH = (Form.WHETHER, Form.OUTLOOK, Form.ADVICE)


def as_judged(question: Question, situation: Situation) -> Question:
    """Cut to the life and the ephemeris. A time that is over is asked about in the past, however it was put."""
    question = stances.about_the_coming_months(_as_a_comparison(question, situation.today))
    born, form = situation.person.natal.born, _form(question)
    if question.form == Form.CHOICE and form != Form.CHOICE and question.aim != Aim.DIRECTION:
        question = replace(question, options=(), option_aims=())
    asked = _spans(replace(question, form=form), situation)
    spans = tuple((max(start, born), min(end, LAST_DATE)) for start, end in asked)
    is_past = all(end < situation.today for _, end in spans) if spans else question.is_past
    is_past = is_past and form in (Form.WHEN, Form.WHETHER, Form.OUTLOOK)
    # Whether a year was hard, or eventful, is told by how it went.
    if is_past and spans and form == Form.WHETHER and question.matters[:1] == (Matter.GENERAL,):
        form = Form.OUTLOOK
    # "Have I ever…" is answered with when it would have been.
    return replace(question, form=Form.WHEN if is_past and not spans else form, spans=spans, is_past=is_past)


def runs_into_next_year(question: Question, today: date) -> bool:
    """Whether it hopes for something in a year that is all but over."""
    year = _running_year(question, today)
    is_hope = question.form in (Form.WHETHER, Form.WHEN, Form.ADVICE, Form.CHOICE) and not question.is_past
    return bool(year and is_hope and year[1] - today < _ALL_BUT_OVER)


def _as_a_comparison(question: Question, today: date) -> Question:
    """ "Will next year be better?" asks for its outlook, set beside the time just gone."""
    if not question.wants_better:
        return question
    coming = tuple(span for span in question.spans if span[0] > today) if question.spans[1:] else question.spans
    if question.is_past or coming[1:] or (question.spans and not coming) or question.aim not in COMPARED:
        return replace(question, wants_better=False)
    return replace(question, form=Form.OUTLOOK, spans=coming or (ahead(today, 12),), aim=None)


def _form(question: Question) -> Form | None:
    form, aim = question.form, question.aim
    if form not in READINGS:
        return form
    if aim == Aim.REMEDY or question.wants_cause:
        return Form.ADVICE
    if aim in WAYS and WAYS[aim].form and not question.spans:
        return WAYS[aim].form
    if form == Form.CHOICE and len(question.spans) < 2 and aim in (*_DECISIONS, *_STANDOFFS):
        return Form.WHETHER if aim in _DECISIONS else Form.ADVICE
    if form == Form.CHOICE and len(question.spans) < 2 and question.matters == (Matter.PARENTS,) and not aim:
        return Form.WHETHER
    # An outlook or a portrait is of the whole matter, so 明年偏财运怎么样 would never mention 偏财.
    is_narrow = aim in WAYS and not (WAYS[aim].is_portrait or WAYS[aim].is_trait or question.wants_months)
    if is_narrow and form == Form.OUTLOOK and aim not in _AS_WIDE_AS_AN_OUTLOOK and not question.is_past:
        return Form.WHETHER
    if is_narrow and form == Form.NATURE and aim not in _AS_WIDE_AS_A_PORTRAIT:
        return Form.WHETHER
    if aim == Aim.PARTNER and form == Form.ADVICE:
        return Form.NATURE
    # Whoever asks what is the matter with their luck wants to know when it ends.
    is_complaint = aim == Aim.TURNAROUND and form in (Form.OUTLOOK, Form.NATURE) and not question.spans
    return Form.WHEN if is_complaint else form


def _spans(question: Question, situation: Situation) -> tuple[Days, ...]:
    today = situation.today
    if question.aim == Aim.CHILDHOOD and not question.spans:
        return (ahead(situation.person.natal.born, _CHILDHOOD_MONTHS),)
    if year := _running_year(question, today):
        if question.is_past:
            return ((year[0], today - _DAY),)
        if runs_into_next_year(question, today):
            return ((today, add_months(year[1], 13) - _DAY),)
        return ((today, year[1]),) if question.form in (Form.WHETHER, Form.ADVICE, Form.CHOICE) else question.spans
    if question.form in (Form.WHETHER, Form.ADVICE) and not question.is_past and len(question.spans) == 1:
        # Nobody is advised to act in the part of a half-year that has gone.
        start, end = question.spans[0]
        return ((today, end),) if start < today <= end - _A_MONTH else question.spans
    if question.spans or question.is_past or question.form not in _OF_A_STRETCH:
        return question.spans
    if question.term == Term.DASHA:
        period = dashas.asked_about(question, situation)
        return (dashas.left_of(period, today),) if period and question.matters[:1] != (Matter.GENERAL,) else ()
    return (ahead(today, _NEAR_MONTHS),) if question.is_near else ()


def _running_year(question: Question, today: date) -> Days | None:
    years = [(start, end) for start, end in question.spans if start < today <= end and end - start > _A_YEAR]
    return years[0] if years and len(question.spans) == 1 else None
