"""Every lookup of a conversation or message goes through here, and so checks the owner."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from consult.models import CONSULTATION, Conversation, Message
from jyotisha.accounts.models import User

# Built once: Django takes longer to build it than the database to run it.
_CONVERSATIONS = Conversation.objects.select_related("owner__wallet", "profile__current").annotate(
    extras_exist=Exists(Message.objects.filter(Q(card__gt="") | Q(aside__gt=""), conversation=OuterRef("pk")))
)


def conversations_of(user: User) -> QuerySet[Conversation]:
    return _CONVERSATIONS.filter(owner=user)


def owned_conversation(user: User, pk: int) -> Conversation:
    return get_object_or_404(conversations_of(user), pk=pk)


def owned_consultation(user: User, pk: int) -> Conversation:
    return get_object_or_404(conversations_of(user), pk=pk, kind=CONSULTATION)


def owned_answer(user: User, pk: int) -> Message:
    answers = Message.objects.filter(
        conversation__owner=user, conversation__kind=CONSULTATION, role=Message.Role.ASSISTANT, aside=""
    )
    return get_object_or_404(answers.select_related("conversation__owner", "conversation__profile__current"), pk=pk)
