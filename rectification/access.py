from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from consult.models import Conversation
from jyotisha.accounts.models import Profile, User
from jyotisha.problems import Problem
from rectification.models import Case


def cases() -> QuerySet[Case]:
    return Case.objects.select_related("conversation__owner", "profile__current", "adoption")


def owned_case(user: User, conversation_id: int) -> Case:
    return get_object_or_404(cases(), conversation__in=user.conversations.filter(pk=conversation_id))


def case_of(conversation: Conversation) -> Case:
    case = cases().filter(conversation=conversation).first()
    if not case:
        raise Problem("invalid_case_id", "This conversation has no case.")
    case.conversation = conversation
    return case


@contextmanager
def locked(conversation: Conversation) -> Iterator[Case]:
    """The conversation's case as it is now, held until commit. Sharing the chat's lock leaves only one to take."""
    with transaction.atomic():
        conversation.lock()
        yield case_of(conversation)


@contextmanager
def locked_with_profile(conversation: Conversation) -> Iterator[Case]:
    """For changing the birth time. The profile comes first, as it does in an edit of the birth details."""
    with transaction.atomic():
        Profile.objects.select_for_update(no_key=True).get(pk=conversation.profile_id)
        with locked(conversation) as case:
            yield case


def require_status(case: Case, status: Case.Status) -> None:
    if case.status != status:
        raise Problem("case_closed", _("This rectification has moved past that step, and it can't be changed."))
