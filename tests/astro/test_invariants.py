from datetime import timedelta
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jyotisha.astro.chart import Chart
from jyotisha.astro.ephemeris import FIRST_DAY, LAST_DAY, sky
from jyotisha.astro.instants import MINUTE, YEAR, julian_day, moment
from jyotisha.astro.vargas import DIVISIONS
from jyotisha.astro.zodiac import KETU, LAGNA, RAHU

seeded = settings(derandomize=True, deadline=None, max_examples=25, database=None)
days = st.floats(FIRST_DAY, LAST_DAY - 1)
latitudes = st.floats(-89.99, 89.99)
longitudes = st.floats(-180, 180)
charts = st.builds(Chart, days, latitudes, longitudes)


def discrete_facts(chart, later):
    return [
        *(fact(n) for fact in (chart.varga, chart.dignities, chart.house_lords) for n in DIVISIONS),
        *(chart.retrograde, chart.nakshatras, chart.padas, chart.combust, chart.aspects(), chart.natures),
        *(chart.bindus, chart.karakas, chart.arudhas, chart.rulership.stronger, *chart.yogas.values()),
        *(chart.narayana.years, chart.narayana.antardashas, chart.narayana.signs_at(later)),
        chart.vimshottari.lords_at(later),
    ]


@seeded
@given(st.lists(days, min_size=1, max_size=12), latitudes, longitudes, st.data())
def test_an_instant_gets_the_same_chart_alone_as_in_an_array(instants, lat, lon, data):
    index = data.draw(st.integers(0, len(instants) - 1))
    many, one = Chart(instants, lat, lon), Chart(instants[index], lat, lon)
    assert many.longitudes[:, index] == pytest.approx(one.longitudes, abs=1e-7)
    for in_array, alone in zip(discrete_facts(many, LAST_DAY), discrete_facts(one, LAST_DAY), strict=True):
        assert in_array[..., index].tolist() == alone.tolist()


def test_many_dates_broadcast_against_many_births():
    chart = Chart(2448000.3 + np.arange(7) / 8, 30, 104)
    dates = 2450000 + 1500 * np.arange(4.0)
    for running in (chart.vimshottari.lords_at, chart.narayana.signs_at):
        assert (running(dates[:, None]) == np.stack([running(day) for day in dates], axis=1)).all()


@seeded
@given(charts, st.sampled_from([("vimshottari", n) for n in (1, 2, 3)] + [("narayana", n) for n in (1, 2)]))
def test_periods_tile_a_long_life_and_agree_with_the_running_lords(chart, kind):
    system, level = kind
    dasha, end = getattr(chart, system), chart.jd + 140 * YEAR
    periods = dasha.periods(level, chart.jd, end)
    assert periods[0].start <= moment(chart.jd) and periods[-1].end >= moment(end)
    assert all(before.start < before.end == after.start for before, after in pairwise(periods))
    middles = [julian_day(period.start + (period.end - period.start) / 2) for period in periods]
    running = dasha.lords_at if system == "vimshottari" else dasha.signs_at
    assert running(middles)[:level].T.tolist() == [list(period.rulers) for period in periods]


@seeded
@given(charts)
def test_both_narayana_cycles_give_every_sign_twelve_years(chart):
    assert np.bincount(chart.narayana.signs, chart.narayana.years).tolist() == [12] * 12
    assert (np.sort(chart.narayana.antardashas) == np.arange(12)).all()


@seeded
@given(charts)
def test_bindus_total_337_and_the_nodes_are_opposite(chart):
    assert chart.bindus.sum(axis=1).tolist() == [48, 49, 39, 54, 56, 52, 39]
    assert chart.sav.sum() == 337
    assert (chart.longitudes[KETU] - chart.longitudes[RAHU]) % 360 == pytest.approx(180)


@seeded
@given(days, st.floats(66, 89.99), st.sampled_from([1, -1]), longitudes)
def test_a_polar_ascendant_is_on_the_eastern_horizon(day, lat, hemisphere, lon):
    seen = sky(day + np.arange(48) / 48)
    point = np.radians(seen.ascendant(lat * hemisphere, lon) + seen.true_ayanamsa)
    tilt, place = np.radians(seen.obliquity), np.radians(lat * hemisphere)
    declination = np.arcsin(np.sin(point) * np.sin(tilt))
    hour_angle = np.radians(seen.sidereal_time + lon) - np.arctan2(np.sin(point) * np.cos(tilt), np.cos(point))
    altitude = np.sin(place) * np.sin(declination) + np.cos(place) * np.cos(declination) * np.cos(hour_angle)
    assert altitude == pytest.approx(0, abs=1e-9)
    assert (np.sin(hour_angle) <= 0).all()


@seeded
@given(days, latitudes)
def test_both_sides_of_the_date_line_are_one_place(day, lat):
    assert Chart(day, lat, 180).longitudes[LAGNA] == pytest.approx(Chart(day, lat, -180).longitudes[LAGNA], abs=1e-6)


@seeded
@given(st.integers(1, 56000))
def test_longitudes_do_not_jump_where_two_days_meet(day):
    before, after = Chart(FIRST_DAY + day + np.array([-1e-6, 1e-6]) * MINUTE, 30, 104).longitudes.T
    assert after == pytest.approx(before, abs=0.01 / 3600)


@seeded
@given(st.integers(0, 150 * 365 * 86400))
def test_a_julian_day_keeps_the_second(seconds):
    instant = moment(FIRST_DAY) + timedelta(seconds=seconds)
    assert moment(julian_day(instant)) == instant
