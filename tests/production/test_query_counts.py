"""The same action makes the same number of queries for a newcomer and for a heavy user."""

from datetime import date, timedelta
from uuid import uuid4

import pytest
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from billing import pricing
from billing.models import Feature
from consult.actions import rename
from consult.models import Conversation, Feedback, Message, Turn
from jyotisha.ops.loopback_model import Say
from rectification.cases import open_case
from rectification.models import LifeEvent
from tests.support.chat import settle
from tests.support.credits import give_credits
from tests.support.people import make_profile
from tests.support.sockets import Socket


@pytest.fixture
def count(monkeypatch):
    """Counts on every thread, which Django's own helper does not."""
    queries, execute = [], CursorWrapper._execute

    def recording(cursor, sql, *rest):
        if not sql.startswith("BEGIN"):  # Only SQLite's passes this way.
            queries.append(sql)
        return execute(cursor, sql, *rest)

    def count(action):
        queries.clear()
        assert action().status_code < 300
        settle()
        assert queries
        return len(queries)

    monkeypatch.setattr(CursorWrapper, "_execute", recording)
    return count


def lengthen(conversation, turns):
    for _ in range(turns):
        question = conversation.messages.create(role=Message.Role.USER, text="And then?", version=1)
        reply = conversation.messages.create(
            role=Message.Role.ASSISTANT,
            text="A long answer. " * 400,
            topic="career",
            revision=conversation.profile.current,
            version=1,
        )
        Feedback.objects.create(message=reply, helpful=False)
        ended = {"status": Turn.Status.DONE, "lease_expires_at": timezone.now()}
        conversation.turns.create(owner=conversation.owner, key=uuid4().hex, question=question, reply=reply, **ended)
    Turn.objects.update(created_at=timezone.now() - timedelta(hours=1))


def enlarge(owner):
    for number in range(20):
        profile = make_profile(owner, is_self=False, name=f"Friend {number}")
        Conversation.objects.create(owner=owner, profile=profile, title="Another")
        give_credits(owner, 1)


@pytest.mark.parametrize("action", ["page", "send", "turn", "catch_up"])
def test_a_consultation_costs_no_more_queries_as_it_and_its_account_grow(chat, model, count, monkeypatch, action):
    model.otherwise = lambda request: Say("Work steadily. It will pay.")
    chat.ask(topic="career")
    if action == "send":
        monkeypatch.setattr("consult.turns.runner.start", lambda *turn: None)
    topics = iter(["wealth", "health"])
    act = {
        "page": chat.page,
        "send": lambda: chat.send(topic=next(topics)),
        "turn": lambda: chat.send(topic=next(topics)),
        "catch_up": lambda: chat.client.get(f"{chat.url}updates/?since=0"),
    }[action]
    lengthen(chat.conversation, 4)  # long enough to have a summary, and shorter than a page
    small = count(act)

    chat.post(f"{chat.url}stop/")
    lengthen(chat.conversation, 70)
    enlarge(chat.profile.owner)

    assert count(act) == small


def test_a_case_page_costs_no_more_queries_as_it_and_its_account_grow(chat, count):
    answer = chat.ask(topic="career")
    offer = chat.conversation.offers.create(message=answer, reason="requested", by_button=True)
    case = open_case(offer, pricing.price_of(Feature.RECTIFICATION))
    address = f"/cases/{case.conversation_id}/"
    chat.post(f"{address}events/", what="career.promoted", when="2015-09")
    lengthen(case.conversation, 1)
    small = count(chat.page)

    lengthen(case.conversation, 70)
    days = [date(2000 + number % 20, 1 + number % 12, 1) for number in range(50)]
    LifeEvent.objects.bulk_create(
        LifeEvent(case=case, words="Moved", domain="relocation", start=d, end=d) for d in days
    )
    enlarge(chat.profile.owner)

    assert count(chat.page) == small


def test_a_poll_during_a_reply_gets_that_reply_alone(chat, monkeypatch):
    chat.ask(topic="career")
    monkeypatch.setattr("consult.turns.runner.start", lambda *turn: None)
    chat.send(topic="career")
    Message.objects.filter(pk=chat.last.pk).update(text="So far.")
    chat.conversation.refresh_from_db()

    def poll(since):
        return chat.client.get(f"{chat.url}updates/?since={since}").content.decode()

    assert "So far." in poll(chat.conversation.version)
    assert "data-live" not in poll(chat.conversation.version)
    assert "data-live" in poll(chat.conversation.version - 1)
    rename(chat.conversation, "A new title")
    assert "A new title" in poll(chat.conversation.version - 1)


@pytest.mark.parametrize("by_model", [True, False])
def test_a_reading_of_ten_sentences_takes_at_most_25_queries(chat, count, request, settings, by_model):
    """With its page open. The model's sentences come as they would in ten seconds, with the clock ten times as fast."""
    settings.STREAM_BATCH_SECONDS = 0.3
    if by_model:
        request.getfixturevalue("model").otherwise = lambda asked: Say(*["Work steadily. ", 0.08] * 10)
    chat.ask(topic="career")

    with Socket(chat.client, chat.conversation) as socket:
        socket.frames_until("data-seen")

        def ask_and_watch():
            response = chat.send(topic="wealth")
            socket.frames_until("What this rests on")
            return response

        assert count(ask_and_watch) <= 25
    assert chat.last.is_reading
