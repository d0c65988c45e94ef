"""Finding a case, and holding it. Every lookup by a user checks the owner."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from consult.models import Conversation, Message
from jyotisha.accounts.locks import lock_profile
from jyotisha.accounts.models import User
from jyotisha.problems import Problem
from rectification.models import Case


def cases() -> QuerySet[Case]:
    related = Case.objects.select_related("conversation__owner", "profile__current", "adoption")
    return related.annotate(version_read=F("conversation__version"))


def owned_case(user: User, conversation_id: int, case_id: int | None = None) -> Case:
    """The case named, or else the conversation's case in progress, or else the one that ended last."""
    held = cases().filter(conversation__in=user.conversations.filter(pk=conversation_id))
    held = held.filter(pk=case_id) if case_id else held.order_by(F("closed_at").desc(nulls_first=True))
    if not (case := held.first()):
        raise Http404
    return case


def case_in_progress(conversation: Conversation) -> Case | None:
    """Most conversations never had one, and are spared the search."""
    if not conversation.has_extras:
        return None
    return next(iter(cases().filter(conversation=conversation, status__in=Case.IN_PROGRESS)), None)


def case_of(message: Message) -> Case:
    if not (case := next(iter(cases().filter(pk=message.aside.partition(":")[2] or 0)), None)):
        raise Problem("invalid_case_id", _("This rectification could not be found."))
    return case


def afresh(case: Case, locked_conversation: Conversation, *, own_changes: int = 0) -> Case:
    """Every change to a case raises its conversation's version, so it is read again only if that has moved."""
    if getattr(case, "version_read", None) != locked_conversation.version - own_changes:
        case = cases().get(pk=case.pk)
    case.conversation = locked_conversation
    return case


@contextmanager
def locked(case: Case) -> Iterator[Case]:
    """The case as it is now, held until commit. Sharing the chat's lock leaves only one to take."""
    with transaction.atomic():
        case.conversation.lock()
        yield afresh(case, case.conversation)


@contextmanager
def profile_locked(case: Case) -> Iterator[None]:
    """For changing the birth details."""
    with transaction.atomic():
        lock_profile(case.profile)
        yield


def require_status(case: Case, *statuses: Case.Status) -> None:
    if case.status not in statuses:
        raise Problem("case_closed", _("This rectification has moved past that step, and it can't be changed."))
