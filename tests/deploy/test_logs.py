import asyncio
import gc
import json
import logging
from io import StringIO

import pytest

from jyotisha.celery import app
from jyotisha.logs import JsonFormatter, ReadableFormatter

PRIVATE = "born 1990-05-03 in Chengdu"
logger = logging.getLogger("rectification.interview")


def listen(formatter):
    handler = logging.StreamHandler(StringIO())
    handler.setFormatter(formatter)
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


@pytest.fixture
def json_log():
    yield from listen(JsonFormatter())


@pytest.fixture
def readable_log():
    yield from listen(ReadableFormatter())


@pytest.fixture(params=["json_log", "readable_log"])
def log(request):
    return request.getfixturevalue(request.param)


def fail(text):
    try:
        int(text)
    except ValueError as error:
        raise RuntimeError(text) from error


def test_extras_are_shown_and_a_tools_message_gets_its_name_back(json_log, readable_log):
    details = {"tool": "set_focus", "case": 7, "code": "invalid_focus"}
    logger.warning("rectification_tool_failed", extra={**details, "tool_message": "Use\nthe id."})
    expected = {"event": "rectification_tool_failed", "level": "WARNING", "message": "Use\nthe id.", **details}
    assert expected.items() <= json.loads(json_log()).items()
    assert readable_log().endswith(
        'rectification_tool_failed tool="set_focus" case=7 code="invalid_focus" message="Use\\nthe id."\n'
    )


def test_an_exception_keeps_its_type_causes_and_frames_but_not_its_words(log):
    try:
        fail(PRIVATE)
    except RuntimeError as error:
        logger.exception("turn_crashed")
        logger.error(error)
        logging.getLogger("daphne.server").error("Exception inside application: %s", error)
    assert all(part in log() for part in ("RuntimeError", "ValueError", "in fail", "inside application"))
    assert "Chengdu" not in log()


def test_a_failed_task_is_logged_without_its_arguments(log):
    app.task(fail, name="failing", shared=False).apply([PRIVATE])
    assert "Task failing[" in log()
    assert "Chengdu" not in log()


def test_a_forgotten_asyncio_task_is_logged_without_its_exception(log):
    async def forget():
        asyncio.ensure_future(asyncio.to_thread(fail, PRIVATE))  # noqa: RUF006
        while len(asyncio.all_tasks()) > 1:
            await asyncio.sleep(0.01)

    asyncio.run(forget())
    gc.collect()
    assert "never retrieved" in log()
    assert "Chengdu" not in log()


def test_a_request_is_logged_without_its_query(log, owner_client, caplog):
    caplog.set_level(logging.INFO, "jyotisha")
    owner_client.get("/conversations/", {"q": PRIVATE})
    owner_client.get("/nowhere/", {"q": PRIVATE})
    assert "conversations/" in log()
    assert "Not Found: /nowhere/" in log()
    assert "Chengdu" not in log()
