"""What the day page says of a day and of its month."""

import calendar
from datetime import date, timedelta
from statistics import median
from typing import Any

from django.utils.dates import WEEKDAYS_ABBR

from consult.answers import days as day_answers
from consult.answers.day_words import DayWords
from consult.answers.situation import Person, Situation
from consult.answers.voice import word
from consult.guide.starters import TODAY, starter, starter_label
from jyotisha.judgement import days
from jyotisha.judgement.day_rules import DayRules
from jyotisha.judgement.findings import Tone
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.results import PeriodJudgement

_MATTERS = (Matter.CAREER, Matter.WEALTH, Matter.RELATIONSHIP, Matter.STUDY, Matter.RELOCATION, Matter.PROPERTY)
_STANDS_OUT = 0.2


def tone_name(tone: Tone) -> str:
    return word(f"days.tone.{tone}")


def reading(person: Person, day: date, today: date) -> str:
    """What the chat would answer about that day."""
    return day_answers.reply(starter(TODAY, day).question, Situation(person, today)).text


def day_context(person: Person, day: date, today: date) -> dict[str, Any]:
    natal, city = person.natal, person.life.city
    words = DayWords(natal, city, today)
    almanac, zone = words.almanac(day), days.zone_of(natal, city)
    scores = {matter: days.judge_almanac(DayRules(natal, matter), almanac, matter).score for matter in _MATTERS}
    ranked, middle = sorted(scores, key=scores.__getitem__), median(scores.values())
    return {
        "reading": reading(person, day, today),
        "easier": [starter_label(matter) for matter in ranked[:-3:-1] if scores[matter] > middle + _STANDS_OUT],
        "harder": [starter_label(matter) for matter in ranked[:2] if scores[matter] < middle - _STANDS_OUT],
        "daylight": [f"{moment.astimezone(zone):%H:%M}" for moment in almanac.daylight or ()],
        "limbs": words.limbs(day),
    }


def month_context(person: Person, day: date, first: date, last: date) -> dict[str, Any]:
    """Only days from `first` to `last` can be judged."""
    start, end = day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1])
    judged = {
        each.start: each for each in days.judge_days(person.natal, max(start, first), min(end, last), person.life.city)
    }
    weeks = calendar.Calendar().monthdatescalendar(day.year, day.month)
    before, after = start - timedelta(days=1), end + timedelta(days=1)
    return {
        "tone": judged[day].tone,
        "tone_name": tone_name(judged[day].tone),
        "tones": [(tone, tone_name(tone)) for tone in Tone],
        "weekdays": WEEKDAYS_ABBR.values(),
        "weeks": [[_cell(judged.get(each)) for each in week] for week in weeks],
        "earlier": max(before.replace(day=1), first) if before >= first else None,
        "later": after if after <= last else None,
    }


def _cell(day: PeriodJudgement | None) -> dict[str, Any] | None:
    return {"day": day.start, "tone": day.tone, "name": tone_name(day.tone)} if day else None
