"""Runs a turn as a task of the web process. It belongs to no request and no socket."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

from asgiref.sync import ThreadSensitiveContext
from channels.db import database_sync_to_async
from django.conf import settings
from django.db import DatabaseError
from django.utils import translation

from consult import extensions
from consult.models import CONSULTATION, Message, Turn
from consult.turns import closing, leases
from consult.turns.handler import Brief, TurnHandler
from consult.turns.pipeline import Pipeline
from jyotisha import background
from jyotisha.llm.loop import converse
from jyotisha.llm.model import ModelWriter
from jyotisha.llm.scripted import ScriptedWriter
from jyotisha.llm.tools import Abandoned, Toolbox
from jyotisha.llm.writers import WriterFailed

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
    failure = diagnosis = ""
    outage = None
    try:
        async with asyncio.timeout(settings.TURN_DEADLINE_SECONDS):
            brief = await handler.prepare()
            toolbox = Toolbox(brief.tools, handler.keep_receipt)
            if handler.reply.author == Message.Author.MODEL:
                outage = await _ask_model(handler, brief, toolbox, pipeline)
            if outage:
                diagnosis = outage.diagnosis
                await handler.update_reply(author=Message.Author.GUIDE)
                pipeline = Pipeline(handler)  # The first may hold half a sentence of the model's.
            if handler.reply.author != Message.Author.MODEL:
                await converse(ScriptedWriter(brief.script), toolbox, pipeline.on_text, pipeline.on_draft)
    except WriterFailed as error:
        failure, diagnosis = error.code, error.diagnosis
    except TimeoutError:
        failure = "deadline"
    failure = await pipeline.close(failure)
    ending = await handler.conclude(handler.reply.text, failure)
    if outage and not ending.failure:
        ending = replace(ending, failure="model_unavailable")
    await handler.write(lambda: closing.finish(handler.turn, ending, diagnosis))


async def _ask_model(handler: TurnHandler, brief: Brief, toolbox: Toolbox, pipeline: Pipeline) -> WriterFailed | None:
    """Returns the failure if the provider is down and the built-in guide can still give the whole answer."""
    assert brief.prompt
    writer = ModelWriter(brief.prompt, toolbox.schemas)
    try:
        await converse(writer, toolbox, pipeline.on_text, pipeline.on_draft)
    except WriterFailed as error:
        is_untouched = not (handler.reply.text or writer.has_answered)
        # Other kinds of turn conclude without their writer.
        if error.is_outage and is_untouched and handler.turn.kind == CONSULTATION:
            return error
        raise
    finally:
        await database_sync_to_async(_record_usage)(handler.turn, writer)
    return None


def _record_usage(turn: Turn, writer: ModelWriter) -> None:
    """Unlike other writes this one is not fenced: a stopped turn has used its tokens too."""
    turn.model_name = settings.LLM_MODEL[:100]  # Closing the turn saves this field again.
    Turn.objects.filter(pk=turn.pk).update(
        model_name=turn.model_name,
        model_calls=writer.usage.calls,
        input_tokens=writer.usage.input_tokens,
        cached_tokens=writer.usage.cached_tokens,
        output_tokens=writer.usage.output_tokens,
    )
