"""A consultation's part in a turn: wording the answer that `consult.asking` decided on."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from channels.db import database_sync_to_async
from django.utils.translation import gettext as _
from pydantic import Field

from consult import exchanges, extensions
from consult.answers.cards import card_for
from consult.answers.match import partner_facts
from consult.answers.situation import Answer, Person
from consult.chart_tools import lookup_tools
from consult.facts.card import FactCard
from consult.facts.changes import what_changed
from consult.facts.whole_chart import whole_chart
from consult.guide.care import crisis_lines
from consult.hints import Hints
from consult.history import history_for
from consult.menus import Menu
from consult.methods import METHODS
from consult.models import Message, Turn
from consult.people import person_of, today_for
from consult.questions.question import Aim, Form, Question
from consult.turns import closing
from consult.turns.crisis import whereabouts
from consult.turns.handler import Brief, Ending, TurnHandler
from jyotisha.accounts.models import Profile
from jyotisha.llm.scripted import Script
from jyotisha.llm.tools import Arguments, Tool
from jyotisha.llm.writers import Prompt, ToolCall
from jyotisha.threads import compute

OFFER_TOOL = "offer_rectification"
_DANGERS = (Aim.SELF_HARM, Aim.VIOLENCE)


class WithoutReading(Arguments):
    buttons: str = Field("", description="Buttons to show below", json_schema_extra={"enum": ["", *Menu]})
    danger: str = Field("", description="Adds local crisis lines", json_schema_extra={"enum": ["", *_DANGERS]})


@dataclass(frozen=True)
class Setting:
    """What was read and decided when the message was accepted."""

    asked: Question
    answer: Answer
    past: list[Message]
    others: list[Profile]


class Consultation(TurnHandler):
    def __init__(self, turn: Turn, setting: Setting) -> None:
        super().__init__(turn)
        self._setting = setting
        self.closing_notes: list[str] = []
        self._hints = Hints(**turn.request)
        self._profile = self.conversation.profile
        self._today = today_for(self._profile)
        self._asked, self._answer = setting.asked, setting.answer
        self._tools = [make_tool(self) for make_tool in extensions.consultation_tools]
        # An offer's wording holds only once its card is there.
        self.stand_in = "" if self._answer.offer else self._answer.text

    @property
    def _by_model(self) -> bool:
        return self.reply.author == Message.Author.MODEL

    async def prepare(self) -> Brief:
        if not (self._by_model or self.reply.revision_id):
            return Brief(None, self._script(), self._tools)
        return await database_sync_to_async(self._brief)()

    def _brief(self) -> Brief:
        others = self._setting.others
        earlier = filter(None, map(exchanges.question_of, exchanges.replies_among(self._setting.past)))
        person = person_of(self._profile, [*earlier, self._asked])
        partner = next((person_of(other) for other in others if other.pk == self._hints.partner), None)
        card = self._gather_facts(person, partner)
        if self.reply.revision_id:
            self.reply.basis = card.sections  # Stored with the first text.
        if not self._by_model:
            return Brief(None, self._script(), self._tools)
        tools = [
            *lookup_tools(self._profile, others, self._today, self._add_card),
            Tool("reply_without_reading", "Says that this reply holds no reading.", WithoutReading, self._no_reading),
            *self._tools,
        ]
        return Brief(self._prompt(card, person, others), self._script(), tools)

    async def conclude(self, shown: str, failure: str) -> Ending:
        if failure or not (shown or self.reply.card or self.closing_notes):
            return Ending(self.closing_notes, failure or "empty_reply", delivered=False)
        if self._by_model and self._hints.intent and self._answer.offer and not self.reply.card:
            await self._offer_for_the_button()
        is_unclear = self._asked.form is None
        if is_unclear and not self._by_model:
            await self.declare_no_reading()
        if not (self.reply.menu or (is_unclear and self._by_model)):
            self.reply.menu = self._answer.menu
        if self.turn.holds_no_reading:
            return Ending([self._answer.appendix, *self.closing_notes])
        note = [f"> {self._answer.note}"] if self._by_model and self._answer.note else []
        return Ending([*await self._comparison(), *note, self._answer.appendix, *self.closing_notes])

    async def declare_no_reading(self) -> None:
        """Stored at once, because a stop may come from another process."""
        self.turn.declared_no_reading = True
        await self.write(lambda: self.turn.save(update_fields=["declared_no_reading"]))

    def _script(self) -> Script:
        if not self._answer.offer:
            return self._answer.text
        offer = yield ToolCall(OFFER_TOOL, {"reason": self._answer.offer})
        if offer.content.get("offered"):
            return self._answer.text
        acknowledgement = "" if self._asked.aim == Aim.WANTS_RECTIFICATION else self._answer.text.split("\n\n")[0]
        return f"{acknowledgement}\n\n{offer.content.get('explanation', '')}"

    async def _offer_for_the_button(self) -> None:
        """What the user said with a button holds even if the model called no tool."""
        for tool in self._tools:
            if tool.name == OFFER_TOOL:
                await tool.run(tool.arguments(reason=self._answer.offer))

    def _gather_facts(self, person: Person, partner: Person | None) -> FactCard:
        judgement = self._answer.judgement
        card = card_for(person, judgement, self._today, partner)
        chart = whole_chart(person.natal, self._today, asked=self.question.text, third_person=not self._profile.is_self)
        self.facts = chart | card.facts | self._answer.facts
        if partner and judgement and judgement.match:
            self.facts |= partner_facts(judgement, partner, self._today)
        return card

    def _prompt(self, card: FactCard, person: Person, others: Sequence[Profile]) -> Prompt:
        method = METHODS.current
        self.turn.method_version = method.version
        history = history_for(self.conversation, self.question, self._setting.past)
        known = vars(person.life) | {"city": person.life.city and person.life.city.name}
        about = {
            "today": str(self._today),
            "name": self._profile.name,
            "chart_is_the_users_own": self._profile.is_self,
            "life": {name: value for name, value in known.items() if value is not None},
            "other_saved_profiles": {other.pk: other.name for other in others},
        }
        if self._answer.is_reading or self._asked.form == Form.FACT:
            # The card has no line for what suits a person, or for the sky's own dates.
            about["the_systems_verdict"] = self._answer.text.partition("\n\n")[0].replace("**", "")
        context = f"{json.dumps(about, ensure_ascii=False)}\n\nFact card:\n{card.text}"
        if self._answer.appendix:
            context += f"\n\nThe system appends this to your reply, so do not repeat it:\n{self._answer.appendix}"
            context += f"\nIts own view: {self._answer.text}"
        if history.summary:
            context += f"\n\nSummary of earlier turns:\n{history.summary}"
        return Prompt(method.text("role", "reading", "answering", "facts", "doubts"), history.messages, context)

    async def _add_card(self, card: FactCard) -> None:
        self.facts |= card.facts
        basis = [*self.reply.basis, *(section for section in card.sections if section not in self.reply.basis)]
        await self.update_reply(basis=basis, revision=self._profile.current)

    async def _no_reading(self, given: WithoutReading) -> dict[str, Any]:
        await self.declare_no_reading()
        self.reply.menu = given.buttons if given.buttons in list(Menu) else ""
        if given.danger in _DANGERS:
            where = await database_sync_to_async(whereabouts)(self.conversation)
            self.closing_notes, self.stand_in = [crisis_lines(Aim(given.danger), *where)], ""
            await self.write(lambda: closing.waive(self.turn))
        return {"noted": True}

    async def _comparison(self) -> list[str]:
        """After a recheck: what differs between the chart of the old time and this one."""
        if not self._hints.compare_with:
            return []
        old = await database_sync_to_async(self._profile.revisions.get)(pk=self._hints.compare_with)
        changes = await compute(what_changed, old, self._profile.current, self._today)
        return ["### " + _("What the new time changed"), "\n".join(f"- {change}" for change in changes)]
