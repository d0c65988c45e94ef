import io
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from django.core.management import call_command

from jyotisha.astro.chart import Chart
from jyotisha.astro.instants import julian_day
from jyotisha.astro.panchanga import KARANAS, LAST_DATE, panchanga, panchangas
from jyotisha.astro.zodiac import MOON, SUN
from tests.support.batches import answers_of

SHENZHEN = {"date": "2026-08-24", "zone": "Asia/Shanghai", "lat": 22.54, "lon": 114.06}
CHENGDU = (30.67, 104.07, ZoneInfo("Asia/Shanghai"))
MARCH = [date(2027, 3, 1) + timedelta(days=each) for each in range(31)]


@pytest.fixture
def ask(monkeypatch):
    return lambda *changes: answers_of(monkeypatch, "day", [SHENZHEN | change for change in changes])


def test_a_day_agrees_with_swiss_ephemeris(ask):
    [day] = ask({})
    limbs = ("tithi", "karana", "nakshatra", "yoga")
    assert [day[limb]["number"] for limb in limbs] == [11, 22, 20, 2]
    found = [day["sunrise"], day["sunset"], *(day[limb]["ends"] for limb in limbs)]
    expected = ["23T22:03:45", "24T10:48:24", "23T22:49:14", "23T22:49:14", "24T14:58:28", "24T01:34:31"]
    for ours, theirs in zip(found, expected, strict=True):
        error = datetime.fromisoformat(ours) - datetime.fromisoformat(f"2026-08-{theirs}Z")
        assert abs(error) <= timedelta(seconds=10)


@pytest.mark.parametrize(
    ("limb", "sun_share", "count"),
    [("tithi", -1, 30), ("karana", -1, 60), ("nakshatra", 0, 27), ("yoga", 1, 27), ("moon_sign", 0, 12)],
)
def test_each_limb_runs_from_sunrise_until_its_end(limb, sun_share, count):
    days = panchangas(MARCH, *CHENGDU)
    limbs = [getattr(day, limb) for day in days]
    ends = np.array([julian_day(each.ends) for each in limbs])
    sunrises = [julian_day(day.daylight[0]) for day in days]
    longitudes = Chart([sunrises, ends - 2 / 86400, ends + 2 / 86400], 0, 0).longitudes
    indexes = (longitudes[MOON] + sun_share * longitudes[SUN]) % 360 * count // 360
    numbers = np.array([each.number for each in limbs])
    assert indexes.tolist() == [(numbers - 1).tolist(), (numbers - 1).tolist(), (numbers % count).tolist()]


def test_a_day_is_the_same_alone_as_in_a_month():
    assert panchangas(MARCH, *CHENGDU)[9].tithi == panchanga(MARCH[9], *CHENGDU).tithi


def test_rahu_kalam_is_the_weekdays_eighth_of_the_daylight():
    eighths = []
    for day in panchangas(MARCH[:7], *CHENGDU):
        (sunrise, sunset), (start, end) = day.daylight, day.rahu_kalam
        assert (end - start) * 8 == sunset - sunrise
        eighths.append(round((end - sunrise) / (end - start)))
    assert MARCH[0].weekday() == 0
    assert eighths == [2, 7, 5, 6, 4, 3, 8]


def test_vishti_falls_on_the_traditional_half_days():
    assert [number for number, name in enumerate(KARANAS, 1) if name == "Vishti"] == [8, 15, 22, 29, 36, 43, 50, 57]


def test_a_sunset_after_midnight_still_ends_its_own_day(ask):
    [day] = ask({"date": "2027-06-21", "zone": "Atlantic/Reykjavik", "lat": 64.1, "lon": -21.9})
    assert day["sunrise"].startswith("2027-06-21T02")
    assert day["sunset"].startswith("2027-06-22T00")


@pytest.mark.parametrize("day", ["2027-06-21", "2027-12-21"])
def test_a_polar_day_or_night_is_a_problem(ask, day):
    [answer] = ask({"date": day, "zone": "Europe/Oslo", "lat": 69.6, "lon": 19})
    assert answer["problem"] == "no_sunrise"


def test_the_first_and_last_dates_are_covered_in_any_zone(ask):
    east, west = {"zone": "Pacific/Auckland", "lon": 175}, {"zone": "Pacific/Honolulu", "lon": -157}
    assert all("tithi" in day for day in ask(east | {"date": "1900-01-01"}, west | {"date": str(LAST_DATE)}))


@pytest.mark.parametrize(
    "change", [{"date": "2027-02-30"}, {"date": "2060-01-01"}, {"zone": "Mars/Olympus"}, {"lat": 99}, {"lon": True}]
)
def test_bad_input_names_the_field_and_the_next_line_goes_on(ask, change):
    bad, good = ask(change, {})
    assert bad["message"].startswith(f"{next(iter(change))}: ")
    assert good["weekday"] == "Monday"


def test_other_spellings_give_the_same_day(ask):
    clean, other = ask({}, {"date": "２０２６年8月24日", "lat": " ２２.５４"})
    assert other == clean


def test_a_person_reads_local_times():
    output = io.StringIO()
    call_command("day", *(f"--{name}={value}" for name, value in SHENZHEN.items()), stdout=output)
    assert "06:04 to 18:48" in output.getvalue()
    assert "Shukla Ekadashi, until 06:49" in output.getvalue()
