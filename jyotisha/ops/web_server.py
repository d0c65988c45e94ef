"""Daphne, with a bound on what it keeps of a request.

Left alone, it spools a body of any size to disk and then copies it into memory before Django sees a header.
Importing this module installs Twisted's reactor and starts loading the guide's model.
"""

import gc
from collections.abc import Callable
from io import BytesIO
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.server import Server
from django.conf import settings

from jyotisha.asgi import application
from jyotisha.limits import most_bytes_for

LIMIT = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
# A browser shows our refusal only once it has sent everything, so a body up to this size is read and thrown away.
PATIENCE = 256 * LIMIT
CUT_OFF = b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


class BoundedRequest(WebRequest):
    _received, _limit = 0, LIMIT

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()
        # Twisted gives a request its address only once the body has arrived.
        self._limit = most_bytes_for(self.channel._path.partition(b"?")[0].decode("latin-1"))
        if length and length > PATIENCE:
            self._cut_off()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received <= self._limit:
            self.content.write(data)
        elif self._received > PATIENCE:
            self._cut_off()

    def requestReceived(self, *request_line: bytes) -> None:
        if self._received > self._limit:
            # Django refuses it by its length, which a chunked body did not state.
            self.content = BytesIO()
            self.requestHeaders.setRawHeaders(b"content-length", [b"%d" % self._received])
            self.requestHeaders.removeHeader(b"content-type")
        super().requestReceived(*request_line)

    def _cut_off(self) -> None:
        if not self.transport.disconnecting:
            self.transport.write(CUT_OFF)
            self.transport.loseConnection()


def run(host: str, port: int, announce: Callable[[str], None]) -> bool:
    """Serve until a signal comes. False if the address could not be had."""

    def ready() -> None:
        _bound_requests(server.http_factory)
        gc.freeze()  # A full collection would stop every reply in the process while it walks the modules.
        announce(f"http://{host}:{server.listening_addresses[0][1]}")

    server = Server(
        application,
        # Twisted's backlog of 50 overflows when every page reconnects after a restart.
        endpoints=[f"{endpoint}:backlog=2048" for endpoint in build_endpoint_description_strings(host, port)],
        websocket_max_message_size=LIMIT,
        websocket_max_frame_size=LIMIT,
        ready_callable=ready,
    )
    server.run()
    return not server.abort_start


def _bound_requests(factory: Any) -> None:
    build_plain = factory.buildProtocol

    def build(address: Any) -> Any:
        protocol = build_plain(address)
        protocol.requestFactory = BoundedRequest
        return protocol

    factory.buildProtocol = build
