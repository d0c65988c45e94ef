"""The product against a real llama.cpp server. `make test-llama` runs it; its name keeps it out of the other tests.

A model this small answers badly. What must hold is that the protocol works, that nothing false is shown, and that
failures are refunded and diagnosed.
"""

import os
import shutil
import subprocess
import urllib.request
from contextlib import suppress

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from billing import ledger
from consult.facts.whole_chart import whole_chart
from consult.models import Incident
from jyotisha.accounts.charts.natal import natal_of
from jyotisha.language.guard import Gate
from jyotisha.ops.services import free_port
from tests.llama.conversion import convert
from tests.support.cases import open_case
from tests.support.chat import eventually
from tests.support.reports import Desk

KEY = "local-test-key"
PATIENCE = 1800
# What the model may do wrong. Any other failure would be one of the protocol.
BAD_ANSWERS = {"model_cut_short", "empty_reply", "tool_loop", "invalid_text", "invalid_review"}

pytestmark = pytest.mark.timeout(2 * PATIENCE)


def _is_up(address):
    with suppress(OSError), urllib.request.urlopen(f"{address}/health", timeout=5):
        return True


@pytest.fixture(scope="module")
def address(request, tmp_path_factory):
    program = shutil.which(os.environ.get("LLAMA_SERVER") or "llama-server")
    assert program, "Put llama-server on PATH, or give its path in LLAMA_SERVER."
    weights = request.config.cache.mkdir("llama") / "model.gguf"
    if not weights.exists():
        convert(unfinished := weights.with_suffix(".part"))
        unfinished.rename(weights)
    port = free_port()
    options = f"--host 127.0.0.1 --port {port} --api-key {KEY} --jinja --threads 1 --parallel 1 --seed 1".split()
    # In float32 the work goes to BLAS, which is many times faster in a build without vector instructions.
    options += ["--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32"]
    with (tmp_path_factory.mktemp("llama") / "server.log").open("w") as log:
        server = subprocess.Popen([program, "--model", weights, *options], stdout=log, stderr=log)
    try:
        eventually(lambda: server.poll() is not None or _is_up(f"http://127.0.0.1:{port}"), PATIENCE)
        assert server.poll() is None, f"llama-server ended. See {log.name}."
        yield f"http://127.0.0.1:{port}"
    finally:
        server.kill()
        server.wait()


@pytest.fixture(autouse=True)
def llama(address, settings, monkeypatch):
    settings.LLM_API_KEY, settings.LLM_BASE_URL, settings.LLM_MODEL = KEY, address, "smollm2"
    settings.LLM_THINKING, settings.LLM_MAX_TOKENS = "off", 48
    settings.LLM_STALL_SECONDS = settings.TURN_DEADLINE_SECONDS = settings.REPORT_WRITING_SECONDS = PATIENCE
    settings.REPORT_REVIEWER = {"model": "smollm2", "effort": "medium", "timeout": PATIENCE}
    monkeypatch.setattr(eventually, "__defaults__", (PATIENCE,))


def described(reply):
    turn = reply.turn
    diagnosis = Incident.objects.filter(turn=turn).values_list("diagnosis", flat=True).first()
    print(f"\n{turn.input_tokens} + {turn.cached_tokens} tokens in, {turn.output_tokens} out")
    print(f"{reply.status}, by {reply.author}, {turn.dropped_sentences} dropped, diagnosis: {diagnosis}\n{reply.text}")
    return turn, diagnosis


def test_a_consultation(chat, owner, profile):
    reply = chat.ask("When could I change jobs?", topic="career")
    turn, diagnosis = described(reply)

    assert turn.input_tokens and turn.output_tokens
    gate = Gate(whole_chart(natal_of(profile.current), timezone.localdate()))
    gate.feed(reply.text.partition("\n\n>")[0])  # The quoted note on the birth window is the server's.
    gate.close()
    assert gate.dropped == 0
    if reply.failure:
        assert reply.failure in BAD_ANSWERS and diagnosis and ledger.balance(owner) == 100
    else:
        assert reply.text and ledger.balance(owner) == 99


def test_a_turn_of_a_case(chat, settings):
    settings.LLM_API_KEY = ""
    case = open_case(chat)
    settings.LLM_API_KEY = KEY
    reply = case.tell("I got married in October 2016.")
    turn, diagnosis = described(reply)

    assert turn.output_tokens and reply.status == "complete" and reply.text
    assert not reply.failure or (reply.failure in BAD_ANSWERS and diagnosis)
    assert all(start.startswith("2016-10") for _domain, _kind, start, _end in case.events)


def test_a_report(chat, owner_client, profile):
    desk = Desk(owner_client, profile)
    desk.produce(sections=["career_advice"])
    for job in desk.jobs:
        print(f"\n{job.stage}: {job.input_tokens} tokens in, {job.output_tokens} out, {job.error} {job.diagnosis}")

    assert desk.jobs[0].output_tokens
    if desk.chain.state == "ready":
        assert desk.balance == 90 and not desk.chain.latest.removed
    else:
        assert desk.chain.stop_reason in BAD_ANSWERS and desk.jobs[-1].diagnosis and desk.balance == 100
        assert "Your credits have been returned." in desk.read()


def test_a_wrong_key_is_diagnosed_and_the_guide_answers_free(chat, owner, settings):
    settings.LLM_API_KEY = "wrong"
    reply = chat.ask(topic="career")
    assert "JYOTISHA_LLM_API_KEY" in described(reply)[1]
    assert (reply.status, reply.author, ledger.balance(owner)) == ("complete", "guide", 100)


def test_check_model_reports_on_all_three(capsys):
    with suppress(CommandError):
        call_command("check_model")
    output = capsys.readouterr().out
    print(output)
    assert output.count(": works") + output.count(": FAILED") == 3 and "HTTP" not in output
