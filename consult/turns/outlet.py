"""Stores and pushes a reply's gated text: its first sentence at once, and then what has gathered, at intervals.

The browser spreads each batch over the wait for the next. Only what has been stored is ever pushed.
"""

import asyncio
from time import monotonic

from channels.db import database_sync_to_async
from django.conf import settings

from consult import live
from consult.fragments import render_message
from consult.models import Message
from jyotisha.llm.tools import Abandoned


class Outlet:
    def __init__(self, reply: Message) -> None:
        self._reply = reply
        self._batches = 0
        self._due = 0.0
        self._waiting: asyncio.Task[None] | None = None
        self._is_closed = False

    async def pass_on(self) -> None:
        """The guide's text is whole before its first sentence passes, so it waits for the turn's end."""
        if self._is_closed or self._reply.author != Message.Author.MODEL:
            return
        if self._waiting and not self._waiting.done():
            return
        if self._waiting:
            self._waiting.result()
        if monotonic() < self._due:
            self._waiting = asyncio.create_task(self._send_when_due())
        else:
            await self._send()

    def close(self) -> None:
        self._is_closed = True
        if self._waiting and not self._waiting.cancel() and not self._waiting.cancelled():
            self._waiting.exception()  # Whatever it met, ending the turn will meet too.

    async def _send_when_due(self) -> None:
        await asyncio.sleep(self._due - monotonic())
        while await self._send() != self._reply.text:
            await asyncio.sleep(self._due - monotonic())

    async def _send(self) -> str:
        text, html = self._reply.text, render_message(self._reply)
        self._due = monotonic() + settings.STREAM_BATCH_SECONDS / (1 if self._batches else 2)
        self._batches += 1
        await database_sync_to_async(self._store)(text, with_basis=self._batches == 1)
        live.push_soon(self._reply.conversation_id, {"type": "snapshot", "html": html})
        return text

    def _store(self, text: str, *, with_basis: bool) -> None:
        # A reply stops being pending in the transaction that ends its turn, so this one update is the whole fence.
        pending = Message.objects.filter(pk=self._reply.pk, status=Message.Status.PENDING)
        if not pending.update(text=text, **({"basis": self._reply.basis} if with_basis else {})):
            raise Abandoned
