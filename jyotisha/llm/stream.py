"""Assembles a streamed answer. The SDK's own accumulator would complete tool input that was cut short."""

import json
from collections.abc import AsyncIterator
from typing import Any
from uuid import uuid4

import httpx2
from anthropic import APIStatusError, AsyncStream

from jyotisha.llm.writers import Draft, ToolCall, Usage

Event = dict[str, Any]

# What each kind of block must hold when it is sent back. Providers leave these out of its start, or send null.
_BLANK: dict[str, dict[str, Any]] = {
    "text": {"text": ""},
    "thinking": {"thinking": "", "signature": ""},
    "tool_use": {"name": "", "input": {}},
}


async def events_of(response: httpx2.Response, body: AsyncIterator[bytes]) -> AsyncIterator[Event]:
    """As plain JSON: the SDK's typed events cost more than all the rest of reading a reply."""
    async for event in AsyncStream.raw_events(httpx2.Response(response.status_code, content=body)):
        if event.event == "error":
            raise APIStatusError("The stream reported an error.", response=response, body=_error_of(event.data))
        if event.event not in (None, "ping") and event.data:
            yield event.json()


def _error_of(data: str) -> object:
    try:
        return json.loads(data)
    except ValueError:
        return data


class Response:
    def __init__(self) -> None:
        self.has_begun = False
        self.is_thinking = False
        self.stop_reason: str | None = None
        self._blocks: dict[int, dict[str, Any]] = {}
        self._tool_input: dict[int, str] = {}
        self._tokens: dict[str, int] = {}

    @property
    def blocks(self) -> list[dict[str, Any]]:
        """As the next request must repeat them: thinking included, empty text left out."""
        return [block for block in self._blocks.values() if block["type"] != "text" or block["text"].strip()]

    @property
    def text(self) -> str:
        return "".join(block["text"] for block in self._blocks.values() if block["type"] == "text")

    def take(self, event: Event) -> str:
        """Returns the text that this event adds."""
        self.has_begun = True
        match event:
            case {"type": "content_block_delta", "delta": dict(delta)}:
                return self._extend(event.get("index", 0), delta)
            case {"type": "content_block_start", "content_block": {"type": _} as block}:
                given = {name: value for name, value in block.items() if value is not None}
                return str(self._open(event.get("index", 0), given).get("text", ""))
            case {"type": "message_start", "message": dict(message)}:
                self._count(message.get("usage"))
            case {"type": "message_delta", "delta": dict(delta)}:
                self.stop_reason = delta.get("stop_reason") or self.stop_reason
                self._count(event.get("usage"))
        return ""

    def _open(self, index: int, start: dict[str, Any]) -> dict[str, Any]:
        self.is_thinking = start["type"] == "thinking"
        self._blocks[index] = _BLANK.get(start["type"], {}) | start
        return self._blocks[index]

    def _extend(self, index: int, delta: Event) -> str:
        match delta.get("type"):
            case "text_delta":
                return self._append(index, "text", "text", delta.get("text"))
            case "input_json_delta":
                self._tool_input[index] = self._tool_input.get(index, "") + (delta.get("partial_json") or "")
            case "thinking_delta":
                self._append(index, "thinking", "thinking", delta.get("thinking"))
            case "signature_delta":
                self._append(index, "thinking", "signature", delta.get("signature"))
        return ""

    def _append(self, index: int, kind: str, field: str, piece: str | None) -> str:
        block = self._blocks.get(index) or self._open(index, {"type": kind})
        block[field] = block.get(field, "") + (piece or "")
        return piece or ""

    def _count(self, usage: Event | None) -> None:
        """The first count can be an estimate or zero, and the last can leave some out."""
        if usage:
            self._tokens |= {name: count for name, count in usage.items() if isinstance(count, int) and count > 0}

    def add_usage_to(self, usage: Usage) -> None:
        count = self._tokens.get
        usage.calls += 1
        usage.input_tokens += count("input_tokens", 0) + count("cache_creation_input_tokens", 0)
        usage.cached_tokens += count("cache_read_input_tokens", 0)
        usage.output_tokens += count("output_tokens", 0)

    def draft(self) -> Draft:
        calls = [self._call(index) for index, block in self._blocks.items() if block["type"] == "tool_use"]
        return Draft(self.text, calls)

    def _call(self, index: int) -> ToolCall:
        block = self._blocks[index]
        try:
            arguments = json.loads(self._tool_input[index]) if self._tool_input.get(index) else block["input"]
        except ValueError:
            arguments = None
        block["input"] = arguments if isinstance(arguments, dict) else {}
        block["id"] = block.get("id") or f"toolu_{uuid4().hex}"
        return ToolCall(block["name"], arguments, block["id"])
