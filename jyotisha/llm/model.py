"""A writer that speaks Anthropic's Messages protocol."""

import asyncio
import json
import logging
import os
import random
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing
from functools import lru_cache
from time import monotonic
from typing import Any

import anthropic
import httpx2
from django.conf import settings

from jyotisha.llm import faults
from jyotisha.llm.faults import Fault
from jyotisha.llm.provider import model_is_configured as model_is_configured
from jyotisha.llm.stream import Response, events_of
from jyotisha.llm.writers import Draft, Prompt, TextSink, ToolResult, Usage, WriterFailed

logger = logging.getLogger(__name__)

# The seconds before each further attempt, unless the provider names its own.
PAUSES = (0.5, 2.0)
# Some providers send nothing but pings while a model thinks, so it may then be silent this many times as long.
THINKING_PATIENCE = 4
_WAITED_SECONDS = 0.01


@lru_cache(maxsize=4)
def _client(api_key: str, base_url: str) -> anthropic.AsyncAnthropic:
    """Shared for its connections, so only for use on the loop of `jyotisha.background`."""
    # Given a key and an address, this is all that the SDK would still add from the environment. No option stops it.
    os.environ.pop("ANTHROPIC_CUSTOM_HEADERS", None)
    # The SDK sends the key as a bearer token, and several providers document only X-Api-Key.
    return anthropic.AsyncAnthropic(
        api_key=api_key,
        base_url=base_url,
        default_headers={"X-Api-Key": api_key},
        max_retries=0,
        open_telemetry=False,
        # The stall setting decides how long to wait: a slow local model may need over the SDK's ten minutes.
        timeout=httpx2.Timeout(None, connect=5),
    )


class ModelWriter:
    def __init__(
        self,
        prompt: Prompt,
        tools: Sequence[dict[str, Any]] = (),
        *,
        model: str = "",
        stall_seconds: float = 0,
        runs_once: bool = False,
        may_lag: Callable[[], bool] = lambda: True,
    ) -> None:
        """A passing fault is retried until there is text or, with `runs_once`, only if the model did not run.

        `may_lag` says whether the reader has enough for now, so that the next words can wait a moment.
        """
        self._may_lag = may_lag
        self.usage = Usage()
        self.has_answered = False
        self._client = _client(settings.LLM_API_KEY, settings.LLM_BASE_URL)
        self._stall_seconds = stall_seconds or settings.LLM_STALL_SECONDS
        self._runs_once = runs_once
        self._messages = list(prompt.messages)
        self._request: dict[str, Any] = {
            "model": model or settings.LLM_MODEL,
            "system": _system(prompt),
            "tools": list(tools) or anthropic.omit,
            "output_config": _output_config(prompt) or anthropic.omit,
            **_allowance(prompt.max_tokens),
        }

    async def write(self, results: Sequence[ToolResult], on_text: TextSink) -> Draft:
        if results:
            self._messages.append({"role": "user", "content": [_result_block(result) for result in results]})
        pauses = list(PAUSES)
        while True:
            response, cause = Response(), None
            try:
                await self._receive(response, on_text)
                fault = faults.of_ending(response)
            except (OSError, anthropic.APIError, httpx2.HTTPError, json.JSONDecodeError) as error:
                fault, cause = faults.of_error(error), error
            finally:
                response.add_usage_to(self.usage)
            if not fault:
                draft, self.has_answered = response.draft(), True
                self._messages.append({"role": "assistant", "content": response.blocks})
                return draft
            again = bool(pauses) and self._may_repeat(fault, response)
            details = {"model": self._request["model"], "code": fault.code, "diagnosis": fault.diagnosis}
            logger.warning("model_call_failed", extra=details | {"retrying": again})
            if not again:
                raise WriterFailed(fault.code, fault.diagnosis, is_outage=fault.is_outage) from cause
            # Spread out, so that the turns which met one overload do not all come back together.
            pause = pauses.pop(0) * random.uniform(0.75, 1.25)
            await asyncio.sleep(pause if fault.retry_after is None else fault.retry_after)

    def _may_repeat(self, fault: Fault, response: Response) -> bool:
        if self._runs_once:
            return fault.was_turned_away and not response.blocks
        return fault.may_pass and not response.text.strip()

    async def _receive(self, response: Response, on_text: TextSink) -> None:
        # Pings keep a connection alive, so a stall is timed between events and not between bytes.
        async with asyncio.timeout(self._stall_seconds):
            stream = await self._client.messages.create(messages=self._messages, stream=True, **self._request)  # type: ignore[arg-type]
        answer: httpx2.Response = stream.response  # type: ignore[union-attr]
        # A stopped reply would otherwise leave the chunks half read, for the garbage collector to close on any thread.
        async with stream, aclosing(answer.aiter_bytes()) as chunks:  # type: ignore[union-attr]
            events = events_of(answer, self._paced(chunks, response))
            while True:
                patience = self._stall_seconds * (THINKING_PATIENCE if response.is_thinking else 1)
                async with asyncio.timeout(patience + _lag_seconds()):
                    event = await anext(events, None)
                if event is None:
                    return
                if text := response.take(event):
                    await on_text(text)

    async def _paced(self, chunks: AsyncIterator[bytes], response: Response) -> AsyncIterator[bytes]:
        """Reading many words at once costs far less than waking for each."""
        asked = monotonic()
        async for chunk in chunks:
            # A chunked answer comes an event at a time, however many have arrived. Only a wait shows that none has.
            has_caught_up = monotonic() - asked > _WAITED_SECONDS
            yield chunk
            if has_caught_up and response.text and not response.stop_reason and self._may_lag():
                await asyncio.sleep(_lag_seconds())
            asked = monotonic()


def _lag_seconds() -> float:
    return float(settings.STREAM_BATCH_SECONDS / 5)


def _system(prompt: Prompt) -> list[dict[str, Any]]:
    instructions = prompt.instructions
    if prompt.schema:
        # Several providers ignore the output format without a word, and then this is all that the model has.
        instructions += f"\n\nAnswer with JSON alone, in this schema:\n{_compact(prompt.schema)}"
    cached = {"type": "text", "text": instructions, "cache_control": {"type": "ephemeral"}}
    return [cached, {"type": "text", "text": prompt.context}] if prompt.context else [cached]


def _output_config(prompt: Prompt) -> dict[str, Any]:
    config: dict[str, Any] = {}
    if prompt.schema and settings.LLM_OUTPUT_FORMAT:
        config["format"] = {"type": "json_schema", "schema": prompt.schema}
    if (effort := prompt.effort or settings.LLM_EFFORT) not in ("", "none"):
        config["effort"] = effort
    return config


def _allowance(for_text: int) -> dict[str, Any]:
    """Thinking counts against `max_tokens`, so unless it is switched off it gets room of its own."""
    mode = settings.LLM_THINKING
    for_thinking = 0 if mode == "off" else settings.LLM_THINKING_TOKENS
    max_tokens = min(for_text + for_thinking, settings.LLM_MAX_TOKENS)
    thinking = {
        "off": {"type": "disabled"},
        "on": {"type": "enabled", "budget_tokens": min(for_thinking, max_tokens * 2 // 3)},
        "adaptive": {"type": "adaptive"},
    }
    return {"max_tokens": max_tokens, "thinking": thinking.get(mode, anthropic.omit)}


def _result_block(result: ToolResult) -> dict[str, Any]:
    content = _compact(result.content)
    return {"type": "tool_result", "tool_use_id": result.call.id, "content": content, "is_error": result.failed}


def _compact(value: dict[str, Any]) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
