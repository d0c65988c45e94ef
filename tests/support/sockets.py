"""A conversation's real socket, driven from a synchronous test."""

from asgiref.testing import ApplicationCommunicator
from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator

from consult.urls import socket_patterns
from jyotisha import background


def _run(coroutine):
    return background.spawn(coroutine).result(30)


class _Communicator(WebsocketCommunicator):
    """Channels' own stops every thread from returning its connection while it waits, which drains the pool."""

    send_input = ApplicationCommunicator.send_input
    receive_output = ApplicationCommunicator.receive_output


class Socket:
    def __init__(self, client, conversation, since=0, language="en"):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
        self._socket = _Communicator(
            AuthMiddlewareStack(URLRouter(socket_patterns)),
            f"/conversations/{conversation.pk}/socket/?since={since}&language={language}",
            [(b"cookie", cookies.encode())],
        )

    def __enter__(self):
        self.accepted = _run(self._socket.connect(20))[0]
        return self

    def __exit__(self, *error):
        _run(self._socket.disconnect(timeout=20))

    def frames_until(self, marker):
        async def receive():
            frames = []
            while not frames or marker not in frames[-1]:
                frames.append(await self._socket.receive_from(20))
            return frames

        return _run(receive())
