"""A reading of a whole dasha: how it goes, what it is about, and its easier and harder parts."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from consult.answers import chart_facts, names
from consult.answers.chart_lookup import area
from consult.answers.readings import bold
from consult.answers.situation import Answer, FollowUp, Situation
from consult.answers.verdicts import TONE_POINTS
from consult.answers.voice import Voice, paragraphs, word
from consult.facts import wording
from consult.guide.starters import YEAR_AHEAD, starter
from consult.questions.question import PLANET_TERMS, Form, Question, Term
from jyotisha.astro.zodiac import BODIES
from jyotisha.judgement.engine import judge
from jyotisha.judgement.horoscope import Horoscope, horoscopes
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.natal import LAST_DATE, Dasha, Natal
from jyotisha.judgement.periods import judge_dasha, tone_of_lord
from jyotisha.judgement.results import Judgement, PeriodJudgement
from jyotisha.judgement.running import Days
from jyotisha.judgement.strength import strength

_SHORTEST_REST = timedelta(days=31)


def is_asked(question: Question) -> bool:
    is_open = question.form in (Form.OUTLOOK, Form.WHETHER, Form.NATURE, Form.ADVICE) and not question.spans
    return is_open and question.term == Term.DASHA and question.matters[:1] == (Matter.GENERAL,)


def asked_about(question: Question, situation: Situation) -> Dasha | None:
    """None where the birth time is too loose, or the period lies past the ephemeris."""
    natal, today, level = situation.person.natal, situation.today, question.number or 1
    if not natal.has_dashas or today >= LAST_DATE:
        return None
    coming = natal.dashas(level, today, LAST_DATE)
    if not question.planets:
        return next(iter(coming[question.is_next :]), None)
    lived = reversed(natal.dashas(level, natal.born, today))
    return next((each for each in (*coming, *lived) if each.lords[-1] == PLANET_TERMS[question.planets[0]]), None)


def left_of(period: Dasha, today: date) -> Days:
    """All of it, once little or nothing is left."""
    start = max(period.start, today) if period.end - today > _SHORTEST_REST else period.start
    return start, min(period.end, LAST_DATE)


@dataclass(frozen=True)
class _Wording:
    period: Dasha
    judged: PeriodJudgement
    natal: Natal
    today: date

    @cached_property
    def chart(self) -> Horoscope:
        return horoscopes(self.natal, FACTORS[Matter.GENERAL].divisions).own

    def _values(self, period: Dasha) -> dict[str, str]:
        lord = period.lords[-1]
        name = word(f"dashas.name.{len(period.lords)}", planet=wording.body(lord))
        return {"name": name, "planet": names.planet(lord), "body": BODIES[lord]}

    @property
    def verdict(self) -> str:
        period, tone = self.period, self.judged.tone
        values = self._values(period) | {"tone": word(f"dashas.tone.{tone}")}
        values |= {"start": names.month(period.start), "end": names.month(period.end)}
        if period.start <= self.today:
            return word("dashas.running" if self.today <= period.end else "dashas.over", **values)
        running = self.natal.dashas(len(period.lords), self.today, self.today)[0]
        change = TONE_POINTS[tone] - TONE_POINTS[tone_of_lord(self.natal, running.lords[-1])]
        compared = word(f"dashas.compared.{'easier' if change > 0 else 'harder' if change else 'alike'}")
        return word("dashas.coming", compared=compared, **values)

    @property
    def grounds(self) -> list[str]:
        chart, lord, values = self.chart, self.period.lords[-1], self._values(self.period)
        place = names.bare_house(chart.house(lord), chart.origin)
        cause = strength(chart, lord).cause
        is_placed = cause in ("good_house", "hard_house", "direction")
        state = word(f"rules.state.{cause}", place=place)
        return [
            word(f"dashas.ground.{self.judged.tone}", state=state, **values),
            word(
                f"dashas.{'focus_there' if is_placed else 'focus'}", place=place, area=area(chart.house(lord)), **values
            ),
            word("dashas.theme", theme=word(f"facts.dasha.{values['body']}")),
        ]

    def part(self, key: str, part: PeriodJudgement) -> str:
        middle = part.start + (part.end - part.start) / 2
        whole = self.natal.dashas(2, middle, middle)[0]
        dates = word("names.dates.between", first=names.month(whole.start), last=names.month(whole.end))
        return word(f"dashas.{key}", dates=dates, tone=word(f"cards.tone.{part.tone}"), **self._values(whole))


def reply(question: Question, situation: Situation) -> Answer:
    natal, today, voice = situation.person.natal, situation.today, Voice.of(situation)
    if not (period := asked_about(question, situation)):
        found = chart_facts.reply(Question(Form.FACT, term=Term.DASHA), situation)
        return replace(found, text=paragraphs([word("dashas.far_off") * natal.has_dashas], [found.text]))
    judged = judge_dasha(natal, period, *left_of(period, today))
    worded, parts = _Wording(period, judged, natal, today), judged.parts
    extremes = [worded.part("easiest", parts[0]), worded.part("hardest", parts[-1])] if len(parts) > 1 else []
    extremes[:0] = [worded.part("present", part) for part in parts[1:-1] if part.start <= today <= part.end]
    advice = f"general.advice.{BODIES[period.lords[-1]]}" if period.end >= today else "verdicts.any.does_it_fit"
    note = word("facts.dasha.drift", months=natal.drift_months) if natal.grain > 1 else ""
    text = paragraphs([bold(worded.verdict)], worded.grounds, extremes, [voice.say_once(advice)], [note])
    buttons = [FollowUp(word("follow_ups.button.why"), Question(Form.WHY)), starter(YEAR_AHEAD, today)]
    if period.start <= today:
        following = replace(question, planets=(), is_next=True, number=1)
        buttons.insert(1, FollowUp(word("dashas.ask_next"), following))
    judgement = Judgement((judge(natal, Matter.GENERAL, judged.start, judged.start),), (judged,))
    return Answer(text, judgement, is_reading=True, follow_ups=tuple(buttons), note=note)


def _as_stored(question: Question, judgement: Judgement, situation: Situation) -> _Wording:
    natal, judged = situation.person.natal, judgement.periods[0]
    middle = judged.start + (judged.end - judged.start) / 2
    return _Wording(natal.dashas(question.number or 1, middle, middle)[0], judged, natal, situation.today)


def why(question: Question, judgement: Judgement, situation: Situation) -> Answer:
    worded, voice = _as_stored(question, judgement, situation), Voice.of(situation)
    parts = sorted(worded.judged.parts, key=lambda part: part.start)
    text = paragraphs(
        [voice.say("follow_ups.why.opening", verdict=worded.verdict), word("dashas.method"), worded.grounds[0]],
        ["\n".join(f"- {worded.part('listed', part)}" for part in parts)],
        [voice.say_once("follow_ups.why.tradition")],
    )
    return Answer(text, judgement)


def simpler(question: Question, judgement: Judgement, situation: Situation) -> Answer:
    verdict = _as_stored(question, judgement, situation).verdict
    return Answer(paragraphs([Voice.of(situation).say("follow_ups.simpler", verdict=verdict)]), judgement)
