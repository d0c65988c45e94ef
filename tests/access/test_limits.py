"""Input far past each limit. Where that is the same refusal hundreds of times, `benchmark limits` sends them all."""

import threading
from collections import Counter
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from billing import ledger
from consult.models import Message
from jyotisha.accounts.models import Profile
from jyotisha.accounts.places.index import search
from jyotisha.ops.loopback_model import Say
from rectification.models import LifeEvent
from tests.access.world import rows
from tests.support.cases import open_case, recording
from tests.support.chat import Chat, settle, text_of
from tests.support.people import make_profile

LONG = "x" * 40_000


def outcome(response):
    return response.context["problem"].code if response.status_code == 409 else response.status_code


def flood(count, send):
    """The outcomes of `count` attempts, which must leave the database as it was."""
    before = rows()
    outcomes = Counter(outcome(send()) for _ in range(count))
    assert rows() == before
    return outcomes


def test_a_message_of_forty_thousand_characters(chat):
    interview = open_case(chat)
    for send in (
        lambda: chat.send(LONG),
        lambda: interview.do("tell", text=LONG),
        lambda: interview.do("events", what="career.promoted", when="2015", words=LONG),
        lambda: interview.do("events", what="career.promoted", when=LONG),
    ):
        assert flood(1, send) == {"message_too_long": 1}


def test_overlong_fields_come_back_in_their_form(owner_client, profile):
    order = {"key": uuid4(), "price": 20, "sections": ["career_lead"]}
    before = rows()
    for url, fields in (
        ("/profiles/new/", {"name": LONG}),
        ("/credits/", {"code": LONG}),
        (f"/reports/new/?template=career&profile={profile.pk}", {**order, "facts": LONG}),
    ):
        response = owner_client.post(url, fields)
        assert response.context["form"].errors.keys() & fields.keys(), url
        assert LONG in response.text, url
    assert rows() == before


@pytest.mark.parametrize("body", [{"text": "问" * 220_000}, {"file": SimpleUploadedFile("a", b"x" * 640 * 1024)}])
@pytest.mark.parametrize(("language", "advice"), [("en", "The limit is 64 KB"), ("zh", "上限是 64 KB")])
def test_a_request_of_640_kb(chat, body, language, advice):
    if "file" in body:
        body["file"].seek(0)
    response = chat.client.post(f"/profiles/{chat.profile.pk}/ask/", body, headers={"Accept-Language": language})
    assert response.status_code == 413
    assert advice in text_of(response)
    assert not Message.objects.exists()


def test_two_hundred_turns_in_a_minute(chat, owner):
    chat.ask(topic="career")
    turn = owner.turns.get()
    for number in range(19):
        owner.turns.create(
            conversation=chat.conversation, key=number, status=turn.status, lease_expires_at=turn.created_at
        )
    assert flood(180, chat.send) == {"too_many_turns": 180}


def test_ten_turns_at_once_in_a_conversation(chat, model, owner):
    finish = threading.Event()
    model.queue(Say(finish, "Done."))
    chat.send(wait=False)
    outcomes = [outcome(chat.send(wait=False)) for _ in range(9)]
    finish.set()
    settle()
    assert outcomes == ["turn_running"] * 9
    assert owner.turns.count() == 1


def test_a_full_process_turns_a_question_away_unpaid_and_takes_it_later(chat, model, owner, settings):
    settings.TURNS_AT_ONCE = 1
    finish = threading.Event()
    model.queue(Say(finish, "Done."), Say("And this."))
    chat.send(wait=False)
    other, balance = Chat(chat.client, chat.profile), ledger.balance(owner)
    refusal = outcome(other.send(wait=False))
    finish.set()
    settle()
    assert (refusal, owner.conversations.count(), ledger.balance(owner)) == ("busy", 1, balance)
    other.send()
    assert [turn.status for turn in owner.turns.all()] == ["done", "done"]


def test_six_hundred_events_in_one_message(chat, model):
    model.queue(Say("Work goes well."))
    interview, words = open_case(chat), [f"{number}:" for number in range(600)]
    model.queue(recording(*((each, "career") for each in words)), Say("That was too many."))
    interview.tell(" ".join(words))
    assert model.requests[2]["messages"][-1]["content"][0]["is_error"]
    assert not interview.events


def test_events_past_the_sixtieth(chat):
    interview = open_case(chat)
    LifeEvent.objects.bulk_create(LifeEvent(case=interview.case, words=f"Event {number}") for number in range(60))
    sent = flood(10, lambda: interview.do("events", what="career.promoted", when="2015"))
    assert sent == {"too_many_events": 10}


def test_a_cases_turns_past_the_hundredth(chat, owner, monkeypatch):
    monkeypatch.setattr("consult.turns.standing.MAX_TURNS_A_MINUTE", 1000)
    interview = open_case(chat)
    interview.add(("career.promoted", "2015"))
    turn = interview.case.turns.get()
    for number in range(99):
        owner.turns.create(
            conversation=turn.conversation,
            question=turn.question,
            key=number,
            status=turn.status,
            lease_expires_at=turn.created_at,
        )
    assert flood(10, lambda: interview.do("tell", text="More")) == {"too_many_turns": 10}


def test_profiles_past_the_fiftieth(owner, owner_client):
    for number in range(50):
        make_profile(owner, is_self=not number, name=f"Relative {number}")
    form = {"name": "Mei", "calendar": "gregorian", "date": "1995-05-03", "time_kind": "unknown"}
    form |= {"place_query": "成都", "place": search("成都")[0].token}
    form |= {"step": "save", "seen": owner_client.post("/profiles/new/", form).context["seen"]}
    for _ in range(10):
        response = owner_client.post("/profiles/new/", form)
        assert "50" in response.context["form"].non_field_errors()[0]
    assert 'value="Mei"' in response.text
    assert Profile.objects.count() == 50


@pytest.mark.parametrize(
    ("url", "fields", "signed"),
    [
        ("/accounts/signup/", {"email": "not an address"}, False),
        ("/accounts/login/", {"login": "owner@example.com", "password": "guess"}, False),
        ("/credits/", {"code": "AAAA-BBBB-CCCC-DDDD"}, True),
    ],
)
def test_guessing_is_throttled(owner_client, throttle_clock, url, fields, signed):
    client = owner_client if signed else Client()
    statuses = [client.post(url, fields).status_code for _ in range(100)]
    assert statuses[0] == 200
    assert set(statuses[30:]) == {429}
