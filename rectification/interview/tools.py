"""The interview's tools. They take the case from the turn, never from their arguments."""

import json
from typing import Any

from pydantic import Field

from consult.models import Message
from jyotisha.language.guard import Facts
from jyotisha.llm.tools import Arguments, Tool
from jyotisha.problems import Problem
from rectification.adoption import CANDIDATES_SHOWN
from rectification.focus import Asks, Focus
from rectification.interview import projection, questions, recovery, wording
from rectification.interview.progress import Progress
from rectification.interview.recording import Batch, store
from rectification.models import Case, LifeEvent
from rectification.vocabulary import DOMAINS, KINDS

QUOTABLE_MESSAGES = 3


class NewFocus(Arguments):
    question_id: str = Field(description="The pending question's id, or events-DOMAIN to invite events of a domain")
    wording: str = Field("", description="One question, with no dates or numbers")
    target_kind: str | None = None


class CaseTools:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def named(self, *names: str) -> list[Tool[Any]]:
        tools: list[Tool[Any]] = [
            Tool("read_case", "The case brief as it stands now.", Arguments, self.read),
            Tool("record_evidence", "Records all that a message told, and rescores.", Batch, self.record),
            Tool("set_focus", "Rewords or replaces the question that the server will ask.", NewFocus, self.set_focus),
            Tool("compare_candidates", "The conclusions so far.", Arguments, self.compare),
            Tool("offer_candidates", "Ends the questions and shows the result card.", Arguments, self.offer),
            Tool("offer_pause", "For a question about their chart or future.", Arguments, self.offer_pause),
        ]
        return [tool for tool in tools if tool.name in names]

    async def read(self, given: Arguments) -> dict[str, Any]:
        progress = self._progress
        return json.loads(await progress.change(lambda c: projection.brief(c, progress.result, progress.handler.reply)))

    async def record(self, batch: Batch) -> dict[str, Any]:
        progress = self._progress
        events = await progress.change(lambda case: self._store(case, batch))
        progress.has_recorded = True
        progress.events |= {event.pk: event for event in events}
        await progress.move_on()
        return await progress.change(self.outcome)

    def outcome(self, case: Case) -> dict[str, Any]:
        progress = self._progress
        if not progress.result:
            instruction = "The comparison failed, and the server says so. Only acknowledge what was told."
        elif progress.delivers:
            instruction = "The server now shows the result card. Thank the user in one sentence, and ask nothing."
        else:
            instruction = "Acknowledge in one sentence. The server states the range and asks next_question."
        return {
            "recorded": [_describe(event) for event in progress.events.values()],
            "range": wording.name_range(case, progress.result.range) if progress.result else None,
            "delivers": progress.delivers,
            "next_question": projection.pending_question(case),
            "reply": instruction,
        }

    def _store(self, case: Case, batch: Batch) -> list[LifeEvent]:
        turn, question = self._progress.handler.turn, self._progress.handler.question
        said = case.messages.filter(role=Message.Role.USER, pk__lte=question.pk).reverse()[:QUOTABLE_MESSAGES]
        events = store(case, self._progress.answering, batch, [message.text for message in said])
        recovery.mark_read(turn)
        return events

    async def offer_pause(self, given: Arguments) -> dict[str, Any]:
        self._progress.offers_pause = True
        return {"reply": "Write nothing. The server offers to pause and ask it."}

    async def set_focus(self, given: NewFocus) -> dict[str, Any]:
        accepted = given.wording if wording.is_valid_wording(given.wording) else ""

        def apply(case: Case) -> dict[str, Any]:
            pending = case.focus
            is_repeat = pending is not None and pending.id == given.question_id
            focus = pending if pending and is_repeat else self._invitation(case, given)
            questions.ask(case, focus.model_copy(update={"wording": accepted or focus.wording}))
            return {"idempotent": is_repeat, "target_kind": focus.target_kind, "wording_used": bool(accepted)}

        return await self._progress.change(apply)

    def _invitation(self, case: Case, given: NewFocus) -> Focus:
        asks, _, domain = given.question_id.partition("-")
        self._progress.withdraw_unseen_question(case)
        if asks != Asks.EVENTS or domain not in DOMAINS:
            raise Problem("invalid_focus", "Use the pending question's id, or events-DOMAIN.")
        if not (case.focus and case.focus.asks != Asks.FAMILY and questions.can_ask_more(case)):
            raise Problem("invalid_focus", "The interview asks no more questions.")
        if given.question_id in case.asked or domain in case.declined_domains:
            raise Problem("invalid_focus", "That topic was already asked about or declined.")
        kind = given.target_kind if given.target_kind in KINDS[domain] else None
        return Focus(id=given.question_id, asks=Asks.EVENTS, domain=domain, target_kind=kind)

    async def compare(self, given: Arguments) -> dict[str, Any]:
        await self._progress.rescore()
        return self._conclusions(candidates=9)

    async def offer(self, given: Arguments) -> dict[str, Any]:
        def stop(case: Case) -> None:
            case.stopped = True
            case.save_progress()

        await self._progress.change(stop)
        await self._progress.move_on()
        return self._conclusions(candidates=CANDIDATES_SHOWN)

    def _conclusions(self, candidates: int) -> dict[str, Any]:
        progress = self._progress
        if not progress.result:
            raise Problem("comparison_failed", "The scoring job gave no result. The server tells the user.")
        zone = progress.case.profile.current.tzinfo
        shown = progress.result.candidates[:candidates]
        progress.handler.facts |= Facts(times=frozenset(each.time.astimezone(zone).time() for each in shown))
        return projection.conclusions(progress.case, progress.result, candidates)


def _describe(event: LifeEvent) -> dict[str, Any]:
    return {"what": event.name, "when": event.dates, "scored": event.is_scored}
