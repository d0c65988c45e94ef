"""Tools, and the receipt that every call leaves."""

import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar, cast

from pydantic import BaseModel, ConfigDict, ValidationError

from jyotisha.llm.writers import ToolCall, ToolResult
from jyotisha.problems import Problem

MAX_MESSAGE_LENGTH = 120
MAX_LIKE_FAILURES = 2


class Arguments(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, str_max_length=4000)


A = TypeVar("A", bound=Arguments)


@dataclass(frozen=True)
class Tool(Generic[A]):
    """`run` refuses with a Problem. Its message is logged, so it must not repeat the arguments."""

    name: str
    description: str
    arguments: type[A]
    run: Callable[[A], Awaitable[dict[str, Any]]]


@dataclass(frozen=True)
class Receipt:
    tool: str
    milliseconds: int
    code: str = ""
    message: str = ""


class Abandoned(Exception):
    """The work that a tool serves is over, so there is nobody to answer."""


class Toolbox:
    def __init__(self, tools: Iterable[Tool[Any]], on_receipt: Callable[[Receipt], Awaitable[None]]) -> None:
        self._tools = {tool.name: tool for tool in tools}
        self._on_receipt = on_receipt
        self._failures: Counter[tuple[str, str]] = Counter()

    @property
    def schemas(self) -> list[dict[str, Any]]:
        return [
            {"name": tool.name, "description": tool.description, "input_schema": _schema(cast(Any, tool.arguments))}
            for tool in self._tools.values()
        ]

    @property
    def is_stuck(self) -> bool:
        """Whether the writer has gone on with a call that it was told not to repeat."""
        return any(count > MAX_LIKE_FAILURES for count in self._failures.values())

    async def run(self, call: ToolCall) -> ToolResult:
        name = call.name if call.name in self._tools else "unknown"
        started = time.monotonic()
        code = message = ""
        try:
            content = await self._attempt(name, call.arguments)
        except Problem as problem:
            code, message = problem.code, problem.message[:MAX_MESSAGE_LENGTH]
            content = {"error": code, "message": problem.message}
            self._failures[name, code] += 1
        await self._on_receipt(Receipt(name, round((time.monotonic() - started) * 1000), code, message))
        return ToolResult(call, content, failed=bool(code))

    async def _attempt(self, name: str, arguments: object) -> dict[str, Any]:
        for (failed_name, code), count in self._failures.items():
            if failed_name == name and count >= MAX_LIKE_FAILURES:
                raise Problem(code, "Not run: this call has already failed this way twice.")
        if name not in self._tools:
            raise Problem("tool_call_rejected", "This turn has no such tool.")
        tool = self._tools[name]
        try:
            parsed = tool.arguments.model_validate(arguments)
        except ValidationError as error:
            causes = (f"{'.'.join(map(str, cause['loc'])) or 'input'}: {cause['type']}" for cause in error.errors())
            raise Problem("tool_call_rejected", "; ".join(causes)) from error
        try:
            return await tool.run(parsed)
        except (Problem, Abandoned):
            raise
        except Exception as error:
            # An exception's text may quote the user, so only its type is kept.
            raise Problem("tool_failed", type(error).__name__) from error


@cache
def _schema(arguments: type[Arguments]) -> dict[str, Any]:
    return _without_noise(arguments.model_json_schema())


def _without_noise(schema: Any) -> Any:
    """Generated titles and the shared length limit tell a model nothing, and are paid for on every call."""
    if isinstance(schema, list):
        return [_without_noise(item) for item in schema]
    if isinstance(schema, dict):
        return {key: _without_noise(value) for key, value in schema.items() if key not in ("title", "maxLength")}
    return schema
