"""More about a reading already given: how firm it is, its other times, what it left out, and its months."""

from consult.answers.judging import parts_of
from consult.answers.readings import Paragraphs
from consult.answers.reasons import Reasons, meaning_keys
from consult.answers.topic import Topic
from consult.answers.verdicts import LIVELY, QUIET, Lean, Verdict, dates_of
from consult.answers.voice import Voice, markdown_table, word
from consult.facts import wording
from consult.questions.ways import Kind
from jyotisha.judgement.findings import Tone
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.results import Judgement, PeriodJudgement, Window
from jyotisha.judgement.seasons import ACTIVITY_RULES

_MOST_OTHER_TIMES = 3


def how_sure(judgement: Judgement, verdict: Verdict, voice: Voice) -> Paragraphs:
    """No figure is given, since nobody has measured one."""
    stretch, findings = verdict.stretch, verdict.reasons or judgement.matters[0].findings
    if isinstance(stretch, Window):
        signal = "strong" if stretch.activity >= LIVELY else "fair" if stretch.activity >= QUIET else "faint"
    elif stretch:
        signal = "divided" if verdict.lean == Lean.MIDDLING or stretch.tone == Tone.MIXED else "agreed"
    else:
        signal = "by_birth"
    footing = "firm" if all(each.holds for each in findings[:3]) else "by_the_minute"
    return [
        [voice.say("going_on.sure.opening"), voice.say_once(f"going_on.sure.{signal}")],
        [voice.say_once(f"going_on.sure.{footing}"), voice.say_once("going_on.sure.closing")],
    ]


def other_times(topic: Topic, judgement: Judgement, verdict: Verdict, voice: Voice) -> Paragraphs:
    others: list[Window | PeriodJudgement] = []
    if topic.kind == Kind.EVENT:
        others += [window for found in judgement.matters if found.matter == topic.matter for window in found.windows]
    elif topic.kind == Kind.RELIEF:
        others += [each for each in judgement.periods if each.matter == topic.matter and each.tone != Tone.DEMANDING]
    best = [each for each in others if each != verdict.stretch][:_MOST_OTHER_TIMES]
    times = wording.listed(dates_of(each) for each in sorted(best, key=lambda each: each.start)) if best else ""
    listed = voice.say_once("going_on.times.others", times=times) if best else voice.say_once("going_on.times.none")
    return [[voice.say("going_on.times.opening"), listed], [voice.say_once(topic.key("todo"))]]


def more(topic: Topic, judgement: Judgement, verdict: Verdict, voice: Voice, *, is_past: bool) -> Paragraphs:
    found = judgement.matters[0]
    reasons = Reasons(voice, topic, found.origin, verdict, describes=not verdict.stretch, is_past=is_past)
    reasons.forget_dates()
    timed = verdict.reasons
    helping = [reasons.strongest(timed, helping=True), reasons.theme(timed)]
    helping.append(reasons.strongest(found.findings, helping=True, lead="birth_chart"))
    against = reasons.strongest((*timed, *found.findings), helping=False, lead="take_care")
    if not (any(helping) or against):
        return [[voice.say("going_on.more.nothing")]]
    todo = "" if is_past else voice.say_once(topic.key("todo")) or voice.say_once(f"{topic.matter}.asked.todo")
    return [[voice.say("going_on.more.opening"), *helping], [against], [todo]]


def month_by_month(period: PeriodJudgement, natal: Natal, voice: Voice) -> str:
    """By quarter or half-year where the birth window allows no finer. Empty if it has been given, or is one row."""
    parts = sorted(period.parts or parts_of(natal, period.matter, (period.start, period.end)), key=lambda it: it.start)
    head = word("going_on.months.head").split("/")
    tones = [(dates_of(part), word(f"going_on.months.{part.tone}")) for part in parts]
    if len(parts) < 2 or all(voice.has_said(f"| {dates} | {tone} |") for dates, tone in tones):
        return ""
    table = markdown_table(head, [(*tone, _gist(part, voice)) for tone, part in zip(tones, parts, strict=True)])
    return f"{word('going_on.months.coarser')}\n\n{table}" if natal.grain > 1 else table


def _gist(part: PeriodJudgement, voice: Voice) -> str:
    """What the weightiest finding on the side of its tone means, unless an earlier row has said that."""
    side = {Tone.SUPPORTIVE: 1, Tone.DEMANDING: -1}.get(part.tone, 0)
    telling = [each for each in part.findings if each.effect and each.effect * side >= 0]
    keys = (key for each in telling if each.rule not in ACTIVITY_RULES for key in meaning_keys(each, part.matter))
    return next(filter(None, map(voice.say_once, keys)), "") or word("going_on.months.as_before")
