"""How chat pages and their buttons are answered."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from consult import extensions
from consult.fragments import render_page
from consult.models import Conversation
from consult.updates import render_parts
from jyotisha.problems import Problem


def chat_action(view: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """A button's POST. The page fetches what changed by itself, so success has no body and a refusal is a notice."""

    @login_required
    @require_POST
    @wraps(view)
    def action(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, **route) or HttpResponse(status=204)
        except Problem as problem:
            return render(request, "consult/problem.html", {"problem": problem}, status=409)

    return action


def address_of(conversation: Conversation) -> str:
    return reverse(extensions.kinds[conversation.kind].route, args=[conversation.pk])


def go_to(conversation: Conversation) -> HttpResponse:
    return HttpResponseClientRedirect(address_of(conversation))


def chat_page(request: HttpRequest, template: str, conversation: Conversation, **context: Any) -> HttpResponse:
    page = render_page(conversation)
    shown = {
        "conversation": conversation,
        "page": page,
        "last": page.last,
        "by_guide": not conversation.owner.may_use_model,
    }
    shown["pace"] = {
        "line": round(1000 * settings.GUIDE_PAUSE_SECONDS),
        "batch": round(1000 * settings.STREAM_BATCH_SECONDS),
    }
    return render(request, template, {**shown, "parts": render_parts(conversation, page.last), **context})
