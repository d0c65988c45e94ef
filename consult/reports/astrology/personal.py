"""The sections that speak to one reader: the summary, what they told us, and what to do."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta

from consult.answers import names, talk
from consult.answers.judging import add_months, judgement_for
from consult.answers.portraits import by_strength, leading_planet
from consult.answers.situation import Person, Situation
from consult.answers.topic import Topic, is_never_judged
from consult.answers.verdicts import dates_of, verdict_on
from consult.answers.voice import has, paragraphs, word
from consult.markdown import escape_markdown
from consult.questions import details
from consult.questions.danger import danger_in
from consult.questions.people import told_in
from consult.questions.question import Form, Question
from consult.questions.spans import mentions
from consult.questions.words import Message
from consult.reports.astrology import grounds, times
from consult.reports.astrology.birth_chart import bold, on_side, stated
from consult.reports.astrology.study import Study
from jyotisha.astro.zodiac import BODIES, LAGNA
from jyotisha.judgement.engine import judge
from jyotisha.judgement.life import Life
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import LAST_DATE
from jyotisha.judgement.running import Days

_MOST_QUOTED = 200


def brief(study: Study) -> str:
    if study.is_of_a_year:
        period = study.period(study.today, study.end)
        return paragraphs([bold(times.outlook(study, period)), times.extremes(study)], [study.say("brief.year")])
    helping = sum(each.effect > 0 for each in study.findings)
    hindering = sum(each.effect < 0 for each in study.findings)
    weightiest = [
        study.say(f"brief.{name}", fact=stated(study, side[0]))
        for name, side in (("help", on_side(study, helping=True)), ("hindrance", on_side(study, helping=False)))
        if side and side[0].effect
    ]
    windows = study.judgement.windows
    timing = [study.say("brief.best", span=dates_of(windows[0])) if windows else times.no_windows(study)]
    if windows and (first := min(windows, key=lambda window: window.start)) != windows[0]:
        key = "brief.now" if first.start == study.today else "brief.soonest"
        timing.append(study.say(key, span=dates_of(first), month=names.month(first.end)))
    return paragraphs(
        [bold(word(f"report_matters.{study.matter}.verdict.{study.promise}"))],
        [study.say("brief.tally", helping=helping, hindering=hindering), *weightiest],
        [*timing, times.extremes(study)],
    )


def advice(study: Study) -> str:
    chart, voice, matter = study.chart, study.voice, study.matter
    leader = leading_planet(chart, study.factors.house)
    hindering = [each.placements[0].body for each in on_side(study, helping=False) if each.placements]
    troubled = next((body for body in hindering if body != LAGNA), by_strength(chart)[0])
    steps = [
        [
            bold(study.say("advice.strength")),
            voice.say_once(f"{matter}.advice.{BODIES[leader]}") or study.todo(),
        ],
        [
            bold(study.say("advice.weakness")),
            study.say("advice.habit", planet=names.planet(troubled), habit=word(f"counsel.habit.{BODIES[troubled]}")),
            voice.say_once(f"{matter}.advice.{BODIES[troubled]}"),
        ],
    ]
    if windows := study.judgement.windows:
        key = "advice.under_way" if windows[0].start == study.today else "advice.prepare"
        steps.append([bold(study.say("advice.calendar")), study.say(key, month=names.month(windows[0].start))])
    if study.is_of_age:
        steps.append([bold(study.say("advice.start")), study.todo()])
    return paragraphs(*steps, [study.say("advice.closing")])


def life_in(words: Sequence[str]) -> Life:
    life = Life()
    for each in words:
        life |= told_in(Message(each))
    return life


def told(study: Study, words: Sequence[str], may_quote: Callable[[str], bool]) -> str:
    """`words` are the stated facts and the instruction. Each is quoted and answered, or said to be beyond the rules."""
    parts = [paragraphs(*([each] for each in _circumstances(study)))]
    for number, each in enumerate(words, 1):
        shortened = each if len(each) <= _MOST_QUOTED else f"{each[:_MOST_QUOTED]}…"
        quotation = word("names.quoted", words=escape_markdown(shortened))
        parts += [f"> {quotation if may_quote(quotation) else word('report.told.numbered', number=number)}"]
        parts += [_response(study, each)]
    return "\n\n".join(filter(None, parts)) or paragraphs([study.say("told.no_bearing")])


def _circumstances(study: Study) -> list[str]:
    life = study.life
    known = [life.status, life.occupation, {True: "children", False: "no_children", None: None}[life.has_children]]
    matters = (
        (Matter.CAREER, Matter.RELATIONSHIP, Matter.CHILDREN) if study.matter == Matter.GENERAL else (study.matter,)
    )
    said = []
    for each in filter(None, known):
        said += [word(key) for matter in matters if has(key := f"report_matters.{matter}.life.{each}")][-1:]
    if life.city and study.matter in (Matter.RELOCATION, Matter.PROPERTY):
        said.append(study.say("told.city", city=escape_markdown(life.city.name)))
    return said


def _response(study: Study, words: str) -> str:
    natal, message = study.natal, Message(words)
    if danger := danger_in(words):
        return talk.reply(Question(Form.CRISIS, aim=danger), Situation(Person(natal, study.life), study.today)).text
    named = details.matters_named(message.text)
    matter = study.matter if study.matter in named or not named else named[0]
    question = Question(Form.WHEN, (matter,), aim=details.aim_of(message, matter))
    if is_never_judged(question):
        return paragraphs([word(f"follow_ups.never.{question.aim}")])
    days = [each.days for each in mentions(message.text, natal.born, study.today)]
    spans = [_whole_months(*each) for each in days if natal.born < each[0] and each[1] < LAST_DATE]
    about = study.about(matter)
    if over := [span for span in spans if span[1] < study.today]:
        return paragraphs(*(_looking_back(about, *span) for span in over[:2]))
    if named and spans:
        asked = (max(spans[0][0], study.today), max(spans[0][1], add_months(study.today, 2) - timedelta(1)))
        return paragraphs(_looking_ahead(about, replace(question, form=Form.WHETHER, spans=(asked,))))
    life = life_in([words])
    # "I am married" names a matter and an aim, and asks nothing.
    is_only_told = life != Life() and len(message.clauses) == 1
    if named and (question.aim or matter != study.matter) and not is_only_told:
        return paragraphs(_looking_ahead(about, replace(question, spans=((study.today, study.end),))))
    return paragraphs([study.say("told.used" if _circumstances(replace(study, life=life)) else "told.kept")])


def _whole_months(start: date, end: date) -> Days:
    return start.replace(day=1), add_months(end, 1) - timedelta(1)


def _looking_back(study: Study, start: date, end: date) -> list[str]:
    """It says what the chart marks and leaves the comparison to the reader, who may have told of something not done."""
    start, span = max(start, study.natal.born), names.span(start, end)
    if windows := judge(study.natal, study.matter, start, end).windows:
        marked = study.say("told.marked", span=dates_of(windows[0]), tone=study.say(f"tone.{windows[0].tone}"))
        return [marked, *grounds.activity(study, windows[0], most=1), study.voice.say_once("report.told.chance")]
    return [study.say("told.unmarked", span=span), study.voice.say_once("report.told.trust")]


def _looking_ahead(study: Study, question: Question) -> list[str]:
    if not study.is_of_age:
        return [times.no_windows(study)]
    topic = Topic.of(question, study.life)
    verdict = verdict_on(question, topic, judgement_for(question, topic, study.natal, study.today))
    return [verdict.text, *verdict.dates, study.voice.say_once(topic.key("todo"))]
