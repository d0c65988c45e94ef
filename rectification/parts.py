"""What a case shows around its conversation's messages: the bar, the list of events, its buttons and its terms."""

from collections.abc import Iterable
from typing import Any

from django.template.loader import render_to_string

from billing import pricing
from billing.models import Feature
from consult.extensions import Parts
from consult.models import CONSULTATION, Conversation, Message
from jyotisha.accounts.models import User
from rectification import adoption, charging
from rectification.access import case_in_progress, cases
from rectification.delivery import Delivery
from rectification.focus import Asks
from rectification.interview import questions, recovery, wording
from rectification.interview.actions import CHART_QUESTION
from rectification.interview.buttons import buttons_for
from rectification.models import Case, Scoring
from rectification.scoring import MAX_QUESTIONS, Question
from rectification.vocabulary import DOMAINS, KINDS


def under_way(user: User) -> Iterable[int]:
    return Case.objects.filter(profile__owner=user, status__in=Case.IN_PROGRESS).values_list("conversation", flat=True)


def render_parts(conversation: Conversation, last: Message | None) -> Parts:
    """Without a case the bar and the panel are empty, and there for a push to fill."""
    is_session = conversation.kind != CONSULTATION
    case = cases().filter(conversation=conversation).first() if is_session else case_in_progress(conversation)
    context = _context(case, last) if case else {}
    names = ("bar", "panel", "tail", "terms") if case and not case.paused else ("bar", "panel")
    return Parts(**{name: render_to_string(f"rectification/{name}.html", context) for name in names})


def _context(case: Case, last: Message | None) -> dict[str, Any]:
    delivery, focus = Delivery.latest(case), case.focus
    latest_status = case.scorings.values_list("status", flat=True).last()
    check = case.pending_check if case.status == Case.Status.CHECKING else None
    choices = case.choices.filter(is_check=False).exclude(picked__in=["unsure", "skip"])
    events = case.events.order_by("start", "pk")
    # A turn can die after moving the interview on, and before its reply has said so.
    was_cut_off = last is not None and last.status == Message.Status.FAILED
    offers_question = last is not None and last.menu == CHART_QUESTION
    is_unasked = was_cut_off or offers_question
    may_be_refunded = case.price and not case.was_adoptable and charging.refund_is_available(case.conversation.owner)
    return {
        "case": case,
        "last": last,
        "is_open": case.status == Case.Status.OPEN,
        "is_interrupted": last is not None and last.aside != case.aside,
        "will_be_read_again": last and was_cut_off and hasattr(last, "turn") and recovery.awaits_reading(last.turn),
        "unspoken_question": wording.pending_step(case) if case.is_in_progress and is_unasked else "",
        "asks_family": focus and focus.asks == Asks.FAMILY,
        "may_change_birth": focus.asks == Asks.FAMILY if focus else case.was_adoptable,
        "buttons": buttons_for(focus) if focus else [],
        "offers_question": offers_question and case.source_id,
        "reading_price": pricing.price_of(Feature.CONSULTATION),
        "may_be_refunded": may_be_refunded,
        "by_guide": not case.conversation.owner.may_use_model,
        "window": wording.name_range(case, wording.whole_window(case)),
        "delivery": delivery,
        "shows_result": case.delivered and not was_cut_off,
        "result_still_stands": adoption.result_still_stands(case),
        "is_scoring": latest_status == Scoring.Status.PENDING,
        "scoring_failed": latest_status == Scoring.Status.FAILED,
        "can_ask_more": questions.can_ask_more(case) and delivery and not delivery.result.settled,
        "max_questions": MAX_QUESTIONS,
        "check": check,
        "check_options": wording.options(Question.model_validate(check.question)) if check else [],
        "told": len(events) + len(choices),
        "events": events,
        "choices": [
            (c, DOMAINS[c.question["domain"]], wording.picked_label(c.answer.question, c.picked)) for c in choices
        ],
        "kinds": [(domain, label, KINDS[domain]) for domain, label in DOMAINS.items()],
    }
