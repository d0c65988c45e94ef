import threading
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from billing import ledger
from consult.models import Incident, Turn
from consult.turns import closing
from jyotisha.ops.loopback_model import Call, Say
from tests.support.chat import eventually, settle, text_of


@pytest.fixture
def gate():
    gate = threading.Event()
    yield gate
    gate.set()


def start_and_hold(chat, model, gate, *before):
    model.queue(Say(*before, gate, "ate words. More."))
    chat.send(wait=False)
    eventually(lambda: chat.last.text if before else model.requests)


@pytest.mark.parametrize(
    ("response", "code"),
    [
        (Say("Shown. And th", ending="error"), "model_error"),
        (Say("Shown. And th", ending="hang_up"), "model_cut_short"),
        (Say("Shown. And th", ending="max_tokens"), "model_cut_short"),
        (Say("Shown. And th", 4.0), "model_stalled"),
    ],
)
def test_a_failure_keeps_what_was_shown_and_refunds(chat, model, owner, settings, response, code):
    settings.LLM_STALL_SECONDS = 2
    model.queue(response)
    reply = chat.ask()

    assert (reply.status, reply.failure, reply.text) == ("failed", code, "Shown.")
    assert ledger.balance(owner) == 100
    assert "You were not charged." in chat.text()
    assert Incident.objects.get().diagnosis.startswith(f"{code}; ")


def test_an_overloaded_service_is_asked_once_more(chat, model):
    model.queue(Say(status=529), Say("Here it is."))
    assert chat.ask().text.startswith("Here it is.")


@pytest.mark.parametrize(
    ("response", "shown"),
    [(Say("You were born at 03:33."), ""), (Say("Shown. And th", ending="refusal"), "Shown.\n\n")],
)
def test_the_servers_reading_stands_in_when_nothing_passes_or_the_model_refuses(chat, model, owner, response, shown):
    model.queue(response)
    reply = chat.ask()
    assert (reply.status, reply.author, ledger.balance(owner)) == ("complete", "fallback", 99)
    assert reply.text.startswith(shown + reply.answer["text"])


def test_a_reply_that_trickles_on_meets_the_deadline(chat, model, owner, settings):
    settings.TURN_DEADLINE_SECONDS = 1.5
    model.queue(Say(*["On. ", 0.2] * 50))
    assert (chat.ask().failure, ledger.balance(owner)) == ("deadline", 100)


def test_a_bug_of_ours_is_refunded(chat, owner, monkeypatch):
    monkeypatch.setattr("consult.consultation.card_for", lambda *arguments: 1 / 0)
    assert (chat.ask().failure, ledger.balance(owner)) == ("internal_error", 100)


def test_a_stop_before_any_text_is_refunded(chat, model, owner, gate):
    start_and_hold(chat, model, gate)
    chat.post(f"{chat.url}stop/", wait=False)
    gate.set()
    settle()
    assert (chat.last.status, chat.last.text, ledger.balance(owner)) == ("stopped", "", 100)


def test_a_stop_after_text_keeps_it_and_the_charge_and_lets_no_more_in(chat, model, owner, gate):
    start_and_hold(chat, model, gate, "Early words. L")
    chat.post(f"{chat.url}stop/", wait=False)
    chat.post(f"{chat.url}stop/", wait=False)
    gate.set()
    settle()
    assert (chat.last.status, chat.last.text, ledger.balance(owner)) == ("stopped", "Early words.", 99)
    assert chat.last.turn.model_calls == 1


def test_the_worker_refunds_a_turn_whose_lease_ran_out_and_its_task_can_write_no_more(chat, model, owner, gate):
    start_and_hold(chat, model, gate, "Early words. L")
    assert closing.close_interrupted() == 0
    Turn.objects.update(lease_expires_at=timezone.now() - timedelta(seconds=1))
    output = StringIO()
    call_command("continuation_worker", "--once", stdout=output)
    gate.set()
    settle()

    assert "interrupted turns closed: 1" in output.getvalue()
    assert (chat.last.failure, chat.last.text, ledger.balance(owner)) == ("interrupted", "Early words.", 100)
    assert ledger.audit_balances() == []


def test_a_slow_turn_keeps_renewing_its_lease(chat, model, gate, settings):
    settings.TURN_LEASE_SECONDS = 0.3
    start_and_hold(chat, model, gate)
    first = Turn.objects.get().lease_expires_at
    assert eventually(lambda: Turn.objects.get().lease_expires_at > first + timedelta(seconds=0.3))


def test_deleting_a_conversation_in_mid_reply_closes_its_turn_and_keeps_its_charges(chat, model, owner, gate):
    model.queue(Say("A reading."))
    chat.ask()
    model.requests.clear()
    start_and_hold(chat, model, gate)
    chat.post(f"{chat.url}delete/", wait=False)
    gate.set()
    settle()

    assert not owner.conversations.exists()
    assert [ledger.outcome_of(turn.reservation) for turn in Turn.objects.order_by("pk")] == ["settled", "refunded"]
    assert ledger.balance(owner) == 99


def test_a_retry_is_charged_once_and_keeps_the_old_answer_from_the_model(chat, model, owner):
    model.queue(Say("First try."), Say("Second try."), Say("Next."))
    first = chat.ask("My question", topic="career")
    chat.post(f"/messages/{first.pk}/retry/")
    chat.post(f"/messages/{first.pk}/retry/")

    assert ledger.balance(owner) == 98
    assert chat.conversation.messages.filter(role="user").count() == 1
    assert "Earlier answer First try." in chat.text()
    assert model.requests[1]["messages"] == [{"role": "user", "content": "My question"}]
    chat.ask("Then?")
    assert "First try." not in str(model.requests[2]["messages"])
    assert "Second try." in str(model.requests[2]["messages"])


def test_only_the_latest_answer_can_be_retried(chat, model, owner):
    model.queue(Say("First."), Say("Second."))
    first = chat.ask(topic="career")
    chat.ask(topic="wealth")
    assert "Only the latest" in text_of(chat.post(f"/messages/{first.pk}/retry/"))
    assert ledger.balance(owner) == 98


def test_a_reading_is_charged_even_if_the_model_calls_it_none(chat, model, owner):
    model.queue(Say(Call("reply_without_reading", {})), Say("Work suits you. " * 6))
    assert chat.ask().is_reading
    assert ledger.balance(owner) == 99


@pytest.mark.parametrize(("sentences", "balance"), [(1, 100), (6, 99)])
def test_stopping_a_reply_with_no_reading_is_free_as_well(chat, model, owner, gate, sentences, balance):
    model.queue(Say(Call("reply_without_reading", {})))
    start_and_hold(chat, model, gate, "I am here. " * sentences + "L")
    chat.post(f"{chat.url}stop/", wait=False)
    assert ledger.balance(owner) == balance
