"""A writer that speaks Anthropic's Messages protocol."""

import asyncio
import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import anthropic
import httpx2
from anthropic.types import MessageDeltaUsage, RawContentBlockDelta, RawMessageStreamEvent
from anthropic.types import Usage as StartUsage
from django.conf import settings

from jyotisha.llm.writers import Draft, Prompt, TextSink, ToolCall, ToolResult, Usage, WriterFailed


def model_is_configured() -> bool:
    return bool(settings.LLM_API_KEY)


@lru_cache(maxsize=4)
def _client(api_key: str, base_url: str, retries: int) -> anthropic.AsyncAnthropic:
    """Shared for its connections, so only for use on the loop of `jyotisha.background`."""
    # Given both, the SDK looks for neither in the environment or on disk.
    return anthropic.AsyncAnthropic(api_key=api_key, base_url=base_url, max_retries=retries, open_telemetry=False)


class ModelWriter:
    def __init__(
        self,
        prompt: Prompt,
        tools: Sequence[dict[str, Any]] = (),
        *,
        model: str = "",
        stall_seconds: float = 0,
        retries: int = 1,
    ) -> None:
        """`retries` repeats only a request that was turned away before its stream began."""
        self.usage = Usage()
        self._client = _client(settings.LLM_API_KEY, settings.LLM_BASE_URL, retries)
        self._stall_seconds = stall_seconds or settings.LLM_STALL_SECONDS
        self._messages = list(prompt.messages)
        system = [{"type": "text", "text": prompt.instructions, "cache_control": {"type": "ephemeral"}}]
        if prompt.context:
            system.append({"type": "text", "text": prompt.context})
        self._request: dict[str, Any] = {
            "model": model or settings.LLM_MODEL,
            "max_tokens": prompt.max_tokens,
            "system": system,
            "tools": list(tools) or anthropic.omit,
            "output_config": prompt.output_config or anthropic.omit,
        }

    async def write(self, results: Sequence[ToolResult], on_text: TextSink) -> Draft:
        if results:
            self._messages.append({"role": "user", "content": [_result_block(result) for result in results]})
        response = _Response()
        try:
            await self._receive(response, on_text)
        except (TimeoutError, anthropic.APITimeoutError, httpx2.TimeoutException) as error:
            raise WriterFailed("model_stalled") from error
        except (anthropic.APIError, httpx2.HTTPError, json.JSONDecodeError) as error:
            raise WriterFailed("model_error") from error
        finally:
            response.add_usage_to(self.usage)
        draft = response.finish()
        self._messages.append({"role": "assistant", "content": response.blocks})
        return draft

    async def _receive(self, response: "_Response", on_text: TextSink) -> None:
        # Pings keep a connection alive, so a stall is timed between events and not between bytes.
        async with asyncio.timeout(self._stall_seconds):
            stream = await self._client.messages.create(messages=self._messages, stream=True, **self._request)  # type: ignore[arg-type]
        async with stream:  # type: ignore[union-attr]
            events = aiter(stream)  # type: ignore[arg-type]
            while True:
                async with asyncio.timeout(self._stall_seconds):
                    event = await anext(events, None)
                if event is None:
                    return
                if text := response.take(event):
                    await on_text(text)


def _result_block(result: ToolResult) -> dict[str, Any]:
    return {
        "type": "tool_result",
        "tool_use_id": result.call.id,
        "content": json.dumps(result.content, ensure_ascii=False, separators=(",", ":")),
        "is_error": result.failed,
    }


class _Response:
    """Assembles a stream. The SDK's own accumulator would complete tool input that was cut short."""

    def __init__(self) -> None:
        self._blocks: dict[int, dict[str, Any]] = {}
        self._tool_input: dict[int, str] = {}
        self._tokens: dict[str, int] = {}
        self._stop_reason: str | None = None

    @property
    def blocks(self) -> list[dict[str, Any]]:
        """As the next request must repeat them: thinking included, empty text left out."""
        return [block for block in self._blocks.values() if block["type"] != "text" or block["text"].strip()]

    def take(self, event: RawMessageStreamEvent) -> str:
        """Returns the text that this event adds."""
        if event.type == "message_start":
            self._count(event.message.usage)
        elif event.type == "content_block_start":
            block = self._blocks[event.index] = event.content_block.to_dict()
            return str(block.get("text", ""))
        elif event.type == "content_block_delta":
            return self._extend(event.index, event.delta)
        elif event.type == "message_delta":
            self._stop_reason = event.delta.stop_reason
            self._count(event.usage)
        return ""

    def _extend(self, index: int, delta: RawContentBlockDelta) -> str:
        block = self._blocks[index]
        if delta.type == "text_delta":
            block["text"] += delta.text
            return delta.text
        if delta.type == "input_json_delta":
            self._tool_input[index] = self._tool_input.get(index, "") + delta.partial_json
        elif delta.type == "thinking_delta":
            block["thinking"] += delta.thinking
        elif delta.type == "signature_delta":
            block["signature"] = delta.signature
        return ""

    def _count(self, usage: StartUsage | MessageDeltaUsage | None) -> None:
        if usage:
            self._tokens.update({name: count for name, count in usage if isinstance(count, int)})

    def add_usage_to(self, usage: Usage) -> None:
        count = self._tokens.get
        usage.calls += 1
        usage.input_tokens += count("input_tokens", 0) + count("cache_creation_input_tokens", 0)
        usage.cached_tokens += count("cache_read_input_tokens", 0)
        usage.output_tokens += count("output_tokens", 0)

    def finish(self) -> Draft:
        if self._stop_reason == "refusal":
            raise WriterFailed("model_refused")
        if self._stop_reason not in ("end_turn", "tool_use"):
            raise WriterFailed("model_cut_short")
        return Draft(
            text="".join(block["text"] for block in self._blocks.values() if block["type"] == "text"),
            calls=[self._call(index) for index, block in self._blocks.items() if block["type"] == "tool_use"],
        )

    def _call(self, index: int) -> ToolCall:
        block = self._blocks[index]
        try:
            arguments = json.loads(self._tool_input[index]) if self._tool_input.get(index) else block["input"]
        except ValueError:
            arguments = None
        block["input"] = arguments if isinstance(arguments, dict) else {}
        return ToolCall(block["name"], arguments, block["id"])
