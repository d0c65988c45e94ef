"""`jyotisha understand events`: what the built-in guide would score of a message, without a case."""

from datetime import date

from django.utils import timezone
from pydantic import BaseModel, Field

from consult.turns.opening import MAX_MESSAGE_LENGTH
from jyotisha.language.event_dates.timeline import Timeline
from jyotisha.llm import embeddings
from jyotisha.ops.batch import Answer, Batch, Day
from jyotisha.problems import Problem
from rectification.guide.interviewer import Interviewer
from rectification.interview import quotations
from rectification.interview.evidence import merge_into_twin
from rectification.interview.recording import Batch as Recording
from rectification.models import LifeEvent


class Message(BaseModel):
    text: str = Field(max_length=MAX_MESSAGE_LENGTH)
    born: Day
    today: Day = Field(default_factory=timezone.localdate)


def scored_events(text: str, born: date, today: date) -> list[LifeEvent]:
    """The guide's own tool call, checked and merged as a case's first message would be."""
    timeline = Timeline(born, today, None, None)
    call = Interviewer(text, None, None).recording_call()
    events: list[LifeEvent] = []
    for told in Recording.model_validate(call.arguments).told if call else []:
        event = quotations.find(told, [text]).event(timeline)
        if event and not merge_into_twin(event, events):
            events.append(event)
    return [event for event in events if event.is_scored]


def understand_events(given: Message) -> Answer:
    if not date(1900, 1, 1) <= given.born <= given.today <= date(2200, 12, 31):
        raise Problem("invalid_request", "`born` and `today` must be from 1900 to 2200, and in that order.")
    embeddings.wait_until_ready()
    events = scored_events(given.text, given.born, given.today)
    return {"events": [{"domain": e.domain, "kind": e.kind, "start": str(e.start), "end": str(e.end)} for e in events]}


def _describe(answer: Answer) -> str:
    lines = ["{domain} {kind}: {start} to {end}".format(**event) for event in answer["events"]]
    return "\n".join(lines) or "nothing: the guide would ask, or found no event"


EVENTS = Batch(Message, understand_events, _describe)
