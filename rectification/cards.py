"""The cards that a rectification puts among a conversation's messages."""

from datetime import timedelta

from django.template.loader import render_to_string
from django.utils import timezone

from billing import ledger, pricing
from billing.models import Feature, Outcome
from consult.facts.changes import uncertain_facts
from consult.models import Message
from jyotisha.accounts.intake.wording import describe
from jyotisha.accounts.models import BirthRevision
from jyotisha.accounts.revisions import ReportedBirth
from rectification import adoption, charging, dividers, offers, transcript
from rectification.access import case_of
from rectification.delivery import SUPPORT, Delivery
from rectification.interview import family, wording
from rectification.models import Case, Divider
from rectification.scoring import MAX_QUESTIONS

NARROW_WINDOW = timedelta(hours=1)


def render_offer(message: Message) -> str:
    conversation, offer = message.conversation, message.offer
    if case := Case.objects.filter(offer=offer).first() or offers.running_case(conversation):
        context = {"case": case, "is_here": case.conversation_id == conversation.pk, "is_taken": case.offer == offer}
        return render_to_string("rectification/offer.html#taken", context)
    birth = _as_reported(conversation.profile.current)
    width = birth.window_end - birth.window_start
    price = pricing.price_of(Feature.RECTIFICATION)
    context = {
        "offer": offer,
        "price": price,
        "lacking": max(0, price - ledger.balance(conversation.owner)),
        "is_refundable": charging.refund_is_available(conversation.owner),
        "window": describe(birth)["window"],
        "asks_family": width > family.WIDE,
        "uncertain": uncertain_facts(birth, timezone.localdate()),
        "margins": [m for m in offers.WIDER_MARGINS if width <= NARROW_WINDOW and width < timedelta(minutes=2 * m)],
        "max_questions": MAX_QUESTIONS,
    }
    return render_to_string("rectification/offer.html", context)


def _as_reported(birth: BirthRevision) -> BirthRevision:
    return ReportedBirth.of(birth).as_revision(previous=birth)


def render_divider(message: Message) -> str:
    related = Divider.objects.select_related("adoption", "case__profile", "case__question_to_recheck")
    divider = related.get(message=message)
    context: dict[str, object] = {"divider": divider, "label": dividers.label(divider.outcome, divider.adoption)}
    if divider.outcome == Divider.Outcome.ADOPTED and divider.adoption:
        context["support"] = SUPPORT[divider.adoption.support][0]
    if dividers.offers_recheck(divider) and not divider.rechecked:
        context |= {"question": dividers.question_to_ask(divider.case), "price": pricing.price_of(Feature.CONSULTATION)}
    return render_to_string("rectification/divider.html", context)


def render_delivery(message: Message) -> str:
    case = case_of(message)
    can_adopt = case.status == Case.Status.OPEN or adoption.result_still_stands(case)
    context = {"case": case, "delivery": Delivery.latest(case), "can_adopt": can_adopt}
    return render_to_string("rectification/delivery.html", context)


def render_summary(message: Message) -> str:
    case = case_of(message)
    delivery, adopted, narrowing = Delivery.latest(case), case.standing_adoption, case.narrowing
    context: dict[str, object] = {
        "case": case,
        "delivery": delivery if delivery and delivery.report else None,
        "can_adopt": adoption.result_still_stands(case),
        "events": case.events.order_by("start", "pk"),
        "said": case.messages.filter(pk__lt=message.pk).exclude(text=""),
        "was_refunded": case.reservation and ledger.outcome_of(case.reservation) == Outcome.REFUNDED,
    }
    if adopted:
        context |= {"time": wording.name_time(adopted, adopted.instant), "support": SUPPORT[adopted.support][0]}
    if narrowing and not narrowing.undone_at:
        context["narrowed"] = wording.name_span(narrowing, (narrowing.window_start, narrowing.window_end))
    return render_to_string("rectification/summary.html", context)


RENDERERS = {
    "offer": render_offer,
    "divider": render_divider,
    transcript.DELIVERY: render_delivery,
    transcript.SUMMARY: render_summary,
}
