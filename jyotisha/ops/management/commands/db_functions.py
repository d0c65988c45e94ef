from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from jyotisha.ops.db_functions import rounds
from jyotisha.ops.models import FunctionRetirement
from jyotisha.problems import Problem

NAME_HELP = "a name, or a signature such as 'old_reply(integer, text)'"


class Command(BaseCommand):
    help = "Retire PostgreSQL functions in two rounds, and restore them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        steps = parser.add_subparsers(dest="step", required=True)
        steps.add_parser("list", help="show each signature, its state and what uses it")
        deprecate = steps.add_parser("deprecate", help="mark a function that the code does not declare")
        retire = steps.add_parser("retire", help="save and drop a deprecated function that nothing uses")
        restore = steps.add_parser("restore", help="bring a retired or deprecated function back")
        for step in (deprecate, retire, restore):
            step.add_argument("name", help=NAME_HELP)
        retire.add_argument("--apply", action="store_true", help="without it, this is a dry run")

    def handle(self, *args: Any, **options: Any) -> str:
        if connection.vendor != "postgresql":
            raise CommandError("db_functions needs PostgreSQL, as SQLite has no stored functions. Set DATABASE_URL.")
        if FunctionRetirement._meta.db_table not in connection.introspection.table_names():
            raise CommandError("This database has not been migrated. Run `jyotisha migrate` first.")
        try:
            match options["step"]:
                case "deprecate":
                    return rounds.deprecate(options["name"])
                case "retire":
                    return rounds.retire(options["name"], apply=options["apply"])
                case "restore":
                    return rounds.restore(options["name"])
                case _:
                    return _table()
        except Problem as problem:
            raise CommandError(problem.message) from problem


def _table() -> str:
    rows = [("SIGNATURE", "STATE", ["USED BY"]), *rounds.listing()]
    width = max(len(signature) for signature, _state, _users in rows)
    return "\n".join(f"{signature:{width}}  {state:10}  {'; '.join(users) or '-'}" for signature, state, users in rows)
