"""Answers about days and weeks, and about which day to choose."""

from dataclasses import replace
from datetime import date, timedelta

from consult.answers.day_readings import DayReading, act_of, is_medical, matter_of, picks_a_day
from consult.answers.day_words import DayWords
from consult.answers.situation import Answer, FollowUp, Situation
from consult.answers.voice import Voice, paragraphs, word
from consult.facts import wording
from consult.questions.question import Form, Question
from jyotisha.astro.panchanga import LAST_DATE
from jyotisha.astro.zodiac import MOON
from jyotisha.judgement import days
from jyotisha.judgement.findings import Tone
from jyotisha.judgement.life import City
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.results import Judgement, PeriodJudgement
from jyotisha.language.guard import Facts

_DAY = timedelta(days=1)
_MOST_EXPLAINED = 4


def reply(question: Question, situation: Situation) -> Answer:
    natal, today = situation.person.natal, situation.today
    if is_medical(question) and (picks_a_day(question) or len(question.spans) > 1):
        return Answer(Voice.of(situation).say("days.medical.no_choice"))
    spans = [_remaining(span, question, today) for span in question.spans or [(today, today + 29 * _DAY)]]
    if any(start < natal.born or end > LAST_DATE for start, end in spans):
        return Answer(word("days.note.out_of_range", year=LAST_DATE.year))
    judgement = days.rank(natal, spans, situation.person.life.city, matter_of(question))
    reading = DayReading(question, situation)
    text, note = reading.text(judgement), _note(judgement, natal, reading.voice)
    follow_ups = _follow_ups(question, judgement, situation, reading.words)
    # Nobody pays to hear that the chart cannot tell, or for an almanac that is the same for everyone.
    is_personal = any("_bala" in each.rule for day in _explained(judgement) for each in day.findings)
    is_reading = is_personal and not is_medical(question)
    return Answer(paragraphs([text], [note]), judgement, is_reading, follow_ups, facts=reading.words.facts, note=note)


def best_days(question: Question, situation: Situation) -> Answer:
    """Which days of a longer stretch suit an act; of the next thirty when none is named."""
    return reply(replace(question, form=Form.WHEN, spans=question.spans[:1]), situation)


def _remaining(span: tuple[date, date], question: Question, today: date) -> tuple[date, date]:
    """Days that are gone cannot be planned."""
    start, end = span
    if start < today <= end and not question.is_past:
        start = today
    return start, min(end, start + (days.MOST_DAYS - 1) * _DAY)


def _note(judgement: Judgement, natal: Natal, voice: Voice) -> str:
    changes = sorted(span.first for spans in (natal.nakshatra_spans(), natal.sign_spans(MOON)) for span in spans[1:])
    if natal.time_unknown:
        return voice.say_once("days.note.unknown") if changes else ""
    if all(finding.holds for period in judgement.periods for finding in period.findings) or not changes:
        return ""
    minutes = dict.fromkeys(f"{natal.clock(instant):%H:%M}" for instant in changes)
    return voice.say_once("days.note.changes", times=wording.listed(minutes))


def _follow_ups(
    question: Question, judgement: Judgement, situation: Situation, words: DayWords
) -> tuple[FollowUp, ...]:
    today, first = situation.today, judgement.periods[0]

    def about(text: str, start: date, length: int, form: Form = Form.OUTLOOK) -> FollowUp:
        aim = question.aim if form != Form.OUTLOOK else None
        return FollowUp(text, Question(form, (first.matter,), ((start, start + (length - 1) * _DAY),), aim=aim))

    why_button = FollowUp(word("days.ask.why"), Question(Form.WHY))
    if is_medical(question):
        return ()
    day = max(today, first.parts[0].start if first.parts else first.end + _DAY)
    offered = [about(word("days.ask.week"), today, 7), about(word("days.ask.month"), today, 30)]
    if question.form != Form.OUTLOOK and not first.parts and first.start >= today:
        if first.tone != Tone.SUPPORTIVE:
            offered.insert(0, about(word("days.ask.better"), max(today, first.start - 7 * _DAY), 15, Form.WHEN))
    else:
        offered.insert(0, about(word("days.ask.day", day=words.month_day(day)), day, 1))
    asked = [question.spans, *(each.question.spans for each in situation.earlier)]
    return why_button, *[each for each in offered if each.question.spans not in asked][:2]


def _explained(judgement: Judgement) -> list[PeriodJudgement]:
    """The single days that an answer names."""
    first = judgement.periods[0]
    if len(judgement.periods) == 1 and first.parts:
        return [*days.best_days(first, 2), *days.hardest_days(first, 1)]
    return [period.parts[0] if period.parts else period for period in judgement.periods[:_MOST_EXPLAINED]]


def _counts(judgement: Judgement, words: DayWords) -> list[str]:
    return [
        word(
            "days.why.stretch",
            stretch=words.period(period),
            total=len(period.parts),
            good=sum(day.tone == Tone.SUPPORTIVE for day in period.parts),
            hard=sum(day.tone == Tone.DEMANDING for day in period.parts),
        )
        for period in judgement.periods
        if period.parts
    ]


def why(question: Question, judgement: Judgement, situation: Situation) -> Answer:
    """`question` is the one that `judgement` answered."""
    voice, explained = Voice.of(situation), _explained(judgement)
    words = DayWords(situation.person.natal, situation.person.life.city, situation.today, voice)
    act = act_of(judgement.periods[0].matter, question.aim)
    blocks = [[voice.say("days.why.method"), *_counts(judgement, words)]]
    for day in explained:
        findings = day.findings[: None if len(explained) == 1 else _MOST_EXPLAINED]
        lines = [f"- {words.ground(finding, day.start, act)}" for finding in findings]
        heading = word("days.why.day", day=words.period(day), tone=word(f"days.tone.{day.tone}"))
        blocks.append(["\n".join([heading, *(lines or [word("days.note.quiet")])])])
    closing = word("days.medical.limit") if is_medical(question) else voice.say("days.why.closing")
    text = paragraphs(*blocks, [word("days.why.tie") if judgement.is_tie else "", closing])
    return Answer(text, judgement, facts=words.facts)


def simpler(question: Question, judgement: Judgement, situation: Situation) -> Answer:
    voice, first = Voice.of(situation), judgement.periods[0]
    words = DayWords(situation.person.natal, situation.person.life.city, situation.today, voice)
    if is_medical(question):
        said = [voice.say("days.simpler.medical")]
    elif len(judgement.periods) > 1:
        said = [voice.say(f"days.simpler.{'tie' if judgement.is_tie else 'choice'}", best=words.period(first))]
    elif first.parts:
        said = [voice.say("days.simpler.best", best=words.period(first.parts[0]))]
        if first.end >= situation.today:
            said += [word("days.simpler.hard", hard=words.month_day(day.start)) for day in days.hardest_days(first, 1)]
    elif first.end < situation.today:
        said = [word("days.simpler.past", day=words.month_day(first.start), tone=word(f"days.tone.{first.tone}"))]
    else:
        said = [voice.say(f"days.simpler.day.{first.tone}", day=words.day(first.start))]
    return Answer(paragraphs(said), judgement)


def _basis(judgement: Judgement, words: DayWords) -> list[str]:
    lines = _counts(judgement, words)
    for day in _explained(judgement):
        lines.append(word("days.ground.verdict", day=words.day(day.start), tone=word(f"days.tone.{day.tone}")))
        lines += [words.ground(finding, day.start, act_of(day.matter)) for finding in day.findings]
        lines += filter(None, [words.limbs(day.start), words.rahu_kalam(day.start, is_named=True)])
    return [*lines, word("days.why.tie")] if judgement.is_tie else lines


def basis(judgement: Judgement, natal: Natal, city: City | None = None) -> list[str]:
    return _basis(judgement, DayWords(natal, city))


def facts(judgement: Judgement, natal: Natal, city: City | None = None) -> Facts:
    """The clock times in `basis`."""
    words = DayWords(natal, city)
    _basis(judgement, words)
    return words.facts
