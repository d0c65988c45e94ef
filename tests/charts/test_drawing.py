from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest
from django.utils import translation

from jyotisha.accounts.charts import vocabulary
from jyotisha.accounts.charts.drawing import Style, chart_svg
from jyotisha.astro import conditions, transits, yogas, zodiac
from jyotisha.astro.chart import Chart
from jyotisha.astro.vargas import DIVISIONS

CHART = Chart.at(datetime(1990, 5, 3, 5, 20, tzinfo=UTC), 30.67, 104.07)


def cells(svg):
    """Each sign's name, with where it is written and the labels inside it."""
    groups = ElementTree.fromstring(svg).findall("{*}g[@class='sign']")
    return {
        name.text: ((int(name.get("x")), int(name.get("y"))), ["".join(label.itertext()) for label in labels])
        for name, *labels in groups
    }


def test_north_puts_the_rising_sign_on_top_and_goes_anticlockwise():
    drawn = cells(chart_svg(CHART))
    assert drawn["Can"] == ((180, 158), ["As27°", "Ke18°"])
    assert drawn["Leo"] == ((90, 66), ["Mo5°"])
    assert drawn["Ari"] == ((206, 180), ["Su18°", "Me20°"])


def test_south_keeps_the_signs_in_place_whatever_rises():
    for division in (1, 9):
        drawn = cells(chart_svg(CHART, division, Style.SOUTH))
        assert [drawn[sign][0] for sign in ("Pis", "Ari", "Vir")] == [(18, 12), (108, 12), (288, 282)]


@pytest.mark.parametrize("style", Style)
def test_every_body_is_drawn_once_in_its_sign_in_every_division(style):
    for division in DIVISIONS:
        drawn = cells(chart_svg(CHART, division, style))
        found = sorted((label[:2], sign) for sign, (_, labels) in drawn.items() for label in labels)
        places = zip(zodiac.BODIES[1:], CHART.varga(division)[1:], strict=True)
        expected = [("As", CHART.varga(division)[0]), *((body[:2], sign) for body, sign in places)]
        assert found == sorted((label, zodiac.SIGNS[sign][:3]) for label, sign in expected)


@pytest.mark.parametrize("style", Style)
def test_all_the_planets_fit_any_one_cell(style):
    chart = Chart(CHART.jd, 0, 0)
    for sign in range(12):
        chart.longitudes[1:] = 15 + 30 * sign
        assert max(len(labels) for _, labels in cells(chart_svg(chart, 1, style)).values()) >= 9


def test_retrograde_planets_are_underlined_and_the_chart_is_described_in_chinese():
    with translation.override("zh-hans"):
        svg = ElementTree.fromstring(chart_svg(CHART))
    assert [label.text for label in svg.findall(".//*[@text-decoration]")] == ["水"]
    assert svg.get("aria-label").startswith("D1 本命盘: 上升 巨蟹座, 太阳 白羊座")


def test_everything_that_the_engine_can_say_has_a_name():
    assert tuple(vocabulary.YOGA_NAMES) == yogas.YOGAS
    assert tuple(vocabulary.DIGNITY_NAMES) == conditions.DIGNITIES
    assert tuple(vocabulary.NATURE_NAMES) == conditions.NATURES
    assert tuple(vocabulary.DIVISION_NAMES) == tuple(vocabulary.DIVISION_SUBJECTS) == DIVISIONS
    assert list(vocabulary.SADE_SATI_PHASE_NAMES) == list(transits.SADE_SATI_PHASES.values())
    assert tuple(map(str, vocabulary.NAKSHATRA_NAMES)) == zodiac.NAKSHATRAS
