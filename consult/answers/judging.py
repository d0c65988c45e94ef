"""Which judgement a question calls for.

Its first matter covers the stretch asked about, and a second of the same kind looks beyond that.
"""

from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from consult.answers.topic import Topic
from consult.questions.question import Form, Question
from consult.questions.ways import Kind
from jyotisha.judgement.engine import judge, likeliest_stretch
from jyotisha.judgement.findings import Tone
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.natal import LAST_DATE, Natal
from jyotisha.judgement.periods import TIE, judge_period, rank_periods
from jyotisha.judgement.results import Judgement, MatterJudgement, PeriodJudgement
from jyotisha.judgement.running import Days

_MOST_PARTS = 12
_YEARS_BEYOND = 3
_SOON_MONTHS = 6


def add_months(day: date, months: int) -> date:
    """The first day of the month that many later."""
    years, month = divmod(day.month - 1 + months, 12)
    return date(day.year + years, month + 1, 1)


def ahead(start: date, months: int) -> Days:
    """The last days of a month do not count as one."""
    return start, min(add_months(start, months + (start.day > 15)) - timedelta(days=1), LAST_DATE)


def judgement_for(question: Question, topic: Topic, natal: Natal, today: date) -> Judgement:
    if question.form == Form.CHOICE and len(question.spans) > 1:
        return _compare(topic, natal, question.spans)
    if question.form == Form.WHEN:
        return _when(question, topic, natal, today)
    span = _asked_span(question) or ahead(today, (question.form != Form.OUTLOOK and topic.way.months) or 12)
    period = judge_period(natal, topic.matter, *span)
    is_eventful = Topic.about(topic.matter).kind == Kind.EVENT
    if question.form in (Form.OUTLOOK, Form.ADVICE) and (not is_eventful or _months(span) > 30):
        period = replace(period, parts=parts_of(natal, topic.matter, span))
    matters = [judge(natal, topic.matter, *span)]
    if not question.spans and not topic.way.months and question.form == Form.WHETHER:
        matters = [_windows(topic, natal, _horizon(topic, natal, today))]
    elif today <= span[1] < LAST_DATE:
        matters.append(judge(natal, topic.matter, *ahead(span[1] + timedelta(days=1), 12 * _YEARS_BEYOND)))
    others = _other_matters(question, topic, natal, span)
    matters += [judge(natal, period.matter, *span) for period in others[:2]]
    if question.wants_better:
        before = judge_period(natal, topic.matter, *_just_gone(natal, span, today))
        return Judgement(tuple(matters), (period, *others, before), is_tie=abs(period.score - before.score) < TIE)
    return Judgement(tuple(matters), (period, *others))


def _just_gone(natal: Natal, span: Days, today: date) -> Days:
    """As long as the span, since only such scores compare, and over before it begins."""
    last = min(today, span[0] - timedelta(days=1))
    return min(max(natal.born, last - (span[1] - span[0])), last), last


def _asked_span(question: Question) -> Days | None:
    return (min(question.spans)[0], max(end for _, end in question.spans)) if question.spans else None


def _months(span: Days) -> float:
    return (span[1] - span[0]).days / 30.4


def _other_matters(question: Question, topic: Topic, natal: Natal, span: Days) -> list[PeriodJudgement]:
    """Those that were also named or that the options belong to, or for a general outlook the liveliest ones."""
    aimed = [option.matter for option in map(Topic.aiming_at, question.option_aims) if option]
    named = [matter for matter in dict.fromkeys([*question.matters, *aimed]) if matter != topic.matter]
    if named or topic.matter != Matter.GENERAL or question.form not in (Form.OUTLOOK, Form.ADVICE):
        return [judge_period(natal, matter, *span) for matter in named[:3]]
    age = natal.age(span[0])
    usual = [Matter.STUDY] if age < 25 else []
    usual += [Matter.CAREER, Matter.WEALTH, Matter.RELATIONSHIP, Matter.RELOCATION]
    fitting = (matter for matter in usual if FACTORS[matter].ages[0] <= age < FACTORS[matter].ages[1])
    return sorted((judge_period(natal, matter, *span) for matter in fitting), key=lambda period: -period.activity)


def _horizon(topic: Topic, natal: Natal, today: date) -> Days:
    of_age = add_months(natal.born, 12 * FACTORS[topic.matter].ages[0])
    return ahead(min(max(today, of_age), LAST_DATE), 12 * topic.way.years)


def _when(question: Question, topic: Topic, natal: Natal, today: date) -> Judgement:
    span = _asked_span(question) or ((natal.born, today) if question.is_past else _horizon(topic, natal, today))
    if not question.is_past and span[0] < today < span[1] - timedelta(days=28):
        span = today, span[1]
    if topic.kind != Kind.RELIEF:
        return Judgement((_windows(topic, natal, span),))
    is_soonest = topic.wants_soonest_easing(question)
    parts = parts_of(natal, topic.matter, span, 3 if topic.way.years < 3 and is_soonest else 6 if is_soonest else 0)
    if is_soonest:
        kind = [part for part in parts if part.tone == Tone.SUPPORTIVE] or [parts[0]]
        soonest = min(kind, key=lambda part: part.start)
        parts = (soonest, *(part for part in parts if part != soonest))
    return Judgement((replace(judge(natal, topic.matter, *span), windows=()),), parts)


def _windows(topic: Topic, natal: Natal, span: Days) -> MatterJudgement:
    """Always with a window to name, if only the least quiet stretch."""
    found = judge(natal, topic.matter, *span)
    windows = found.windows or (likeliest_stretch(natal, topic.matter, *span),)
    if topic.way.is_urgent:
        windows = tuple(sorted(windows, key=lambda window: window.start))
        soon = ahead(span[0], _SOON_MONTHS)
        if windows[0].start > soon[1]:
            windows = (likeliest_stretch(natal, topic.matter, *soon), *windows)
    return replace(found, windows=windows)


def _compare(topic: Topic, natal: Natal, spans: tuple[Days, ...]) -> Judgement:
    ranked = rank_periods(natal, topic.matter, spans)
    best = ranked.periods[0]
    return replace(ranked, matters=(judge(natal, topic.matter, best.start, best.end),))


def parts_of(natal: Natal, matter: Matter, span: Days, months: int = 0) -> tuple[PeriodJudgement, ...]:
    """Its calendar months, quarters, halves or years, the best first."""
    length = _months(span)
    months = max(months or (1 if length < 14 else 6 if length < 31 else 12), natal.grain)
    first = add_months(span[0], -((span[0].month - 1) % months))
    edges = [add_months(first, months * step) for step in range(int(length // months) + 3)]
    cut = [(max(start, span[0]), min(stop - timedelta(days=1), span[1])) for start, stop in pairwise(edges)]
    whole = [part for part in cut if _months(part) >= months * 0.45][-_MOST_PARTS:]
    return rank_periods(natal, matter, whole or [span]).periods
