"""A writer that follows rules: the built-in guide's side of the tool loop."""

from collections.abc import Generator, Sequence

from jyotisha.llm.writers import Draft, TextSink, ToolCall, ToolResult
from jyotisha.threads import compute

Script = Generator[ToolCall, ToolResult, str]
"""Yields the calls that it wants, is sent each result, and returns the reply. It makes no queries."""


class ScriptedWriter:
    def __init__(self, script: Script) -> None:
        self._script = script

    async def write(self, results: Sequence[ToolResult], on_text: TextSink) -> Draft:
        draft = await compute(self._advance, results)
        if draft.text:
            await on_text(draft.text)
        return draft

    def _advance(self, results: Sequence[ToolResult]) -> Draft:
        try:
            return Draft(calls=[self._script.send(results[0]) if results else next(self._script)])
        except StopIteration as end:
            return Draft(text=end.value)
