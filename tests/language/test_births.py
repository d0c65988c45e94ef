from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lunar_python import Solar

from jyotisha.language import messages
from jyotisha.language.births import AmbiguousDate, birth_instant, locate, read_birth_date, read_birth_moment
from jyotisha.problems import Problem

TODAY = date(2026, 12, 25)
GREGORIAN = {
    "1990-05-23": "1990-05-23|1990/5/23|1990.5.23|1990. 5. 23.|1990 5 23|19900523|１９９０／０５／２３|1990。5。23"
    "|1990、5、23"
    "|1990年5月23日|1990 年 05 月 23 號|1990年5月23|90年5月23号|九〇年五月廿三日|一九九零年五月二十三号"
    "|一九九O年五月二十三日"
    "|公历1990年5月23日|1990年5月23日（阳历）|1990年5月23日 星期三|生于1990年5月23日|民國79年5月23日"
    "|民国七十九年五月二十三日"
    "|23/05/1990|5/23/1990|23.5.90|5-23-90|90/5/23|900523|23051990|05231990|1990523|5月23日1990年|1990年5.23"
    "|23 May 1990|May 23rd, 1990|MAY 23 1990|23-May-90|23MAY1990|the 23rd of May, 1990|May twenty-third, 1990"
    "|Wednesday, May 23, 1990|1990 May 23|23 May '90|1990-May-23| 1990 - 05 - 23 ",
    "2005-09-09": "09/09/2005|05年9月9日|零五年九月九日|Sept. 9, 2005|9 Sep 05|二00五年九月九日|两千零五年九月九日",
    "1993-11-08": "１９９３年１１月８日|九三年十一月八日|8th November 1993|西元1993年11月8日|08-Nov-1993|Mon 8 Nov 1993"
    "|1993·11·8|國曆1993年11月8日|November the 8th, 1993|eighth of November 1993|1993—11—08",
    "2000-01-01": "2000年元月1日|00年1月1日|二〇〇〇年一月一日",
    "1900-01-01": "1900-01-01",
    "2026-12-25": "2026-12-25|26年12月25日",
}
LUNAR = {
    "1990-05-03": "1990年四月初九|農曆1990年4月初9|1990-4-9|19900409|一九九〇年四月初九日|1990庚午年四月初九"
    "|90年阴历四月初九"
    "|1990年（庚午）四月初九|1990 四月初九|民國79年四月初九|1990年 4月 9日|1990马年四月初九",
    "1990-06-30": "1990年闰五月初八|1990年閏5月8日|1990-闰5-8|1990年润五月初八|1990 leap 5 8|1990闰五月初八",
    "1990-01-19": "1989年腊月廿三|1989年臘月二十三|1989年十二月廿三|1989腊月23|1989年腊月念三",
    "1990-01-26": "1989年除夕|1989年大年三十|1989年腊月卅|1989年腊月三十",
    "1990-01-27": "1990年正月初一|1990年大年初一|1990年春节|1990年一月初一",
    "1989-12-12": "1989年冬月十五|1989年十一月十五",
    "2020-05-23": "2020年閏四月初一|2020年闰4月1日|20年闰四月初一|2020年(闰)四月初一|2020-闰04-01",
    "1900-01-01": "1899年腊月初一",
}
REFUSED = [
    ("gregorian", "invalid_date", messages.UNREADABLE_DATE, "|1990|1990年5月|5月3日|May 1990|yesterday|990年5月3日"),
    ("gregorian", "invalid_date", messages.UNREADABLE_DATE, "1990-05-03-04|3 May June|1990年5月3日或4日|" + "1" * 4000),
    ("gregorian", "invalid_date", messages.NO_SUCH_MONTH, "1990-13-01|1990/25/5|1990年0月3日|13/13/1990|19901301"),
    ("gregorian", "invalid_date", messages.NO_SUCH_DAY, "1900-02-29|1990-4-31|30/02/1990|June 31, 1990|1990-05-00"),
    ("gregorian", "invalid_date", messages.LOOKS_LUNAR, "农历1990年4月9日|1990年四月初九|1990年闰5月8日"),
    ("gregorian", "out_of_range", messages.BEFORE_1900, "1899-12-31|03/05/1850|一八九九年五月三日"),
    ("gregorian", "out_of_range", messages.AFTER_TODAY, "2026-12-26|9999-01-01|1 Jan 2027"),
    ("lunar", "invalid_date", messages.UNREADABLE_DATE, "1990年四月初十一"),
    ("lunar", "invalid_date", messages.LOOKS_GREGORIAN, "公历1990年5月3日"),
    ("lunar", "invalid_date", messages.NO_SUCH_LEAP_MONTH, "1991年闰五月初八"),
    ("lunar", "invalid_date", messages.NO_SUCH_LUNAR_DAY, "1990年闰五月三十|1990年二月三十一"),
    ("lunar", "invalid_date", messages.YEAR_NAME_DIFFERS, "1991庚午年四月初九"),
    ("lunar", "out_of_range", messages.AFTER_TODAY, "2026年腊月初八"),
    ("lunar", "out_of_range", messages.BEFORE_1900, "1899年冬月初一"),
]


@pytest.mark.parametrize(
    ("calendar", "text", "day"),
    [
        (calendar, text, day)
        for calendar, table in (("gregorian", GREGORIAN), ("lunar", LUNAR))
        for day, texts in table.items()
        for text in texts.split("|")
    ],
)
def test_date_is_read(calendar, text, day):
    assert read_birth_date(text, calendar, TODAY).isoformat() == day


@pytest.mark.parametrize(
    ("calendar", "code", "cause", "text"),
    [(*refusal, text) for *refusal, texts in REFUSED for text in texts.split("|")],
    ids=lambda value: value[:20],
)
def test_refusal_names_its_cause(calendar, code, cause, text):
    with pytest.raises(Problem) as refusal:
        read_birth_date(text, calendar, TODAY)
    assert (refusal.value.code, refusal.value.message) == (code, cause)


@pytest.mark.parametrize(
    ("text", "calendar", "readings"),
    [
        ("03/05/1990", "gregorian", "1990-03-05 1990-05-03"),
        ("3.5.90", "gregorian", "1990-03-05 1990-05-03"),
        ("1990111", "gregorian", "1990-01-11 1990-11-01"),
        ("01/02/03", "gregorian", "2001-02-03 2003-01-02 2003-02-01"),
        ("庚午年正月初一", "lunar", "1930-01-30 1990-01-27"),
    ],
)
def test_ambiguous_date_offers_its_readings(text, calendar, readings):
    with pytest.raises(AmbiguousDate) as question:
        read_birth_date(text, calendar, TODAY)
    assert question.value.code == "ambiguous_date"
    assert [day.isoformat() for day in question.value.readings] == readings.split()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.dates(date(1900, 1, 1), TODAY))
def test_a_lunar_date_as_the_almanac_prints_it_reads_back(day):
    printed = Solar.fromYmd(day.year, day.month, day.day).getLunar().toString()
    assert read_birth_date(printed, "lunar", TODAY) == day


PIECES = [
    "1990",
    "05",
    "3",
    "0",
    "99",
    "may",
    "年",
    "月",
    "初",
    "闰",
    "十",
    "九",
    "民国",
    "除夕",
    "庚午",
    "/",
    " ",
    "点",
    "pm",
]
JUMBLE = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(JUMBLE, JUMBLE, st.sampled_from(["gregorian", "lunar"]))
def test_any_jumble_is_read_within_range_or_refused(date_text, time_text, calendar):
    for texts in ((date_text, "9:00"), ("1990-04-09", time_text)):
        try:
            assert date(1900, 1, 1) <= read_birth_moment(*texts, calendar, TODAY).date() <= TODAY
        except Problem as problem:
            assert problem.message in vars(messages).values()


@pytest.mark.parametrize(
    ("day", "clock", "zone", "utc"),
    [
        ("1985-07-15", "12:00", "Asia/Shanghai", "1985-07-15T04:00"),
        ("1986-07-15", "12:00", " asia/shanghai", "1986-07-15T03:00"),
        ("1999-12-31", "24:00", "Asia/Shanghai", "1999-12-31T16:00"),
        ("1943-08-20", "06:00", "Asia/Kolkata", "1943-08-19T23:30"),
        ("1996-01-15", "12:05 AM", "America/New York", "1996-01-15T05:05"),
    ],
)
def test_instant_uses_the_offset_of_the_time(day, clock, zone, utc):
    assert birth_instant(day, clock, "gregorian", zone, TODAY) == datetime.fromisoformat(utc + "Z")


def test_fold_chooses_between_the_two_passes_of_a_repeated_hour():
    first, second = (locate(datetime(1991, 9, 15, 1, 30), "Asia/Shanghai", fold) for fold in (0, 1))
    assert first == datetime(1991, 9, 14, 16, 30, tzinfo=UTC)
    assert second - first == timedelta(hours=1)


@pytest.mark.parametrize(
    ("local", "zone", "fold", "code"),
    [
        (datetime(1991, 9, 15, 1, 30), "Asia/Shanghai", None, "ambiguous_time"),
        (datetime(1988, 4, 17, 2, 0), "Asia/Shanghai", None, "nonexistent_time"),
        (datetime(1988, 4, 17, 2, 0), "Asia/Shanghai", 1, "nonexistent_time"),
        (datetime(2011, 12, 30, 12, 0), "Pacific/Apia", None, "nonexistent_time"),
        (datetime(1990, 1, 1), "Asia/Atlantis", None, "invalid_zone"),
        (datetime(1990, 1, 1), "../zones", None, "invalid_zone"),
        (datetime(1990, 1, 1), "Asia", None, "invalid_zone"),
    ],
)
def test_a_time_that_is_not_one_instant_is_refused(local, zone, fold, code):
    with pytest.raises(Problem) as refusal:
        locate(local, zone, fold)
    assert refusal.value.code == code
