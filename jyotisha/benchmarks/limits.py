"""Times the refusal of input at ten times each limit, and how the date parser and the guard grow with their input."""

from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import partial
from time import process_time
from timeit import repeat
from typing import Any

from consult.facts.card import build_card
from consult.facts.topics import Topic
from consult.turns.opening import MAX_MESSAGE_LENGTH
from jyotisha.accounts.revisions import ReportedBirth
from jyotisha.language.event_clauses import split_events
from jyotisha.language.event_dates import read_event_date
from jyotisha.language.guard import keep
from jyotisha.problems import Problem

BORN = datetime(1990, 5, 3, 6, 20, tzinfo=UTC)
TODAY = date(2026, 12, 25)
LENGTHS = (MAX_MESSAGE_LENGTH // 10, MAX_MESSAGE_LENGTH, MAX_MESSAGE_LENGTH * 10)
# Each is repeated to the length: ordinary sentences, and then what makes patterns backtrack or pair everything up.
PHRASES = [
    *(
        "2015年9月我去了成都，第二年结婚。",
        "I moved in May 2015. ",
        "金星在第七宫。",
        "Saturn is in Leo from 08:54 to 09:24. ",
    ),
    *(
        "1",
        "二",
        "1:",
        "1-",
        "2015年",
        "去年",
        "2015 to ",
        "May ",
        "half past ",
        "a ",
        "(",
        "*",
        "[a](",
        "<",
        "a" + " " * 999,
    ),
    *("金星", "金星大运", "金星在第七宫，", "Venus in Leo and ", "8点到", "百分之"),
]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--only", choices=["growth", "refusals"], help="refusals need PostgreSQL, Redis and Linux")
    parser.add_argument("--attempts", type=int, default=900, help="the most to send past any one limit")


def run(options: dict[str, Any]) -> None:
    if options["only"] != "refusals":
        _print_growth()
    if options["only"] != "growth":
        # Imported late: its WebSocket client is a development dependency.
        from jyotisha.benchmarks._refusals import print_refusals

        print_refusals(options["attempts"])


def _print_growth() -> None:
    margin = timedelta(minutes=30)
    birth = ReportedBirth(BORN, BORN - margin, BORN + margin, "remembered", 30.7, 104.1, {}, "Asia/Shanghai")
    facts = build_card(birth.as_revision(), Topic.CAREER, TODAY).facts
    print(f"Processor time for {len(PHRASES)} texts, at {', '.join(f'{n:,}' for n in LENGTHS)} characters")
    for name, read in (("Date parser", _read_dates), ("Guard", partial(keep, facts=facts))):
        times = {phrase: [_milliseconds(read, phrase, length) for length in LENGTHS] for phrase in PHRASES}
        slowest = max(times, key=lambda phrase: times[phrase][1])
        steepest = max(times, key=lambda phrase: times[phrase][2] / times[phrase][1])
        for label, phrase in (("slowest", slowest), ("steepest", steepest)):
            figures = ", ".join(f"{each:.1f}" for each in times[phrase])
            growth = times[phrase][2] / times[phrase][1]
            print(f"{name}, {label} ({phrase[:20]!r}): {figures} ms; the last tenfold step costs {growth:.1f} times")


def _read_dates(text: str) -> None:
    for event in split_events(text):
        with suppress(Problem):
            read_event_date(event, BORN.date(), TODAY)


def _milliseconds(read: Callable[[str], object], phrase: str, length: int) -> float:
    text = (phrase * length)[:length]
    return (
        min(repeat(lambda: read(text), timer=process_time, number=1, repeat=1 if length > MAX_MESSAGE_LENGTH else 3))
        * 1000
    )
