"""Transits, sunrise, windows and refusals."""

from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from jyotisha.astro import transits
from jyotisha.astro.chart import Chart
from jyotisha.astro.ephemeris import FIRST_DAY, LAST_DAY, skyfield_time, unbent_longitude
from jyotisha.astro.instants import YEAR, julian_day
from jyotisha.astro.sun import sunrise, sunset
from jyotisha.astro.window import Window
from jyotisha.astro.zodiac import JUPITER, LAGNA, MOON, SATURN, SUN
from jyotisha.problems import Problem

ARCSECOND = 1 / 3600
MINUTE = timedelta(minutes=1)
BIRTH = datetime(1990, 5, 3, 5, 20, tzinfo=UTC)
CHENGDU = (30.67, 104.07)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize("planet", transits.SLOW_PLANETS)
def test_at_every_ingress_the_planet_is_on_a_signs_edge(planet):
    instants, signs = transits.ingresses(planet)
    from_edge = (Chart(instants, 0, 0).longitudes[planet] + 15) % 30 - 15
    assert abs(from_edge).max() < 4 * ARCSECOND
    assert set(np.diff(signs) % 12) <= {1, 11}


def test_transit_signs_are_those_of_the_chart_of_that_day():
    days = np.append(np.random.default_rng(3).uniform(FIRST_DAY, LAST_DAY, 200), [FIRST_DAY, LAST_DAY])
    signs = Chart(days, 0, 0).signs
    for planet in transits.SLOW_PLANETS:
        assert transits.transit_signs(planet, days).tolist() == signs[planet].tolist()


def test_stays_include_a_retrograde_return():
    stays = transits.stays(SATURN, julian_day(date(2021, 1, 1)), julian_day(date(2024, 1, 1)))
    assert [(stay.sign, str(stay.start.date())) for stay in stays] == [
        (9, "2020-01-24"), (10, "2022-04-29"), (9, "2022-07-12"), (10, "2023-01-17"),
    ]  # fmt: skip
    assert all(before.end == after.start for before, after in pairwise(stays))


def test_a_stay_that_outlasts_the_ephemeris_has_no_end():
    assert transits.stays(JUPITER, LAST_DAY, LAST_DAY)[0].end is None
    assert transits.stays(JUPITER, FIRST_DAY, FIRST_DAY)[0].start is None


def test_sade_sati_runs_from_the_first_entry_to_the_last_exit():
    aquarius, during = 10, julian_day(date(2024, 1, 1))
    (only,) = transits.sade_satis(aquarius, during, during)
    assert (only.start.date(), only.end.date()) == (date(2020, 1, 24), date(2028, 2, 23))
    phases = [
        transits.sade_sati_phase(aquarius, julian_day(date(year, 8, 1))) for year in (2019, 2021, 2024, 2026, 2027)
    ]
    assert phases == [None, "rising", "peak", "setting", None]
    assert len(transits.sade_satis(aquarius, during - 60 * YEAR, during)) == 3


# From Swiss Ephemeris's rise_trans, with its default atmosphere.
@pytest.mark.parametrize(
    ("day", "lat", "lon", "zone", "rises", "sets"),
    [
        ("1991-07-01", 30.67, 104.07, "Asia/Shanghai", "1991-06-30 22:03:58", "1991-07-01 12:10:41"),
        ("1975-12-21", 51.5, -0.12, "Europe/London", "1975-12-21 08:03:03", "1975-12-21 15:53:36"),
        ("2001-03-10", 1.87, -157.4, "Pacific/Kiritimati", "2001-03-09 16:37:05", "2001-03-10 04:42:55"),
        ("1920-06-21", -33.87, 151.21, "Australia/Sydney", "1920-06-20 20:59:27", "1920-06-21 06:53:41"),
    ],
)
def test_sunrise_and_sunset_belong_to_the_local_date(day, lat, lon, zone, rises, sets):
    place = (date.fromisoformat(day), lat, lon, ZoneInfo(zone))
    assert abs(sunrise(*place) - utc(rises)) < MINUTE
    assert abs(sunset(*place) - utc(sets)) < MINUTE


# From Swiss Ephemeris: the longitude with light deflection less that without.
@pytest.mark.parametrize(
    ("when", "planet", "arcseconds"),
    [("2020-01-13 13:00", SATURN, 3.48), ("2020-01-13 17:00", SATURN, -3.53), ("2019-12-27 15:00", JUPITER, 1.97)],
)
def test_light_bends_behind_the_sun(when, planet, arcseconds):
    jd = np.array([julian_day(utc(when))])
    bending = Chart(jd, 0, 0).longitudes[planet] - unbent_longitude(planet, skyfield_time(jd))
    assert bending / ARCSECOND == pytest.approx([arcseconds], abs=0.15)


def test_a_window_names_the_first_minute_of_each_new_value():
    window = Window(BIRTH - 30 * MINUTE, BIRTH + 30 * MINUTE, *CHENGDU)
    spans = window.spans(window.chart.varga(9)[LAGNA])
    assert len(spans) == 5
    assert (spans[0].first, spans[-1].last) == (BIRTH - 30 * MINUTE, BIRTH + 30 * MINUTE)
    assert window.changes(window.chart.varga(9)[LAGNA]) == [span.last + MINUTE for span in spans[:-1]]
    for span in spans:
        assert {Chart.at(end, *CHENGDU).varga(9)[LAGNA] for end in (span.first, span.last)} == {span.value}
    assert window.changes(window.chart.signs[[SUN, MOON]]) == []
    assert window.changes(window.chart.signs) == window.changes(window.chart.signs[LAGNA]) != []


def test_a_window_counts_real_minutes_when_the_clocks_go_back():
    first, last = (datetime(1991, 9, 15, *clock, tzinfo=ZoneInfo("Asia/Shanghai")) for clock in ((0, 0), (23, 59)))
    assert Window(first, last, *CHENGDU).chart.jd.shape == (25 * 60,)


def test_a_window_of_one_minute_has_one_span():
    window = Window(BIRTH, BIRTH, *CHENGDU)
    assert [(span.first, span.last) for span in window.spans(window.chart.signs)] == [(BIRTH, BIRTH)]


@pytest.mark.parametrize(
    ("code", "attempt"),
    [
        ("date_out_of_range", lambda: Chart([FIRST_DAY, LAST_DAY + 1], 0, 0)),
        ("date_out_of_range", lambda: Chart(np.nan, 0, 0)),
        ("date_out_of_range", lambda: transits.stays(SATURN, LAST_DAY, LAST_DAY + 1)),
        ("date_out_of_range", lambda: sunrise(date(1850, 1, 1), 0, 0, UTC)),
        ("unknown_division", lambda: Chart.at(BIRTH, 0, 0).varga(5)),
        ("not_a_slow_planet", lambda: transits.ingresses(MOON)),
        ("invalid_window", lambda: Window(BIRTH, BIRTH - MINUTE, 0, 0)),
        ("window_too_long", lambda: Window(BIRTH, BIRTH + timedelta(days=400), 0, 0)),
        ("no_sunrise", lambda: sunrise(date(1990, 12, 21), 78.2, 15.6, UTC)),
        ("no_sunset", lambda: sunset(date(1990, 6, 21), 78.2, 15.6, UTC)),
    ],
)
def test_refusals(code, attempt):
    with pytest.raises(Problem) as refusal:
        attempt()
    assert refusal.value.code == code
