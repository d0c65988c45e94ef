"""The rows of the chart page's tables. A value is `unsure` when it changes inside the birth window."""

import numpy as np

from jyotisha.accounts.charts import vocabulary
from jyotisha.accounts.charts.stability import Stability
from jyotisha.accounts.charts.timeline import Timeline
from jyotisha.astro import transits
from jyotisha.astro.chart import Chart
from jyotisha.astro.ephemeris import LAST_DAY
from jyotisha.astro.zodiac import MOON, house_of
from jyotisha.judgement.yogas import SHARES

Row = dict[str, object]


def degrees_and_minutes(angle: float) -> str:
    """Cut, not rounded, so that 29°59′40″ stays in its sign."""
    return "{}°{:02}′".format(*divmod(int(angle * 60), 60))


def positions(chart: Chart, window: Stability) -> list[Row]:
    every = window.chart
    dignities = chart.dignities()
    varying = {
        "sign": every.signs,
        "house": every.houses(),
        "nakshatra": every.nakshatras,
        "pada": every.padas,
        "dignity": every.dignities(),
        "nature": every.natures,
        "motion": np.stack([every.retrograde, every.combust], axis=1),
    }
    return [
        {
            "name": name,
            "sign": vocabulary.SIGN_NAMES[chart.signs[body]],
            "degrees": degrees_and_minutes(chart.longitudes[body] % 30),
            "house": chart.houses()[body],
            "nakshatra": vocabulary.NAKSHATRA_NAMES[chart.nakshatras[body]],
            "pada": chart.padas[body],
            "dignity": vocabulary.DIGNITY_NAMES.get(dignities[body], ""),
            "nature": vocabulary.NATURE_NAMES.get(chart.natures[body], ""),
            "retrograde": chart.retrograde[body],
            "combust": chart.combust[body],
            "unsure": {column: not window.holds(values[body]) for column, values in varying.items()},
        }
        for body, name in enumerate(vocabulary.BODY_NAMES)
    ]


def yogas(chart: Chart, window: Stability) -> list[Row]:
    return [
        {
            "key": name,
            "name": vocabulary.YOGA_NAMES[name],
            "percent": round(100 * SHARES[name]),
            "planets": [vocabulary.BODY_NAMES[body] for body in np.flatnonzero(planets)],
            "unsure": not window.holds(window.chart.yogas[name]),
        }
        for name, planets in chart.yogas.items()
        if planets.any()
    ]


def karakas(chart: Chart, window: Stability) -> list[Row]:
    return [
        {"name": name, "planet": vocabulary.BODY_NAMES[planet], "unsure": not window.holds(every)}
        for name, planet, every in zip(vocabulary.KARAKA_NAMES, chart.karakas, window.chart.karakas, strict=True)
    ]


def signs(chart: Chart, window: Stability) -> list[Row]:
    """Each sign's bindus and the arudhas that fall in it."""
    return [
        {
            "name": name,
            "bindus": chart.sav[sign],
            "arudhas": ["UL" if house == 11 else f"A{house + 1}" for house in np.flatnonzero(chart.arudhas == sign)],
            "unsure": not (window.holds(window.chart.sav[sign]) and window.holds(window.chart.arudhas == sign)),
        }
        for sign, name in enumerate(vocabulary.SIGN_NAMES)
    ]


def running_dashas(timeline: Timeline, window: Stability, today: float) -> list[Row]:
    lords = window.chart.vimshottari.lords_at(today)
    return [
        {"level": name, "period": period, "unsure": not window.holds(lords[:level])}
        for (level, name), period in zip(vocabulary.DASHA_LEVEL_NAMES.items(), timeline.running, strict=True)
    ]


def slow_transits(chart: Chart, today: float) -> list[Row]:
    stays = {planet: transits.stays(planet, today, today, chart.conventions)[0] for planet in transits.SLOW_PLANETS}
    return [
        {
            "name": vocabulary.BODY_NAMES[planet],
            "sign": vocabulary.SIGN_NAMES[stay.sign],
            "from_moon": house_of(stay.sign, chart.signs[MOON]),
            "stay": stay,
        }
        for planet, stay in stays.items()
    ]


def sade_sati(chart: Chart, today: float) -> Row:
    """The running Sade Sati, or else the next one."""
    phase = transits.sade_sati_phase(chart.signs[MOON], today, chart.conventions)
    return {
        "round": next(iter(transits.sade_satis(chart.signs[MOON], today, LAST_DAY, chart.conventions)), None),
        "phase": phase and vocabulary.SADE_SATI_PHASE_NAMES[phase],
    }
