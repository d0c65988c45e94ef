"""The folded part of the chart page, which a student of the tradition compares with another program."""

from datetime import date

import numpy as np
from django.utils.dates import WEEKDAYS

from jyotisha.accounts.charts import vocabulary
from jyotisha.accounts.charts.stability import Stability
from jyotisha.accounts.charts.tables import Row, degrees_and_minutes
from jyotisha.astro import panchanga
from jyotisha.astro.chart import Chart
from jyotisha.astro.shadbala import REQUIRED_RUPAS
from jyotisha.astro.zodiac import LAGNA, MOON, PLANETS, SEVEN_PLANETS, house_of
from jyotisha.judgement.natal import Natal


def shadbala(chart: Chart) -> list[Row]:
    found = chart.shadbala
    return [
        {
            "name": vocabulary.BODY_NAMES[planet],
            "parts": found.virupas[:, row].tolist(),
            "rupas": float(found.rupas[row]),
            "required": float(REQUIRED_RUPAS[row]),
            "is_short": found.grades[row] < 0,
        }
        for row, planet in enumerate(SEVEN_PLANETS)
    ]


def bindus(chart: Chart, window: Stability) -> list[Row]:
    """By sign, with a column for each planet. The sign that a planet stands in is marked."""
    return [
        {
            "name": name,
            "cells": [(chart.bindus[row, sign], chart.signs[each] == sign) for row, each in enumerate(SEVEN_PLANETS)],
            "total": chart.sav[sign],
            "unsure": not window.holds(window.chart.bindus[:, sign]),
        }
        for sign, name in enumerate(vocabulary.SIGN_ABBREVIATIONS)
    ]


def birth_panchanga(chart: Chart, window: Stability) -> list[Row]:
    """At the instant of birth. The weekday changes at sunrise."""
    names = [WEEKDAYS, panchanga.TITHIS, panchanga.KARANAS, vocabulary.NAKSHATRA_NAMES, panchanga.DAY_YOGAS]
    own, every = (np.array([each.weekday, *panchanga.limbs_at(each.longitudes)[:4]]) for each in (chart, window.chart))
    return [
        {"name": limb, "value": words[index], "unsure": not window.holds(indexes)}  # type: ignore[index]
        for limb, words, index, indexes in zip(vocabulary.LIMB_NAMES, names, own.tolist(), every, strict=True)
    ]


def sky_on(natal: Natal, day: date) -> Chart:
    """At noon on the birthplace's clock."""
    return Chart(natal.noon(day), natal.latitude, natal.longitude, natal.conventions)


def transits(chart: Chart, sky: Chart) -> list[Row]:
    return [
        {
            "name": vocabulary.BODY_NAMES[planet],
            "sign": vocabulary.SIGN_NAMES[sky.signs[planet]],
            "degrees": degrees_and_minutes(sky.longitudes[planet] % 30),
            "retrograde": sky.retrograde[planet],
            "houses": [house_of(sky.signs[planet], chart.signs[origin]) for origin in (LAGNA, MOON)],
        }
        for planet in PLANETS
    ]
