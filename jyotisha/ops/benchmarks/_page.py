"""An open chat page, over real HTTP and a real WebSocket. It follows a conversation as static/js/live.js does."""

import asyncio
import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

from django.conf import settings
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

POLL_SECONDS = 2
LONGEST_WAIT_SECONDS = 15
REQUEST_SECONDS = 60
_CSRF_TOKEN = "a" * 32
_MESSAGE = re.compile(r'<article id="message-(\d+)"([^>]*)>')
_ATTRIBUTE = re.compile(r'data-([a-z]+)(?:="(\d+)")?')
_SEEN = re.compile(r'data-seen="(\d+)"')


@dataclass(frozen=True, order=True)
class Shown:
    version: int
    length: int
    is_pending: bool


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
        self._following = asyncio.create_task(self._listen())
        self._polling: asyncio.Task[None] | None = None
        await self.until(lambda: self.pushes)

    def close(self) -> None:
        self._following.cancel()
        if self._polling:
            self._polling.cancel()

    async def post(self, path: str, **fields: str) -> int:
        """Returns the status, or 0 if there was no answer."""
        status, _ = await self._request("POST", path, urlencode(fields))
        await self._refresh()
        return status

    async def _refresh(self) -> None:
        status, html = await self._request("GET", f"/conversations/{self.conversation}/updates/?since={self._seen}")
        if status == 200:
            self._apply(html)

    def _apply(self, html: str) -> None:
        for number, tag in _MESSAGE.findall(html):
            data = dict(_ATTRIBUTE.findall(tag))
            fresh = Shown(int(data["version"]), int(data["length"]), "pending" in data)
            self.messages[int(number)] = max(fresh, self.messages.get(int(number), fresh))
        if header := _SEEN.search(html):
            self._seen = max(self._seen, int(header[1]))
        if self._is_pending() and (not self._polling or self._polling.done()):
            self._polling = asyncio.create_task(self._poll())
        self._changed.set()

    def _is_pending(self) -> bool:
        return any(message.is_pending for message in self.messages.values())

    async def _poll(self) -> None:
        # A page's timer has been ticking since it loaded, so the first tick can come at any moment.
        await asyncio.sleep(self._chance.uniform(0, POLL_SECONDS))
        while self._is_pending():
            await asyncio.gather(self._refresh(), asyncio.sleep(POLL_SECONDS))

    async def _listen(self) -> None:
        failures = 0
        while True:
            pushes = self.pushes
            with suppress(OSError, WebSocketException):
                await self._receive()
            self._errors["socket closed"] += 1
            failures = 0 if self.pushes > pushes else failures + 1
            await asyncio.sleep(min(LONGEST_WAIT_SECONDS, 0.5 * 2**failures) * self._chance.uniform(0.5, 1))
            await self._refresh()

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

    async def _request(self, method: str, path: str, body: str = "") -> tuple[int, str]:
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
        return status, content


async def _exchange(port: int, request: str) -> str:
    """HTTP/1.0 by hand: the clients share the server's cores, and a full client costs as much as some views."""
    async with asyncio.timeout(REQUEST_SECONDS):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        try:
            writer.write(request.encode())
            return (await reader.read()).decode(errors="replace")
        finally:
            writer.close()
