"""Opening and closing a case, and what it costs."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from billing import ledger, pricing
from billing.models import Feature, RefundReason
from consult import live
from consult.facts.topics import Topic
from consult.models import Conversation, Message, Turn
from consult.turns.opening import require_idle
from jyotisha.accounts.models import Profile
from rectification import dividers, offers
from rectification.access import locked, require_status
from rectification.interview import questions, wording
from rectification.methods import METHODS
from rectification.models import RECTIFICATION, Case, Offer
from rectification.scorings import request_scoring

UNCHARGED_LIFETIME = timedelta(days=7)
REFUND_INTERVAL = timedelta(days=30)


@transaction.atomic
def open_case(offer: Offer, shown_price: int, margin: int = 0) -> Case:
    """Free. A second click on the same card finds the same case."""
    source = offer.conversation
    profile = Profile.objects.select_for_update(no_key=True).get(pk=source.profile_id)
    if opened := Case.objects.filter(offer=offer).first():
        return opened
    offers.require_eligible(source)
    case = Case(
        profile=profile,
        price=pricing.confirm_price(Feature.RECTIFICATION, shown_price),
        margin=margin,
        method_version=METHODS.current.version,
        conversation=Conversation.objects.create(
            owner=source.owner, profile=profile, kind=RECTIFICATION, title=_("Birth-time rectification")
        ),
    )
    _link_to_source(case, offer)
    questions.ask(case, questions.FIRST)
    request_scoring(case)
    say(case, f"{wording.introduction(case)}\n\n{wording.question(case, questions.FIRST)}")
    live.touch(source, *source.messages.filter(card="offer"))
    return case


def _link_to_source(case: Case, offer: Offer) -> None:
    turns = Turn.objects.filter(conversation=offer.conversation).select_related("reply")
    readings = turns.filter(reply__revision__isnull=False).exclude(reply__text="").exclude(status=Turn.Status.FAILED)
    # A second reading, or one that made an offer, answered a complaint, which is not worth asking again.
    questions_read = readings.exclude(reply__offer__by_button=False).filter(intent__in=["", *Topic.values])
    last_read = questions_read.order_by("pk").last()
    case.source, case.offer = offer.conversation, offer
    case.prompted_by_id = turns.filter(reply=offer.message).values_list("question", flat=True).first()
    if last_read and last_read.reply:
        case.question_to_recheck_id = last_read.question_id
        case.recheck_hints = {"topic": last_read.reply.topic, "partner": last_read.request.get("partner")}
    else:
        case.question_to_recheck_id = case.prompted_by_id
        case.recheck_hints = {"topic": Topic.GENERAL}


def say(case: Case, text: str) -> None:
    """Add a message of the server's that answers a click and needs no turn."""
    live.append(case.conversation, role=Message.Role.ASSISTANT, author=Message.Author.GUIDE, text=text)


def end_without_adopting(conversation: Conversation) -> Case:
    with locked(conversation) as case:
        if case.status != Case.Status.UNCHANGED:
            require_status(case, Case.Status.OPEN)
            require_idle(conversation)
            close(case, Case.Status.UNCHANGED)
        dividers.mark_return(case)
    return case


def close(case: Case, status: Case.Status) -> None:
    case.status, case.closed_at, case.focus = status, timezone.now(), None
    case.save()
    live.touch(case.conversation, *case.conversation.messages.filter(card="delivery"))
    if case.source:
        live.touch(case.source, *case.source.messages.filter(card="offer"))
    if not case.reservation or case.was_adoptable:
        return
    since = timezone.now() - REFUND_INTERVAL
    if ledger.count_refunds(case.conversation.owner, RefundReason.NOT_ADOPTABLE, since):
        ledger.settle(case.reservation)
    else:
        ledger.refund(case.reservation, RefundReason.NOT_ADOPTABLE)


def expire_uncharged() -> int:
    """Close the cases that were opened a week ago and never used. Returns how many were due."""
    unused = Case.objects.filter(status=Case.Status.OPEN, reservation=None)
    due = list(unused.filter(created_at__lt=timezone.now() - UNCHARGED_LIFETIME).select_related("conversation")[:100])
    for found in due:
        with locked(found.conversation) as case:
            if unused.filter(pk=case.pk).exists():
                close(case, Case.Status.EXPIRED)
    return len(due)
