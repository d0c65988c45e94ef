"""Runs a turn as a task of the web process. It belongs to no request and no socket."""

import asyncio
import logging
from contextlib import suppress

from asgiref.sync import ThreadSensitiveContext
from channels.db import database_sync_to_async
from django.conf import settings
from django.db import DatabaseError
from django.utils import translation

from consult import extensions
from consult.models import Message, Turn
from consult.turns import closing, leases
from consult.turns.handler import TurnHandler
from consult.turns.pipeline import Pipeline
from jyotisha import background
from jyotisha.llm.loop import converse
from jyotisha.llm.model import ModelWriter
from jyotisha.llm.scripted import ScriptedWriter
from jyotisha.llm.tools import Abandoned, Toolbox
from jyotisha.llm.writers import Writer, WriterFailed

logger = logging.getLogger(__name__)

_running: set[int] = set()


def is_full() -> bool:
    """A process that took on every turn would slow them all until their leases expired, and deliver none."""
    return len(_running) >= settings.TURNS_AT_ONCE


def start(turn_id: int) -> None:
    _running.add(turn_id)
    background.spawn(run_turn(turn_id)).add_done_callback(lambda _: _running.discard(turn_id))


async def run_turn(turn_id: int) -> None:
    # Its own context gives the turn its own database thread, so that one slow query stalls nobody else.
    async with ThreadSensitiveContext():
        try:
            await _run_under_lease(turn_id)
        except Abandoned:
            pass
        except Exception:
            logger.exception("turn_crashed", extra={"turn": turn_id})
            # If the database is the fault, the lease expires and the continuation worker refunds the turn.
            with suppress(DatabaseError):
                await database_sync_to_async(closing.fail)(turn_id, "internal_error")


async def _run_under_lease(turn_id: int) -> None:
    turn = await database_sync_to_async(leases.claim)(turn_id)
    if not (turn and turn.conversation):
        return
    translation.activate(turn.language)
    reply = asyncio.create_task(_reply(extensions.kinds[turn.kind].handler(turn)))
    try:
        while not (await asyncio.wait([reply], timeout=settings.TURN_LEASE_SECONDS / 3))[0]:
            if not await database_sync_to_async(leases.renew)(turn_id):
                return
        reply.result()
    finally:
        reply.cancel()


async def _reply(handler: TurnHandler) -> None:
    pipeline = Pipeline(handler)
    failure = ""
    try:
        async with asyncio.timeout(settings.TURN_DEADLINE_SECONDS):
            await _write(handler, pipeline)
    except WriterFailed as error:
        failure = error.code
    except TimeoutError:
        failure = "deadline"
    handler.turn.dropped_sentences = pipeline.dropped
    ending = await handler.conclude(handler.reply.text, failure)
    await handler.write(lambda: closing.finish(handler.turn, ending))


async def _write(handler: TurnHandler, pipeline: Pipeline) -> None:
    brief = await handler.prepare()
    toolbox = Toolbox(brief.tools, handler.keep_receipt)
    by_model = handler.reply.author == Message.Author.MODEL
    writer: Writer = ModelWriter(brief.prompt, toolbox.schemas) if by_model else ScriptedWriter(brief.script)
    try:
        await converse(writer, toolbox, pipeline.on_text, pipeline.on_draft)
    finally:
        if isinstance(writer, ModelWriter):
            await database_sync_to_async(_record_usage)(handler.turn, writer)


def _record_usage(turn: Turn, writer: ModelWriter) -> None:
    """Unlike other writes this one is not fenced: a stopped turn has used its tokens too."""
    Turn.objects.filter(pk=turn.pk).update(
        model_calls=writer.usage.calls,
        input_tokens=writer.usage.input_tokens,
        cached_tokens=writer.usage.cached_tokens,
        output_tokens=writer.usage.output_tokens,
    )
