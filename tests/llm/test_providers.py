"""What other providers' Messages endpoints do differently, played to the real SDK. docs/models.md has the sources."""

import asyncio
import json

import pytest

from jyotisha import background
from jyotisha.llm import model as model_module
from jyotisha.llm.loop import converse
from jyotisha.llm.model import ModelWriter
from jyotisha.llm.tools import Arguments, Tool, Toolbox
from jyotisha.llm.writers import Prompt, WriterFailed
from jyotisha.ops.loopback_model import Call, Say, Thought
from jyotisha.ops.services import free_port

SECRET = "born 1990-06-15 in Chengdu"
HELLO = [{"role": "user", "content": SECRET}]


async def ignore(anything):
    return {}


def talk(prompt=None, **options):
    """Returns the text that was streamed, and the writer."""
    shown = []

    async def show(text):
        shown.append(text)

    toolbox = Toolbox([Tool("look", "Looks.", Arguments, ignore)], ignore)
    writer = ModelWriter(prompt or Prompt("Be brief.", HELLO), toolbox.schemas, **options)
    background.spawn(converse(writer, toolbox, show, ignore)).result()
    return "".join(shown), writer


def failure(**options):
    with pytest.raises(WriterFailed) as raised:
        talk(**options)
    return raised.value


def refusal(status, kind, message):
    return Say(status=status, body={"type": "error", "error": {"type": kind, "message": f"{message} ({SECRET})"}})


def start(index, **block):
    return {"type": "content_block_start", "index": index, "content_block": block}


def delta(index, **change):
    return {"type": "content_block_delta", "index": index, "delta": change}


def test_the_key_goes_in_both_headers_and_the_environment_adds_nothing(model, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Other-Secret: 1\nAuthorization: Bearer other")
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "other")
    model_module._client.cache_clear()
    model.queue(Say("Hi."))
    talk()
    [headers] = model.headers
    assert (headers["x-api-key"], headers["authorization"]) == ("loopback", "Bearer loopback")
    assert "x-other-secret" not in headers


def test_by_default_nothing_optional_is_sent_and_thinking_has_room(model):
    model.queue(Say("Hi."))
    talk()
    assert set(model.requests[0]) == {"model", "system", "messages", "tools", "max_tokens", "stream"}
    assert model.requests[0]["max_tokens"] == 4096 + 8000


@pytest.mark.parametrize(
    ("mode", "ceiling", "thinking", "max_tokens"),
    [
        ("off", 32_000, {"type": "disabled"}, 4096),
        ("on", 32_000, {"type": "enabled", "budget_tokens": 8000}, 12_096),
        ("on", 6000, {"type": "enabled", "budget_tokens": 4000}, 6000),
        ("adaptive", 8192, {"type": "adaptive"}, 8192),
    ],
)
def test_thinking_is_set_within_the_models_limit(model, settings, mode, ceiling, thinking, max_tokens):
    settings.LLM_THINKING, settings.LLM_MAX_TOKENS = mode, ceiling
    model.queue(Say("Hi."))
    talk()
    assert (model.requests[0]["thinking"], model.requests[0]["max_tokens"]) == (thinking, max_tokens)


@pytest.mark.parametrize(("own", "sent"), [("", {"effort": "low"}), ("high", {"effort": "high"}), ("none", None)])
def test_effort_is_the_prompts_own_or_else_the_setting(model, settings, own, sent):
    settings.LLM_EFFORT = "low"
    model.queue(Say("Hi."))
    talk(Prompt("Be brief.", HELLO, effort=own))
    assert model.requests[0].get("output_config") == sent


def test_thinking_is_never_shown_and_goes_back_whole_with_the_tools_result(model):
    signed = [delta(0, type="signature_delta", signature=half) for half in ("ab", "cd")]
    hidden = start(1, type="redacted_thinking", data="opaque")
    model.queue(Say(Thought("Let me look."), *signed, hidden, Call("look", {})), Say(Thought("Hm."), "Done."))
    assert talk()[0] == "Done."
    *thoughts, call = model.requests[1]["messages"][1]["content"]
    assert thoughts == [
        {"type": "thinking", "thinking": "Let me look.", "signature": "abcd"},
        {"type": "redacted_thinking", "data": "opaque"},
    ]
    assert model.requests[1]["messages"][2]["content"][0]["tool_use_id"] == call["id"]


def test_silence_while_thinking_is_no_stall(model, monkeypatch):
    monkeypatch.setattr(model_module, "THINKING_PATIENCE", 60)
    model.queue(Say("Warm."), Say(Thought(""), {"type": "ping"}, 2.5, "Done."))
    talk()
    assert talk(stall_seconds=2)[0] == "Done."


def test_tokens_spent_on_thinking_name_the_setting(model):
    model.queue(Say(Thought("And on and on"), ending="max_tokens"))
    failed = failure()
    assert (failed.code, len(model.requests)) == ("model_cut_short", 1)
    assert "JYOTISHA_LLM_THINKING=off" in failed.diagnosis


def test_blocks_may_start_without_their_optional_fields(model):
    model.queue(
        Say(
            start(0, type="thinking"),
            delta(0, type="thinking_delta", thinking="Hm."),
            start(1, type="text", text=None),
            start(2, type="tool_use", name="look"),
        ),
        Say(start(0, type="text"), delta(0, type="text_delta", text="Do"), delta(1, type="text_delta", text="ne.")),
    )
    assert talk()[0] == "Done."
    thought, call = model.requests[1]["messages"][1]["content"]
    [result] = model.requests[1]["messages"][2]["content"]
    assert (thought["thinking"], call["input"], result["is_error"]) == ("Hm.", {}, False)
    assert result["tool_use_id"] == call["id"] != ""


def test_a_failed_tool_says_so_in_its_content_for_a_provider_that_ignores_the_flag(model):
    model.queue(Say(Call("guess", {})), Say("Done."))
    talk()
    assert json.loads(model.requests[1]["messages"][2]["content"][0]["content"])["error"] == "tool_call_rejected"


@pytest.mark.parametrize(("last", "counted"), [({"input_tokens": 7}, 7), ({"input_tokens": 0}, 9), (None, 9)])
def test_a_last_count_of_tokens_replaces_the_first_estimate(model, last, counted):
    begin = {"type": "message_start", "message": {"usage": {"input_tokens": 9}}}
    stop = {"type": "message_delta", "delta": {"stop_reason": "end_turn"}}
    model.queue(Say(begin, "Hi.", stop, {"type": "message_delta", "delta": {}, "usage": last}, ending="hang_up"))
    assert talk()[1].usage.input_tokens == counted


@pytest.mark.parametrize(
    ("response", "advice", "is_outage"),
    [
        (refusal(401, "authentication_error", "invalid x-api-key"), "JYOTISHA_LLM_API_KEY", True),
        (refusal(402, "unknown_error", "Insufficient Balance"), "top up", True),
        (refusal(404, "not_found_error", "model not found"), "JYOTISHA_LLM_MODEL", True),
        (Say(status=404), "JYOTISHA_LLM_BASE_URL", True),
        (Say(body={"code": 404, "msg": SECRET}), "JYOTISHA_LLM_BASE_URL", True),
        (refusal(400, "invalid_request_error", "Model Not Exist"), "JYOTISHA_LLM_MODEL", False),
        (refusal(400, "invalid_request_error", "this model cannot disable thinking"), "JYOTISHA_LLM_THINKING", False),
        (refusal(400, "invalid_request_error", "output_config.effort: bad"), "JYOTISHA_REVIEW_EFFORT=none", False),
        (refusal(400, "invalid_request_error", "output_config: unknown"), "JYOTISHA_LLM_OUTPUT_FORMAT=off", False),
        (refusal(400, "InvalidParameter", "Range of max_tokens is [1, 8192]"), "JYOTISHA_LLM_MAX_TOKENS", False),
        (refusal(400, "exceed_context_size_error", "exceeds the available context size"), "context of", False),
        (refusal(400, "DataInspectionFailed", "data_inspection_failed"), "content filter", False),
        (refusal(400, SECRET, "no"), "check_model", False),
    ],
)
def test_a_refusal_is_logged_and_diagnosed_without_the_providers_words(model, caplog, response, advice, is_outage):
    model.queue(response)
    failed = failure()
    [line] = [record for record in caplog.records if record.msg == "model_call_failed"]
    assert (failed.code, failed.is_outage, len(model.requests)) == ("model_error", is_outage, 1)
    assert advice in failed.diagnosis
    assert line.diagnosis == failed.diagnosis and "Chengdu" not in str(vars(line))


TURNED_AWAY = [Say(status=429), Say(status=503), Say(status=529), Say(ending="error")]
MAY_HAVE_RUN = [Say(status=500), Say(Thought("Hm."), ending="error"), Say(ending="hang_up")]


@pytest.mark.parametrize("response", TURNED_AWAY + MAY_HAVE_RUN)
def test_a_passing_fault_before_any_text_is_retried(model, monkeypatch, response):
    monkeypatch.setattr(model_module, "PAUSES", (0, 0))
    model.queue(response, response, Say("Here."))
    assert talk()[0] == "Here."
    assert model.requests[0] == model.requests[2]


@pytest.mark.parametrize("response", TURNED_AWAY)
def test_work_that_runs_once_is_retried_if_it_was_turned_away(model, response):
    model.queue(response, Say("Here."))
    assert talk(runs_once=True)[0] == "Here."


@pytest.mark.parametrize("response", MAY_HAVE_RUN)
def test_work_that_runs_once_is_not_retried_if_it_may_have_run(model, response):
    model.queue(response, Say("Here."))
    failure(runs_once=True)
    assert len(model.requests) == 1


def test_retries_end_and_never_follow_text(model):
    model.queue(Say("Half a", ending="error"))
    model.otherwise = lambda request: Say(status=529)
    failure()
    assert len(model.requests) == 1
    assert failure().is_outage and len(model.requests) == 4


def test_a_server_that_is_not_running_is_an_outage(model, settings, monkeypatch):
    monkeypatch.setattr(model_module, "PAUSES", (0, 0))
    settings.LLM_BASE_URL = f"http://127.0.0.1:{free_port()}"
    failed = failure()
    assert failed.is_outage and "JYOTISHA_LLM_BASE_URL" in failed.diagnosis


@pytest.mark.timeout(60)
def test_words_are_read_without_a_pause_while_the_reader_has_none(model, settings):
    settings.STREAM_BATCH_SECONDS = 3600
    model.queue(Say("Work ", 0.05, "very ", 0.05, "steadily."))
    assert talk(may_lag=lambda: False)[0] == "Work very steadily."


@pytest.mark.parametrize("is_chunked", [False, True])
def test_words_that_have_already_arrived_are_read_without_a_pause_for_each(model, settings, monkeypatch, is_chunked):
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: pauses.append(seconds) or sleep(seconds))
    settings.STREAM_BATCH_SECONDS, model.is_chunked = 0.5, is_chunked
    model.queue(Say(0.1, "Work. ", 0.3, *["Work. "] * 199))
    assert talk()[0] == "Work. " * 200
    assert 0 < pauses.count(0.1) < 50
