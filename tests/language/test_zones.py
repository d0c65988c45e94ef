"""Expected instants follow from the tz database's rules, `backzone` included."""

from datetime import UTC, date, datetime, timedelta
from zipfile import ZipFile

import pytest

from jyotisha.language.births import birth_instant, load_zone
from jyotisha.language.zones.rules import BACKZONE, packaged_zone
from jyotisha.problems import Problem


def utc(day, time, zone, calendar="gregorian", **more):
    return f"{birth_instant(day, time, calendar, zone, date(2026, 12, 25), **more):%F %R}"


@pytest.mark.parametrize(
    ("day", "zone", "expected"),
    [
        ("1962-06-09", "Europe/Oslo", "10:00"),
        ("1947-07-01", "Europe/Stockholm", "11:00"),
        ("1938-01-15", "Europe/Amsterdam", "11:40"),
        ("1965-01-15", "Iceland", "13:00"),
        ("1925-03-01", "Asia/Kuala_Lumpur", "05:00"),
        ("1985-07-01", "Europe/Oslo", "10:00"),
    ],
)
def test_a_merged_zone_has_its_own_past(day, zone, expected):
    assert utc(day, "12:00", zone) == f"{day} {expected}"
    assert f"{datetime.fromisoformat(f'{day}T{expected}Z').astimezone(load_zone(zone)):%R}" == "12:00"


def test_the_two_sources_of_a_zone_agree_where_they_meet():
    with ZipFile(BACKZONE) as backzone:
        keys = backzone.namelist()
    seam = [datetime(1970, 12, 31, tzinfo=UTC) + timedelta(hours=hours) for hours in range(0, 48, 6)]
    assert len(keys) > 90
    for key in keys:
        assert [str(each.astimezone(load_zone(key))) for each in seam] == [
            str(each.astimezone(packaged_zone(key))) for each in seam
        ]


def test_a_repeated_hour_of_an_unmerged_past_has_both_passes():
    second = datetime(1962, 9, 16, 1, 30, tzinfo=UTC).astimezone(load_zone("Europe/Oslo"))
    assert (f"{second:%R}", second.fold, second.replace(fold=0).dst()) == ("02:30", 1, timedelta(hours=1))


def test_before_standard_time_the_clock_follows_the_longitude():
    assert utc("1900-06-01", "12:00", "Asia/Shanghai", longitude=105) == "1900-06-01 05:00"
    assert utc("1902-06-01", "12:00", "Asia/Shanghai", longitude=105) == "1902-06-01 04:00"


@pytest.mark.parametrize(
    ("key", "spellings"),
    [
        ("UTC+08:00", ["+08:00", "+8", "+0800", "UTC+8", "utc + 8", "ＧＭＴ＋８", "东八区", "東8區", "(UTC+08:00)"]),
        ("UTC+05:30", ["GMT+5:30", "+530", "UTC+5.5"]),
        ("UTC-03:30", ["UTC−03:30"]),
        ("UTC-10:00", ["-10", "西十区"]),
        ("Asia/Shanghai", ["北京时间", "北京時間", "中国标准时间", "China Standard Time", "Beijing time"]),
        ("Asia/Kolkata", ["IST", "印度时间", "Indian Standard Time"]),
        ("Etc/GMT+8", ["etc/gmt+8"]),
    ],
)
def test_a_zone_is_read_as_people_write_it(key, spellings):
    assert {load_zone(each).key for each in [key, *spellings]} == {key}


@pytest.mark.parametrize("name", ["+15", "UTC+8:75", "8", "CST", "火星时间", "时间", ""])
def test_an_unclear_zone_is_refused(name):
    with pytest.raises(Problem, match="no time zone"):
        load_zone(name)


@pytest.mark.parametrize(
    ("day", "time", "zone", "expected"),
    [
        ("1997-01-19", "北京时间下午2点20", "Asia/Shanghai", "06:20"),
        ("1997-01-19", "14:20（北京時間）", "Asia/Urumqi", "06:20"),
        ("1997-01-19", "当地时间14:20", "Asia/Tokyo", "05:20"),
        ("1997-01-19", "2:20 pm Beijing time", "America/New_York", "06:20"),
        ("1997-01-19", "14:20 CST", "Asia/Shanghai", "06:20"),
        ("1997-01-19", "2:20 PM CST", "America/Chicago", "20:20"),
        ("1997-01-19", "at 7.05am IST", "Asia/Calcutta", "01:35"),
        ("1997-01-19", "14:20 SGT", "Asia/Singapore", "06:20"),
        ("1997-01-19", "14:20 UTC", "Asia/Shanghai", "14:20"),
        ("1988-07-01", "14:20+08:00", "Asia/Shanghai", "06:20"),
        ("1988-07-01", "夏令时14:20", "Asia/Shanghai", "05:20"),
        ("1990-10-28", "1:30 AM EDT", "America/New_York", "05:30"),
        ("1990-10-28", "1:30 AM EST", "America/New_York", "06:30"),
        ("1997-01-19", "about ten past eight at night", "UTC", "20:10"),
        ("1997-01-19", "上午9点零8", "UTC", "09:08"),
        ("1997-01-19", "晚上十点0五分", "UTC", "22:05"),
    ],
)
def test_a_time_may_name_its_clock(day, time, zone, expected):
    assert utc(day, time, zone) == f"{day} {expected}"


@pytest.mark.parametrize(("time", "cause"), [("3 pm EST", "not in use there"), ("9:00-10:00", "Give the hour")])
def test_a_clock_that_does_not_fit_is_never_passed_over(time, cause):
    with pytest.raises(Problem, match=cause):
        utc("1990-07-01", time, "America/New_York")


@pytest.mark.parametrize(
    ("month", "day"),
    [("后五月", "07-01"), ("後5月", "07-01"), ("第二个五月", "07-01"), ("又五月", "07-01"), ("前五月", "06-01")],
)
def test_a_month_that_came_twice_is_named_as_families_name_it(month, day):
    assert utc(f"1990年{month}初九", "12:00", "UTC", "lunar") == f"1990-{day} 12:00"
