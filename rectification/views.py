from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from consult import live
from consult.access import owned_answer
from consult.forms import MessageForm, PricedForm, parse
from consult.turns.opening import require_idle
from consult.views.responses import address_of, chat_action, chat_page, go_to
from jyotisha.accounts.access import signed_in_user
from jyotisha.problems import Problem
from rectification import adoption, cases, dividers, offers
from rectification.access import owned_case
from rectification.forms import AdoptForm, AskForm, CaseForm, OpenForm, PressForm, SteerForm, WhoseForm, read_event_form
from rectification.interview import actions
from rectification.models import Case, Divider, Offer


def _case(request: HttpRequest, pk: int) -> Case:
    return owned_case(signed_in_user(request), pk, parse(CaseForm, request.POST)["case"])


def _leave(case: Case) -> HttpResponse | None:
    """Only a case with a session of its own has a page to leave."""
    return go_to(case.source) if case.has_own_session and case.source else None


@chat_action
def request_offer(request: HttpRequest, pk: int) -> None:
    answer = owned_answer(signed_in_user(request), pk)
    require_idle(answer.conversation)
    offers.offer_by_button(answer, Offer.Reason.REQUESTED)


@chat_action
def open_case(request: HttpRequest, pk: int) -> None:
    offer = get_object_or_404(Offer, pk=pk, conversation__owner=request.user)
    form = parse(OpenForm, request.POST)
    try:
        cases.open_case(offer, form["price"], form["margin"] or 0)
    except Problem:
        # Drawn again, the card shows the new price or the running case.
        with transaction.atomic():
            offer.conversation.lock()
            live.touch(offer.conversation, offer.message)
        raise


@never_cache
@login_required
def case_page(request: HttpRequest, pk: int) -> HttpResponse:
    case = owned_case(signed_in_user(request), pk)
    if not case.has_own_session:
        return redirect(address_of(case.conversation))
    return chat_page(request, "rectification/session.html", case.conversation, case=case)


@chat_action
def tell(request: HttpRequest, pk: int) -> None:
    case, form = _case(request, pk), parse(MessageForm, request.POST)
    actions.tell(case, form["key"], form["text"] or "")


@chat_action
def press(request: HttpRequest, pk: int) -> None:
    case, form = _case(request, pk), parse(PressForm, request.POST)
    actions.press(case, form["key"], form["question"], form["value"], form["text"] or "")


@chat_action
def steer(request: HttpRequest, pk: int) -> None:
    case, form = _case(request, pk), parse(SteerForm, request.POST)
    actions.steer(case, form["key"], stop=form["stop"])


@chat_action
def add_event(request: HttpRequest, pk: int) -> None:
    actions.add_by_form(_case(request, pk), parse(MessageForm, request.POST)["key"], read_event_form(request.POST))


@chat_action
def correct_event(request: HttpRequest, pk: int, event_id: int) -> None:
    case = _case(request, pk)
    told = None if "remove" in request.POST else read_event_form(request.POST)
    actions.correct_event(case, event_id, told, **parse(WhoseForm, request.POST))


@chat_action
def remove_answer(request: HttpRequest, pk: int, choice_id: int) -> None:
    actions.remove_answer(_case(request, pk), choice_id)


@chat_action
def adopt(request: HttpRequest, pk: int) -> None:
    case, form = _case(request, pk), parse(AdoptForm, request.POST)
    adoption.adopt(case, form["scoring"], form["time"])


@chat_action
def answer_check(request: HttpRequest, pk: int) -> None:
    case, form = _case(request, pk), parse(PressForm, request.POST)
    adoption.answer_check(case, form["question"], form["value"])


@chat_action
def keep(request: HttpRequest, pk: int) -> HttpResponse | None:
    adoption.keep(case := _case(request, pk))
    return _leave(case)


@chat_action
def undo(request: HttpRequest, pk: int) -> HttpResponse | None:
    adoption.undo(case := _case(request, pk))
    return _leave(case)


@chat_action
def end(request: HttpRequest, pk: int) -> HttpResponse | None:
    cases.end_without_adopting(case := _case(request, pk))
    return _leave(case)


@chat_action
def pause(request: HttpRequest, pk: int) -> HttpResponse | None:
    cases.pause(case := _case(request, pk))
    return _leave(case)


@chat_action
def resume(request: HttpRequest, pk: int) -> None:
    cases.resume(_case(request, pk))


@chat_action
def ask_instead(request: HttpRequest, pk: int) -> HttpResponse | None:
    case, form = _case(request, pk), parse(AskForm, request.POST)
    actions.ask_instead(case, form["reply"], form["turn_price"])
    return _leave(case)


@chat_action
def recheck(request: HttpRequest, pk: int) -> None:
    divider = get_object_or_404(Divider, pk=pk, message__conversation__owner=request.user)
    dividers.recheck(divider, parse(PricedForm, request.POST)["turn_price"])
