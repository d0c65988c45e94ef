import pkgutil
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.core.management.base import BaseCommand

from jyotisha import benchmarks


class Command(BaseCommand):
    help = "Reproduce a figure from the docs."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        names = parser.add_subparsers(dest="name", required=True)
        for found in pkgutil.iter_modules(benchmarks.__path__):
            if found.ispkg or found.name.startswith("_"):
                continue
            benchmark = import_module(f"{benchmarks.__name__}.{found.name}")
            options = names.add_parser(found.name, help=benchmark.__doc__)
            options.set_defaults(run=benchmark.run)
            if hasattr(benchmark, "add_arguments"):
                benchmark.add_arguments(options)

    def handle(self, *args: Any, **options: Any) -> None:
        options["run"](options)
