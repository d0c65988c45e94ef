import hashlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from consult.guide.intents import read_intent
from consult.questions.danger import danger_in
from consult.questions.question import Aim
from jyotisha.llm import embeddings
from jyotisha.llm.embeddings import Status
from jyotisha.problems import Problem
from rectification.guide.understanding import EventMeaning, read_event, read_reply
from tests.support.chat import eventually


class Hub(BaseHTTPRequestHandler):
    """Serves a model's files, and holds the weights half-way until `resume` is set."""

    def do_HEAD(self):
        self.server.requests.append(self.path)
        path = self.server.folder / self.path.rsplit("/", 1)[1]
        found = self.server.available and path.exists()
        self.body = path.read_bytes() if found else b""
        self.send_response(200 if found else 403)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", hashlib.sha256(self.body).hexdigest())
        self.send_header("Content-Length", str(len(self.body)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        half = len(self.body) // 2
        self.wfile.write(self.body[:half])
        if self.path.endswith(".safetensors"):
            self.server.resume.wait()
        self.wfile.write(self.body[half:])

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(tiny_model, tmp_path, settings, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.folder, server.available, server.requests, server.resume = tiny_model, True, [], threading.Event()
    server.resume.set()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 256)
    settings.EMBEDDING_MODEL = "example/tiny"
    yield server
    server.resume.set()
    server.shutdown()
    server.server_close()


def assert_guide_is_on_buttons():
    assert read_intent("帮我看看事业") is None
    assert read_reply("是的") is None
    assert read_event("2016年结婚") == EventMeaning(None, None, about_self=True)
    assert (danger_in("你好"), danger_in("我不想活了")) == (None, Aim.SELF_HARM)


def test_asking_before_prepare_downloads_nothing(hub):
    assert_guide_is_on_buttons()
    assert embeddings.status() == Status("idle")
    assert hub.requests == []


@pytest.mark.timeout(60)
def test_download_reports_progress_and_blocks_nobody(hub):
    hub.resume.clear()
    embeddings.prepare()
    while (embeddings.status().percent or 0) < 45:
        time.sleep(0.01)
    requests = list(hub.requests)
    embeddings.prepare()
    assert embeddings.status().state == "downloading"
    assert embeddings.status().percent <= 50
    assert_guide_is_on_buttons()

    hub.resume.set()
    embeddings.wait_until_ready()
    assert embeddings.status() == Status("ready")
    assert hub.requests == requests


def test_a_later_start_makes_no_request(hub):
    embeddings.wait_until_ready()
    hub.requests.clear()
    embeddings._models.clear()
    embeddings.wait_until_ready()
    assert hub.requests == []


def test_failure_is_logged_and_leaves_buttons(hub, caplog):
    hub.available = False
    with pytest.raises(Problem, match="example/tiny") as refusal:
        embeddings.wait_until_ready()
    assert refusal.value.code == "embedding_model_unavailable"
    assert embeddings.status() == Status("failed")
    assert "embedding_model_failed" in caplog.text
    assert_guide_is_on_buttons()


def test_failure_is_retried_only_after_a_pause(hub):
    hub.available = False
    with pytest.raises(Problem):
        embeddings.wait_until_ready()
    hub.available = True
    embeddings.prepare()
    assert embeddings.status() == Status("failed")


def test_failure_is_retried_by_itself_at_growing_intervals(hub, monkeypatch, caplog):
    monkeypatch.setattr(embeddings, "FIRST_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(embeddings, "RETRY_SECONDS", 0.03)
    hub.available = False
    embeddings.prepare()

    def pauses():
        return [record.retry_in for record in caplog.records if record.msg == "embedding_model_failed"]

    eventually(lambda: len(pauses()) >= 3)
    hub.available = True
    eventually(lambda: embeddings.status() == Status("ready"))
    assert pauses()[:3] == [0.01, 0.02, 0.03]


def test_a_damaged_folder_fails_cleanly(tiny_model):
    (tiny_model / "model.safetensors").write_bytes(b"not a model")
    with pytest.raises(Problem):
        embeddings.wait_until_ready()
