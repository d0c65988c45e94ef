import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import translation

from jyotisha.accounts.transfer.files import read_births
from jyotisha.accounts.transfer.rows import Person
from jyotisha.limits import MAX_FILE_BYTES
from jyotisha.problems import Problem


class Command(BaseCommand):
    help = "Reads a .jhd or CSV file as the import's preview does, and prints a JSON line for each person."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    @translation.override("en")
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                found = read_births(file.name, opened.read(MAX_FILE_BYTES + 1))
        except OSError as error:
            raise CommandError(f"{file} could not be read: {error.strerror}.") from error
        except Problem as problem:
            self._print(problem)
            raise CommandError(problem.message) from problem
        for each in found:
            self._print(each)

    def _print(self, found: Person | Problem) -> None:
        line: dict[str, object]
        if isinstance(found, Problem):
            line = {"problem": found.code, "message": found.message}
        else:
            birth = found.birth
            line = {"name": found.row.name, "utc": f"{birth.reported_instant:%Y-%m-%dT%H:%M:%SZ}"}
            line |= {"lat": birth.latitude, "lon": birth.longitude} | ({"notes": found.notes} if found.notes else {})
        self.stdout.write(json.dumps(line, ensure_ascii=False))
