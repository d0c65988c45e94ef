"""The guide's answer to a topic's standing question, for callers that have a topic and no conversation."""

from dataclasses import dataclass, replace
from datetime import date

from django.utils import timezone

from consult.answers.answering import answer
from consult.answers.match import partner_facts
from consult.answers.situation import Answer, Exchange, Person, Situation
from consult.facts.natal import natal_of
from consult.facts.topics import MATTERS, Topic
from consult.facts.whole_chart import whole_chart
from consult.guide.readings.years import year_named
from consult.guide.starters import starter
from consult.markdown import escape_markdown
from consult.questions.question import Aim, Form, Question
from jyotisha.accounts.models import BirthRevision
from jyotisha.language.guard import Facts

__all__ = ["Reading", "Section", "compose", "compose_compatibility", "follow_ups", "starter_question", "year_named"]

_USUAL_TOPICS = (Topic.YEAR_AHEAD, Topic.CAREER, Topic.RELATIONSHIP, Topic.WEALTH)


@dataclass(frozen=True)
class Section:
    """A paragraph of Markdown. The first has the key `lead`."""

    key: str
    heading: str
    text: str
    depends_on_minute: bool = False


@dataclass(frozen=True)
class Reading:
    text: str
    facts: Facts
    sections: tuple[Section, ...]


def compose(
    revision: BirthRevision, topic: Topic | str, today: date, year: int | None = None, angle: int = 0
) -> Reading:
    """`year` reads that calendar year. Each `angle` gives findings that the ones before it left out."""
    natal, topic = natal_of(revision), Topic(topic)
    situation = Situation(Person(natal), max(today, natal.born))
    question = starter(Topic.RELATIONSHIP if topic == Topic.COMPATIBILITY else topic, situation.today).question
    if year is not None:
        year = min(max(year, date.min.year), date.max.year)
        question = Question(Form.OUTLOOK, (MATTERS[topic],), ((date(year, 1, 1), date(year, 12, 31)),))
    reply = answer(question, situation)
    for _ in range(angle):
        said = Exchange(question, reply.judgement, reply.text, reply.is_reading)
        situation, question = (
            replace(situation, earlier=(*situation.earlier, said)),
            Question(Form.DOUBT, aim=Aim.DISAGREES),
        )
        reply = answer(question, situation)
    return _as_reading(reply, situation)


def compose_compatibility(first: BirthRevision, second: BirthRevision, names: tuple[str, str]) -> Reading:
    own, other = (
        Person(natal_of(each), name=escape_markdown(name)) for each, name in zip((first, second), names, strict=True)
    )
    situation = Situation(own, max(timezone.localdate(), own.natal.born, other.natal.born), partner=other)
    return _as_reading(answer(starter(Topic.COMPATIBILITY, situation.today).question, situation), situation)


def _as_reading(reply: Answer, situation: Situation) -> Reading:
    parts = enumerate(reply.text.split("\n\n"))
    sections = tuple(
        Section(f"part_{number}" if number else "lead", "", text, bool(reply.note)) for number, text in parts
    )
    facts = whole_chart(situation.person.natal, situation.today) | reply.facts
    if situation.partner and reply.judgement:
        facts |= partner_facts(reply.judgement, situation.partner, situation.today)
    return Reading(reply.text, facts, sections)


def starter_question(topic: Topic | str) -> str:
    return starter(Topic(topic), timezone.localdate()).text


def follow_ups(topic: Topic | str) -> list[tuple[str, Topic]]:
    return [(starter_question(each), each) for each in _USUAL_TOPICS if each != Topic(topic)][:3]
