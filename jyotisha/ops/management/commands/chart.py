from collections.abc import Iterable
from dataclasses import asdict
from datetime import date
from typing import Annotated

import numpy as np
from pydantic import BaseModel, BeforeValidator, Field

from jyotisha.astro import transits
from jyotisha.astro.chart import Chart
from jyotisha.astro.conventions import STANDARD
from jyotisha.astro.instants import julian_day, moment
from jyotisha.astro.shadbala import PARTS
from jyotisha.astro.vargas import DIVISIONS
from jyotisha.astro.zodiac import BODIES, MOON, NAKSHATRAS, PLANETS, SEVEN_PLANETS, SIGNS, Floats
from jyotisha.ops.batch import Answer, Batch, BatchCommand, Day, Degrees, Instant, plain, utc_text
from jyotisha.ops.chart_request import Chosen
from jyotisha.problems import Problem


def _listed(value: object) -> object:
    return plain(value).split(",") if isinstance(value, str) else value


class Request(BaseModel):
    utc: Instant = Field(description="the birth, such as 1990-05-03T05:20Z or 1990-05-03T14:20+09:00")
    lat: Degrees = Field(description="degrees north")
    lon: Degrees = Field(description="degrees east")
    at: Annotated[list[Day], BeforeValidator(_listed)] = Field([], description="dates, such as 2020-01-01,2025-06-30")
    conventions: Chosen = STANDARD


def _names(bodies: Iterable[int]) -> list[str]:
    return [BODIES[body] for body in bodies]


def _by_planet(values: Floats) -> Answer:
    return dict(zip(_names(SEVEN_PLANETS), values.round(2).tolist(), strict=True))


def _transits(chart: Chart, day: date) -> Answer:
    jd = julian_day(day)
    try:
        stays = {
            BODIES[planet]: transits.stays(planet, jd, jd, chart.conventions)[0] for planet in transits.SLOW_PLANETS
        }
    except Problem as problem:  # the dashas of that date need no ephemeris, so they still stand
        return {"at": day.isoformat(), "problem": problem.code, "message": problem.message}
    return {
        "at": day.isoformat(),
        "planets": {
            name: {"sign": s.sign, "from": utc_text(s.start), "to": utc_text(s.end)} for name, s in stays.items()
        },
        "sade_sati": transits.sade_sati_phase(chart.signs[MOON], jd, chart.conventions),
    }


def full_chart(request: Request) -> Answer:
    chart = Chart.at(request.utc, request.lat, request.lon, request.conventions)
    if any(day < request.utc.date() for day in request.at):
        raise Problem("before_birth", "A date in `at` is before the birth.")
    birth, aspects = float(chart.jd), chart.aspects()
    first = chart.vimshottari.periods(1, birth, birth)[0]
    return {
        "utc": utc_text(moment(birth)),
        "lat": request.lat,
        "lon": request.lon,
        "conventions": asdict(chart.conventions),
        "ayanamsa": round(float(chart.ayanamsa), 6),
        "longitudes": dict(zip(BODIES, (chart.longitudes.round(6) % 360).tolist(), strict=True)),
        "retrograde": _names(np.flatnonzero(chart.retrograde)),
        "vargas": {f"D{division}": chart.varga(division).tolist() for division in DIVISIONS},
        "arudhas": chart.arudhas.tolist(),
        "sav": chart.sav.tolist(),
        "bindus": dict(zip(_names(SEVEN_PLANETS), chart.bindus.tolist(), strict=True)),
        "shadbala": _by_planet(chart.shadbala.rupas),
        "virupas": dict(zip(PARTS, map(_by_planet, chart.shadbala.virupas), strict=True)),
        "vimshottari": [
            {"at": day.isoformat(), "lords": _names(chart.vimshottari.lords_at(julian_day(day)))} for day in request.at
        ],
        "first_mahadasha": {"lord": BODIES[first.rulers[0]], "ends": utc_text(first.end)},
        "narayana": np.column_stack([chart.narayana.signs, chart.narayana.years])[:12].tolist(),
        "karakas": _names(chart.karakas),
        "nakshatras": {
            name: [NAKSHATRAS[chart.nakshatras[body]], int(chart.padas[body])] for body, name in enumerate(BODIES)
        },
        "dignities": dict(zip(BODIES[1:], chart.dignities()[1:].tolist(), strict=True)),
        "natures": dict(zip(BODIES[1:], chart.natures[1:].tolist(), strict=True)),
        "combust": _names(np.flatnonzero(chart.combust)),
        "aspects": {BODIES[planet]: (np.flatnonzero(aspects[planet]) + 1).tolist() for planet in PLANETS},
        "yogas": {name: _names(np.flatnonzero(planets)) for name, planets in chart.yogas.items() if planets.any()},
        "transits": [_transits(chart, day) for day in request.at],
    }


def _position_line(answer: Answer, body: str) -> str:
    sign, seconds = divmod(int(answer["longitudes"][body] * 3600), 30 * 3600)
    degrees = f"{seconds // 3600:2}°{seconds // 60 % 60:02}′{seconds % 60:02}″"
    nakshatra, pada = answer["nakshatras"][body]
    notes = [
        answer["dignities"].get(body, ""),
        *(state for state in ("retrograde", "combust") if body in answer[state]),
    ]
    return f"{body:8} {SIGNS[sign]:12}{degrees}  {f'{nakshatra} {pada}':20} {', '.join(notes)}".rstrip()


def _transit_line(transit: Answer) -> str:
    if "problem" in transit:
        return f"Transits on {transit['at']}: {transit['message']}"
    places = ", ".join(f"{name} in {SIGNS[stay['sign']]}" for name, stay in transit["planets"].items())
    return f"Transits on {transit['at']}: {places}; Sade Sati: {transit['sade_sati'] or 'no'}"


def _sign_row(label: str, signs: list[int]) -> str:
    return f"{label:8} {' '.join(SIGNS[sign][:3] for sign in signs)}"


def describe(answer: Answer) -> str:
    first, (ayanamsa, node) = answer["first_mahadasha"], answer["conventions"].values()
    conventions = f"{ayanamsa.label} ayanamsa {answer['ayanamsa']}°, {node} node"
    return "\n".join(
        [
            f"{answer['utc']} at {answer['lat']}, {answer['lon']}; {conventions}\n",
            *(_position_line(answer, body) for body in BODIES),
            f"\n{'':8} {' '.join(body[:3] for body in BODIES)}",
            *(_sign_row(name, signs) for name, signs in answer["vargas"].items()),
            "",
            _sign_row("Arudhas", answer["arudhas"]),
            f"Bindus from Aries: {' '.join(map(str, answer['sav']))}",
            f"Shadbala in rupas: {', '.join(f'{planet} {rupas:.2f}' for planet, rupas in answer['shadbala'].items())}",
            f"Karakas: {', '.join(answer['karakas'])}",
            f"Yogas: {', '.join(name.replace('_', ' ').title() for name in answer['yogas']) or 'none'}",
            f"Narayana years: {', '.join(f'{SIGNS[sign]} {years}' for sign, years in answer['narayana'])}",
            f"First mahadasha: {first['lord']}, until {first['ends']}",
            *(f"Vimshottari on {probe['at']}: {' / '.join(probe['lords'])}" for probe in answer["vimshottari"]),
            *map(_transit_line, answer["transits"]),
        ]
    )


class Command(BatchCommand):
    help = "Compute the chart of an instant and a place."
    batch = Batch(Request, full_chart, describe)
