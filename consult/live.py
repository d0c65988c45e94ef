"""Recording that a conversation changed, and telling its open pages. The database is the truth; pushes are hints."""

import asyncio
import logging
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction
from django.db.models import F, OuterRef, Subquery
from redis import RedisError

from consult.models import Conversation, Message
from jyotisha import background
from jyotisha.accounts.models import Profile

logger = logging.getLogger(__name__)

# By then the page has polled, so a push that is still queued is dropped.
PUSH_SECONDS = 2


def group_of(conversation_id: int) -> str:
    return f"conversation.{conversation_id}"


async def push(conversation_id: int, event: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer
    try:
        async with asyncio.timeout(PUSH_SECONDS):
            await layer.group_send(group_of(conversation_id), event)
    except (RedisError, OSError):
        logger.warning("push_lost", extra={"conversation": conversation_id})


def push_soon(conversation_id: int, event: dict[str, Any]) -> None:
    """Not awaited: a process sends its pushes one at a time, and replies that queued there would all run late."""
    background.spawn(push(conversation_id, event))


def advance(conversation: Conversation, **changes: Any) -> None:
    """Give the conversation a new version. It rises by exactly one unless this copy of the row was out of date."""
    row = Conversation.objects.filter(pk=conversation.pk)
    if row.filter(version=conversation.version).update(version=conversation.version + 1, **changes):
        vars(conversation).update(changes, version=conversation.version + 1)
    else:
        row.update(version=F("version") + 1, **changes)
        conversation.refresh_from_db(fields=["version", *changes])


def announce(conversation: Conversation) -> None:
    _announce([conversation.pk], version=conversation.version)


@transaction.atomic(savepoint=False)
def touch(conversation: Conversation, *messages: Message, **changes: Any) -> None:
    """Give the conversation, and those of its messages that changed, a new version, and tell its pages."""
    advance(conversation, **changes)
    if messages:
        Message.objects.filter(pk__in=[message.pk for message in messages]).update(version=conversation.version)
    for message in messages:
        message.version = conversation.version
    announce(conversation)


def append(conversation: Conversation, **fields: Any) -> Message:
    with transaction.atomic(savepoint=False):
        message = conversation.messages.create(**fields)
        touch(conversation, message, active_at=message.created_at)
    return message


@transaction.atomic(savepoint=False)
def touch_everything_about(profile: Profile, **signal: Any) -> None:
    """Labels and cards are derived when rendered, so new birth details can change any message."""
    conversations = Conversation.objects.filter(profile=profile)
    conversations.update(version=F("version") + 1)
    version = Subquery(Conversation.objects.filter(pk=OuterRef("conversation_id")).values("version"))
    settled = Message.objects.exclude(status=Message.Status.PENDING).exclude(role=Message.Role.USER)
    settled.filter(conversation__in=conversations).update(version=version)
    _announce(list(conversations.values_list("pk", flat=True)))


def _announce(conversation_ids: list[int], **details: int) -> None:
    """A socket that is told the version can skip a change which it has already sent."""

    async def tell() -> None:
        for conversation_id in conversation_ids:
            await push(conversation_id, {"type": "changed", **details})

    transaction.on_commit(lambda: background.spawn(tell()))
