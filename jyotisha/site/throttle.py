from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

View = Callable[..., HttpResponse]
PERIOD_SECONDS = 600


def throttled(name: str, most: int) -> Callable[[View], View]:
    """So many requests in ten minutes from each account or, for visitors, each address. allauth's limits skip a GET."""

    def decorate(view: View) -> View:
        @wraps(view)
        def counted(request: HttpRequest, **route: Any) -> HttpResponse:
            key = f"throttle:{name}:{request.user.pk or get_adapter().get_client_ip(request)}"
            if (1 if cache.add(key, 1, PERIOD_SECONDS) else cache.incr(key)) > most:
                return render(request, "429.html", status=429)
            return view(request, **route)

        return counted

    return decorate
