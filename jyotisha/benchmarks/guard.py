"""How many false claims pass the guard, how many true or harmless sentences it drops, and what a sentence costs."""

import random
from argparse import ArgumentParser
from statistics import mean, quantiles
from time import process_time
from typing import Any

from consult.facts.whole_chart import whole_chart
from jyotisha.benchmarks._twins import TODAY, Case, cases, random_births
from jyotisha.language.guard import Gate, keep
from jyotisha.language.sentences import split_sentences

SETS = ("fitted", "held_out")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--charts", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=4, help="How many charts each sentence is filled from.")
    parser.add_argument("--errors", action="store_true", help="Print each sentence that was judged wrongly.")


def judge(case: Case) -> tuple[bool, float]:
    """Whether the sentence stays, and the processor's milliseconds for it."""
    gate = Gate(whole_chart(case.natal, TODAY, asked=case.asked))
    for sentence in ("", *split_sentences(case.before)):
        gate.admits(sentence)
    started = process_time()
    stays = gate.admits(case.sentence)
    return stays, 1000 * (process_time() - started)


def run(options: dict[str, Any]) -> None:
    chance = random.Random(14)
    births = random_births(options["charts"], chance)
    costs = []
    for name in SETS:
        drawn = list(cases(name, births, options["rounds"], chance))
        for case in drawn[:: options["rounds"]]:
            judge(case)  # Patterns are compiled, and the sky computed, once in a process.
        judged = [(case, *judge(case)) for case in drawn]
        costs += [cost for *_, cost in judged]
        groups = {
            "false claims pass": [stays for case, stays, _ in judged if not case.true],
            "true claims are dropped": [not stays for case, stays, _ in judged if case.true and not case.is_harmless],
            "harmless sentences are dropped": [not stays for case, stays, _ in judged if case.is_harmless],
        }
        for label, wrong in groups.items():
            print(f"{name}: {sum(wrong)} of {len(wrong)} {label} ({mean(wrong):.1%})")
        for case in (case for case, stays, _ in judged if options["errors"] and stays != case.true):
            print("  dropped:" if case.true else "  passed:", case.before, case.sentence)
    print(f"Processor time a sentence: mean {mean(costs):.2f} ms, 99th percentile {quantiles(costs, n=100)[-1]:.2f} ms")
    facts, sentence = whole_chart(births[0], TODAY), "行运土星明年经过你的第10宫，照着第7宫的月亮"
    for label, joint in ("many sentences", "。"), ("one sentence", "，"):
        figures = []
        for count in (40, 400, 4000):
            started = process_time()
            keep((sentence + joint) * count, facts)
            figures.append(f"{count * (len(sentence) + 1):,} characters in {1000 * (process_time() - started):.0f} ms")
        print(f"As {label}: {', '.join(figures)}")
