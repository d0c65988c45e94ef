"""A visitor's chart, and what signing up keeps of it."""

import re

import pytest
from django.apps import apps
from django.test import Client

from billing.models import Feature
from jyotisha.accounts.models import Profile
from jyotisha.accounts.places import index
from tests.support.chat import text_of
from tests.support.credits import set_price
from tests.support.people import PASSWORD

pytestmark = pytest.mark.django_db


def try_out(client, **changes):
    birth = {"name": "Me", "calendar": "gregorian", "date": "1995-08-17", "time_kind": "record", "time": "09:40"}
    place = {"place_query": "杭州", "place": index.search("杭州")[0].token}
    return client.post("/try/", birth | place | {"step": "review"} | changes, follow=True)


def sign_up(client, **fields):
    return client.post("/accounts/signup/", {"email": "new@example.com", "password1": PASSWORD, **fields}, follow=True)


def test_the_front_page_has_an_answer_the_prices_as_staff_set_them_and_the_limits(client):
    set_price(Feature.REPORT, 17)
    page = text_of(client.get("/"))
    assert re.search(r"best time for a job change is \D*20\d\d", page)
    assert all(words in page for words in ("17 credits", "has not beaten chance", "not a validated way to predict"))


def test_a_visitor_gets_a_reading_that_is_stored_nowhere_and_calls_no_model(client, model):
    def rows():
        return {each: each.objects.count() for each in apps.get_models()}

    before = rows()
    page = text_of(try_out(client))
    assert all(words in page for words in ("Virgo", "09:35–09:45", "UTC+08:00", "The year ahead"))
    assert "Virgo" not in text_of(try_out(Client(), time="21:40")).split("The year ahead")[0]
    assert (rows(), model.requests, client.cookies["visit"]["max-age"]) == (before, [], "")


def test_what_the_form_would_ask_a_user_it_asks_a_visitor(client):
    assert "more than one way" in text_of(try_out(client, date="03/04/1995"))
    assert "Summer time applied" in text_of(try_out(client, date="1990-07-01"))
    assert "UTC+08:00" in text_of(try_out(client, date="1990-07-01", standard_time="on", step="save"))


def test_charts_are_throttled_for_each_address(client):
    try_out(client)
    assert {client.get("/try/chart/").status_code for _ in range(30)} == {200, 429}
    assert client.get("/try/chart/", REMOTE_ADDR="192.0.2.7").status_code == 200


def test_a_cookie_that_was_tampered_with_leads_to_an_empty_form(client):
    try_out(client)
    client.cookies["visit"] = client.cookies["visit"].value[:-2]
    assert client.get("/try/chart/")["Location"] == "/try/"


def test_signing_up_keeps_the_birth_and_the_question_even_in_another_browser(client, settings, mailoutbox):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    try_out(client)
    assert "我能升职吗" in sign_up(client, password1="short", question="我能升职吗").text
    sign_up(client, question="我能升职吗</textarea>")

    elsewhere = Client()
    elsewhere.post(re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1])
    elsewhere.post("/accounts/login/", {"login": "new@example.com", "password": PASSWORD})
    assert "我能升职吗&lt;/textarea&gt;</textarea>" in elsewhere.get("/").text
    profile = Profile.objects.get()
    assert (profile.is_self, f"{profile.current.local_time:%F %R}") == (True, "1995-08-17 09:40")
    assert not profile.owner.conversations.exists()


def test_signing_in_to_an_account_changes_nothing_of_it_and_forgets_the_visit(client, profile):
    try_out(client)
    client.post("/accounts/login/", {"login": profile.owner.email, "password": PASSWORD})
    assert (Profile.objects.get().current, client.cookies["visit"].value) == (profile.current, "")


def test_the_manifest_opens_the_day_page_and_has_its_icons(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["start_url"], manifest["display"]) == ("/today/", "standalone")
    assert [client.get(icon["src"]).getvalue()[:4] for icon in manifest["icons"]] == [b"\x89PNG"] * 2
