import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from billing import ledger
from consult.models import Conversation, Message, Turn
from jyotisha.accounts.revisions import edit_profile
from jyotisha.ops.loopback_model import Say
from tests.support.chat import Chat, settle, text_of
from tests.support.credits import set_price, switch_off
from tests.support.people import make_birth, signed_in


def test_a_topic_gets_a_reading_of_the_real_chart_and_one_charge(chat, owner):
    set_price("consultation", 3)
    reply = chat.ask(topic="career")

    assert (reply.status, reply.author) == ("complete", "guide")
    assert "Cancer" in str(reply.basis)
    assert "14:32" in reply.text  # where the ascendant changes inside the window
    assert ledger.balance(owner) == 97
    assert ledger.outcome_of(reply.turn.reservation) == "settled"
    assert reply.turn.dropped_sentences == 0
    assert all(words in chat.text() for words in ("What this rests on", "Rule-based"))


def test_a_buttons_reply_is_in_the_language_of_the_page(chat):
    chat.client.cookies["django_language"] = "zh-hans"
    assert "事业" in chat.ask("Career", topic="career").text


def test_the_first_question_becomes_the_title(chat):
    chat.ask("Will I\n ever " + "really " * 20, topic="career")
    assert chat.conversation.title == "Will I ever really really really really…"


@pytest.mark.parametrize("is_first_message", [True, False])
def test_simultaneous_clicks_make_one_turn_and_one_charge(chat, owner, profile, is_first_message):
    if not is_first_message:
        chat.ask(topic="wealth")
    turns, balance = Turn.objects.count(), ledger.balance(owner)
    tabs = [Chat(signed_in(owner), profile) for _ in range(4)]

    def click(tab):
        tab.conversation = chat.conversation
        try:
            return tab.send(topic="career", key="the same", wait=False).status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        assert all(status < 300 for status in pool.map(click, tabs))
    settle()
    assert (Turn.objects.count(), ledger.balance(owner)) == (turns + 1, balance - 1)
    assert Conversation.objects.count() == 1


def test_other_words_under_a_used_key_are_a_new_message(chat):
    chat.ask("First", topic="career", key="reused")
    chat.ask("Second", topic="career", key="reused")
    assert [m.text for m in chat.conversation.messages.filter(role="user")] == ["First", "Second"]


def test_too_few_credits_store_nothing_and_link_to_a_top_up(chat):
    set_price("consultation", 101)
    response = chat.send(topic="career")

    assert response.status_code == 409
    assert "this costs 101 and your balance is 100" in text_of(response)
    assert 'href="/credits/"' in response.text
    assert not (Conversation.objects.exists() or Message.objects.exists() or Turn.objects.exists())


def test_a_price_of_nothing_is_valid(chat, owner):
    set_price("consultation", 0)
    assert chat.ask(topic="career").status == "complete"
    assert ledger.balance(owner) == 100


def test_a_price_that_changed_is_confirmed_first(chat, owner):
    set_price("consultation", 5)
    assert "The price is now 5 credits" in text_of(chat.send(topic="career", turn_price=1))
    assert ledger.balance(owner) == 100


def test_a_switched_off_feature_says_so(chat):
    switch_off("consultation")
    assert "switched off" in text_of(chat.send())


@pytest.mark.parametrize(("text", "cause"), [(" \n", "Write a message"), ("字" * 4001, "This one has 4001")])
def test_an_empty_or_overlong_message_is_refused(chat, text, cause):
    assert cause in text_of(chat.send(text))


def test_the_longest_message_is_taken_whole_and_line_ends_count_once(chat):
    chat.ask("字\r\n" * 1999 + "字字\0", topic="career")
    assert chat.conversation.messages.first().text == "字\n" * 1999 + "字字"


def test_one_turn_runs_at_a_time(chat, model):
    gate = threading.Event()
    model.queue(Say(gate, "Done."))
    chat.send(wait=False)
    assert "still being written" in text_of(chat.send("And another", wait=False))
    gate.set()


def test_the_twenty_first_turn_in_a_minute_is_refused(chat, owner):
    first = chat.ask(topic="career").turn
    Turn.objects.bulk_create(
        Turn(owner=owner, key=str(n), status="done", lease_expires_at=first.lease_expires_at) for n in range(18)
    )
    assert chat.send(topic="career").status_code == 204
    assert "Wait a moment" in text_of(chat.send(topic="career"))


def test_every_turn_reads_the_profile_afresh(chat, profile):
    before = chat.ask(topic="career")
    edit_profile(profile, "Lin", make_birth("1990-05-03 19:50", minutes=5))
    after = chat.ask(topic="career")

    assert (before.revision != profile.current, after.revision) == (True, profile.current)
    assert "Libra" in str(after.basis)
    assert "before rectification" not in chat.text()


def test_a_signed_out_click_is_sent_to_sign_in_and_not_reported_as_a_success(chat):
    chat.client.logout()
    response = chat.post(f"/profiles/{chat.profile.pk}/ask/", text="Hello")
    assert (response.status_code, response["HX-Redirect"]) == (401, "/accounts/login/")


def test_another_users_profile_and_conversation_are_not_found(chat, stranger_client, profile):
    reply = chat.ask(topic="career")
    stranger = Chat(stranger_client, profile)
    assert stranger.send().status_code == 404
    assert stranger_client.get(chat.url).status_code == 404
    assert stranger_client.get(f"{chat.url}updates/").status_code == 404
    assert stranger.post(f"/messages/{reply.pk}/retry/").status_code == 404
