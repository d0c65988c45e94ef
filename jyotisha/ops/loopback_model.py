"""A scripted model on loopback, for tests and benchmarks. It speaks the Messages protocol and records requests."""

import json
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import Any, Self

Request = dict[str, Any]
Event = dict[str, Any]


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict[str, Any] | str
    """A string is sent as it is, valid JSON or not."""


@dataclass(frozen=True)
class Thought:
    text: str


Step = str | Call | Thought | Event | float | threading.Event
"""A chunk of text, a tool call, thinking, an event to send as it is, a pause in seconds, or a gate to wait at."""


class Say:
    """One response. `ending` is a stop reason, "error" for one in mid-stream, or "hang_up".

    With a `body`, that JSON is sent in place of a stream.
    """

    def __init__(self, *steps: Step, ending: str = "", status: int = 200, body: Event | None = None) -> None:
        self.body = body
        self.steps = steps
        self.status = status
        self.ending = ending or ("tool_use" if any(isinstance(step, Call) for step in steps) else "end_turn")


class LoopbackModel(ThreadingHTTPServer):
    """Plays queued responses in order, then asks `otherwise`. A response may be a function of the request."""

    request_queue_size = 1024

    is_chunked = False
    """Whether each event is a chunk of its own, as hosted services send them."""

    def __init__(self, otherwise: Callable[[Request], Say] = lambda request: Say(status=400)) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[Request] = []
        self.headers: list[dict[str, str]] = []
        self.otherwise = otherwise
        self._queued: deque[Say | Callable[[Request], Say]] = deque()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()

    def queue(self, *responses: Say | Callable[[Request], Say]) -> None:
        self._queued.extend(responses)

    def respond(self, request: Request) -> Say:
        self.requests.append(request)
        response = self._queued.popleft() if self._queued else self.otherwise
        return response(request) if callable(response) else response


class _Handler(BaseHTTPRequestHandler):
    server: LoopbackModel

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.headers.append({name.lower(): value for name, value in self.headers.items()})
        response = self.server.respond(request)
        with suppress(ConnectionError):
            is_chunked = self.server.is_chunked and response.status == 200 and not response.body
            self.protocol_version = "HTTP/1.1" if is_chunked else "HTTP/1.0"
            self.send_response(response.status)
            if is_chunked:
                self.send_header("Transfer-Encoding", "chunked")
                self.send_header("Connection", "close")
            self.send_header("Content-Type", "application/json" if response.body else "text/event-stream")
            self.send_header("retry-after-ms", "1")
            self.end_headers()
            if response.body:
                self.wfile.write(json.dumps(response.body).encode())
                return
            for event in _events(request, response) if response.status == 200 else ():
                data = f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode()
                self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data) if is_chunked else data)
            if is_chunked:
                self.wfile.write(b"0\r\n\r\n")

    def log_message(self, format: str, *args: Any) -> None:
        pass


_call_numbers = count()


def _events(request: Request, response: Say) -> Iterator[Event]:
    usage = {"input_tokens": len(json.dumps(request)) // 4, "output_tokens": 1, "cache_read_input_tokens": None}
    message = {"id": "msg", "type": "message", "role": "assistant", "model": request["model"], "content": []}
    yield {"type": "message_start", "message": {**message, "usage": usage}}
    yield from _content(response.steps)
    if response.ending == "error":
        yield {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}
    elif response.ending != "hang_up":
        yield {"type": "message_delta", "delta": {"stop_reason": response.ending}, "usage": {"output_tokens": 50}}
        yield {"type": "message_stop"}


def _content(steps: tuple[Step, ...]) -> Iterator[Event]:
    index, in_text = -1, False
    for step in steps:
        if isinstance(step, threading.Event):
            step.wait(60)
        elif isinstance(step, int | float):
            time.sleep(step)
        elif isinstance(step, dict):
            index, in_text = max(index, step.get("index", index)), False
            yield step
        else:
            block, delta = _block_and_delta(step)
            if not (in_text and isinstance(step, str)):
                if index >= 0:
                    yield {"type": "content_block_stop", "index": index}
                index, in_text = index + 1, isinstance(step, str)
                yield {"type": "content_block_start", "index": index, "content_block": block}
            yield {"type": "content_block_delta", "index": index, "delta": delta}
    if index >= 0:
        yield {"type": "content_block_stop", "index": index}


def _block_and_delta(step: str | Call | Thought) -> tuple[Event, Event]:
    if isinstance(step, Thought):
        return {"type": "thinking", "thinking": ""}, {"type": "thinking_delta", "thinking": step.text}
    if isinstance(step, str):
        return {"type": "text", "text": ""}, {"type": "text_delta", "text": step}
    arguments = step.arguments if isinstance(step.arguments, str) else json.dumps(step.arguments)
    block = {"type": "tool_use", "id": f"toolu_{next(_call_numbers)}", "name": step.name, "input": {}}
    return block, {"type": "input_json_delta", "partial_json": arguments}
