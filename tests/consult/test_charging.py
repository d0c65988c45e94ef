"""Only a new reading is charged, whoever writes."""

import threading

import pytest

from billing import ledger, statement
from billing.models import Reservation
from consult.models import UnchargedUse
from consult.turns import allowance
from jyotisha.accounts.revisions import edit_profile
from jyotisha.ops.loopback_model import Call, Say
from tests.support.chat import Chat, eventually, text_of
from tests.support.people import make_birth

UNCLEAR = "Hmm, that thing with the purple one"


@pytest.fixture(params=["guide", "model"])
def writer(request):
    if request.param == "model":
        request.getfixturevalue("model").otherwise = lambda asked: Say("Here is what I see.")
    return request.param


def charges(owner):
    return [entry.amount for entry in statement.entries_of(owner).filter(reservation__isnull=False)]


def use_up_allowance(owner, leaving=0):
    for number in range(allowance.UNCHARGED_A_DAY - leaving):
        allowance.count(owner, f"job:{number}")


def test_free_replies_need_no_balance_and_reserve_nothing(chat, owner, understanding, writer):
    chat.ask("When will I change jobs?")
    ledger.adjust(owner, -99, "spent")
    for text in ("Why do you say that?", "What is my ascendant?", "What is a dasha?", "When will I change jobs?"):
        reply = chat.ask(text)
        assert (reply.status, reply.author, reply.is_reading, reply.turn.free) == ("complete", writer, False, True)

    assert Reservation.objects.count() == 1
    assert "don't have enough credits" in text_of(chat.send("When will I get married?"))


def test_a_question_is_new_again_once_the_birth_details_change(chat, owner, profile, writer):
    chat.ask(topic="career")
    edit_profile(profile, "Lin", make_birth("1990-05-03 19:50"))
    chat.ask(topic="career")
    assert charges(owner) == [-1, -1]


def test_the_same_reading_in_another_conversation_is_given_whole_and_free(chat, owner):
    first = chat.ask(topic="career")
    again = Chat(chat.client, chat.profile).ask(topic="career")
    assert (again.text, charges(owner)) == (first.text, [-1])


def test_a_question_whose_reply_failed_was_not_answered(chat, model, owner):
    model.queue(Say("Shown. And th", ending="max_tokens"), Say("A reading."))
    failed = chat.ask(topic="career")
    assert (failed.status, failed.answer) == ("failed", None)
    assert (chat.ask(topic="career").is_reading, ledger.balance(owner)) == (True, 99)


def test_a_model_is_paid_for_reading_what_the_rules_did_not_understand(chat, model, owner, no_understanding):
    model.queue(Say("A reading."))
    assert (chat.ask(UNCLEAR).is_reading, charges(owner)) == (True, [-1])


def test_a_models_question_back_leaves_no_line_on_the_statement(chat, model, owner, no_understanding):
    model.queue(Say(Call("reply_without_reading", {})), Say("Which one do you mean?"))
    assert (chat.ask(UNCLEAR).is_reading, charges(owner), ledger.balance(owner)) == (False, [], 100)


def test_with_no_balance_an_unclear_message_gets_the_guides_buttons(chat, model, owner, no_understanding):
    ledger.adjust(owner, -100, "spent")
    reply = chat.ask(UNCLEAR)
    assert (reply.author, reply.menu, model.requests) == ("guide", "topics_and_doubts", [])


def test_past_the_daily_cap_the_guide_gives_free_replies_and_the_model_paid_ones(chat, model, owner):
    model.otherwise = lambda request: Say("Hello.")
    use_up_allowance(owner, leaving=1)
    authors = [chat.ask(intent="small_talk").author for _ in range(2)]

    assert (authors, ledger.balance(owner)) == (["model", "guide"], 100)
    assert (chat.ask(topic="career").author, ledger.balance(owner)) == ("model", 99)


def test_past_the_cap_a_reply_with_no_reading_still_costs_nothing(chat, model, owner):
    use_up_allowance(owner)
    model.queue(Say(Call("reply_without_reading", {})), Say("Which year do you mean?"))
    chat.ask()
    assert ledger.balance(owner) == 100


def test_refunded_turns_count_toward_the_cap_even_once_their_conversation_is_gone(chat, model):
    model.queue(Say("A reading."), Say("Shown. And th", ending="max_tokens"))
    chat.ask()
    failed = chat.ask().turn
    chat.post(f"{chat.url}delete/")
    assert [use.reference for use in UnchargedUse.objects.all()] == [f"turn:{failed.pk}"]


def test_the_guides_answer_has_no_retry_until_the_birth_details_change(chat, owner, profile):
    reply = chat.ask(topic="career")
    assert "Retry" not in chat.text()
    assert "would come out the same" in text_of(chat.post(f"/messages/{reply.pk}/retry/"))

    edit_profile(profile, "Lin", make_birth("1990-05-03 19:50"))
    assert "Retry · 1 credit" in chat.text()
    chat.post(f"/messages/{reply.pk}/retry/")
    assert (chat.last.text != reply.text, charges(owner)) == (True, [-1, -1])


def test_retrying_a_free_reply_is_free(chat, model, owner):
    model.queue(Say("Hello."), Say("Hello again."))
    reply = chat.ask(intent="small_talk")
    assert ("Retry" in chat.text(), "Retry ·" in chat.text()) == (True, False)
    chat.post(f"/messages/{reply.pk}/retry/")
    assert (chat.last.text, charges(owner)) == ("Hello again.", [])


def test_sending_and_stopping_calls_the_model_no_more_than_the_cap(chat, model, owner, monkeypatch):
    monkeypatch.setattr(allowance, "UNCHARGED_A_DAY", 2)
    gate = threading.Event()
    model.otherwise = lambda request: Say(gate, "Too late.")
    for number in (1, 2):
        chat.send(wait=False)
        eventually(lambda: len(model.requests) == number)  # noqa: B023
        chat.post(f"{chat.url}stop/", wait=False)
    gate.set()
    assert (chat.ask().author, len(model.requests), ledger.balance(owner)) == ("guide", 2, 99)


def test_a_failed_retry_leaves_the_good_answer_open_until_another_succeeds(chat, model):
    model.queue(Say("A reading."), Say("Shown. And th", ending="max_tokens"), Say("Another reading."))
    chat.ask()

    def retry():
        chat.post(f"/messages/{chat.last.pk}/retry/")
        return list(chat.conversation.messages.filter(role="assistant").values_list("superseded", flat=True))

    assert retry() == [False, False]
    assert retry() == [True, True, False]
