"""Tries the configured model on each kind of work that the product gives it, with an invented birth."""

import json
from collections.abc import Callable, Coroutine
from datetime import UTC, date, datetime
from typing import Any

from django.conf import settings
from pydantic import Field, ValidationError

from consult.facts.whole_chart import whole_chart
from consult.methods import METHODS
from consult.reports.chain import jobs, requests, reviewing
from consult.reports.models import Job
from consult.reports.schemas import Judgement
from consult.reports.template import TEMPLATES
from jyotisha.astro.zodiac import BODIES, MOON, SIGNS
from jyotisha.judgement.natal import Natal
from jyotisha.language.guard import Gate
from jyotisha.llm.loop import converse
from jyotisha.llm.model import ModelWriter
from jyotisha.llm.tools import Arguments, Receipt, Tool, Toolbox
from jyotisha.llm.writers import Prompt, WriterFailed
from jyotisha.problems import Problem

_NATAL = Natal.around(datetime(1990, 6, 15, 2, 30, tzinfo=UTC), 5, 31.23, 121.47, UTC)
_STRONGER = "set JYOTISHA_LLM_MODEL to a stronger model"


class _Lookup(Arguments):
    reason: str = Field("", description="Why you need the chart, in a few words")


def _positions() -> dict[str, str]:
    houses = [(sign - _NATAL.signs[0]) % 12 + 1 for sign in _NATAL.signs]
    return {BODIES[body]: f"{SIGNS[sign]}, house {houses[body]}" for body, sign in enumerate(_NATAL.signs)}


async def _ignore(anything: object) -> None:
    pass


async def reading() -> str:
    question = {"role": "user", "content": "Which signs are my ascendant and my Moon in, and what do they suggest?"}
    instructions = METHODS.current.text(*METHODS.current.sections)
    writer = ModelWriter(Prompt(instructions, [question], f"Fact card:\n{json.dumps(_positions())}"))
    draft = await writer.write((), _ignore)
    gate = Gate(whole_chart(_NATAL, date(2026, 1, 1)))
    if not (gate.feed(draft.text) + gate.close()).strip():
        raise WriterFailed("empty_reply", f"no sentence came that the guard could keep: {_STRONGER}")
    return f"output tokens: {writer.usage.output_tokens}, sentences dropped by the guard: {gate.dropped}"


async def tool_call() -> str:
    receipts: list[Receipt] = []

    async def look_up(given: _Lookup) -> dict[str, Any]:
        return _positions()

    async def keep(receipt: Receipt) -> None:
        receipts.append(receipt)

    toolbox = Toolbox([Tool("get_chart", "Gives the user's birth chart.", _Lookup, look_up)], keep)
    question = {"role": "user", "content": "Call get_chart, and then tell me which sign my Moon is in."}
    writer = ModelWriter(Prompt("You know a birth chart only through your tool.", [question]), toolbox.schemas)
    await converse(writer, toolbox, _ignore, _ignore)
    if all(receipt.code for receipt in receipts):
        advice = "set JYOTISHA_LLM_MODEL to a model that calls tools, and start llama-server with --jinja"
        raise WriterFailed("no_tool_call", f"it made no valid call: {advice}")
    return "it called the tool and accepted the result"


async def structured_review() -> str:
    try:
        reviewing.check_reviewer(settings.REPORT_REVIEWER)
    except Problem as problem:
        raise WriterFailed(problem.code, jobs.diagnose(problem)) from None
    positions = _positions()
    document = {"sections": [{"key": "nature", "text": f"Your Moon is in {positions[BODIES[MOON]]}."}]}
    message = {"language": "en", "evidence": positions, "stated_facts": {}, "instruction": "", "document": document}
    task = requests.task_of(Job.Stage.REVIEW, TEMPLATES["life"].guidance)
    writer = jobs.writer_for({"settings": settings.REPORT_REVIEWER, "message": message, **task})
    output = await jobs.answer_within(writer, float(settings.REPORT_REVIEWER["timeout"]))
    try:
        return f"its verdict was {Judgement.from_output(output).verdict}"
    except ValidationError:
        advice = "set JYOTISHA_REVIEW_MODEL to a stronger model, or JYOTISHA_LLM_OUTPUT_FORMAT=on if it is off"
        raise WriterFailed("invalid_review", f"the answer was not in the schema: {advice}") from None


CHECKS: dict[str, Callable[[], Coroutine[Any, Any, str]]] = {
    "Reading": reading,
    "Tool call": tool_call,
    "Structured review": structured_review,
}
