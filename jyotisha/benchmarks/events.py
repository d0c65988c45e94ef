"""How many events of held-out messages the built-in guide scores, and how often it scores something untrue."""

from argparse import ArgumentParser
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from jyotisha.llm import embeddings
from jyotisha.ops.typed_events import scored_events
from rectification.guide.understanding import CLASSIFIER
from rectification.models import LifeEvent

HELD_OUT = CLASSIFIER.folder / "held_out" / "messages.labelled"
BORN, TODAY = date(1990, 5, 3), date(2026, 12, 25)


@dataclass(frozen=True)
class Outcome:
    line: str
    expected: int
    missed: list[str]
    untrue: list[str]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--file", type=Path, default=HELD_OUT, help="Other labelled messages, in the same format.")
    parser.add_argument("--errors", action="store_true", help="List the messages that were not read right.")


def run(options: dict[str, Any]) -> None:
    embeddings.wait_until_ready()
    outcomes = measure(options["file"])
    for each in outcomes:
        if options["errors"] and (each.missed or each.untrue):
            print(f"{each.line}\n    missed {each.missed}, untrue {each.untrue}")
    expected, missed = sum(each.expected for each in outcomes), sum(len(each.missed) for each in outcomes)
    print(f"{expected - missed} of {expected} events scored")
    print(f"{sum(bool(each.untrue) for each in outcomes)} of {len(outcomes)} messages scored something untrue")


def measure(path: Path) -> list[Outcome]:
    return [judge(line) for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


def judge(line: str) -> Outcome:
    """A line is `message = career:2016 ?relocation/finance:2018-2019`. An event with a question mark may be scored."""
    text, _, written = line.rpartition(" = ")
    labels = [label for label in written.split() if label != "nothing"]
    scored = scored_events(text, BORN, TODAY)
    expected = [label for label in labels if not label.startswith("?")]
    missed = [label for label in expected if not any(_fits(event, label) for event in scored)]
    untrue = [event for event in scored if not any(_fits(event, label) for label in labels)]
    return Outcome(line, len(expected), missed, [f"{e.domain} {e.start} to {e.end}: {e.words}" for e in untrue])


def _fits(event: LifeEvent, label: str) -> bool:
    domains, years = label.lstrip("?").split(":")
    first, last = int(years[:4]), int(years[-4:])
    span = event.span
    return bool(span and event.domain in domains.split("/") and first <= span.start.year and span.end.year <= last)
