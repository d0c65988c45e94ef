"""A case's part in a turn."""

import json
import logging
from dataclasses import dataclass

from channels.db import database_sync_to_async
from django.utils.translation import gettext as _

from consult.models import Message, Turn
from consult.turns.handler import Brief, Ending, TurnHandler
from jyotisha.language.sentences import drop_sentences, is_question, split_sentences
from jyotisha.llm.tools import Receipt, Toolbox
from jyotisha.llm.writers import Prompt
from jyotisha.problems import Problem
from jyotisha.threads import compute
from rectification import transcript
from rectification.access import case_of
from rectification.guide.interviewer import Interviewer
from rectification.guide.understanding import asks_about_chart
from rectification.interview import projection, wording
from rectification.interview.actions import CHART_QUESTION, typed_in
from rectification.interview.progress import Progress
from rectification.interview.tools import CaseTools
from rectification.methods import METHODS
from rectification.models import Case

logger = logging.getLogger(__name__)

MAX_SENTENCES = 2
TOOLS_THAT_MATTER = ("record_evidence", "compare_candidates", "offer_candidates")
"""Those whose failure the user is told of. Any other changes nothing that they see."""


@dataclass(frozen=True)
class TurnKind:
    sections: tuple[str, ...]
    tools: tuple[str, ...]


EVIDENCE = TurnKind(
    ("role", "recording", "interviewing"),
    ("record_evidence", "set_focus", "compare_candidates", "offer_candidates", "offer_pause"),
)
BUTTON = TurnKind(("role", "acknowledging"), ("set_focus",))
DISCUSSION = TurnKind(
    ("role", "recording", "discussing"), ("read_case", "record_evidence", "compare_candidates", "offer_pause")
)


class Interview(TurnHandler):
    holds_text = True

    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        self._typed = typed_in(turn)
        self._tool_failures: dict[str, str] = {}

    async def prepare(self) -> Brief:
        self._progress = await database_sync_to_async(lambda: Progress(self, case_of(self.question)))()
        self._tools = CaseTools(self._progress)
        self._guide = Interviewer(
            self._typed, self._progress.answering, self._progress.asked_about, self._progress.listed
        )
        self._asks_about_chart = bool(self._typed) and await compute(asks_about_chart, self._typed)
        self._kind = BUTTON if not self._typed else DISCUSSION if self._progress.case.delivered else EVIDENCE
        if self.turn.request["button"]:
            # What a button or the form said was stored with the message. It is scored before anyone writes.
            await self._progress.move_on()
        await self.update_reply(progress=_("Reading your answer…"))
        prompt = await database_sync_to_async(self._prompt)()
        script = self._guide.script(list(self._progress.events.values()))
        return Brief(prompt, script, self._tools.named(*self._kind.tools))

    def _prompt(self) -> Prompt:
        case = self._progress.case
        self.turn.method_version = case.method_version
        context = f"Case brief:\n{projection.brief(case, self._progress.result, self.question)}"
        if self.turn.request["button"]:
            outcome = json.dumps(self._tools.outcome(case), ensure_ascii=False)
            context += f"\n\nThe message's first line came from a button and is already recorded:\n{outcome}"
        instructions = METHODS[case.method_version].text(*self._kind.sections)
        return Prompt(instructions, [{"role": "user", "content": self.question.text}], context)

    async def keep_receipt(self, receipt: Receipt) -> None:
        await super().keep_receipt(receipt)
        self._tool_failures.pop(receipt.tool, None)
        if receipt.code:
            self._tool_failures[receipt.tool] = receipt.code
            details = {"tool": receipt.tool, "case": self._progress.case.pk, "code": receipt.code}
            # A log record reserves the name "message".
            logger.warning("rectification_tool_failed", extra={**details, "tool_message": receipt.message})

    @property
    def _offers_pause(self) -> bool:
        progress = self._progress
        return (progress.offers_pause or self._asks_about_chart) and not progress.has_recorded

    def trim(self, text: str) -> str:
        if self._offers_pause:
            return ""  # A reading here would be unpaid, and from no facts.
        sentences = [sentence for sentence in split_sentences(text) if sentence.strip()]
        if len(sentences) > MAX_SENTENCES and not self._only_discusses:
            sentences = sentences[:1]
        server_asks = self._progress.case.focus is not None
        return drop_sentences("".join(sentences), lambda sentence: server_asks and is_question(sentence)).strip()

    @property
    def _only_discusses(self) -> bool:
        return self._kind == DISCUSSION and not self._progress.has_recorded

    async def conclude(self, shown: str, failure: str) -> Ending:
        # A failed call that was not put right says more than the loop that it ended in.
        unresolved = next((self._tool_failures[tool] for tool in TOOLS_THAT_MATTER if tool in self._tool_failures), "")
        if failure and self._typed and not self._progress.has_recorded:
            await self._record_without_the_writer()
        try:
            facts = await self._progress.change(lambda case: self._closing_facts(case, shown))
        except Problem as problem:
            return Ending(failure=problem.code, delivered=False)
        if not shown and self.reply.author == Message.Author.MODEL:
            self.reply.author = Message.Author.FALLBACK
        return Ending(facts, unresolved or failure)

    async def _record_without_the_writer(self) -> None:
        """The built-in guide reads the message, so that a model's failure loses no evidence."""
        if call := await compute(self._guide.recording_call):
            await Toolbox(self._tools.named(call.name), self.keep_receipt).run(call)

    def _closing_facts(self, case: Case, shown: str) -> list[str]:
        progress = self._progress
        case.save_progress()  # Refuses if the case has gone meanwhile.
        if self._offers_pause and not self.turn.request["button"]:
            self.reply.menu = CHART_QUESTION
            return [wording.offer_to_pause()]
        facts = [] if shown else [wording.recap(list(case.events.filter(pk__in=progress.events)))]
        if not self._only_discusses:
            facts.append(progress.range_fact())
        if progress.delivers:
            transcript.withdraw_result_card(case)
            self.reply.card = transcript.DELIVERY
            facts.append(_("Here is the result of everything that you have told me."))
        elif focus := case.focus:
            facts.append(wording.question(case, focus))
        elif not (shown or any(facts)):
            facts.append(_("The result card above has the figures and what they rest on."))
        return facts
