"""What to do. Remedies are habits and reflection, never purchases."""

from consult.answers import names
from consult.answers.portraits import by_strength
from consult.answers.readings import Paragraphs, bold
from consult.answers.reasons import Reasons
from consult.answers.topic import Topic
from consult.answers.verdicts import Lean, Verdict, verdict_on
from consult.answers.voice import Voice, has, word
from consult.questions.question import Aim, Form, Question
from jyotisha.astro.zodiac import BODIES, LAGNA
from jyotisha.judgement.findings import Tone
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.results import Judgement


def _troubled_planet(topic: Topic, judgement: Judgement, natal: Natal) -> int:
    """The one behind the weightiest hindrance, or else the chart's weakest."""
    findings = sorted(judgement.matters[0].findings, key=lambda finding: not finding.holds)
    planets = [each.placements[0].body for each in findings if each.effect < 0 and each.placements]
    planets = [planet for planet in planets if planet != LAGNA]
    return planets[0] if planets else by_strength(horoscopes(natal, FACTORS[topic.matter].divisions).own)[0]


def _cause(topic: Topic, judgement: Judgement) -> str:
    period = judgement.periods[0]
    if topic.matter == Matter.HEALTH:
        return "health"
    if period.tone != Tone.SUPPORTIVE and any(each.effect < 0 for each in period.findings):
        return "time"
    return "birth" if any(each.effect < 0 for each in judgement.matters[0].findings) else "neither"


def verdict_on_advice(question: Question, topic: Topic, judgement: Judgement, natal: Natal) -> Verdict:
    period = judgement.periods[0]
    form = Form.WHETHER if topic.aim else Form.OUTLOOK
    outlook = verdict_on(Question(form, question.matters, ((period.start, period.end),)), topic, judgement)
    planet = _troubled_planet(topic, judgement, natal)
    if question.aim == Aim.REMEDY:
        text = word("counsel.remedy", habit=word(f"counsel.habit.{BODIES[planet]}"))
    elif question.wants_cause:
        cause, knot = _cause(topic, judgement), f"effects.{topic.matter}.{BODIES[planet]}.hinders"
        text = word(f"counsel.cause.{cause}")
        if cause == "birth" and has(knot):
            text = word("counsel.cause.named", knot=word(knot)[0].lower() + word(knot)[1:])
    elif topic.matter == Matter.GENERAL and not topic.aim:
        hindering = [each for each in judgement.periods[0].findings if each.effect < 0 and each.placements]
        text = word(f"counsel.watch.{BODIES[hindering[0].placements[0].body if hindering else planet]}")
    else:
        keys = (f"aims.{topic.aim}.counsel", f"aims.{topic.aim}.todo", topic.key("counsel"), topic.key("todo"))
        text = word(next(filter(has, keys)))
    return Verdict(
        text, Lean.POOR, outlook.stretch, [word("counsel.timing", outlook=outlook.text), *outlook.dates], True
    )


def counsel(
    question: Question,
    topic: Topic,
    judgement: Judgement,
    verdict: Verdict,
    natal: Natal,
    reasons: Reasons,
    voice: Voice,
) -> Paragraphs:
    findings, planet = judgement.matters[0].findings, _troubled_planet(topic, judgement, natal)
    is_of_the_time = topic.matter == Matter.GENERAL and question.aim != Aim.REMEDY
    knots = verdict.reasons if is_of_the_time else findings
    if question.aim == Aim.REMEDY:
        personal = word("counsel.why_habit", planet=names.planet(planet))
    else:
        personal = "" if topic.aim or is_of_the_time else voice.say_once(f"{topic.matter}.advice.{BODIES[planet]}")
    has_more = question.aim == Aim.REMEDY or is_of_the_time
    limit = voice.say_once(topic.key("limit"), **topic.words)
    if question.wants_cause:
        is_timed = _cause(topic, judgement) == "time"
        return [
            [bold(verdict.text)],
            [
                reasons.at_present(judgement.periods[0]) if is_timed else "",
                reasons.strongest(findings, helping=False, lead="birth_chart"),
                "" if is_timed else reasons.strongest(findings, helping=False),
            ],
            [reasons.strongest(findings, helping=True, lead="lean_on"), *verdict.dates],
            [personal or voice.say_once(topic.key("todo")), limit],
        ]
    return [
        [bold(verdict.text)],
        [
            reasons.strongest(knots, helping=False, lead="knot"),
            personal,
            reasons.strongest(knots, helping=False) if is_of_the_time else "",
            reasons.strongest(knots, helping=True, lead="lean_on"),
        ],
        [*verdict.dates, voice.say_once(f"{topic.matter}.asked.todo") if has_more else "", limit],
    ]
