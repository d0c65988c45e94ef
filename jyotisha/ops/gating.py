"""`jyotisha understand guard`: what the guard leaves of a model's text."""

from typing import Any

from pydantic import BaseModel, Field

from consult.facts.whole_chart import whole_chart
from consult.turns.opening import MAX_MESSAGE_LENGTH
from jyotisha.language import guard
from jyotisha.ops.batch import Answer, Batch
from jyotisha.ops.chart_request import ChartRequest


class Reply(BaseModel):
    text: str
    facts: dict[str, Any] = Field(default_factory=dict, description="what the server stated, as JSON")
    chart: ChartRequest | None = Field(None, description='{"utc", "lat", "lon", "zone", "margin", "today"}')
    asked: str = Field("", max_length=MAX_MESSAGE_LENGTH, description="the user's message, with a chart")


def gate_reply(given: Reply) -> Answer:
    facts = guard.facts_from_json(given.facts)
    if given.chart:
        facts |= whole_chart(given.chart.natal, given.chart.today, asked=given.asked)
    return {"keep": guard.keep(given.text, facts)}


GUARD = Batch(Reply, gate_reply, lambda answer: "\n".join(answer["keep"]))
