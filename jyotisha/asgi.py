import os
from importlib import import_module
from typing import Any

import django
from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jyotisha.settings")
django.setup(set_prefix=False)


class _Synchronous(ASGIHandler):
    """Every view is synchronous, so a request goes to its thread once, and not back and forth between middleware."""

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


_http = _Synchronous()

# These import models, so Django has to be set up first.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.security.websocket import AllowedHostsOriginValidator  # noqa: E402

from consult.urls import socket_patterns  # noqa: E402
from jyotisha import background  # noqa: E402
from jyotisha.llm import embeddings  # noqa: E402
from jyotisha.llm.provider import model_is_configured  # noqa: E402

_router = ProtocolTypeRouter(
    {"http": _http, "websocket": AllowedHostsOriginValidator(AuthMiddlewareStack(URLRouter(socket_patterns)))}
)
embeddings.prepare()
if model_is_configured():
    import_module("jyotisha.llm.model")  # Now, so that no reply waits for it.


async def application(scope: Any, receive: Any, send: Any) -> None:
    background.lend_running_loop()
    await _router(scope, receive, send)
