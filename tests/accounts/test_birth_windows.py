"""From the form's values to instants. Expected values follow from the zone rules and the almanac, in UTC."""

from datetime import UTC, datetime, timedelta

import pytest

from jyotisha.accounts.intake import resolve as resolving
from jyotisha.accounts.intake.coordinates import LATITUDE, LONGITUDE, read_coordinate
from jyotisha.accounts.intake.forms import BirthForm
from jyotisha.accounts.intake.windows import whole_minute
from jyotisha.problems import Problem

MINUTE = timedelta(minutes=1)


@pytest.fixture
def review(birth_form):
    def resolve(**values):
        form = BirthForm(birth_form(**values))
        assert form.is_valid(), form.errors
        return resolving.resolve(form.details(), form.typed())

    return resolve


def window(review):
    return f"{review.birth.reported_start:%m-%d %H:%M} {review.birth.reported_end:%m-%d %H:%M}"


def shichen(branch, source, **more):
    return {"time_kind": "shichen", "shichen": branch, "shichen_source": source, **more}


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({}, "05-03 06:15 05-03 06:25"),
        ({"time": "23:58"}, "05-03 15:53 05-03 16:03"),
        ({"time_kind": "remembered", "margin": "60", "time": "下午２点２０"}, "05-03 05:20 05-03 07:20"),
        ({"calendar": "lunar", "date": "1990 leap 5-9"}, "07-01 05:15 07-01 05:25"),
        ({"date": "1988-07-01", "standard_time": "on"}, "07-01 06:15 07-01 06:25"),
        ({"date": "1988-01-01", "standard_time": "on"}, "01-01 06:15 01-01 06:25"),
        (shichen("wu", "clock"), "05-03 03:00 05-03 04:59"),
        ({"time_kind": "part_of_day", "part_of_day": "evening"}, "05-03 11:00 05-03 15:59"),
        ({"time_kind": "unknown"}, "05-02 16:00 05-03 15:59"),
        ({"time_kind": "unknown", "date": "1988-09-11"}, "09-10 15:00 09-11 15:59"),
        ({"time_kind": "unknown", "date": "2017-10-15", "place": "sao paulo"}, "10-15 03:00 10-16 01:59"),
    ],
)
def test_a_plain_time_gives_its_window_without_a_question(review, values, expected):
    result = review(**values)
    assert (window(result), result.asked) == (expected, [])


@pytest.mark.parametrize(
    ("values", "question", "answers"),
    [
        (
            {"date": "05/06/1995"},
            "which_date",
            {"1995-05-06": "05-06 06:15 05-06 06:25", "1995-06-05": "06-05 06:15 06-05 06:25"},
        ),
        (
            {"place": "喀什"},
            "xinjiang",
            {"Asia/Shanghai": "05-03 06:15 05-03 06:25", "Asia/Urumqi": "05-03 08:15 05-03 08:25"},
        ),
        (
            shichen("zi", "clock"),
            "which_night",
            {"start": "05-02 15:00 05-02 16:59", "end": "05-03 15:00 05-03 16:59"},
        ),
        (
            {"time_kind": "part_of_day", "part_of_day": "midnight"},
            "which_night",
            {"start": "05-02 15:00 05-02 18:59", "end": "05-03 15:00 05-03 18:59"},
        ),
        (
            {"time_kind": "remembered", "margin": "30", "time": "00:10"},
            "which_night",
            {"start": "05-02 15:40 05-02 16:40", "end": "05-03 15:40 05-03 16:40"},
        ),
        (
            {"date": "1988-04-17", "time": "02:30"},
            "skipped",
            {"before": "04-16 18:25 04-16 18:35", "after": "04-16 17:25 04-16 17:35"},
        ),
        (
            {"date": "1988-09-11", "time": "01:30"},
            "repeated",
            {
                "first": "09-10 16:25 09-10 16:35",
                "second": "09-10 17:25 09-10 17:35",
                "unsure": "09-10 16:25 09-10 17:35",
            },
        ),
    ],
)
def test_an_ambiguity_is_asked_and_each_answer_gives_its_own_window(review, values, question, answers):
    for unanswered in (review(**values), review(**values, **{question: "neither"})):
        assert unanswered.birth is None
        assert [(asked.name, set(asked.options)) for asked, _ in unanswered.asked] == [(question, set(answers))]
    assert {answer: window(review(**values, **{question: answer})) for answer in answers} == answers


def test_the_minute_that_stands_for_midnight_stays_on_the_given_date(review):
    times = [review(**shichen("zi", "clock", which_night=side)).birth.as_revision() for side in ("start", "end")]
    assert [f"{each.local_time:%d %H:%M}" for each in times] == ["03 00:30", "03 23:30"]


def test_clock_and_sun_do_not_overlap_in_chengdu_in_summer_1991(review):
    clock, sun, unsure = (review(**shichen("wu", each, date="1991-07-15")).birth for each in ("clock", "sun", "unsure"))
    assert clock.reported_end < sun.reported_start
    assert (unsure.reported_start, unsure.reported_end) == (clock.reported_start, sun.reported_end)


@pytest.mark.parametrize(
    ("place", "date"), [("成都", "1995-02-11"), ("成都", "1995-11-03"), ("Apia", "2015-06-01"), ("Lima", "1950-07-26")]
)
def test_noon_by_the_sun_is_midway_between_sunrise_and_sunset(review, place, date):
    rise, set_, noon = (
        review(place=place, date=date, **time).birth.reported_instant
        for time in ({"time_kind": "sunrise"}, {"time_kind": "sunset"}, shichen("wu", "sun"))
    )
    assert abs(rise + (set_ - rise) / 2 - noon) <= 1.5 * MINUTE


def test_sunrise_in_london_at_midsummer(review):
    revision = review(place="London", date="2000-06-21", time_kind="sunrise").birth.as_revision()
    assert [revision.clock(each) for each in (revision.window_start, revision.instant)] == ["03:58", "04:43"]


@pytest.mark.parametrize(
    "values",
    [
        {"date": "1900-06-01"},
        {"date": "1988-07-01", "standard_time": "on"},
        {"place": "喀什", "xinjiang": "Asia/Urumqi"},
        {"date": "1988-04-17", "time": "02:20", "skipped": "before"},
    ],
)
def test_the_saved_minute_reads_back_as_it_was_typed(review, birth_form, values):
    revision = review(**values).birth.as_revision()
    assert revision.clock(revision.instant) == birth_form(**values)["time"]
    assert revision.instant == whole_minute(revision.instant)


def test_summer_time_is_flagged_only_when_it_applied(review):
    assert review(date="1986-07-01").summer_time
    assert not review(date="1992-07-01").summer_time
    assert not review(date="1995-01-01", place="Dublin").summer_time


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"place": "Tromsø", "date": "1995-12-21", "time_kind": "sunrise"}, "did not rise"),
        ({"place": "Apia", "date": "2011-12-30", "time_kind": "unknown"}, "skipped"),
        ({"date": "2020-01-01", "time": "20:30"}, "not come yet"),
    ],
)
def test_a_time_that_never_was_is_refused(review, monkeypatch, values, cause):
    monkeypatch.setattr(resolving, "now", lambda: datetime(2020, 1, 1, 12, tzinfo=UTC))
    with pytest.raises(Problem, match=cause):
        review(**values)


@pytest.mark.parametrize(
    "text", ["-23.55", "−23,55", "２３.５５ Ｓ", "23°33′S", "23S33", "南纬23度33分", "23 33 00 south"]
)
def test_a_coordinate_is_read_however_it_is_written(text):
    assert read_coordinate(text, LATITUDE) == -23.55


@pytest.mark.parametrize("text", ["181", "nan", "1e400", "30N", "-30W", "30°61′", "here"])
def test_an_impossible_coordinate_is_refused(text):
    with pytest.raises(Problem, match="longitude runs"):
        read_coordinate(text, LONGITUDE)
