"""Log lines that carry no birth details or message text.

What a user typed can reach a log through an exception's message, a query string or a library's arguments.
So a line keeps an exception's type and frames but not its words, and of a library's arguments only numbers.
"""

import json
import logging
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from django.http import HttpRequest, HttpResponse

OUR_PACKAGES = ("jyotisha", "billing", "consult", "rectification")

# Django's arguments here are a reason and a path, without its query string.
_TRUSTED_LOGGERS = (*OUR_PACKAGES, "django.request", "django.security.csrf")
_TASK_FIELDS = ("name", "id", "description")
_RECORD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}
# A log record reserves the name "message".
_RENAMED = {"tool_message": "message"}

logger = logging.getLogger(__name__)


def log_requests(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Logs the route and not the address, which can hold a search or a password reset key."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = get_response(request)
        details = {
            "method": request.method,
            "route": request.resolver_match.route if request.resolver_match else None,
            "status": response.status_code,
            "ms": round((time.monotonic() - started) * 1000),
        }
        logger.info("request", extra=details)
        return response

    return middleware


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "event": _event(record),
            **_extras(record),
        }
        if stack := list(_stack(record)):
            line["stack"] = stack
        return json.dumps(line, ensure_ascii=False)


class ReadableFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        extras = [f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in _extras(record).items()]
        line = " ".join([self.formatTime(record, "%H:%M:%S"), record.levelname, record.name, _event(record), *extras])
        return "\n    ".join([line, *_stack(record)])


def _event(record: logging.LogRecord) -> str:
    text = str(_harmless(record.msg, keep_text=True))
    if isinstance(record.args, Mapping):
        text %= {name: _harmless(value, name in _TASK_FIELDS) for name, value in record.args.items()}
    elif record.args:
        text %= tuple(_harmless(value, record.name.startswith(_TRUSTED_LOGGERS)) for value in record.args)
    # Further lines are where asyncio and Daphne paste tracebacks and the reprs of tasks.
    return text.strip().partition("\n")[0]


def _harmless(value: object, keep_text: bool) -> object:
    if isinstance(value, int | float) or (keep_text and isinstance(value, str)):
        return value
    return f"<{type(value).__name__}>"


def _extras(record: logging.LogRecord) -> dict[str, Any]:
    """Plain values only: Django attaches the whole request, and Celery a task's arguments."""
    return {
        _RENAMED.get(name, name): value
        for name, value in vars(record).items()
        if name not in _RECORD_FIELDS and isinstance(value, str | int | float | None)
    }


def _stack(record: logging.LogRecord) -> Iterator[str]:
    """The exception and then its causes, each with its frames."""
    error = record.exc_info[1] if record.exc_info else None
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield f"{type(error).__module__}.{type(error).__qualname__}"
        for frame, number in traceback.walk_tb(error.__traceback__):
            yield f"  {frame.f_code.co_filename}:{number} in {frame.f_code.co_name}"
        error = error.__cause__ or error.__context__
