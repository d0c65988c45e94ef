"""What a rectification adds to the pages of the chat."""

from datetime import timedelta
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from billing import pricing
from billing.models import Feature
from consult.facts.changes import uncertain_facts
from consult.models import Conversation, Message
from jyotisha.accounts.models import BirthRevision
from jyotisha.llm.model import model_is_configured
from rectification import adoption, dividers, offers
from rectification.access import case_of
from rectification.delivery import Delivery
from rectification.interview import questions, wording
from rectification.interview.buttons import buttons_for
from rectification.models import Case, Divider, Scoring
from rectification.scoring import MAX_QUESTIONS, Question
from rectification.vocabulary import DOMAINS, KINDS

WIDER_MARGINS = (30, 60, 120)
NARROW_WINDOW = timedelta(hours=1)


def render_offer(message: Message) -> str:
    conversation = message.conversation
    birth = _as_reported(conversation.profile.current)
    width = birth.window_end - birth.window_start
    context = {
        "offer": message.offer,
        "case": Case.objects.filter(offer=message.offer).first() or offers.running_case(conversation),
        "price": pricing.price_of(Feature.RECTIFICATION),
        "window": f"{birth.clock(birth.window_start)}–{birth.clock(birth.window_end)}",
        "uncertain": uncertain_facts(birth, timezone.localdate()),
        "margins": [m for m in WIDER_MARGINS if width <= NARROW_WINDOW and width < timedelta(minutes=2 * m)],
        "max_questions": MAX_QUESTIONS,
    }
    return render_to_string("rectification/offer.html", context)


def _as_reported(birth: BirthRevision) -> BirthRevision:
    while birth.cause == BirthRevision.Cause.ADOPTED and birth.previous:
        birth = birth.previous
    return birth


def render_divider(message: Message) -> str:
    divider = Divider.objects.select_related("case__adoption", "case__question_to_recheck").get(message=message)
    context = {"divider": divider, "label": dividers.label(divider.case, divider.outcome)}
    if dividers.offers_recheck(divider) and not divider.rechecked:
        context |= {"question": divider.case.question_to_recheck, "price": pricing.price_of(Feature.CONSULTATION)}
    return render_to_string("rectification/divider.html", context)


def render_delivery(message: Message) -> str:
    case = case_of(message.conversation)
    context = {"case": case, "delivery": Delivery.latest(case), "is_open": case.status == Case.Status.OPEN}
    return render_to_string("rectification/delivery.html", context)


def render_fragments(conversation: Conversation, last: Message | None) -> str:
    return render_to_string("rectification/fragments.html", fragment_context(case_of(conversation), last))


def fragment_context(case: Case, last: Message | None) -> dict[str, Any]:
    delivery = Delivery.latest(case)
    latest_status = case.scorings.values_list("status", flat=True).last()
    check = adoption.pending_check(case) if case.status == Case.Status.CHECKING else None
    choices = case.choices.filter(is_check=False).exclude(picked__in=["unsure", "skip"])
    events = case.events.order_by("start", "pk")
    # A turn can die after moving the interview on, and before its reply has said so.
    was_cut_off = last is not None and last.status == Message.Status.FAILED
    focus = case.focus
    return {
        "unspoken_question": wording.question(case, focus) if focus and was_cut_off else "",
        "shows_result": case.delivered and not was_cut_off,
        "told": len(events) + len(choices),
        "conversation": case.conversation,
        "case": case,
        "last": last,
        "read_only": case.status != Case.Status.OPEN,
        "by_guide": not model_is_configured(),
        "delivery": delivery,
        "is_scoring": latest_status == Scoring.Status.PENDING,
        "scoring_failed": latest_status == Scoring.Status.FAILED,
        "window": wording.name_range(case, wording.whole_window(case)),
        "buttons": buttons_for(focus) if focus else [],
        "can_ask_more": questions.can_ask_more(case) and delivery and not delivery.result.settled,
        "max_questions": MAX_QUESTIONS,
        "check": check,
        "check_options": wording.options(Question.model_validate(check.question)) if check else [],
        "events": events,
        "choices": [
            (c, DOMAINS[c.question["domain"]], wording.picked_label(c.answer.question, c.picked)) for c in choices
        ],
        "kinds": [(domain, label, KINDS[domain]) for domain, label in DOMAINS.items()],
    }
