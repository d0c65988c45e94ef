"""Asking, and following the reply."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from consult import actions, extensions
from consult.access import owned_answer, owned_consultation, owned_conversation
from consult.forms import FeedbackForm, MessageForm, PositionForm, PricedForm, QuestionForm, parse
from consult.fragments import render_page
from consult.menus import topic_suggestions
from consult.models import Conversation, Message
from consult.turns import closing
from consult.updates import render_updates, terms
from consult.views.responses import chat_action, chat_page, go_to
from jyotisha.accounts.access import owned_profile, signed_in_user


@never_cache
@login_required
def home(request: HttpRequest, typed: Callable[[], str] = str) -> HttpResponse:
    """`typed` gives what the composer starts with."""
    user = signed_in_user(request)
    profiles = list(user.profiles.select_related("current"))
    if not profiles:
        return redirect("accounts:new_profile")
    chosen = next((profile for profile in profiles if str(profile.pk) == request.GET.get("profile")), profiles[0])
    context = {"profiles": profiles, "profile": chosen, "topics": topic_suggestions(), "typed": typed(), **terms(user)}
    return render(request, "consult/home.html", context)


@never_cache
@login_required
def conversation(request: HttpRequest, pk: int) -> HttpResponse:
    return chat_page(request, "consult/conversation.html", owned_consultation(signed_in_user(request), pk))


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
def begin(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in_user(request)
    return go_to(_ask(request, Conversation(owner=user, profile=owned_profile(user, pk))))


@chat_action
def send(request: HttpRequest, pk: int) -> None:
    found, form = owned_consultation(signed_in_user(request), pk), parse(MessageForm, request.POST)
    if not any(aside.take(found, form["key"], form["text"] or "") for aside in extensions.asides):
        _ask(request, found)


def _ask(request: HttpRequest, conversation: Conversation) -> Conversation:
    form = parse(QuestionForm, request.POST)
    key = form["key"]
    while True:
        turn = actions.ask(conversation, key, form["text"] or "", form["hints"], form["turn_price"])
        if turn.conversation:
            return turn.conversation
        key = f"after-{turn.pk}"  # A key that the browser kept has outlived the conversation that it began.


@chat_action
def stop(request: HttpRequest, pk: int) -> None:
    found = owned_consultation(signed_in_user(request), pk)
    if found.messages.filter(status=Message.Status.PENDING, aside="").exists():
        closing.stop(found)


@chat_action
def retry(request: HttpRequest, pk: int) -> None:
    actions.retry(owned_answer(signed_in_user(request), pk), parse(PricedForm, request.POST)["turn_price"])


@chat_action
def rate(request: HttpRequest, pk: int) -> None:
    actions.rate(owned_answer(signed_in_user(request), pk), **parse(FeedbackForm, request.POST))
