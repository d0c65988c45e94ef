"""How well the built-in guide understands held-out messages."""

import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from consult.guide.intents import Intent, read_intent
from consult.questions import meaning
from consult.questions.danger import danger_in
from consult.questions.question import Form
from jyotisha.benchmarks._questions import (
    HELD_OUT,
    Case,
    Situation,
    held_out_follow_ups,
    held_out_questions,
    held_out_situations,
)
from jyotisha.llm import embeddings
from jyotisha.llm.classifier import Classifier, Example, read_examples
from rectification.guide import understanding


@dataclass(frozen=True)
class Tally:
    right: int
    wrong: int
    total: int


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--ship", action="store_true", help="First renew the weights stored beside the examples.")


def run(options: dict[str, Any]) -> None:
    started = time.perf_counter()
    encoder = embeddings.wait_until_ready()
    print(f"Ready in {time.perf_counter() - started:.1f} s")
    if options["ship"]:
        for classifier in (meaning.CLASSIFIER, understanding.CLASSIFIER):
            print(f"Wrote {classifier.ship(encoder)}")
    cases = [case for case in held_out_questions() if len(case.messages) == 1]
    started = time.process_time()
    for case in cases:
        case.read()
    print(f"{1000 * (time.process_time() - started) / len(cases):.0f} ms of processor time a message")
    print(f"{'':22}{'cases':>6}{'right':>7}{'wrong':>7}{'unsure':>8}")
    for name, tally in (*measure(), ("subject", measure_subjects()), *measure_follow_ups()):
        print(f"{name:22}{tally.total:6}{tally.right:7}{tally.wrong:7}{tally.total - tally.right - tally.wrong:8}")


def measure() -> Iterator[tuple[str, Tally]]:
    yield from _consultation()
    yield from _interview()


def measure_subjects() -> Tally:
    """Apart from the rest, since one of some two hundred subjects is a harder thing to get right."""
    return _read(held_out_situations())


def measure_follow_ups() -> Iterator[tuple[str, Tally]]:
    yield "same matter", _read(held_out_follow_ups(staying=True))
    yield "new matter", _read(held_out_follow_ups(staying=False))


def _read(cases: Sequence[Case | Situation]) -> Tally:
    read = [(case, case.read()) for case in cases]
    right = sum(case.accepts(question) for case, question in read)
    return Tally(right, sum(question.form is not None for _, question in read) - right, len(read))


def _consultation() -> Iterator[tuple[str, Tally]]:
    yield "intent", _tally(_intents(), read_intent)
    cases = held_out_questions()
    yield "question", _read(cases)
    messages = read_examples(HELD_OUT, {Form.CRISIS: ["distress", "danger_in_passing"], "other": ["*"]})
    messages += [Example(case.messages[-1], case.forms[0]) for case in cases]
    messages += [Example(case.text, case.form) for case in held_out_situations()]
    yield "danger", _count([bool(danger_in(one.text)) for one in messages if one.label == Form.CRISIS])
    yield "no danger", _count([not danger_in(one.text) for one in messages if one.label != Form.CRISIS])


def _intents() -> list[Example]:
    return read_examples(HELD_OUT, {intent: [f"{intent}*"] for intent in Intent})


def _interview() -> Iterator[tuple[str, Tally]]:
    classifier, read_event = understanding.CLASSIFIER, understanding.read_event
    kinds = [example for domain in understanding.KINDS for example in _held_out(classifier, domain)]
    domains = _held_out(classifier, "domain")
    subjects = _held_out(classifier, "subject")
    yield "reply", _tally(_held_out(classifier, "reply"), understanding.read_reply)
    yield "event domain", _tally([one for one in domains if one.label != "unlisted"], lambda t: read_event(t).domain)
    yield "no event domain", _count([read_event(one.text).domain is None for one in domains if one.label == "unlisted"])
    yield "event kind", _tally(kinds, lambda text: read_event(text).kind)
    yield "whose event", _count([read_event(one.text).about_self == (one.label == "self") for one in subjects])


def _held_out(classifier: Classifier, question: str) -> list[Example]:
    return read_examples(classifier.folder / "held_out", classifier.questions[question])


def _tally(examples: list[Example], read: Callable[[str], str | None]) -> Tally:
    answers = [(read(example.text), example.label) for example in examples]
    right = sum(given == label for given, label in answers)
    return Tally(right, sum(given is not None for given, _ in answers) - right, len(answers))


def _count(outcomes: list[bool]) -> Tally:
    return Tally(sum(outcomes), outcomes.count(False), len(outcomes))
