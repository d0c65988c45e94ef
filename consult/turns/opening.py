"""Accepting a message: the text, the turn and whatever it costs are stored together or not at all."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from consult import live
from consult.models import Conversation, Message, Turn
from consult.questions.danger import danger_in
from consult.turns import crisis, runner
from consult.turns.leases import next_expiry
from jyotisha.problems import Problem

MAX_MESSAGE_LENGTH = 4000
MAX_TURNS_A_MINUTE = 20


@dataclass(frozen=True)
class Submission:
    key: str
    text: str
    request: dict[str, Any] = field(default_factory=dict)
    kind: str = ""
    """Which handler answers. By default, the one for the conversation's kind."""
    label: str = ""
    """The start of the text, where a button wrote it and the user did not."""

    @property
    def fingerprint(self) -> str:
        """Other words under a key that was already used are a new message, and must not be mistaken for a repeat."""
        return hashlib.sha256(json.dumps([self.key, self.text, self.request], sort_keys=True).encode()).hexdigest()


def clean_text(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\0", "").strip()
    if len(text) > MAX_MESSAGE_LENGTH:
        message = _("A message can have up to %(limit)d characters. This one has %(length)d.")
        raise Problem("message_too_long", message % {"limit": MAX_MESSAGE_LENGTH, "length": len(text)})
    return text


def open_turn(
    conversation: Conversation,
    submission: Submission,
    admit: Callable[[Turn], None],
    question: Message | None = None,
    *,
    prepare: Callable[[], None] | None = None,
) -> Turn:
    """Start a turn, or return the one that this submission already started.

    An unsaved conversation is saved with it. `admit` applies the rules and charges of the turn's kind, after `prepare`
    has done any slow work outside the transaction. A crisis passes both by, and every limit.
    `question` is a stored message to answer again.
    """
    if not submission.text:
        raise Problem("empty_message", _("Write a message first."))
    earlier = Turn.objects.filter(owner=conversation.owner, key=submission.fingerprint)
    typed = "" if question else submission.text.removeprefix(submission.label).strip()
    danger = danger_in(typed) if typed else None
    try:
        if prepare and not (danger or earlier.exists()):
            _require_capacity(conversation)
            prepare()
        with transaction.atomic():
            conversation.lock()
            if turn := earlier.first():
                return turn
            if not conversation.pk:
                conversation.save()
            if danger:
                return crisis.meet(conversation, submission.fingerprint, submission.text, danger)
            return _create(conversation, submission, admit, question)
    except (IntegrityError, Problem):
        # A double click can get this far before its twin is stored. Whatever then stopped it, the twin's turn stands.
        if turn := earlier.first():
            return turn
        raise


def _require_capacity(conversation: Conversation) -> None:
    if conversation.pk:
        require_idle(conversation)
    recent = conversation.owner.turns.filter(created_at__gt=timezone.now() - timedelta(minutes=1))
    if recent.count() >= MAX_TURNS_A_MINUTE:
        raise Problem("too_many_turns", _("That is a lot of messages in one minute. Wait a moment and send it again."))
    if runner.is_full():
        raise Problem("busy", _("Many people are asking just now. Nothing was charged. Send it again in a moment."))


def _create(
    conversation: Conversation, submission: Submission, admit: Callable[[Turn], None], question: Message | None
) -> Turn:
    _require_capacity(conversation)
    author = Message.Author.MODEL if conversation.owner.may_use_model else Message.Author.GUIDE
    question = question or conversation.messages.create(role=Message.Role.USER, text=submission.text)
    reply = conversation.messages.create(role=Message.Role.ASSISTANT, status=Message.Status.PENDING, author=author)
    turn = conversation.turns.create(
        owner=conversation.owner,
        key=submission.fingerprint,
        kind=submission.kind or conversation.kind,
        question=question,
        reply=reply,
        request=submission.request,
        language=get_language() or settings.LANGUAGE_CODE,
        author=author,
        lease_expires_at=next_expiry(),
    )
    admit(turn)
    live.touch(conversation, question, reply, active_at=turn.created_at, archived=False)
    transaction.on_commit(lambda: runner.start(turn.pk))
    return turn


def require_idle(conversation: Conversation) -> None:
    if conversation.turns.filter(status__in=Turn.ACTIVE).exists():
        raise Problem("turn_running", _("A reply is still being written. Try again when it is done."))
