"""The coming days and changes as an iCalendar file. It holds no birth details."""

from datetime import date, timedelta
from hashlib import sha256

from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from consult.answers.day_readings import act_of
from consult.answers.day_words import DayWords
from consult.answers.situation import Person
from consult.answers.voice import paragraph, word
from jyotisha.judgement import days
from jyotisha.judgement.matters import Matter
from jyotisha.site.day.changes import next_changes
from jyotisha.site.day.pages import tone_name

DAYS_AHEAD = 30
_REASONS = 3


def calendar_of(person: Person, today: date, key: str, page: str) -> bytes:
    """`page` is the day page's address."""
    feed = Calendar(version="2.0", prodid="-//Jyotisha//Days//EN")
    feed.add("x-wr-calname", "Jyotisha")
    feed.add("refresh-interval", timedelta(hours=12), parameters={"value": "DURATION"})

    def add(name: str, day: date, summary: str, description: str) -> None:
        event = Event(uid=sha256(f"{key} {name}".encode()).hexdigest()[:32], summary=summary, description=description)
        event.start, event.end, event.DTSTAMP = day, day + timedelta(days=1), timezone.now()
        event.add("transp", "TRANSPARENT")
        event.add("url", f"{page}?date={day}")
        feed.add_component(event)

    natal, city = person.natal, person.life.city
    for day in days.judge_days(natal, today, today + timedelta(days=DAYS_AHEAD), city):
        words = DayWords(natal, city)
        reasons = (words.clause(each, day.start, act_of(Matter.GENERAL)) for each in day.findings[:_REASONS])
        description = paragraph(reason + word("names.stop") for reason in reasons)
        add(str(day.start), day.start, f"Jyotisha · {capfirst(tone_name(day.tone))}", description)
    for change in next_changes(natal, today):
        title = change.title if change.is_exact else _("About now: %(change)s") % {"change": change.title}
        add(f"{change.day} {change.title}", change.day, title, change.meaning)
    return feed.to_ical()
