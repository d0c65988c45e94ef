"""How well the built-in guide understands held-out messages."""

import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from consult.guide import intents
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
        for classifier in (intents.CLASSIFIER, understanding.CLASSIFIER):
            print(f"Wrote {classifier.ship(encoder)}")
    examples = _held_out(intents.CLASSIFIER, "intent")
    started = time.perf_counter()
    _tally(examples, intents.read_intent)
    print(f"{1000 * (time.perf_counter() - started) / len(examples):.0f} ms a message")
    print(f"{'':22}{'cases':>6}{'right':>7}{'wrong':>7}{'unsure':>8}")
    for name, tally in measure():
        print(f"{name:22}{tally.total:6}{tally.right:7}{tally.wrong:7}{tally.total - tally.right - tally.wrong:8}")


def measure() -> Iterator[tuple[str, Tally]]:
    yield from _consultation()
    yield from _interview()


def _consultation() -> Iterator[tuple[str, Tally]]:
    def binary(question: str, label: str, judge: Callable[[str], bool]) -> list[bool]:
        return [judge(one.text) == (one.label == label) for one in _held_out(intents.CLASSIFIER, question)]

    def intent_or_overview(text: str) -> str | None:
        return "overview" if intents.asks_overview(text) else intents.read_intent(text)

    yield "intent", _tally(_held_out(intents.CLASSIFIER, "intent"), intent_or_overview)
    yield "whose chart", _count(binary("subject", "someone_else", intents.asks_about_someone_else))
    yield "bare denial", _count(binary("denial", "bare", intents.is_bare_denial))
    yield "compatibility", _count(binary("compatibility", "match", intents.asks_compatibility))
    messages = _held_out(intents.CLASSIFIER, "distress")
    yield "distress", _count([intents.shows_distress(one.text) for one in messages if one.label == "distress"])
    yield "no distress", _count([not intents.shows_distress(one.text) for one in messages if one.label != "distress"])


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
