"""Streams many replies beside idle sockets on the production stack, and times what the product adds."""

from argparse import ArgumentParser
from typing import Any


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--replies", type=int, default=200, help="how many stream at once")
    parser.add_argument("--idle", type=int, default=2000, help="how many other pages hold a socket open")
    parser.add_argument("--seconds", type=float, default=30, help="for how long questions keep arriving")
    parser.add_argument("--cases", type=int, default=10, help="rectifications that run at once")
    parser.add_argument("--guide", action="store_true", help="with no model, at the same rate of questions")


def run(options: dict[str, Any]) -> None:
    # Imported late: its WebSocket client is a development dependency, which other benchmarks do without.
    from jyotisha.benchmarks._load import Plan, measure

    measure(Plan(options["replies"], options["idle"], options["seconds"], options["cases"], options["guide"]))
