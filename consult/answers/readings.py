"""A reading: the answer, its strongest reasons, what speaks against it, and one thing to do."""

from consult.answers import names
from consult.answers.reasons import Reasons
from consult.answers.topic import Kind, Topic
from consult.answers.verdicts import LIVELY, QUIET, Lean, Verdict, dates_of
from consult.answers.voice import Voice, has, word
from consult.questions.question import Form, Question
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.results import Judgement, PeriodJudgement, Window

Paragraphs = list[list[str]]


def bold(sentence: str) -> str:
    """The full stop stays outside, where it still ends the sentence."""
    return f"**{sentence[0].upper()}{sentence[1:-1]}**{sentence[-1]}"


def reading(
    question: Question, topic: Topic, judgement: Judgement, verdict: Verdict, reasons: Reasons, voice: Voice
) -> Paragraphs:
    opening = [bold(verdict.text), *verdict.dates, voice.say_once(topic.key("limit"), **topic.words)]
    if question.options and question.form != Form.CHOICE:
        opening.append(voice.say("choices.named", option=names.quoted(question.options[0])))
    if question.form == Form.OUTLOOK and topic.matter == Matter.GENERAL:
        body = _general_outlook(judgement, verdict, reasons, voice)
    else:
        body = grounds(question, topic, judgement, verdict, reasons, voice)
    closing = voice.say("verdicts.any.does_it_fit") if question.is_past else todo(topic, verdict, voice)
    return [opening, *body, [closing]]


def todo(topic: Topic, verdict: Verdict, voice: Voice) -> str:
    if topic.matter == Matter.GENERAL and not topic.aim:
        return voice.say_once(f"general.todo.{verdict.lean}")
    return voice.say_once(topic.key("todo")) or voice.say_once(f"{topic.matter}.asked.todo")


def grounds(
    question: Question, topic: Topic, judgement: Judgement, verdict: Verdict, reasons: Reasons, voice: Voice
) -> Paragraphs:
    natal, timed, stretch = judgement.matters[0].findings, verdict.reasons, verdict.stretch
    helping = verdict.lean != Lean.POOR
    why = []
    is_of_a_lifetime = not question.spans and question.form in (Form.WHETHER, Form.OUTLOOK) and not topic.way.is_urgent
    if is_of_a_lifetime:
        why.append(reasons.strongest(natal, helping=helping, lead="birth_chart"))
    if stretch and (topic.kind == Kind.EVENT or isinstance(stretch, Window)):
        is_quiet = stretch.activity < QUIET and verdict.lean != Lean.GOOD
        why.append(voice.say("rules.sentence.quiet", **topic.words) if is_quiet else reasons.activity(timed))
    if len(reasons.given) < 2:
        why.append(reasons.strongest(timed, helping=helping))
    if not is_of_a_lifetime and not question.is_past:
        why.append(reasons.strongest(natal, helping=helping, lead="birth_chart"))
    if len(reasons.given) < 2:
        why.append(reasons.strongest((*timed, *natal), helping=helping))
    if question.form == Form.OUTLOOK and len(reasons.given) < 3:
        why.append(reasons.theme(timed))
    against = _against(timed, natal, reasons, helping=not helping, timed_first=not is_of_a_lifetime)
    return [why, [against, *_others(question, topic, judgement, voice)]]


def _against(
    timed: tuple[Finding, ...], natal: tuple[Finding, ...], reasons: Reasons, *, helping: bool, timed_first: bool
) -> str:
    lead = "in_favour" if helping else "against"
    first, second = (timed, natal) if timed_first else (natal, timed)
    return reasons.strongest(first, helping=helping, lead=lead) or reasons.strongest(second, helping=helping, lead=lead)


def _others(question: Question, topic: Topic, judgement: Judgement, voice: Voice) -> list[str]:
    """The date that was not chosen, or another matter that was asked about."""
    if question.form == Form.CHOICE and len(question.spans) > 1 and not judgement.is_tie:
        best, other = judgement.periods[:2]
        key = "quieter" if other.activity < best.activity and topic.kind == Kind.EVENT else "harder"
        return [voice.say(f"verdicts.any.{key}", other=dates_of(other), **topic.words)]
    if question.form != Form.OUTLOOK:
        return []
    return [_outlook_of(period) for period in judgement.periods if period.matter != topic.matter]


def _outlook_of(period: PeriodJudgement) -> str:
    key = f"{period.matter}.outlook.{period.tone}"
    paced = f"{key}.{'lively' if period.activity >= LIVELY else 'quiet'}"
    return word(paced if has(paced) else key, span=dates_of(period))


def _general_outlook(judgement: Judgement, verdict: Verdict, reasons: Reasons, voice: Voice) -> Paragraphs:
    timed, helping = verdict.reasons, verdict.lean != Lean.POOR
    why = [reasons.strongest(timed, helping=helping), reasons.strongest(timed, helping=helping)]
    against = reasons.strongest(timed, helping=not helping, lead="in_favour" if not helping else "against")
    if sum(map(bool, [*why, against])) < 3:
        why.append(reasons.theme(timed))
    lively = [period for period in judgement.periods[1:3] if period.activity >= LIVELY]
    areas = [voice.say(f"{period.matter}.stirs.{period.tone}") for period in lively]
    if not lively:
        return [why, [against, voice.say("general.stirs.nothing")]]
    return [areas, [*why, against]]
