"""Breaks each part of the production stack under traffic, then checks that nothing was lost, stuck or charged twice."""

from argparse import ArgumentParser
from collections import Counter
from typing import Any

from django.core.management import CommandError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--turns", type=int, default=500, help="at least this many")
    parser.add_argument("--users", type=int, default=30, help="half consult, and half tell events to a case")
    parser.add_argument("--rounds", type=int, default=2, help="how often each fault happens")
    parser.add_argument("--seed", type=int, default=0)


def run(options: dict[str, Any]) -> None:
    # Imported late: its WebSocket client is a development dependency, which other benchmarks do without.
    from jyotisha.benchmarks._faults import Plan, survive
    from jyotisha.benchmarks._verdict import violations

    outcome = survive(Plan(options["turns"], options["users"], options["rounds"], options["seed"]))
    turns = outcome.records["turns"]
    print(f"{len(turns)} turns in {outcome.seconds:.0f} s, through: {', '.join(outcome.faults)}")
    print(f"Endings: {dict(Counter(turn['failure'] or turn['status'] for turn in turns))}")
    print(f"Charges for consultations: {dict(Counter(turn['outcome'] for turn in turns if turn['outcome']))}")
    print(f"Events listed: {len(outcome.records['events'])}. Told again after a turn that failed: {outcome.retold}")
    print(f"Errors met on the way: {dict(outcome.errors)}")
    if found := violations(outcome):
        raise CommandError("\n".join(found))
    print("Nothing was lost, stuck or charged twice, the ledger adds up, and the idle socket still receives.")
