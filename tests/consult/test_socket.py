import re
import threading

from django.test import Client

from jyotisha.ops.loopback_model import Say
from tests.support.sockets import Socket


def article(html, message):
    return re.search(rf'<article id="message-{message.pk}".*?</article>', html, re.DOTALL)[0]


def test_sentences_stream_one_by_one_and_end_as_the_reloaded_page(chat, model):
    connected, seen = threading.Event(), threading.Event()
    model.queue(Say(connected, "One. Tw", seen, "o. Three."))
    chat.send(wait=False)

    with Socket(chat.client, chat.conversation) as socket:
        connected.set()
        assert "Tw" not in article(socket.frames_until("One.")[-1], chat.last)
        with Socket(chat.client, chat.conversation, since=10**6) as second_tab:
            assert "One." in second_tab.frames_until("data-seen")[-1]
        seen.set()
        final = socket.frames_until("What this rests on")[-1]

    assert "One. Two. Three." in final
    assert article(final, chat.last) == article(chat.page().text, chat.last)
    assert len(model.requests) == 1


def test_a_socket_catches_up_only_on_what_it_missed(chat):
    chat.ask("Seen already", topic="career")
    chat.conversation.refresh_from_db()
    missed = chat.ask("Missed", topic="wealth")

    with Socket(chat.client, chat.conversation, since=chat.conversation.version) as socket:
        [frame] = socket.frames_until("data-seen")
    assert re.findall(r'data-message="(\d+)"', frame) == [str(missed.pk - 1), str(missed.pk)]


def test_only_the_owner_may_listen(chat, stranger_client):
    chat.ask(topic="career")
    for client, may_listen in ((chat.client, True), (stranger_client, False), (Client(), False)):
        with Socket(client, chat.conversation) as socket:
            assert socket.accepted == may_listen
