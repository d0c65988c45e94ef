"""Everything that is true of one birth, which is what the guard holds a reply to."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date, time
from functools import lru_cache

import numpy as np

from consult.facts.details import ChartDetails
from consult.facts.sky import LocalSky
from jyotisha.astro import transits
from jyotisha.astro.vargas import DIVISIONS
from jyotisha.astro.window import Span
from jyotisha.astro.zodiac import BODIES, LAGNA, MOON, PLANETS, SEVEN_PLANETS, Bools
from jyotisha.judgement import mangal
from jyotisha.judgement.natal import ONE_YEAR, Natal, dasha_shift
from jyotisha.language.claims import ChartFacts
from jyotisha.language.guard import Facts

_MOST_SPANS = 4  # Nobody lists more changes, and with them nearly any minute would pass.
_KARAKAS = {"atmakaraka": 0, "amatyakaraka": 1, "darakaraka": 6}


def whole_chart(natal: Natal, today: date, *, asked: str = "", third_person: bool = False) -> Facts:
    """Each fact in every form that it takes within the birth window.

    `asked` is what the user wrote, and `third_person` says that the chart is not their own.
    """
    facts = _whole_chart(natal, max(today, natal.born))
    assert facts.chart
    return replace(facts, asked=asked, chart=replace(facts.chart, third_person=third_person))


def partner_chart(natal: Natal, today: date, name: str, scores: Mapping[str, Iterable[float]] | None = None) -> Facts:
    """Someone else's chart, to be joined to the user's with `|`. `scores` has the points of "total" and each koota."""
    facts = whole_chart(natal, today)
    assert facts.chart
    points = frozenset((part, float(value)) for part, values in (scores or {}).items() for value in values)
    return replace(facts, chart=ChartFacts(scores=points, others=frozenset({(name, facts.chart)})))


@lru_cache(maxsize=32)
def _whole_chart(natal: Natal, today: date) -> Facts:
    for planet in transits.SLOW_PLANETS:
        transits.ingresses(planet, natal.conventions)  # Here, off the event loop, not in the middle of a reply.
    chart = natal.window.chart
    bodies = PLANETS if natal.time_unknown else range(len(BODIES))
    shifts = dasha_shift(natal.chart, chart)
    drift = max(0, round(-float(shifts.min()))), max(0, round(float(shifts.max())))
    times, ranges = _minutes(natal, today)
    facts = ChartFacts(
        nakshatras=frozenset((BODIES[body], int(star)) for body in bodies for star in set(chart.nakshatras[body])),
        today=today,
        conditions=frozenset(_conditions(natal, bodies)),
        yogas=frozenset((name, value) for name, has in _yogas(natal).items() for value in has),
        degrees=frozenset(
            (BODIES[body], degree) for body in bodies for degree in set(chart.longitudes[body].round(1).tolist())
        ),
        bindus=frozenset() if natal.time_unknown else frozenset(_bindus(natal)),
        born=natal.born,
        drift=None if natal.time_unknown else (min(drift[0], ONE_YEAR.days), min(drift[1], ONE_YEAR.days)),
        sky=LocalSky(natal.zone, natal.conventions),
        details=ChartDetails(natal, drift),
    )
    return Facts(times, ranges, chart=facts)


def _conditions(natal: Natal, bodies: range) -> Iterator[tuple[str, str, bool]]:
    chart = natal.window.chart
    rows = np.arange(len(BODIES))[:, None]
    tests: dict[str, Bools] = {
        "retrograde": chart.retrograde,
        "combust": chart.combust,
        "moolatrikona": chart.dignities() == "moolatrikona",
        **{name: chart.karakas[rank] == rows for name, rank in _KARAKAS.items()},
        **{f"pada {pada}": chart.padas == pada for pada in range(1, 5)},
    }
    if not natal.time_unknown:
        tests["yogakaraka"] = chart.natures == "yogakaraka"
    for name, test in tests.items():
        yield from ((BODIES[body], name, value) for body in bodies for value in set(test[body].tolist()))


def _yogas(natal: Natal) -> dict[str, set[bool]]:
    """With an unknown time, only those that are there, or absent, all day."""
    found = {name: set(np.ravel(formed.any(axis=0)).tolist()) for name, formed in natal.window.chart.yogas.items()}
    if natal.time_unknown:
        found = {name: has for name, has in found.items() if len(has) == 1}
    states = set(mangal.states(natal.window.chart, mangal.reference(natal)).tolist())
    # A cancelled dosha may be called present or absent.
    present = {True for state in states if state != mangal.ABSENT}
    cancelled = {state >= mangal.CANCELLED for state in states if state != mangal.ABSENT}
    absent = {False for state in states if state != mangal.STANDING}
    return found | {"mangal_dosha": present | absent, "mangal_dosha_cancelled": cancelled or {False}}


def _bindus(natal: Natal) -> Iterator[tuple[str, int, int]]:
    chart = natal.window.chart
    tables = {"": chart.sav, **{BODIES[planet]: row for planet, row in zip(SEVEN_PLANETS, chart.bindus, strict=True)}}
    for name, table in tables.items():
        yield from ((name, sign, count) for sign, counts in enumerate(table.tolist()) for count in set(counts))


def _minutes(natal: Natal, today: date) -> tuple[frozenset[time], frozenset[tuple[time, time]]]:
    """The profile's time and window, the minutes at which a fact changes, and the stretches between them."""
    facts: list[list[Span]] = [natal.sign_spans(MOON), natal.nakshatra_spans()]
    times = set()
    if not natal.time_unknown:
        times.add(natal.clock(natal.instant))
        facts += [
            natal.dasha_spans(today),
            *(natal.sign_spans(LAGNA, division) for division in DIVISIONS if division <= 30),
        ]
    times |= {natal.clock(span.first) for spans in facts for span in spans[1:] if len(spans) <= _MOST_SPANS}
    # A reading's note names the nearest change, however many there are.
    times |= {natal.clock(natal.nearest_change(spans)) for spans in facts if len(spans) > 1}
    told = [span for spans in facts for span in (spans if len(spans) <= _MOST_SPANS else [natal.own_span(spans)])]
    ranges = {(natal.clock(span.first), natal.clock(span.last)) for span in told}
    return frozenset(times), frozenset({(natal.clock(natal.first), natal.clock(natal.last)), *ranges})
