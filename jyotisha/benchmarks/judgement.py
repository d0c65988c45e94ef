"""Over random charts: the share of each promise, how often each rule fires, and the time for ten years."""

from argparse import ArgumentParser
from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from time import process_time
from typing import Any

import numpy as np

from jyotisha.judgement.catalogue import RULES
from jyotisha.judgement.engine import judge
from jyotisha.judgement.findings import Tone
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.periods import judge_period
from jyotisha.judgement.yogas import SHARES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--charts", type=int, default=1000)


def random_births(count: int, margin: int = 5, seed: int = 0) -> list[Natal]:
    first = datetime(1945, 1, 1, tzinfo=UTC)
    rows = np.random.default_rng(seed).uniform((0, -45, -180), (65 * 365 * 1440, 60, 180), (count, 3)).tolist()
    return [Natal.around(first + timedelta(minutes=int(minutes)), margin, lat, lon, UTC) for minutes, lat, lon in rows]


def run(options: dict[str, Any]) -> None:
    births, matters = random_births(options["charts"]), list(Matter)
    promises: Counter[tuple[Matter, Tone]] = Counter()
    fired: Counter[str] = Counter()
    yogas: Counter[str] = Counter()
    times = []
    judge(random_births(1, seed=1)[0], Matter.CAREER, date(2020, 1, 1), date(2030, 1, 1))  # opens the ephemeris
    for number, birth in enumerate(births):
        natal, start = replace(birth), date(birth.born.year + 25, 1 + number % 12, 1)
        rules = set()
        # The first matter is timed: nothing about the chart has been worked out yet.
        for turn, matter in enumerate(np.roll(matters, number).tolist()):
            began = process_time()
            found = judge(natal, Matter(matter), start, start + timedelta(days=3652))
            times += [process_time() - began] if not turn else []
            promises[found.matter, found.promise] += 1
            rules |= {(finding.rule, matter) for finding in found.findings}
            rules |= {(reason.rule, matter) for window in found.windows[:1] for reason in window.reasons}
        month = judge_period(natal, matters[number % len(matters)], start, start + timedelta(days=29))
        fired.update(rule for rule, _ in rules | {(finding.rule, month.matter) for finding in month.findings})
        yogas.update(name for name, bodies in natal.chart.yogas.items() if bodies.any())

    print(f"{'':14}" + "".join(f"{tone:>12}" for tone in Tone))
    for matter in matters:
        print(f"{matter:14}" + "".join(f"{promises[matter, tone] / len(births):12.0%}" for tone in Tone))
    print("\nShare of judgements in which a rule fires (timing rules: in the best window, or one month a chart)")
    for rule in RULES:
        print(f"  {rule:36}{fired[rule] / len(births) / len(matters):7.2%}")
    always = [rule for rule in RULES if fired[rule] == len(births) * len(matters)]
    print(f"Never: {[rule for rule in RULES if not fired[rule]] or 'none'}. Always: {always or 'none'}.")
    print("\nShare of charts with a yoga: measured, and as weighed")
    for name, share in SHARES.items():
        print(f"  {name:20}{yogas[name] / len(births):7.1%}{share:7.1%}")
    median, slow = np.percentile(times, (50, 95)) * 1000
    print(
        f"\nOne matter over ten years, from a new chart: {median:.1f} ms median, {slow:.1f} ms at p95 (processor time)"
    )
