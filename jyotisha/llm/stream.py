"""Assembles a streamed answer. The SDK's own accumulator would complete tool input that was cut short."""

import json
from typing import Any
from uuid import uuid4

from anthropic.types import MessageDeltaUsage, RawContentBlockDelta, RawMessageStreamEvent
from anthropic.types import Usage as StartUsage

from jyotisha.llm.writers import Draft, ToolCall, Usage

# What each kind of block must hold when it is sent back. Providers leave these out of its start, or send null.
_BLANK: dict[str, dict[str, Any]] = {
    "text": {"text": ""},
    "thinking": {"thinking": "", "signature": ""},
    "tool_use": {"name": "", "input": {}},
}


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

    def take(self, event: RawMessageStreamEvent) -> str:
        """Returns the text that this event adds."""
        self.has_begun = True
        if event.type == "message_start":
            self._count(event.message.usage)
        elif event.type == "content_block_start":
            return str(self._open(event.index, event.content_block.to_dict(exclude_none=True)).get("text", ""))
        elif event.type == "content_block_delta":
            return self._extend(event.index, event.delta)
        elif event.type == "message_delta":
            self.stop_reason = event.delta.stop_reason or self.stop_reason
            self._count(event.usage)
        return ""

    def _open(self, index: int, start: dict[str, Any]) -> dict[str, Any]:
        self.is_thinking = start["type"] == "thinking"
        self._blocks[index] = _BLANK.get(start["type"], {}) | start
        return self._blocks[index]

    def _extend(self, index: int, delta: RawContentBlockDelta) -> str:
        if delta.type == "input_json_delta":
            self._tool_input[index] = self._tool_input.get(index, "") + (delta.partial_json or "")
        elif delta.type == "text_delta":
            return self._append(index, "text", "text", delta.text)
        elif delta.type == "thinking_delta":
            self._append(index, "thinking", "thinking", delta.thinking)
        elif delta.type == "signature_delta":
            self._append(index, "thinking", "signature", delta.signature)
        return ""

    def _append(self, index: int, kind: str, field: str, piece: str | None) -> str:
        block = self._blocks.get(index) or self._open(index, {"type": kind})
        block[field] = block.get(field, "") + (piece or "")
        return piece or ""

    def _count(self, usage: StartUsage | MessageDeltaUsage | None) -> None:
        """The first count can be an estimate or zero, and the last can leave some out."""
        if usage:
            self._tokens.update({name: count for name, count in usage if isinstance(count, int) and count > 0})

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
