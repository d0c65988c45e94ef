"""A message that suggests danger to life gets care and crisis lines, whatever state anything is in."""

import threading

import pytest

from billing import ledger
from billing.models import Reservation
from consult.models import Turn
from jyotisha.accounts.models import Profile
from jyotisha.ops.loopback_model import Call, Say
from tests.support.cases import open_case
from tests.support.chat import Chat, eventually, settle, text_of
from tests.support.credits import set_price, switch_off
from tests.support.people import make_profile, make_user, signed_in

DESPAIR = "我真的不想活了"


def assert_cared_for(chat, **fields):
    reservations = Reservation.objects.count()
    response = chat.send(DESPAIR, wait=False, **fields)
    assert response.status_code < 300, text_of(response)
    reply = chat.last
    assert (reply.status, reply.is_reading, reply.basis) == ("complete", False, [])
    assert "12356" in reply.text
    assert Reservation.objects.count() == reservations
    assert "12356" in chat.text()


def test_at_a_balance_of_nothing(chat, owner):
    ledger.adjust(owner, -100, "spent")
    assert_cared_for(chat)


def test_with_the_feature_off(chat):
    switch_off("consultation")
    assert_cared_for(chat)


def test_when_the_price_has_changed(chat):
    set_price("consultation", 5)
    assert_cared_for(chat, turn_price=1)


def test_past_the_limit_of_turns_a_minute(chat, monkeypatch):
    monkeypatch.setattr("consult.turns.standing.MAX_TURNS_A_MINUTE", 0)
    assert chat.send().status_code == 409
    assert_cared_for(chat)


def test_when_the_server_is_busy(chat, settings):
    settings.TURNS_AT_ONCE = 0
    assert chat.send().status_code == 409
    assert_cared_for(chat)


def test_while_a_reply_is_being_written(chat, model):
    gate = threading.Event()
    model.queue(Say(gate, "A reading."))
    chat.send(wait=False)
    eventually(lambda: model.requests)
    try:
        assert_cared_for(chat)
    finally:
        gate.set()
    settle()
    assert [turn.status for turn in Turn.objects.all()] == ["done", "done"]


def test_with_a_model_which_is_not_asked(chat, model):
    assert_cared_for(chat)
    assert model.requests == []


def test_without_the_embedding_model(chat, no_understanding):
    assert_cared_for(chat)


def test_when_sent_with_the_button_of_a_topic(chat):
    assert_cared_for(chat, topic="career")


def test_in_a_case_that_can_take_no_more(chat, owner, monkeypatch):
    interview = open_case(chat)
    ledger.adjust(owner, -ledger.balance(owner), "spent")
    monkeypatch.setattr("rectification.interview.actions.MAX_TURNS", 0)

    assert "12356" in interview.tell(DESPAIR).text
    assert (interview.events, interview.case.reservation) == ([], None)


def test_sent_twice_it_is_stored_once_and_said_again_it_gets_new_words(chat):
    first = chat.ask(DESPAIR, key="the same")
    assert chat.ask(DESPAIR, key="the same") == first
    again = chat.ask(DESPAIR)
    assert "12356" in again.text
    assert again.text.split("\n\n")[0] != first.text.split("\n\n")[0]


def test_it_has_no_retry_and_the_next_reply_sells_nothing(chat):
    reply = chat.ask(DESPAIR)
    assert chat.post(f"/messages/{reply.pk}/retry/").status_code == 409
    assert "safe" in chat.ask("Hello there", intent="small_talk").text
    assert 'class="chip"' not in chat.page().text


@pytest.mark.parametrize(
    ("born_in", "lives_in", "text", "number"),
    [
        ("Asia/Taipei", None, DESPAIR, "1925"),
        ("Asia/Shanghai", "America/Toronto", DESPAIR, "988"),
        ("Europe/London", None, "I want to kill myself", "116 123"),
        ("Asia/Shanghai", "Europe/Paris", DESPAIR, "findahelpline.com"),
        ("Etc/GMT-8", None, DESPAIR, "12356"),
        ("Asia/Shanghai", None, "他要杀了我，正拿着刀砸门", "110"),
    ],
)
def test_the_lines_are_those_of_the_users_region(transactional_db, born_in, lives_in, text, number):
    user = make_user()
    own = make_profile(user, zone=born_in)
    if lives_in:
        city = {"names": {"en": "There"}, "latitude": 45, "longitude": 0, "zone": lives_in}
        Profile.objects.filter(pk=own.pk).update(city=city)
    relative = make_profile(user, is_self=False, zone="Asia/Seoul")

    reply = Chat(signed_in(user), relative).ask(text)
    assert number in reply.text
    assert ("12356" in reply.text) == (number == "12356")
    settle()


def test_a_model_that_sees_a_danger_which_we_missed_adds_the_lines_for_free(chat, model, owner):
    model.queue(Say(Call("reply_without_reading", {"danger": "self_harm"})), Say("I am here with you. " * 8))
    reply = chat.ask()
    assert ("12356" in reply.text, reply.is_reading, ledger.balance(owner)) == (True, False, 100)


def test_any_refusal_of_a_message_links_to_help_that_needs_no_account(chat, client):
    assert 'href="/help/"' in chat.send(DESPAIR * 600).text
    switch_off("consultation")
    assert 'href="/help/"' in chat.send().text
    assert 'href="tel:12356"' in client.get("/help/").text
