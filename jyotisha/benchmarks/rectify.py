"""CPU time and memory for scoring a whole day, beside a bare Swiss Ephemeris loop over the same minutes."""

import resource
import sys
import time
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from importlib.util import find_spec
from statistics import median
from typing import Any

import numpy as np

from jyotisha.astro.instants import minutes
from jyotisha.benchmarks._lives import TODAY, month_of
from rectification.scoring import Domain, Event, Evidence, Window, score

WINDOW = Window(
    start=datetime(1985, 6, 14, 16, tzinfo=UTC),
    end=datetime(1985, 6, 15, 15, 59, tzinfo=UTC),
    latitude=31.2,
    longitude=121.5,
)
ROUNDS = 9


def run(options: Mapping[str, Any]) -> None:
    ten, sixty = _evidence(10), _evidence(60)
    first_call = _cpu_ms(lambda: score(ten))
    jobs: dict[str, Callable[[], object]] = {"10 events": lambda: score(ten), "60 events": lambda: score(sixty)}
    if find_spec("swisseph"):
        jobs["baseline"] = _swiss_ephemeris_loop
    # Taking turns exposes every job to the same load on the machine.
    rounds = [{name: _cpu_ms(job) for name, job in jobs.items()} for _ in range(ROUNDS)]
    cost = {name: median(timings[name] for timings in rounds) for name in jobs}
    print(f"{WINDOW.minutes} minutes, with chance check and next question; median CPU time of {ROUNDS} runs")
    print(f"10 events: {cost['10 events']:.0f} ms")
    print(f"60 events: {cost['60 events']:.0f} ms, {cost['60 events'] / cost['10 events']:.1f} times as much")
    if "baseline" in cost:
        share = cost["10 events"] / cost["baseline"]
        print(f"pyswisseph loop: {cost['baseline']:.0f} ms; 10 events take {share:.2f} of it")
    else:
        print("pyswisseph loop: not measured; install the `baseline` extra")
    print(f"first call in a process, which also loads the ephemeris: {first_call:.0f} ms")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"peak memory of the whole process: {peak / 1e6:.0f} MB")


def _evidence(count: int) -> Evidence:
    """Events in distinct months between the ages of 18 and 40."""
    months = np.random.default_rng(0).choice(np.arange("2003-07", "2025-07", dtype="datetime64[M]"), count, False)
    events = (
        Event(id=str(n), domain=list(Domain)[n % len(Domain)], **month_of(month.item()).model_dump())
        for n, month in enumerate(months)
    )
    return Evidence(window=WINDOW, events=tuple(events), today=TODAY)


def _cpu_ms(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return (time.process_time() - started) * 1000


def _swiss_ephemeris_loop() -> None:
    import swisseph as swe  # AGPL, so optional and imported nowhere else

    swe.set_sid_mode(swe.SIDM_LAHIRI)
    bodies = (swe.SUN, swe.MOON, swe.MARS, swe.MERCURY, swe.JUPITER, swe.VENUS, swe.SATURN, swe.MEAN_NODE)
    for jd in minutes(WINDOW.start, WINDOW.end).tolist():
        longitudes = [swe.calc_ut(jd, body, swe.FLG_MOSEPH | swe.FLG_SIDEREAL)[0][0] for body in bodies]
        longitudes.append((longitudes[-1] + 180) % 360)  # Ketu
        swe.houses_ex(jd, WINDOW.latitude, WINDOW.longitude, b"W", swe.FLG_SIDEREAL)
