from datetime import UTC, date, datetime, timedelta

import pytest
from django.urls import reverse

from jyotisha.accounts.revisions import adopt_time
from tests.support.people import make_profile


@pytest.fixture(autouse=True)
def today(monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2026, 3, 1, tzinfo=UTC))


def view(client, profile, language="en", **query):
    return client.get(reverse("charts:chart", args=[profile.pk]), query, headers={"accept-language": language})


def titles(page):
    return [drawing["title"] for drawing in page.context["drawings"]]


def test_only_the_owner_sees_a_chart(client, owner_client, stranger_client, profile):
    assert view(owner_client, profile).status_code == 200
    assert view(stranger_client, profile).status_code == 404
    assert view(client, profile).status_code == 302


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", ["Bharani", "exalted", "Lahiri ayanamsa, mean node", "The ayanamsa is 23°43′"]),
        ("zh-hans", ["胃宿", "入旺", "平均交点"]),
    ],
)
def test_positions_and_conventions_are_named(owner_client, profile, language, words):
    page = view(owner_client, profile, language)
    for word in [*words, "18°48′", "365.256364"]:
        assert word in page.text


def test_the_minutes_of_a_change_are_on_the_birth_clock(owner_client, profile):
    page = view(owner_client, profile)
    assert page.context["ascendants"][0].runs == [("13:50–14:31", "Cancer"), ("14:32–14:50", "Leo")]
    assert {fact.title: fact.changes for fact in page.context["facts"]}["Moon by nakshatra"] == 0
    ascendant, sun = page.context["positions"][:2]
    assert (ascendant["unsure"]["sign"], sun["unsure"]["sign"], sun["unsure"]["house"]) == (True, False, True)


def test_an_adopted_time_is_drawn_at_once(owner_client, profile):
    minute = profile.current.instant + timedelta(minutes=20)
    adopt_time(profile, minute, minute - timedelta(minutes=3), minute + timedelta(minutes=3), "strong")
    assert "Leo rises throughout the birth window." in view(owner_client, profile).text


def test_the_timeline_starts_at_birth_and_marks_today_at_three_levels(owner_client, profile):
    timeline = view(owner_client, profile).context["vimshottari"]
    assert (timeline.rows[0].start, timeline.rows[0].parts[0].start) == (date(1990, 5, 3),) * 2
    assert [str(row.name) for row in timeline.running] == ["Moon", "Saturn", "Rahu"]
    assert all(row.start <= date(2026, 3, 1) <= row.end for row in timeline.running)
    assert [len(row.parts) for row in timeline.running] == [9, 9, 0]
    assert timeline.bar.marker == pytest.approx(35.83 / 100.25 * 100, abs=0.05)


def test_a_choice_of_drawing_lasts(owner_client, profile):
    assert titles(view(owner_client, profile)) == ["D1 Rashi", "D9 Navamsha"]
    view(owner_client, profile, division=10, style="south")
    page = view(owner_client, profile)
    assert titles(page) == ["D1 Rashi", "D10 Dashamsha"]
    assert page.context["form"]["style"].value() == "south"


@pytest.mark.parametrize(
    ("query", "message"),
    [({"division": "5"}, "no such divisional chart"), ({"style": "<b>"}, "Charts are drawn North")],
)
def test_an_unknown_drawing_is_explained(owner_client, profile, query, message):
    page = view(owner_client, profile, **query)
    assert message in page.text
    assert titles(page) == ["D1 Rashi", "D9 Navamsha"]


def test_an_unknown_time_is_flagged_and_followed_all_day(owner, owner_client):
    page = view(owner_client, make_profile(owner, time_kind="unknown"))
    assert "The birth time is unknown" in page.text
    assert page.context["ascendants"][0].changes == 12


def test_a_repeated_hour_is_told_apart_by_its_offset(owner, owner_client):
    page = view(owner_client, make_profile(owner, local="1991-09-15 01:50", minutes=60))
    runs = page.context["ascendants"][3].runs
    assert runs[0][0].endswith("(UTC+09:00)") and runs[-1][0].endswith("(UTC+08:00)")


@pytest.mark.parametrize(
    "birth",
    [
        {"local": "1900-01-01 00:05", "zone": "Pacific/Auckland", "latitude": -36.8, "longitude": 174.8},
        {"local": "2026-03-01 09:00", "time_kind": "unknown"},
        {"latitude": 78.2, "longitude": 15.6, "zone": "Arctic/Longyearbyen", "time_kind": "unknown"},
    ],
    ids=["the earliest", "born today", "polar"],
)
def test_extreme_births_have_a_running_period(owner, owner_client, birth):
    page = view(owner_client, make_profile(owner, **birth))
    assert [len(page.context[system].running) for system in ("vimshottari", "narayana")] == [3, 2]


def test_a_name_stays_text(owner, owner_client):
    page = view(owner_client, make_profile(owner, name="<i>Lin</i>"))
    assert "&lt;i&gt;Lin" in page.text and "<i>" not in page.text
