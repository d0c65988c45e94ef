from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, BeforeValidator, Field

from jyotisha.astro.conventions import STANDARD
from jyotisha.ops.batch import Answer, Batch, BatchCommand, Day, Degrees, plain
from jyotisha.ops.chart_request import Chosen
from rectification import scoring

Minute = Annotated[AwareDatetime, BeforeValidator(lambda value: datetime.fromisoformat(plain(value)))]


class ToldEvent(BaseModel):
    domain: Annotated[str, BeforeValidator(lambda value: plain(value).lower())]
    start: Day
    end: Day


class Request(BaseModel):
    first: Minute = Field(alias="from", description="the window's first minute, such as 1990-05-01T08:00+08:00")
    last: Minute = Field(alias="to", description="its last minute")
    lat: Degrees = Field(description="degrees north")
    lon: Degrees = Field(description="degrees east")
    events: list[ToldEvent] = Field(
        [], description='[{"domain": "career", "start": "2015-03-01", "end": "2015-03-31"}]'
    )
    answers: tuple[scoring.Answer, ...] = Field((), description='[{"question": an earlier next_question, "choice": 0}]')
    today: Day | None = Field(None, description="the last day that counts as lived; today by default")
    conventions: Chosen = STANDARD


def rectify(request: Request) -> Answer:
    evidence = scoring.Evidence(
        window=scoring.Window(
            start=request.first,
            end=request.last,
            latitude=request.lat,
            longitude=request.lon,
            conventions=request.conventions,
        ),
        events=tuple(scoring.Event(id=str(n), **event.model_dump()) for n, event in enumerate(request.events, 1)),
        answers=request.answers,
        today=request.today or datetime.now(UTC).astimezone().date(),
    )
    result = scoring.score(evidence)

    def local(instant: datetime) -> str:
        return instant.astimezone(request.first.tzinfo).isoformat(timespec="minutes")

    return result.model_dump(mode="json", exclude={"support_by_minute", "verification"}) | {
        "range": [local(instant) for instant in result.range],
        "time": local(result.time),
        "candidates": [
            c.model_dump(mode="json") | {"time": local(c.time), "start": local(c.start), "end": local(c.end)}
            for c in result.candidates
        ],
    }


GATE_FAILURES = {
    scoring.GateFailure.TOO_FEW_EVENTS: "it needs at least four events or answers",
    scoring.GateFailure.TOO_FEW_DOMAINS: "it needs at least three domains",
    scoring.GateFailure.RANGE_NOT_NARROWER: "the range is no narrower than the window",
    scoring.GateFailure.SINGLE_EVENT_DECIDES: "a single event decides the result",
}
SUPPORT = {
    "strong": "strong (beats random dates at least 95% of the time)",
    "tentative": "tentative (random dates could have given this)",
    "none": "none",
}


def describe(answer: Answer) -> str:
    reasons = "; ".join(GATE_FAILURES[failure] for failure in answer["gate_failures"])
    lines = [
        f"Time: {answer['time']}",
        f"Range: {' to '.join(answer['range'])}",
        f"Fit: {answer['fit']}% (random dates reach {answer['chance_fit']}%)",
        f"Support: {SUPPORT[answer['support']]}",
        f"Adoptable: {'yes' if answer['adoptable'] else f'no, {reasons}'}",
        "Candidates:",
        *(f"  {c['time']}  {c['score']:3}%  {c['status']}" for c in answer["candidates"]),
    ]
    return "\n".join(lines + _question_lines(answer["next_question"]))


def _question_lines(question: dict[str, Any] | None) -> list[str]:
    if question is None:
        return []
    periods = (f"  {period['start']} to {period['end']}" for period in question["periods"])
    return [f"Next question: was there any {question['domain']} event in one of these periods?", *periods]


class Command(BatchCommand):
    help = "Find the minutes of a birth window that fit some dated life events."
    batch = Batch(Request, rectify, describe)
