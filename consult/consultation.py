"""A consultation's part in a turn."""

import json
from typing import Any

from channels.db import database_sync_to_async
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from consult import extensions
from consult.actions import Hints
from consult.facts.card import FactCard, build_card
from consult.facts.changes import what_changed
from consult.facts.topics import Topic
from consult.guide.dialogue import Dialogue, Situation
from consult.guide.intents import Intent, asks_compatibility, asks_overview, read_intent
from consult.guide.readings.years import names_only_a_year
from consult.history import history_for
from consult.lookups import lookup_tools
from consult.menus import Menu
from consult.methods import METHODS
from consult.models import Message, Turn
from consult.turns.handler import Brief, Ending, TurnHandler
from jyotisha.accounts.models import Profile
from jyotisha.language.guard import Facts
from jyotisha.llm.tools import Arguments, Tool
from jyotisha.llm.writers import Prompt
from jyotisha.threads import compute


class WithoutReading(Arguments):
    buttons: str = Field("", description="Buttons to show below", json_schema_extra={"enum": ["", *Menu]})


class Consultation(TurnHandler):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        self.closing_notes: list[str] = []
        self._hints = Hints(**turn.request)
        self._today = timezone.localdate()
        self._profile = self.conversation.profile

    async def prepare(self) -> Brief:
        intent, topic = await compute(self._understand)
        self.turn.intent = intent or ""
        situation = await database_sync_to_async(self._situation)(intent, topic)
        self._card = await compute(build_card, self._profile.current, situation.topic, self._today)
        self.facts = self._card.facts
        await self.update_reply(revision=self._profile.current, topic=situation.topic, basis=self._card.sections)
        tools = [
            *lookup_tools(self._profile, situation.others, self._today, self._add_card),
            Tool("reply_without_reading", "Says that this reply holds no reading.", WithoutReading, self._no_reading),
            *(make_tool(self) for make_tool in extensions.consultation_tools),
        ]
        prompt = await database_sync_to_async(self._prompt)(situation.others)
        return Brief(prompt, Dialogue(situation, self._allow).script(), tools)

    async def conclude(self, shown: str, failure: str) -> Ending:
        if failure or not (shown or self.reply.card or self.closing_notes):
            return Ending(failure=failure or "empty_reply", delivered=False)
        if self.turn.holds_no_reading:
            return Ending(self.closing_notes)
        notes = [f"> {note}" for note in self._card.window_notes]
        return Ending([*await self._comparison(), "\n>\n".join(notes), *self.closing_notes])

    async def declare_no_reading(self) -> None:
        """Stored at once, because a stop may come from another process."""
        self.turn.declared_no_reading = True
        await self.write(lambda: self.turn.save(update_fields=["declared_no_reading"]))

    def _understand(self) -> tuple[Intent | None, Topic | None]:
        if self._hints.topic:
            return None, Topic(self._hints.topic)
        intent = Intent(self._hints.intent) if self._hints.intent else read_intent(self.question.text)
        if intent == Intent.RELATIONSHIP and asks_compatibility(self.question.text):
            return intent, Topic.COMPATIBILITY
        if not intent and asks_overview(self.question.text):
            return None, Topic.GENERAL
        return intent, Topic(intent) if intent in Topic.values else None

    def _situation(self, intent: Intent | None, topic: Topic | None) -> Situation:
        answers = self.conversation.messages.filter(role=Message.Role.ASSISTANT, pk__lt=self.reply.pk)
        earlier = list(answers.order_by("-pk").values_list("topic", "revision", "menu")[:20])
        topics_read = [topic for topic, revision, _menu in earlier if revision]
        if topic == Topic.YEAR_AHEAD and not self._hints.topic and names_only_a_year(self.question.text):
            # "And next year?" goes on with the subject.
            topic = next((Topic(read) for read in topics_read[:1] if read != Topic.COMPATIBILITY), topic)
        card_topic = topic or Topic(topics_read[0] if topics_read else Topic.GENERAL)
        return Situation(
            profile=self._profile,
            others=list(self.conversation.owner.profiles.exclude(pk=self._profile.pk).select_related("current")),
            text=self.question.text,
            today=self._today,
            intent=intent,
            topic=card_topic,
            wants_reading=topic is not None,
            was_clicked=bool(self._hints.topic or self._hints.intent),
            partner_id=self._hints.partner,
            times_read=sum(answer[:2] == (card_topic, self._profile.current_id) for answer in earlier),
            last_menu=earlier[0][2] if earlier else "",
        )

    def _prompt(self, others: list[Profile]) -> Prompt:
        method = METHODS.current
        self.turn.method_version = method.version
        history = history_for(self.conversation, self.question)
        about = {
            "today": str(self._today),
            "name": self._profile.name,
            "chart_is_the_users_own": self._profile.is_self,
            "other_saved_profiles": {other.pk: other.name for other in others},
        }
        context = f"{json.dumps(about, ensure_ascii=False)}\n\nFact card:\n{self._card.text}"
        if history.summary:
            context += f"\n\nSummary of earlier turns:\n{history.summary}"
        return Prompt(method.text("role", "facts", "doubts"), history.messages, context)

    def _allow(self, facts: Facts) -> None:
        self.facts |= facts

    async def _add_card(self, card: FactCard) -> None:
        self._allow(card.facts)
        await self.update_reply(basis=[*self.reply.basis, *(s for s in card.sections if s not in self.reply.basis)])

    async def _no_reading(self, given: WithoutReading) -> dict[str, Any]:
        await self.declare_no_reading()
        self.reply.menu = given.buttons if given.buttons in list(Menu) else ""
        return {"noted": True}

    async def _comparison(self) -> list[str]:
        """After a recheck: what differs between the chart of the old time and this one."""
        if not self._hints.compare_with:
            return []
        old = await database_sync_to_async(self._profile.revisions.get)(pk=self._hints.compare_with)
        changes = await compute(what_changed, old, self._profile.current, self._today)
        return ["### " + _("What the new time changed"), "\n".join(f"- {change}" for change in changes)]
