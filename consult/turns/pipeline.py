"""The one way from any writer to the user: split, trim, gate, store, push."""

from functools import cached_property

from consult.models import Message
from consult.turns.handler import TurnHandler
from consult.turns.outlet import Outlet
from jyotisha.language.guard import Editor, Gate
from jyotisha.llm.writers import Draft


class Pipeline:
    def __init__(self, handler: TurnHandler) -> None:
        self._handler = handler
        self._reply = handler.reply
        self._separator = ""
        self._declined = False
        self._outlet = Outlet(handler.reply)

    async def on_text(self, chunk: str) -> None:
        if not self._handler.holds_text:
            await self._show(self._admit(chunk))

    async def on_draft(self, draft: Draft) -> None:
        held = self._handler.trim(draft.text) if self._handler.holds_text and not draft.calls else ""
        await self._show(self._admit(held, is_last=True))
        if isinstance(self._gate, Editor) and not draft.calls:
            self._declined = self._declines()
            if not self._is_replaced():
                await self._show(self._gate.held)
            if self._is_replaced() or self._gate.has_only_headings:
                await self._stand_in()
        del self._gate
        self._separator = "\n\n" if self._reply.text else ""

    def rest(self) -> None:
        """The writer is done. Whatever has not gone out is stored with the turn's end."""
        self._outlet.close()

    async def close(self, failure: str) -> str:
        """The failure that remains, once the server's wording has taken the place of a refusal."""
        if failure == "model_refused" and await self._stand_in():
            return ""
        return failure or ("model_refused" if self._declined and self._reply.author == Message.Author.MODEL else "")

    @cached_property
    def _gate(self) -> Gate:
        """One for each draft, made when it starts, since preparing a turn may change who writes it."""
        is_edited = self._reply.author == Message.Author.MODEL and not self._handler.holds_text
        return Editor(self._handler.facts, self._reply.text) if is_edited else Gate(self._handler.facts)

    def _declines(self) -> bool:
        """A model that has said that its reply is no reading may well say what it cannot do."""
        declined = isinstance(self._gate, Editor) and self._gate.opening == "declined"
        return declined and not self._handler.turn.declared_no_reading

    def _is_replaced(self) -> bool:
        lost_answer = isinstance(self._gate, Editor) and self._gate.opening == "dropped"
        return self._declines() or (lost_answer and bool(self._handler.stand_in))

    def _admit(self, text: str, *, is_last: bool = False) -> str:
        gate, turn = self._gate, self._handler.turn
        gate.facts = self._handler.facts
        judged, dropped = gate.judged, gate.dropped
        admitted = gate.feed(text.replace("\0", "")) + (gate.close() if is_last else "")
        turn.gated_sentences += gate.judged - judged
        turn.dropped_sentences += gate.dropped - dropped
        return "" if self._is_replaced() else admitted

    async def _stand_in(self) -> bool:
        if self._handler.stand_in:
            await self._handler.update_reply(author=Message.Author.FALLBACK)
            self._separator = "\n\n" if self._reply.text else ""
            await self._show(self._handler.stand_in)
        return bool(self._handler.stand_in)

    async def _show(self, text: str) -> None:
        if not self._reply.text:
            text = text.lstrip()
        if not text:
            return
        self._reply.text += self._separator + text
        self._separator = ""
        await self._outlet.pass_on()
