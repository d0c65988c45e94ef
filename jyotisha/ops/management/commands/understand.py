from argparse import ArgumentParser
from datetime import date
from typing import Any, Literal

from django.core.management.base import BaseCommand
from django.utils import timezone
from pydantic import BaseModel, Field

from consult.guide.intents import read_intent
from consult.turns.opening import MAX_MESSAGE_LENGTH
from jyotisha.language import guard
from jyotisha.language.births import birth_instant
from jyotisha.language.event_dates import Span, read_event_date
from jyotisha.llm import embeddings
from jyotisha.ops.batch import Answer, Batch


class Birth(BaseModel):
    date_text: str = Field(alias="date", description="as typed, such as 1990年5月3日")
    time: str = Field(description="as typed, such as 下午3点半")
    calendar: Literal["gregorian", "lunar"] = Field("gregorian", description="gregorian (the default) or lunar")
    zone: str = Field(description="such as Asia/Shanghai")
    today: date = Field(default_factory=timezone.localdate)


class Text(BaseModel):
    text: str = Field(max_length=MAX_MESSAGE_LENGTH)


class EventDate(Text):
    born: date
    today: date = Field(default_factory=timezone.localdate)
    previous: Span | None = Field(None, description='the last event told: {"start": DATE, "end": DATE}')


class Reply(BaseModel):
    text: str
    facts: dict[str, Any] = Field(default_factory=dict, description="what the server stated, as JSON")


def understand_birth(given: Birth) -> Answer:
    instant = birth_instant(given.date_text, given.time, given.calendar, given.zone, given.today)
    return {"utc": f"{instant:%Y-%m-%dT%H:%M:%SZ}"}


def understand_event_date(given: EventDate) -> Answer:
    span = read_event_date(given.text, given.born, given.today, given.previous)
    return {"start": str(span.start), "end": str(span.end)}


def gate_reply(given: Reply) -> Answer:
    return {"keep": guard.keep(given.text, guard.facts_from_json(given.facts))}


def understand_intent(given: Text) -> Answer:
    embeddings.wait_until_ready()
    return {"intent": read_intent(given.text)}


BATCHES: dict[str, Batch[Any]] = {
    "birth": Batch(Birth, understand_birth),
    "event-date": Batch(EventDate, understand_event_date),
    "guard": Batch(Reply, gate_reply, lambda answer: "\n".join(answer["keep"])),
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
