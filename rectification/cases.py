"""Opening, pausing and closing a case."""

from contextlib import suppress
from datetime import timedelta

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from billing import pricing
from billing.models import Feature
from consult import live
from consult.models import Turn
from consult.turns.opening import require_idle
from jyotisha.accounts.models import Profile
from rectification import charging, dividers, offers, transcript
from rectification.access import locked, require_status
from rectification.interview import family, questions, wording
from rectification.methods import METHODS
from rectification.models import Case, Offer
from rectification.scoring_jobs import request_scoring

UNCHARGED_LIFETIME = timedelta(days=7)


@transaction.atomic
def open_case(offer: Offer, shown_price: int, margin: int = 0) -> Case:
    """Free. A second click on the same card finds the same case."""
    conversation = offer.conversation
    conversation.lock()
    profile = Profile.objects.get(pk=conversation.profile_id)
    if opened := Case.objects.filter(offer=offer).first():
        return opened
    offers.require_eligible(conversation)
    require_idle(conversation)
    case = Case(
        conversation=conversation,
        source=conversation,
        offer=offer,
        profile=profile,
        price=pricing.confirm_price(Feature.RECTIFICATION, shown_price),
        margin=margin,
        method_version=METHODS.current.version,
    )
    dividers.choose_question(case, offer)
    case.save()
    first = family.first_question(case) or questions.FIRST
    questions.ask(case, first)
    request_scoring(case)
    transcript.say(case, f"{wording.introduction(case)}\n\n{wording.question(case, first)}")
    return case


def pause(case: Case) -> None:
    """Give the composer back to the consultation."""
    if case.has_own_session:
        return
    with locked(case) as case:
        if case.is_in_progress:
            _set_paused(case, paused=True)


def resume(case: Case) -> None:
    """If other things were said meanwhile, the case says again where it stood."""
    with locked(case) as case:
        require_status(case, *Case.IN_PROGRESS)
        require_idle(case.conversation)
        _set_paused(case, paused=False)
        if case.conversation.messages.values_list("aside", flat=True).last() == case.aside:
            return
        if shows_result := case.status == Case.Status.OPEN and case.delivered:
            transcript.withdraw_result_card(case)
        text = "{}\n\n{}".format(_("Let's pick up where we left off."), wording.pending_step(case))
        transcript.say(case, text.strip(), card=transcript.DELIVERY if shows_result else "")


def _set_paused(case: Case, *, paused: bool) -> None:
    case.paused = paused
    case.save(update_fields=["paused"])
    live.touch(case.conversation)


def end_without_adopting(case: Case) -> None:
    with locked(case) as case:
        if case.status != Case.Status.UNCHANGED:
            require_status(case, Case.Status.OPEN)
            require_idle(case.conversation)
            close(case, Case.Status.UNCHANGED)


def close(case: Case, status: Case.Status) -> None:
    """Also for a case that had ended otherwise, as when its adoption is undone later."""
    if case.is_in_progress and not case.has_own_session:
        transcript.fold(case)
    case.status, case.closed_at, case.focus, case.paused = status, timezone.now(), None, False
    case.save()
    transcript.redraw(case)
    if status != Case.Status.EXPIRED:
        dividers.mark_outcome(case)
    charging.close_charge(case)


def expire_uncharged() -> int:
    """Close the cases that were opened a week ago and never used. Returns how many were due."""
    unused = Case.objects.filter(status=Case.Status.OPEN, reservation=None)
    unused = unused.exclude(conversation__turns__status__in=Turn.ACTIVE)
    due = list(unused.filter(created_at__lt=timezone.now() - UNCHARGED_LIFETIME).select_related("conversation")[:100])
    for found in due:
        with suppress(ObjectDoesNotExist), locked(found) as case:
            if unused.filter(pk=case.pk).exists():
                close(case, Case.Status.EXPIRED)
    return len(due)
