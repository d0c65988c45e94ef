"""The interview's tools. They take the case from the turn, never from their arguments."""

import json
from functools import cached_property
from typing import Any

from pydantic import Field

from consult.models import Message
from jyotisha.language.guard import Facts
from jyotisha.language.numerals import normalise
from jyotisha.llm.tools import Arguments, Tool
from jyotisha.problems import Problem
from rectification.adoption import CANDIDATES_SHOWN
from rectification.focus import Asks, Focus
from rectification.interview import evidence, projection, questions, replies, wording
from rectification.interview.progress import Progress
from rectification.models import Case, LifeEvent
from rectification.scoring import MAX_EVENTS
from rectification.vocabulary import DOMAINS, KINDS

QUOTABLE_MESSAGES = 3
_KIND_LIST = "; ".join(f"{domain}: {' '.join(kinds)}" for domain, kinds in KINDS.items())


class ToldEvent(Arguments):
    words: str = Field(min_length=1, description="The user's words for this one event, verbatim")
    date_words: str | None = Field(None, description="The user's words for when, verbatim")
    domain: str | None = Field(None, description=f"{', '.join(DOMAINS)}; omit if unclear")
    kind: str | None = Field(None, description=f"Omit if none fits. {_KIND_LIST}")
    about_self: bool = Field(True, description="False if it happened to someone else")
    corrects: int | None = Field(None, description="The number of a listed event that this replaces")


class Batch(Arguments):
    events: list[ToldEvent] = Field([], max_length=MAX_EVENTS)
    answer: replies.ShortAnswer | None = Field(None, description="A short answer to the pending question")
    answer_date_words: str | None = Field(None, description="A bare date that answers it, verbatim")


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
        focus = self._progress.answering
        events = []
        if batch.answer_date_words:
            events += replies.take_date(case, focus, self._quote(batch.answer_date_words))
        for each in batch.events:
            words = self._quote(each.words)
            date_words = self._quote(each.date_words or words)
            told = evidence.Told(words, date_words, each.domain or "", each.kind or "", each.about_self)
            year = replies.year_implied(case, focus, date_words) if focus and focus.domain == told.domain else None
            events.append(evidence.add_event(case, told, year, case.events.filter(pk=each.corrects or 0).first()))
        replies.answer_by_events(case, focus, events)
        if batch.answer and focus and not (events and batch.answer == replies.ShortAnswer.YES):
            events += replies.take_answer(case, focus, batch.answer)
        evidence.commit(case)
        return events

    def _quote(self, words: str) -> str:
        if not any(_compact(words) in said for said in self._said):
            raise Problem("invalid_quote", "Quote the user's words exactly. Do not convert or complete dates.")
        return words

    @cached_property
    def _said(self) -> list[str]:
        said = self._progress.handler.conversation.messages.filter(role=Message.Role.USER).reverse()
        return [_compact(message.text) for message in said[:QUOTABLE_MESSAGES]]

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
        if not (case.focus and questions.can_ask_more(case)):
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
            case.save()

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


def _compact(text: str) -> str:
    return "".join(normalise(text).split())
