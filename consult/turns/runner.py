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
from jyotisha.llm.scripted import ScriptedWriter
from jyotisha.llm.tools import Abandoned, Toolbox
from jyotisha.llm.writers import Usage, WriterFailed

logger = logging.getLogger(__name__)

_running: set[int] = set()


def is_full() -> bool:
    """A process that took on every turn would slow them all until their leases expired, and deliver none."""
    return len(_running) >= settings.TURNS_AT_ONCE


def start(turn_id: int, handler: TurnHandler | None = None) -> None:
    _running.add(turn_id)
    background.spawn(run_turn(turn_id, handler)).add_done_callback(lambda _: _running.discard(turn_id))


async def run_turn(turn_id: int, handler: TurnHandler | None = None) -> None:
    # Its own context gives the turn its own database thread, so that one slow query stalls nobody else.
    async with ThreadSensitiveContext():
        try:
            await _run_under_lease(handler or await _claim(turn_id))
        except Abandoned:
            pass
        except Exception:
            logger.exception("turn_crashed", extra={"turn": turn_id})
            # If the database is the fault, the lease expires and the continuation worker refunds the turn.
            with suppress(DatabaseError):
                await database_sync_to_async(closing.fail)(turn_id, "internal_error")


async def _claim(turn_id: int) -> TurnHandler:
    turn = await database_sync_to_async(leases.claim)(turn_id)
    if not (turn and (make := extensions.kinds[turn.kind].handler)):
        raise Abandoned
    return make(turn)


async def _run_under_lease(handler: TurnHandler) -> None:
    turn_id = handler.turn.pk
    translation.activate(handler.turn.language)
    reply = asyncio.create_task(_reply(handler))
    try:
        while not (await asyncio.wait([reply], timeout=settings.TURN_LEASE_SECONDS * 0.4))[0]:
            if not await database_sync_to_async(leases.renew)(turn_id):
                return
        reply.result()
    finally:
        reply.cancel()
        await asyncio.wait([reply])
        if handler.turn.model_calls and (reply.cancelled() or reply.exception()):
            await database_sync_to_async(closing.record_usage)(handler.turn)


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
    finally:
        pipeline.rest()
    failure = await pipeline.close(failure)
    ending = await handler.conclude(handler.reply.text, failure)
    if outage and not ending.failure:
        ending = replace(ending, failure="model_unavailable")
    await database_sync_to_async(closing.finish)(handler.turn, ending, diagnosis)


async def _ask_model(handler: TurnHandler, brief: Brief, toolbox: Toolbox, pipeline: Pipeline) -> WriterFailed | None:
    """Returns the failure if the provider is down and the built-in guide can still give the whole answer."""
    # Imported late: the SDK is slow to import, and most processes never need it.
    from jyotisha.llm.model import ModelWriter

    assert brief.prompt
    writer = ModelWriter(brief.prompt, toolbox.schemas, may_lag=lambda: bool(handler.reply.text))
    try:
        await converse(writer, toolbox, pipeline.on_text, pipeline.on_draft)
    except WriterFailed as error:
        is_untouched = not (handler.reply.text or writer.has_answered)
        # Other kinds of turn conclude without their writer.
        if error.is_outage and is_untouched and handler.turn.kind == CONSULTATION:
            return error
        raise
    finally:
        _note_usage(handler.turn, writer.usage)
    return None


def _note_usage(turn: Turn, usage: Usage) -> None:
    turn.model_name, turn.model_calls = settings.LLM_MODEL[:100], usage.calls
    turn.input_tokens, turn.cached_tokens = usage.input_tokens, usage.cached_tokens
    turn.output_tokens = usage.output_tokens
