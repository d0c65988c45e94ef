"""Whole simulated rectification interviews: accuracy for lives that follow the rules, false alarms for the rest."""

from argparse import ArgumentParser
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from statistics import mean, median
from typing import Any

import numpy as np

from jyotisha.benchmarks import _lives
from rectification.scoring import MAX_QUESTIONS, Answer, Evidence, Window
from rectification.scoring.engine import score_with
from rectification.scoring.evidence import MINUTE
from rectification.scoring.likelihood import Model

HOURS = (1, 4, 24)
KINDS = {
    "rules": "Lives follow the rules; one event in five is forgotten or misdated",
    "random": "Dates and answers are random",
    "unrelated": "Lives are unrelated to the chart; answers are truthful",
    "agreeable": "Dates are random; some period is always picked",
}
# An open question brings from two to six events, and is asked once more if that makes fewer than three.
TOLD_AT_ONCE = (2, 7)
ENOUGH_TOLD = 3


@dataclass(frozen=True)
class Outcome:
    inside: bool
    width: float
    adoptable: bool
    strong: bool
    ever_strong: bool
    questions: int


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--interviews", type=int, default=100, help="of each kind on each window (default 100)")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=["rules", "random"])
    parser.add_argument("--seed", type=int, default=0)


def run(options: Mapping[str, Any]) -> None:
    for kind in options["kinds"]:
        print(f"{KINDS[kind]}\nwindow  interviews  in range  median range  adoptable  strong  ever strong  questions")
        everyone = []
        for hours in HOURS:
            outcomes = [simulate(kind, hours, (options["seed"], n)) for n in range(max(1, options["interviews"]))]
            print(_row(f"{hours} h", outcomes), flush=True)
            everyone += outcomes
        print(_row("all", everyone), end="\n\n")


def simulate(kind: str, hours: int, seed: tuple[int, int]) -> Outcome:
    random = np.random.default_rng([*seed, hours, list(KINDS).index(kind)])
    window = _lives.random_window(random, hours)
    born = window.instant(int(random.integers(window.minutes)))
    memories = _lives.remember(random, window, _lives.live(random, window, born if kind == "rules" else None))
    person: _lives.Person = _lives.Truthful(memories)
    if kind in ("random", "agreeable"):
        person = _lives.Guessing(memories, random, agreeable=kind == "agreeable")
    return interview(random, window, born, person)


def interview(random: np.random.Generator, window: Window, born: datetime, person: _lives.Person) -> Outcome:
    """The app's policy: one or two open questions, then choice questions until the engine is settled."""
    tellable = _lives.tellable(window, person.memories)
    asked, told = 1, random.integers(*TOLD_AT_ONCE)
    if len(tellable[:told]) < ENOUGH_TOLD:
        asked, told = 2, told + random.integers(*TOLD_AT_ONCE)
    evidence = Evidence(window=window, events=tuple(tellable[:told]), today=_lives.TODAY)
    model = Model.build(window, evidence.today)
    result = score_with(model, evidence)
    labels = {result.support}
    while result.next_question and not result.settled and asked < MAX_QUESTIONS:
        answer = Answer(question=result.next_question, choice=person.choose(result.next_question))
        evidence = evidence.model_copy(update={"answers": (*evidence.answers, answer)})
        result = score_with(model, evidence)
        labels.add(result.support)
        asked += 1
    first, last = result.range
    return Outcome(
        inside=first <= born <= last,
        width=((last - first) // MINUTE + 1) / window.minutes,
        adoptable=result.adoptable,
        strong=result.support == "strong",
        ever_strong="strong" in labels,
        questions=asked,
    )


def _row(name: str, outcomes: list[Outcome]) -> str:
    return (
        f"{name:>6}{len(outcomes):12}{mean(o.inside for o in outcomes):10.0%}{median(o.width for o in outcomes):14.1%}"
        f"{mean(o.adoptable for o in outcomes):11.0%}{mean(o.strong for o in outcomes):8.1%}"
        f"{mean(o.ever_strong for o in outcomes):13.1%}{mean(o.questions for o in outcomes):11.1f}"
    )
