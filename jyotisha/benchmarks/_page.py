"""An open chat page, over real HTTP and a real WebSocket. It follows a conversation as static/js/live.js does."""

import asyncio
import random
import re
from collections import Counter
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

from django.conf import settings
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

PUSH_SECONDS = 1
POLL_SECONDS = 2
LONGEST_WAIT_SECONDS = 15
REQUEST_SECONDS = 60
_CSRF_TOKEN = "a" * 32
_MESSAGE = re.compile(r'<article id="message-(\d+)"([^>]*)>(.*?)</article>', re.DOTALL)
_ATTRIBUTE = re.compile(r'data-([a-z]+)(?:="(\d+)")?')
_SEEN = re.compile(r'data-seen="(\d+)"')


@dataclass(frozen=True, order=True)
class Shown:
    version: int
    length: int
    is_pending: bool
    shows_failure: bool


@dataclass(frozen=True)
class Answer:
    port: int
    status: int
    """0 if there was none."""
    body: str


class Page:
    """Like a proxy, it spreads its requests over the ports and says that they came by HTTPS."""

    def __init__(self, ports: Sequence[int], errors: Counter[str], conversation: int, session: str) -> None:
        self.ports = ports
        self.conversation = conversation
        self.messages: dict[int, Shown] = {}
        self.pushes = 0
        self.connections = 0
        self._errors = errors
        self._seen = 0
        self._quiet_polls = 0
        self._poll: asyncio.TimerHandle | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._changed = asyncio.Event()
        self._chance = random.Random(conversation)
        self._headers = {
            "Cookie": f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={_CSRF_TOKEN}",
            "X-Forwarded-Proto": "https",
            "X-Forwarded-For": "127.0.0.1",
            "Accept-Language": "zh-hans",
        }

    @property
    def last(self) -> int:
        return max(self.messages, default=0)

    def reply_after(self, message: int) -> Shown | None:
        """The answer to the first question that followed a message."""
        later = sorted(number for number in self.messages if number > message)
        return self.messages[later[1]] if len(later) > 1 else None

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def open(self) -> None:
        """Start following. Returns once the socket has caught up."""
        self._start(self._listen())
        await self.until(lambda: self.pushes)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.append(asyncio.create_task(work))

    async def post(self, path: str, **fields: str) -> Answer:
        before, answer = self._seen, await self.request("POST", path, urlencode(fields))
        self._start(self._refresh_unless_pushed(before) if answer.status == 204 else self.refresh())
        return answer

    async def _refresh_unless_pushed(self, seen: int) -> None:
        await asyncio.sleep(PUSH_SECONDS)
        if self._seen == seen:
            await self.refresh()

    async def refresh(self) -> None:
        answer = await self.request("GET", f"/conversations/{self.conversation}/updates/?since={self._seen}")
        if answer.status == 200:
            self._apply(answer.body)
        self._poll_if_silent()

    def _apply(self, html: str) -> None:
        for number, tag, body in _MESSAGE.findall(html):
            data = dict(_ATTRIBUTE.findall(tag))
            fresh = Shown(int(data["version"]), int(data["length"]), "pending" in data, "notice error" in body)
            if int(number) not in self.messages or fresh > self.messages[int(number)]:
                self.messages[int(number)], self._quiet_polls = fresh, 0
        if header := _SEEN.search(html):
            self._seen = max(self._seen, int(header[1]))
        self._changed.set()

    def _poll_if_silent(self, patience: float = 0) -> None:
        if self._poll:
            self._poll.cancel()
        if any(message.is_pending for message in self.messages.values()):
            wait = min(LONGEST_WAIT_SECONDS, patience + POLL_SECONDS * 1.25**self._quiet_polls)
            self._quiet_polls += 1
            self._poll = asyncio.get_running_loop().call_later(wait, lambda: self._start(self.refresh()))

    async def _listen(self) -> None:
        failures = 0
        while True:
            pushes = self.pushes
            with suppress(OSError, WebSocketException):
                await self._receive()
            self._errors["socket closed"] += 1
            failures = 0 if self.pushes > pushes else failures + 1
            await asyncio.sleep(min(LONGEST_WAIT_SECONDS, 0.5 * 2**failures) * self._chance.uniform(0.5, 1))
            await self.refresh()

    async def _receive(self) -> None:
        host = f"127.0.0.1:{self._chance.choice(self.ports)}"
        async with connect(
            f"ws://{host}/conversations/{self.conversation}/socket/?since={self._seen}&language=zh-hans",
            origin=Origin(f"https://{host}"),
            additional_headers=self._headers,
            proxy=None,
            open_timeout=REQUEST_SECONDS,
            ping_interval=None,  # browsers send none
        ) as socket:
            self.connections += 1
            async for html in socket:
                self.pushes += 1
                self._apply(str(html))
                self._poll_if_silent(settings.STREAM_BATCH_SECONDS)

    async def request(self, method: str, path: str, body: str = "") -> Answer:
        port = self._chance.choice(self.ports)
        headers = self._headers | {"Host": f"127.0.0.1:{port}"}
        if method == "POST":
            headers |= {
                "Origin": f"https://127.0.0.1:{port}",
                "HX-Request": "true",
                "X-CSRFToken": _CSRF_TOKEN,
                "Content-Type": "application/x-www-form-urlencoded",
                "Content-Length": str(len(body)),
            }
        lines = [f"{method} {path} HTTP/1.0", *(f"{name}: {value}" for name, value in headers.items()), "", body]
        try:
            head, _, content = (await _exchange(port, "\r\n".join(lines))).partition("\r\n\r\n")
        except OSError:
            head = content = ""
        status = int(head.split()[1]) if head else 0
        if not 200 <= status < 400:
            self._errors[f"{method} {status or 'unanswered'}"] += 1
        return Answer(port, status, content)


async def _exchange(port: int, request: str) -> str:
    """HTTP/1.0 by hand: the clients share the server's cores, and a full client costs as much as some views."""
    async with asyncio.timeout(REQUEST_SECONDS):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        try:
            writer.write(request.encode())
            return (await reader.read()).decode(errors="replace")
        finally:
            writer.close()
