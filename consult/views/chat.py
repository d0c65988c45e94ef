"""Asking, and following the reply."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from billing import pricing
from billing.models import Feature
from consult import actions
from consult.access import owned_answer, owned_consultation, owned_conversation
from consult.forms import FeedbackForm, PositionForm, PricedForm, QuestionForm, parse
from consult.fragments import render_page, render_updates
from consult.menus import suggestions_after, topic_suggestions
from consult.models import Conversation, Message
from consult.turns import closing
from consult.views.responses import chat_action, chat_page, go_to
from jyotisha.accounts.access import owned_profile, signed_in_user
from jyotisha.llm.model import model_is_configured


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("account_signup")
    profiles = list(signed_in_user(request).profiles.select_related("current"))
    if not profiles:
        return redirect("accounts:new_profile")
    chosen = next((profile for profile in profiles if str(profile.pk) == request.GET.get("profile")), profiles[0])
    context = {"profiles": profiles, "profile": chosen, "topics": topic_suggestions(), **_terms()}
    return render(request, "consult/home.html", context)


@never_cache
@login_required
def conversation(request: HttpRequest, pk: int) -> HttpResponse:
    found = owned_consultation(signed_in_user(request), pk)
    return chat_page(request, "consult/conversation.html", found, lambda last: _fragment_context(found, last))


def render_fragments(conversation: Conversation, last: Message | None) -> str:
    return render_to_string("consult/fragments.html", _fragment_context(conversation, last))


def _fragment_context(conversation: Conversation, last: Message | None) -> dict[str, Any]:
    return {
        "conversation": conversation,
        "last": last,
        "suggestions": suggestions_after(conversation, last) if last else [],
        **_terms(),
    }


def _terms() -> dict[str, Any]:
    return {"price": pricing.price_of(Feature.CONSULTATION), "by_guide": not model_is_configured()}


@never_cache
@login_required
def updates(request: HttpRequest, pk: int) -> HttpResponse:
    found = owned_conversation(signed_in_user(request), pk)
    position = PositionForm(request.GET)
    if not position.is_valid():
        return HttpResponseBadRequest()
    if before := position.cleaned_data["before"]:
        context = {"conversation": found, "page": render_page(found, before)}
        return render(request, "consult/chat.html#page", context)
    return HttpResponse(render_updates(found, position.cleaned_data["since"] or 0))


@login_required
def guide_status(request: HttpRequest) -> HttpResponse:
    return render(request, "consult/guide_status.html")


@chat_action
def begin(request: HttpRequest, pk: int) -> HttpResponse | None:
    user = signed_in_user(request)
    started = _ask(request, Conversation(owner=user, profile=owned_profile(user, pk)))
    return go_to(started) if started else None


@chat_action
def send(request: HttpRequest, pk: int) -> None:
    _ask(request, owned_consultation(signed_in_user(request), pk))


def _ask(request: HttpRequest, conversation: Conversation) -> Conversation | None:
    form = parse(QuestionForm, request.POST)
    return actions.ask(conversation, form["key"], form["text"] or "", form["hints"], form["turn_price"]).conversation


@chat_action
def stop(request: HttpRequest, pk: int) -> None:
    closing.stop(owned_consultation(signed_in_user(request), pk))


@chat_action
def retry(request: HttpRequest, pk: int) -> None:
    actions.retry(owned_answer(signed_in_user(request), pk), parse(PricedForm, request.POST)["turn_price"])


@chat_action
def rate(request: HttpRequest, pk: int) -> None:
    actions.rate(owned_answer(signed_in_user(request), pk), **parse(FeedbackForm, request.POST))
