"""What every writer is given and gives back, be it a model or the built-in guide."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

TextSink = Callable[[str], Awaitable[None]]


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: Any
    """As the writer gave them. None when they were not JSON."""
    id: str = ""


@dataclass(frozen=True)
class ToolResult:
    call: ToolCall
    content: dict[str, Any]
    failed: bool = False


@dataclass
class Usage:
    calls: int = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True)
class Prompt:
    instructions: str
    """The same from turn to turn, and so marked for caching."""
    messages: Sequence[dict[str, Any]]
    context: str = ""
    """What holds for this turn alone."""
    max_tokens: int = 4096
    schema: dict[str, Any] | None = None
    """The JSON schema of the answer, if it is not prose."""
    effort: str = ""
    """In place of the configured one. "none" sends none."""


@dataclass(frozen=True)
class Draft:
    text: str = ""
    calls: Sequence[ToolCall] = ()


class WriterFailed(Exception):
    """`diagnosis` is for staff, in our own words. After an outage, another request would fail too."""

    def __init__(self, code: str, diagnosis: str = "", *, is_outage: bool = False) -> None:
        super().__init__(code)
        self.code = code
        self.diagnosis = diagnosis
        self.is_outage = is_outage


class Writer(Protocol):
    """One reply in the making. It remembers its earlier drafts."""

    async def write(self, results: Sequence[ToolResult], on_text: TextSink) -> Draft:
        """Write on, given the results of the last draft's calls."""
