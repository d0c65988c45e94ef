"""Turns that no writer takes part in: an answer about the family's memory, and words typed during the check."""

from channels.db import database_sync_to_async
from django.utils.translation import gettext as _

from consult.models import Turn
from consult.turns.handler import Brief, Ending, TurnHandler
from jyotisha.llm.scripted import Script
from jyotisha.threads import compute
from rectification import adoption
from rectification.access import case_of
from rectification.focus import Asks, Focus
from rectification.guide.interviewer import Interviewer
from rectification.guide.understanding import asks_about_chart
from rectification.interview import wording
from rectification.interview.actions import CHART_QUESTION
from rectification.interview.handler import Interview
from rectification.interview.replies import ShortAnswer
from rectification.models import Choice
from rectification.scoring import Question

_PICKED = {
    ShortAnswer.NO: "none",
    ShortAnswer.DONT_REMEMBER: "unsure",
    ShortAnswer.SKIP: "skip",
    ShortAnswer.DECLINE_TOPIC: "skip",
}


def handler_for(turn: Turn) -> TurnHandler:
    return Unwritten(turn) if turn.request.get("without_writer") else Interview(turn)


class Unwritten(TurnHandler):
    async def prepare(self) -> Brief:
        return Brief(None, _silence(), [])

    async def conclude(self, shown: str, failure: str) -> Ending:
        if shown:
            return Ending()  # It was answered when it was accepted.
        case = await database_sync_to_async(case_of)(self.question)
        check = await database_sync_to_async(lambda: case.pending_check)()
        if check and (picked := await compute(_pick_in, self.question.text, check)):
            await self.write(lambda: adoption.record_check(case, check, picked))
            preface = ""
        elif await compute(asks_about_chart, self.question.text):
            self.reply.menu = CHART_QUESTION
            return Ending([wording.offer_to_pause()])
        else:
            preface = _("Please answer this with one of the buttons.")
        return Ending([preface, await database_sync_to_async(wording.pending_step)(case)])


def _silence() -> Script:
    yield from ()
    return ""


def _pick_in(text: str, check: Choice) -> str:
    question = Question.model_validate(check.question)
    focus = Focus(id=question.id, asks=Asks.CHOICE, domain=question.domain, question=question)
    call = Interviewer(text, focus, None).recording_call()
    read = call.arguments if call and isinstance(call.arguments, dict) else {}
    if read.get("choice") in range(1, len(question.periods) + 1):
        return str(read["choice"] - 1)
    return _PICKED.get(read.get("answer", ""), "")
