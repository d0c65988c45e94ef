"""Drives conversations through the real views, turns and jobs. Tests that use it need `transaction=True`."""

import time
from contextlib import suppress
from html.parser import HTMLParser
from itertools import cycle
from uuid import uuid4

import pytest

from consult.models import Conversation, Message
from jyotisha import background
from jyotisha.celery import embedded_jobs
from jyotisha.judgement.matters import Matter
from jyotisha.llm import embeddings
from jyotisha.ops.loopback_model import LoopbackModel
from jyotisha.problems import Problem
from tests.support.credits import give_credits
from tests.support.embeddings import require_embedding_model


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


def settle():
    """Wait for every turn, push and job that has been started."""
    eventually(lambda: not background.unfinished and not embedded_jobs)


class _Text(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.pieces = []
        self.feed(html)

    def handle_data(self, data):
        self.pieces.append(data)


def text_of(response):
    """What a person would read on the page."""
    return " ".join("".join(_Text(response.content.decode()).pieces).split())


class Chat:
    """One user's consultation, begun by its first question."""

    def __init__(self, client, profile):
        self.client = client
        self.profile = profile
        self.conversation = None
        self._topics = cycle(Matter)

    @property
    def url(self):
        return f"/conversations/{self.conversation.pk}/"

    @property
    def last(self):
        return Message.objects.filter(conversation=self.conversation).last()

    def post(self, url, wait=True, **fields):
        response = self.client.post(url, {"key": uuid4().hex, **fields}, headers={"HX-Request": "true"})
        if wait:
            settle()
        return response

    def send(self, text=None, **fields):
        """Without a text, presses the button of a topic: the one given, or else the next in turn."""
        if text is None:
            if not fields.keys() & {"topic", "intent"}:
                fields["topic"] = next(self._topics)
            text = f"How is my {fields.get('intent') or fields['topic']}?"
        response = self.post(
            f"{self.url}send/" if self.conversation else f"/profiles/{self.profile.pk}/ask/", text=text, **fields
        )
        if "HX-Redirect" in response:
            self.conversation = Conversation.objects.get(pk=response["HX-Redirect"].split("/")[2])
        return response

    def ask(self, text=None, **fields):
        """Returns the reply."""
        response = self.send(text, **fields)
        assert response.status_code < 300, text_of(response)
        return self.last

    def page(self):
        response = self.client.get(self.url)
        assert response.status_code == 200
        return response

    def text(self):
        return text_of(self.page())


@pytest.fixture
def chat(transactional_db, settled_understanding, owner, owner_client, profile):
    give_credits(owner, 100)
    yield Chat(owner_client, profile)
    settle()


@pytest.fixture
def model(settings):
    """A scripted model behind the real SDK."""
    with LoopbackModel() as server:
        settings.LLM_API_KEY, settings.LLM_BASE_URL = "loopback", server.url
        yield server


@pytest.fixture(scope="session")
def settled_understanding():
    """Loads the embedding model if it can be had, so that how a message is read does not depend on earlier tests."""
    with suppress(Problem):
        embeddings.wait_until_ready()


@pytest.fixture
def understanding():
    require_embedding_model()


@pytest.fixture
def no_understanding(monkeypatch, settings, tmp_path):
    """As while the embedding model is not downloaded, whatever earlier tests have loaded."""
    settings.EMBEDDING_MODEL = str(tmp_path)
    monkeypatch.setattr(embeddings, "_models", {})
