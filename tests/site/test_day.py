import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from billing import ledger
from jyotisha.accounts.charts.natal import natal_of
from jyotisha.accounts.models import Profile
from jyotisha.site.day.changes import next_changes
from tests.support.chat import text_of
from tests.support.people import make_profile

LONDON = {"names": {"en": "London"}, "latitude": 51.51, "longitude": -0.13, "zone": "Europe/London"}


def day_of(client, day):
    return client.get("/today/", {"date": day}).context


def feed_of(client):
    return client.post("/today/feed/", follow=True).context["feed"]


def test_it_is_free_and_differs_by_day_and_by_person(profile, owner_client, stranger_client, model):
    week = [date(2027, 3, 1) + timedelta(days) for days in range(7)]
    own, other = ([day_of(client, day)["reading"] for day in week] for client in (owner_client, stranger_client))
    reasons = {text.partition(". ")[2] for text in own + other}
    assert (len(reasons), model.requests, ledger.balance(profile.owner)) == (14, [], 0)


def test_today_is_that_of_the_users_city(profile, owner_client, monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2026, 6, 20, 20, tzinfo=UTC))
    assert owner_client.get("/today/").context["day"] == date(2026, 6, 21)
    Profile.objects.update(city=LONDON)
    page = owner_client.get("/today/")
    assert page.context["day"] == date(2026, 6, 20)
    assert re.search(r"Sunrise 04:4[23], sunset 21:2[01] · London", text_of(page))


def test_the_calendar_agrees_with_each_days_own_page(profile, owner_client):
    cells = [cell for week in day_of(owner_client, "2028-02-10")["weeks"] for cell in week if cell]
    assert [cell["day"].day for cell in cells] == list(range(1, 30))
    assert [cell["tone"] for cell in cells[::7]] == [day_of(owner_client, cell["day"])["tone"] for cell in cells[::7]]


@pytest.mark.parametrize("day", ["1990-05-02", "2060-01-01", "soon"])
def test_a_day_that_cannot_be_judged_gives_today_and_the_reason(profile, owner_client, day):
    assert "Days can be shown from your birth" in text_of(owner_client.get("/today/", {"date": day}))


def test_the_next_changes_are_dated_no_finer_than_the_birth_allows(owner):
    def changes(**birth):
        natal = natal_of(make_profile(owner, is_self=False, **birth).current)
        return {each.title: each for each in next_changes(natal, date(2027, 2, 1))}

    vague, unknown = changes(minutes=60), changes(time_kind="unknown")
    assert vague["Saturn enters Aries"].day == date(2027, 6, 3)
    assert {each.is_exact for title, each in vague.items() if "period" in title} == {False}
    assert [title for title in unknown if "period" in title] == []


def test_the_feed_is_private_holds_no_birth_and_can_be_revoked(profile, owner_client):
    address = feed_of(owner_client)
    assert feed_of(owner_client) == address
    response = Client().get(address)
    events = Calendar.from_ical(response.content).events
    assert len({event["uid"] for event in events}) == len(events) > 31
    assert [words for words in ("1990", "14:20", "Chengdu", "Lin") if words in response.text] == []
    assert [Client().get(each).status_code for each in (address[:-1], "/today/calendar.ics")] == [404, 404]

    owner_client.post("/today/feed/", {"revoke": ""})
    assert (Client().get(address).status_code, feed_of(owner_client) != address) == (404, True)
