"""How long a full chart takes, and how closely charts agree with a file of reference charts."""

import json
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import timedelta
from pathlib import Path
from time import perf_counter, process_time
from typing import Any

import numpy as np

from jyotisha.astro.instants import YEAR, moment
from jyotisha.astro.vargas import DIVISIONS
from jyotisha.astro.window import Window
from jyotisha.ops.management.commands.chart import Request, full_chart

_EXACT_FIELDS = ("retrograde", "vargas", "arudhas", "sav", "vimshottari", "narayana", "karakas")
_1900 = 2415020.5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--reference", type=Path, help="JSON Lines with the fields that `jyotisha chart` writes")


def run(options: dict[str, Any]) -> None:
    requests = _invented_births(201)
    _time("First chart, which opens the ephemeris and lists all ingresses", full_chart, requests[:1])
    _time("Full chart with three dates", full_chart, requests[1:])
    _time("Divisions, arudhas and both dashas for 1,440 minutes", _whole_day, requests[:30])
    if options["reference"]:
        _compare([json.loads(line) for line in options["reference"].read_text(encoding="utf-8").splitlines()])


def _invented_births(count: int) -> list[Request]:
    rows = np.random.default_rng(0).uniform((_1900, -65, -180), (_1900 + 120 * YEAR, 65, 180), (count, 3))
    return [
        Request(utc=moment(jd), lat=lat, lon=lon, at=[moment(jd + age * YEAR).date() for age in (10, 20, 30)])
        for jd, lat, lon in rows
    ]


def _whole_day(request: Request) -> object:
    chart = Window(request.utc, request.utc + timedelta(minutes=1439), request.lat, request.lon).chart
    later = chart.jd[0] + 30 * YEAR
    dashas = chart.vimshottari.lords_at(later), chart.narayana.signs_at(later)
    return [chart.varga(division) for division in DIVISIONS], chart.arudhas, dashas


def _time(label: str, work: Callable[[Request], object], requests: Sequence[Request]) -> None:
    milliseconds, processor_start = [], process_time()
    for request in requests:
        start = perf_counter()
        work(request)
        milliseconds.append((perf_counter() - start) * 1000)
    median, slow = np.percentile(milliseconds, [50, 95])
    processor = (process_time() - processor_start) * 1000 / len(requests)
    print(
        f"{label} (n = {len(requests)}): median {median:.1f} ms, 95th percentile {slow:.1f}, mean CPU {processor:.1f}"
    )


def _compare(cases: list[dict[str, Any]]) -> None:
    worst: dict[str, float] = {}
    compared, equal = Counter[str](), Counter[str]()
    for case in cases:
        answer = full_chart(Request.model_validate(case | {"at": [probe["at"] for probe in case["vimshottari"]]}))
        for body, expected in case["longitudes"].items():
            error = abs((answer["longitudes"][body] - expected + 180) % 360 - 180) * 3600
            worst[body] = max(worst.get(body, 0), error)
        given = [field for field in _EXACT_FIELDS if case[field] is not None]
        compared.update(given)
        equal.update(field for field in given if answer[field] == case[field])
    print("Worst error in arc-seconds:", ", ".join(f"{body} {error:.3f}" for body, error in worst.items()))
    print("Equal:", ", ".join(f"{field} {equal[field]}/{count}" for field, count in compared.items()))
