"""Commands that answer one request from options, or many as JSON Lines."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core.management.base import BaseCommand, CommandError
from pydantic import BaseModel, ValidationError

from jyotisha.problems import Problem

MAX_LINE_BYTES = 64 * 1024

Request = TypeVar("Request", bound=BaseModel)
Answer = dict[str, Any]


def list_fields(answer: Answer) -> str:
    return "\n".join(f"{name}: {value}" for name, value in answer.items())


@dataclass(frozen=True)
class Batch(Generic[Request]):
    """Each field of `request` is also an option; lists and objects are given there as JSON."""

    request: type[Request]
    answer: Callable[[Request], Answer]
    describe: Callable[[Answer], str] = list_fields

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="read and write JSON Lines")
        for name, field in self.request.model_fields.items():
            parser.add_argument(f"--{field.alias or name}", help=field.description)

    def run(self, command: BaseCommand, options: Mapping[str, Any]) -> None:
        if options["json"]:
            self._answer_lines(command)
            return
        try:
            command.stdout.write(self.describe(self._answer(self._request_from(options))))
        except Problem as problem:
            raise CommandError(problem.message) from problem

    def _request_from(self, options: Mapping[str, Any]) -> bytes:
        names = (field.alias or name for name, field in self.request.model_fields.items())
        given = {name: options[name] for name in names if options[name] is not None}
        return json.dumps({name: _structure(value) for name, value in given.items()}).encode()

    def _answer_lines(self, command: BaseCommand) -> None:
        for line in sys.stdin.buffer:
            try:
                answer = self._answer(line)
            except Problem as problem:
                answer = {"problem": problem.code, "message": problem.message}
            command.stdout.write(json.dumps(answer, ensure_ascii=False))
            command.stdout.flush()

    def _answer(self, line: bytes) -> Answer:
        if len(line) > MAX_LINE_BYTES:
            raise Problem("too_long", "A request may be at most 64 KB.")
        try:
            request = self.request.model_validate_json(line.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise Problem("invalid_request", "The line is not UTF-8.") from error
        except ValidationError as error:
            causes = (f"{'.'.join(map(str, cause['loc'])) or 'line'}: {cause['msg']}" for cause in error.errors())
            raise Problem("invalid_request", "; ".join(causes)) from error
        return self.answer(request)


def _structure(option: str) -> object:
    try:
        value = json.loads(option)
    except ValueError:
        return option
    return value if isinstance(value, list | dict) else option


class BatchCommand(BaseCommand):
    batch: Batch[Any]
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.batch.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        self.batch.run(self, options)
