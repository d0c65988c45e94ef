from argparse import ArgumentParser
from datetime import date
from typing import Annotated, Any

from django.core.management.base import BaseCommand
from django.utils import timezone
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from consult.guide.intents import read_intent
from consult.turns.opening import MAX_MESSAGE_LENGTH
from jyotisha.language.births import Calendar, birth_instant
from jyotisha.language.event_dates import Span, read_event_date
from jyotisha.llm import embeddings
from jyotisha.ops.batch import Answer, Batch, Day, plain
from jyotisha.ops.chart_request import Longitude
from jyotisha.ops.gating import GUARD
from jyotisha.ops.typed_events import EVENTS
from jyotisha.ops.understand_place import PLACE
from jyotisha.problems import Problem


def _within_the_calendars(day: date) -> date:
    if not 1900 <= day.year <= 2200:
        raise ValueError("the year must be from 1900 to 2200")
    return day


LifeDay = Annotated[Day, AfterValidator(_within_the_calendars)]


class Birth(BaseModel):
    date_text: str = Field(alias="date", description="as typed, such as 1990年5月3日")
    time: str = Field(description="as typed, such as 下午3点半")
    calendar: Annotated[Calendar, BeforeValidator(lambda value: plain(value).lower())] = Field(
        "gregorian", description="gregorian (the default) or lunar"
    )
    zone: str = Field(description="such as Asia/Shanghai")
    lon: Longitude | None = Field(None, description="degrees east, for a birth before standard time")
    today: LifeDay = Field(default_factory=timezone.localdate)


class Text(BaseModel):
    text: str = Field(max_length=MAX_MESSAGE_LENGTH)


class Period(BaseModel):
    start: LifeDay
    end: LifeDay


class EventDate(Text):
    born: LifeDay
    today: LifeDay = Field(default_factory=timezone.localdate)
    previous: Period | None = Field(None, description='the last event told: {"start": DATE, "end": DATE}')


def understand_birth(given: Birth) -> Answer:
    instant = birth_instant(given.date_text, given.time, given.calendar, given.zone, given.today, given.lon)
    return {"utc": f"{instant:%Y-%m-%dT%H:%M:%SZ}"}


def understand_event_date(given: EventDate) -> Answer:
    previous = Span(given.previous.start, given.previous.end) if given.previous else None
    if given.today < given.born or (previous and previous.end < previous.start):
        raise Problem(
            "invalid_request", "`today` may not be before `born`, nor the end of `previous` before its start."
        )
    span = read_event_date(given.text, given.born, given.today, previous)
    return {"start": str(span.start), "end": str(span.end)}


def understand_intent(given: Text) -> Answer:
    embeddings.wait_until_ready()
    return {"intent": read_intent(given.text)}


BATCHES: dict[str, Batch[Any]] = {
    "birth": Batch(Birth, understand_birth),
    "event-date": Batch(EventDate, understand_event_date),
    "events": EVENTS,
    "place": PLACE,
    "guard": GUARD,
    "intent": Batch(
        Text, understand_intent, lambda answer: answer["intent"] or "unsure: the guide would offer buttons"
    ),
}


class Command(BaseCommand):
    help = "Show how typed text is read."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        subjects = parser.add_subparsers(dest="subject", required=True)
        for name, batch in BATCHES.items():
            batch.add_arguments(subjects.add_parser(name))

    def handle(self, *args: Any, **options: Any) -> None:
        BATCHES[options["subject"]].run(self, options)
