import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jyotisha.settings")
_http = get_asgi_application()

# These import models, so Django has to be set up first.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.security.websocket import AllowedHostsOriginValidator  # noqa: E402

from consult.urls import socket_patterns  # noqa: E402
from jyotisha import background  # noqa: E402
from jyotisha.llm import embeddings  # noqa: E402

_router = ProtocolTypeRouter(
    {"http": _http, "websocket": AllowedHostsOriginValidator(AuthMiddlewareStack(URLRouter(socket_patterns)))}
)
embeddings.prepare()


async def application(scope: Any, receive: Any, send: Any) -> None:
    background.lend_running_loop()
    await _router(scope, receive, send)
