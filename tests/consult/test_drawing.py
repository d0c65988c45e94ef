"""A plain turn draws its own updates. Whichever way they are drawn, an open page must end as a reloaded one."""

import re
import threading

import pytest

from consult.actions import rename
from consult.models import Conversation
from jyotisha.accounts.life.actions import change_life
from jyotisha.ops.loopback_model import Say
from tests.support.chat import settle
from tests.support.sockets import Socket

PARTS = r'<(article|div|p|span|button|h1)\b[^>]*\bid="(message-\d+|tail|terms|balance|send|heading)".*?</\1>'


def parts(*frames):
    return {match[2]: match[0] for frame in frames for match in re.finditer(PARTS, frame, re.DOTALL)}


def follow(chat, act, language="en"):
    """The parts of a page that was open while `act` ran."""
    with Socket(chat.client, chat.conversation, language=language) as socket:
        frames = socket.frames_until("data-seen")
        act()
        settle()
        version = Conversation.objects.get(pk=chat.conversation.pk).version
        return parts(*frames, *socket.frames_until(f'data-seen="{version}"'))


@pytest.mark.parametrize("message", ["When will I marry?", "Thank you", "How is my career?"])
@pytest.mark.parametrize("by_model", [True, False])
def test_an_open_page_ends_as_a_reloaded_one(chat, understanding, request, message, by_model):
    if by_model:
        request.getfixturevalue("model").otherwise = lambda asked: Say("Work steadily. ", "It will pay.")
    chat.ask("How is my career?")
    shown = follow(chat, lambda: chat.send(message))
    assert len(shown) == 9
    assert shown == parts(chat.page().text)


def test_a_refund_reaches_the_open_page(chat, model):
    model.queue(Say("Work steadily."), Say("Half a reply. ", ending="error"))
    chat.ask(topic="career")
    before = parts(chat.page().text)["balance"]
    shown = follow(chat, lambda: chat.send(topic="wealth"))
    assert shown["balance"] == before
    assert shown == parts(chat.page().text)


@pytest.mark.parametrize("change", ["title", "life"])
def test_what_another_tab_changes_during_a_reply_is_not_undone_by_its_end(chat, model, understanding, change):
    changed = threading.Event()
    model.queue(Say("Work steadily."), Say("One. ", changed, "Two."))
    chat.ask(topic="career")

    def act():
        chat.send("I am married. How is my money next year?", wait=False)
        if change == "title":
            rename(Conversation.objects.get(pk=chat.conversation.pk), "A new title")
        else:
            change_life(chat.profile, {"status": "married"})
        changed.set()

    assert follow(chat, act) == parts(chat.page().text)


def test_a_page_in_another_language_keeps_its_own(chat):
    chat.ask(topic="career")
    shown = follow(chat, lambda: chat.send(topic="wealth"), language="zh-hans")
    assert shown == parts(chat.client.get(chat.url, headers={"Accept-Language": "zh-hans"}).text)


def test_a_socket_that_missed_a_change_reads_it_with_the_next(chat, monkeypatch):
    chat.ask(topic="career")

    def act():
        with monkeypatch.context() as lost:
            lost.setattr("consult.live.announce", lambda conversation: None)
            rename(Conversation.objects.get(pk=chat.conversation.pk), "A new title")
        chat.send(topic="wealth")

    assert "A new title" in follow(chat, act)["heading"]
