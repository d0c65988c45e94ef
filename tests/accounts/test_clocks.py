"""Which clock a birth was read from: stated, implied by the place, or corrected after it was saved."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from jyotisha.accounts.models import Profile
from jyotisha.accounts.revisions import adopt_time, undo_revision
from jyotisha.language.zones.rules import packaged_zone
from tests.support import people

NEW, PEOPLE = "/profiles/new/", "/profiles/"
OSLO = {"local": "1962-06-09 08:40", "zone": "Europe/Oslo", "latitude": 59.91, "longitude": 10.75}


@pytest.fixture
def summary(owner_client, birth_form):
    return lambda **values: owner_client.post(NEW, birth_form(**values))


@pytest.fixture
def saved_earlier(owner, monkeypatch):
    """Saves a profile under the package's rules alone, as earlier versions did, and migrates it."""

    def save(**birth):
        monkeypatch.setattr(people, "load_zone", packaged_zone)
        people.make_profile(owner, **birth)
        migration = import_module("jyotisha.accounts.migrations.0004_mark_wrong_clocks")
        migration.mark(apps, SimpleNamespace(connection=connection))
        return Profile.objects.get()

    return save


def by_hand(latitude, longitude, zone):
    return {"by_hand": "on", "latitude": latitude, "longitude": longitude, "zone": zone}


def utc_and_local(revision):
    return f"{revision.instant:%R}", revision.clock(revision.instant)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"place": "Oslo", "date": "1962-06-09", "time": "08:40"}, ("06:40", "08:40")),
        ({"date": "1900-06-01", "time": "12:00"}, ("05:04", "12:00")),
        ({"place": "喀什", "time": "北京时间14:20"}, ("06:20", "14:20")),
        ({"date": "1988-07-01", "time": "14:20 UTC+8"}, ("06:20", "14:20")),
        ({"place": "Mumbai", "time": "6:42 PM IST"}, ("13:12", "18:42")),
        (by_hand("30.67", "104.07", "UTC+8"), ("06:20", "14:20")),
        (by_hand("39.47", "75.99", "北京时间"), ("06:20", "14:20")),
    ],
)
def test_the_clock_is_found_without_a_question(summary, values, expected):
    assert utc_and_local(summary(**values).context["birth"]["revision"]) == expected


def test_mean_time_is_named_and_a_wrong_abbreviation_is_refused(summary):
    assert "Local mean time" in summary(date="1900-06-01").text
    assert "was not in use there" in summary(time="14:20 EST").text


@pytest.mark.parametrize(
    ("typed", "answer", "expected"),
    [
        (("40.71", "74.01", "America/New_York"), "longitude", (40.71, -74.01, "America/New_York")),
        (("33.87", "151.21", "Australia/Sydney"), "latitude", (-33.87, 151.21, "Australia/Sydney")),
        (("77.21", "28.61", "IST"), "swapped", (28.61, 77.21, "Asia/Kolkata")),
        (("30.67", "104.07", "Etc/GMT+8"), "zone", (30.67, 104.07, "Asia/Shanghai")),
        (("30.67", "104.07", "UTC"), "keep", (30.67, 104.07, "UTC")),
    ],
)
def test_coordinates_that_do_not_fit_their_zone_are_asked_about(summary, typed, answer, expected):
    assert summary(**by_hand(*typed)).context["review"].birth is None
    birth = summary(**by_hand(*typed), misfit=answer).context["review"].birth
    assert (birth.latitude, birth.longitude, birth.zone) == expected


def test_a_summary_says_where_typed_coordinates_and_a_backwards_zone_lie(summary):
    page = summary(date="1995-01-03", **by_hand("34.05", "118.24W", "Etc/GMT+8")).text
    assert "west of Greenwich" in page
    assert "km from Los Angeles" in page


@pytest.mark.parametrize("latitude", ["90", "90°S"])
def test_a_pole_is_refused(summary, latitude):
    assert "for a pole" in summary(**by_hand(latitude, "0", "UTC")).text


def test_a_window_over_both_passes_of_an_hour_shows_its_length(summary):
    assert "01:25–01:35, 70 minutes in all" in summary(date="1989-09-17", time="01:30", repeated="unsure").text


@pytest.mark.parametrize(
    ("birth", "before", "after"),
    [
        (OSLO, ("07:40", "08:40"), ("06:40", "08:40")),
        ({"local": "1900-06-01 12:00:43"}, ("03:55", "12:00"), ("05:04", "12:00")),
    ],
)
def test_a_stored_birth_changes_only_when_its_correction_is_accepted(owner_client, saved_earlier, birth, before, after):
    profile = saved_earlier(**birth)
    assert utc_and_local(profile.current) == before
    assert "Correct the chart" in owner_client.get(PEOPLE).text
    for _ in range(2):
        page = owner_client.post(reverse("accounts:correct_clock", args=[profile.pk]), follow=True).text
    corrected = Profile.objects.get().current
    assert (utc_and_local(corrected), profile.revisions.count()) == (after, 2)
    assert corrected.window_end - corrected.instant == timedelta(minutes=30)
    assert "Correct the chart" not in page
    undo_revision(corrected)
    assert "Correct the chart" in owner_client.get(PEOPLE).text


def test_the_notice_outlives_an_adoption(owner_client, saved_earlier):
    profile = saved_earlier(**OSLO)
    adopt_time(profile, *[profile.current.instant + timedelta(minutes=3)] * 3, "tentative")
    assert "It replaces the time that you adopted" in owner_client.get(PEOPLE).text


@pytest.mark.parametrize("birth", [{}, OSLO | {"local": "1962-01-09 08:40"}, OSLO | {"time_kind": "sunrise"}])
def test_a_birth_that_was_right_gets_no_notice(owner_client, saved_earlier, birth):
    assert saved_earlier(**birth).current.fixed_offset is None
    assert "Correct the chart" not in owner_client.get(PEOPLE).text
