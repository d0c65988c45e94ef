from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from consult import live
from consult.access import owned_answer
from consult.forms import MessageForm, PricedForm, parse
from consult.models import Conversation
from consult.turns.opening import require_idle
from consult.views.responses import chat_action, chat_page, go_to
from jyotisha.accounts.access import signed_in_user
from jyotisha.problems import Problem
from rectification import adoption, cases, dividers, offers
from rectification.access import locked, owned_case
from rectification.cards import fragment_context
from rectification.forms import AdoptForm, OpenForm, PressForm, SteerForm, read_event_form
from rectification.interview import actions
from rectification.models import Case, Divider, Offer


def _session(request: HttpRequest, pk: int) -> Conversation:
    return owned_case(signed_in_user(request), pk).conversation


def _back_to_source(case: Case) -> HttpResponse | None:
    return go_to(case.source) if case.source else None


@chat_action
def request_offer(request: HttpRequest, pk: int) -> None:
    answer = owned_answer(signed_in_user(request), pk)
    require_idle(answer.conversation)
    offers.offer_by_button(answer, Offer.Reason.REQUESTED)


@chat_action
def open_case(request: HttpRequest, pk: int) -> HttpResponse:
    offer = get_object_or_404(Offer, pk=pk, conversation__owner=request.user)
    form = parse(OpenForm, request.POST)
    try:
        return go_to(cases.open_case(offer, form["price"], form["margin"] or 0).conversation)
    except Problem:
        # Drawn again, the card shows the new price or the running case.
        live.touch(offer.conversation, offer.message)
        raise


@never_cache
@login_required
def case_page(request: HttpRequest, pk: int) -> HttpResponse:
    case = owned_case(signed_in_user(request), pk)
    return chat_page(request, "rectification/case.html", case.conversation, lambda last: fragment_context(case, last))


@chat_action
def tell(request: HttpRequest, pk: int) -> None:
    session, form = _session(request, pk), parse(MessageForm, request.POST)
    actions.tell(session, form["key"], form["text"] or "")


@chat_action
def press(request: HttpRequest, pk: int) -> None:
    session, form = _session(request, pk), parse(PressForm, request.POST)
    actions.press(session, form["key"], form["question"], form["value"], form["text"] or "")


@chat_action
def steer(request: HttpRequest, pk: int) -> None:
    session, form = _session(request, pk), parse(SteerForm, request.POST)
    actions.steer(session, form["key"], stop=form["stop"])


@chat_action
def add_event(request: HttpRequest, pk: int) -> None:
    actions.add_by_form(_session(request, pk), parse(MessageForm, request.POST)["key"], read_event_form(request.POST))


@chat_action
def correct_event(request: HttpRequest, pk: int, event_id: int) -> None:
    session = _session(request, pk)
    actions.correct_event(session, event_id, None if "remove" in request.POST else read_event_form(request.POST))


@chat_action
def remove_answer(request: HttpRequest, pk: int, choice_id: int) -> None:
    actions.remove_answer(_session(request, pk), choice_id)


@chat_action
def adopt(request: HttpRequest, pk: int) -> None:
    session, form = _session(request, pk), parse(AdoptForm, request.POST)
    adoption.adopt(session, form["scoring"], form["time"])


@chat_action
def answer_check(request: HttpRequest, pk: int) -> None:
    session, form = _session(request, pk), parse(PressForm, request.POST)
    adoption.answer_check(session, form["question"], form["value"])


@chat_action
def keep(request: HttpRequest, pk: int) -> HttpResponse | None:
    return _back_to_source(adoption.keep(_session(request, pk)))


@chat_action
def undo(request: HttpRequest, pk: int) -> HttpResponse | None:
    return _back_to_source(adoption.undo(_session(request, pk)))


@chat_action
def end(request: HttpRequest, pk: int) -> HttpResponse | None:
    return _back_to_source(cases.end_without_adopting(_session(request, pk)))


@chat_action
def go_back(request: HttpRequest, pk: int) -> HttpResponse | None:
    with locked(_session(request, pk)) as case:
        dividers.mark_return(case)
    return _back_to_source(case)


@chat_action
def recheck(request: HttpRequest, pk: int) -> None:
    divider = get_object_or_404(Divider, pk=pk, message__conversation__owner=request.user)
    dividers.recheck(divider, parse(PricedForm, request.POST)["turn_price"])
