"""The one way from any writer to the user: split, trim, gate, store, push."""

from channels.db import database_sync_to_async

from consult import live
from consult.fragments import render_message
from consult.models import Message
from consult.turns.handler import TurnHandler
from jyotisha import background
from jyotisha.language.guard import Gate
from jyotisha.llm.tools import Abandoned
from jyotisha.llm.writers import Draft


class Pipeline:
    def __init__(self, handler: TurnHandler) -> None:
        self.dropped = 0
        self._handler = handler
        self._reply = handler.reply
        self._gate = Gate(handler.facts)
        self._separator = ""

    async def on_text(self, chunk: str) -> None:
        if not self._handler.holds_text:
            await self._show(self._admit(chunk))

    async def on_draft(self, draft: Draft) -> None:
        held = self._handler.trim(draft.text) if self._handler.holds_text and not draft.calls else ""
        await self._show(self._admit(held, is_last=True))
        self._gate = Gate(self._handler.facts)
        self._separator = "\n\n" if self._reply.text else ""

    def _admit(self, text: str, *, is_last: bool = False) -> str:
        self._gate.facts = self._handler.facts
        dropped_before = self._gate.dropped
        admitted = self._gate.feed(text.replace("\0", "")) + (self._gate.close() if is_last else "")
        self.dropped += self._gate.dropped - dropped_before
        return admitted

    async def _show(self, text: str) -> None:
        if not self._reply.text:
            text = text.lstrip()
        if not text:
            return
        self._reply.text += self._separator + text
        self._separator = ""
        await database_sync_to_async(self._store)()
        # Not awaited: a process sends its pushes one at a time, and replies that queued there would all run late.
        snapshot = {"type": "snapshot", "html": render_message(self._reply)}
        background.spawn(live.push(self._reply.conversation_id, snapshot))

    def _store(self) -> None:
        # A reply stops being pending in the transaction that ends its turn, so this one update is the whole fence.
        if not Message.objects.filter(pk=self._reply.pk, status=Message.Status.PENDING).update(text=self._reply.text):
            raise Abandoned
