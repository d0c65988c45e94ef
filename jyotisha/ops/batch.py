"""Commands that answer one request from options, or many as JSON Lines."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from difflib import get_close_matches
from typing import Annotated, Any, Generic, TypeVar
from unicodedata import normalize

from django.core.management.base import BaseCommand, CommandError
from pydantic import BaseModel, BeforeValidator, ValidationError

from jyotisha.language.birth_dates import read_day
from jyotisha.problems import Problem

MAX_LINE_BYTES = 64 * 1024
# JSON allows these in a string, but some readers end a line at them.
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}

Request = TypeVar("Request", bound=BaseModel)
Answer = dict[str, Any]


def plain(value: object) -> str:
    """Through text, since pydantic would read `true` as a latitude and 19900503 as seconds since 1970."""
    return normalize("NFKC", str(value)).strip().upper().replace("−", "-")


def _day(value: object) -> date:
    try:
        return read_day(str(value))
    except Problem as problem:
        raise ValueError(f"{problem.message} Write it as YYYY-MM-DD.") from problem


Instant = Annotated[datetime, BeforeValidator(lambda value: datetime.fromisoformat(plain(value)))]
Day = Annotated[date, BeforeValidator(_day)]
Degrees = Annotated[float, BeforeValidator(plain)]


def utc_text(instant: datetime | None) -> str | None:
    return instant.strftime("%Y-%m-%dT%H:%M:%SZ") if instant else None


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
        given = {
            field.alias or name: option if field.annotation is str else _structure(option)
            for name, field in self.request.model_fields.items()
            if (option := options[field.alias or name]) is not None
        }
        return json.dumps(given).encode()

    def _answer_lines(self, command: BaseCommand) -> None:
        for line in sys.stdin.buffer:
            try:
                answer = self._answer(line)
            except Problem as problem:
                answer = {"problem": problem.code, "message": problem.message}
            command.stdout.write(json.dumps(answer, ensure_ascii=False).translate(_LINE_SEPARATORS))
            command.stdout.flush()

    def _answer(self, line: bytes) -> Answer:
        if len(line) > MAX_LINE_BYTES:
            raise Problem("too_long", "A request may be at most 64 KB.")
        if not line.strip():
            raise Problem("invalid_request", "The line is blank.")
        try:
            request = self.request.model_validate_json(line.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise Problem("invalid_request", "The line is not UTF-8.") from error
        except ValidationError as error:
            causes = (f"{'.'.join(map(str, cause['loc'])) or 'line'}: {cause['msg']}" for cause in error.errors())
            raise Problem("invalid_request", "; ".join(causes)) from error
        self._refuse_misspellings(json.loads(line))
        return self.answer(request)

    def _refuse_misspellings(self, given: Mapping[str, object]) -> None:
        """Other keys, such as an id, are passed over, but a misspelt field must not silently take its default."""
        names = {field.alias or name for name, field in self.request.model_fields.items()}
        for key in given.keys() - names:
            if meant := get_close_matches(key.strip().lower(), names - given.keys(), n=1, cutoff=0.8):
                raise Problem("invalid_request", f"There is no field {key!r}. Did you mean {meant[0]!r}?")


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
