"""The built-in guide's readings, composed from engine facts and written rules."""

from datetime import date

from consult.facts.natal import LAST_DATE, natal_of
from consult.facts.topics import Topic
from consult.guide.readings import life, outlook
from consult.guide.readings.pair import compose_compatibility
from consult.guide.readings.phrases import frame, phrase
from consult.guide.readings.reading import Reading, Section
from consult.guide.readings.view import View
from consult.guide.readings.years import year_named
from jyotisha.accounts.models import BirthRevision

__all__ = ["Reading", "Section", "compose", "compose_compatibility", "follow_ups", "starter_question", "year_named"]

_LAST_YEAR = LAST_DATE.year - 1
_NEXT_TOPICS = {
    Topic.CAREER: (Topic.WEALTH, Topic.YEAR_AHEAD, Topic.STUDY),
    Topic.RELATIONSHIP: (Topic.YEAR_AHEAD, Topic.COMPATIBILITY, Topic.GENERAL),
    Topic.WEALTH: (Topic.CAREER, Topic.YEAR_AHEAD),
    Topic.HEALTH: (Topic.YEAR_AHEAD, Topic.GENERAL),
    Topic.STUDY: (Topic.CAREER, Topic.YEAR_AHEAD),
    Topic.YEAR_AHEAD: (Topic.CAREER, Topic.RELATIONSHIP, Topic.WEALTH),
    Topic.COMPATIBILITY: (Topic.RELATIONSHIP, Topic.YEAR_AHEAD),
    Topic.GENERAL: (Topic.CAREER, Topic.RELATIONSHIP, Topic.YEAR_AHEAD),
}


def compose(
    revision: BirthRevision, topic: Topic | str, today: date, year: int | None = None, angle: int = 0
) -> Reading:
    """`year` reads that calendar year. Each `angle` counts the houses from another body, and they come round again."""
    natal, topic = natal_of(revision), Topic(topic)
    prefaces = []
    if topic == Topic.COMPATIBILITY:
        prefaces.append(Section("alone", "", phrase(topic, "words", "alone")))
        topic = Topic.RELATIONSHIP
    if year is not None and not natal.born.year <= year <= _LAST_YEAR:
        prefaces.append(Section("out_of_range", "", frame("lead", "out_of_range", year=year, last=_LAST_YEAR)))
        year = None
    days = (max(date(year, 1, 1), natal.born), date(year, 12, 31)) if year else None
    if days and topic == Topic.GENERAL:
        topic = Topic.YEAR_AHEAD
    view = View(natal, topic, max(today, natal.born), angle)
    sections = outlook.sections(view, days) if topic == Topic.YEAR_AHEAD else life.sections(view, days)
    return Reading.of([*prefaces, *sections], view.basis.facts)


def starter_question(topic: Topic | str) -> str:
    return frame("starter", Topic(topic))


def follow_ups(topic: Topic | str) -> list[tuple[str, Topic]]:
    return [(starter_question(each), each) for each in _NEXT_TOPICS[Topic(topic)]]
