"""Accepting a message: the text, the turn and whatever it costs are stored together or not at all."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from consult import live
from consult.models import Conversation, Message, Turn
from consult.questions.danger import danger_in
from consult.turns import crisis, drawing, runner
from consult.turns.handler import TurnHandler
from consult.turns.leases import next_expiry
from consult.turns.standing import Standing, still_writing
from jyotisha.accounts.locks import lock_account, lock_profile
from jyotisha.problems import Problem

MAX_MESSAGE_LENGTH = 4000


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


class Admission:
    """The rules and charges of a kind of turn. A crisis passes them by, and every limit."""

    def prepare(self) -> None:
        """Slow work, before the transaction."""

    def shape(self, turn: Turn, standing: Standing) -> None:
        """Fill in the turn and its reply, which are about to be stored."""

    def admit(self, turn: Turn) -> None:
        """Once they are stored. A `Problem` takes everything back."""

    def handler(self, turn: Turn) -> TurnHandler | None:
        """One that needs to load nothing again. Without it, the turn is read afresh by the handler of its kind."""
        return None


class _AdmittedBy(Admission):
    def __init__(self, admit: Callable[[Turn], None]) -> None:
        self._admit = admit

    def admit(self, turn: Turn) -> None:
        self._admit(turn)


def open_turn(
    conversation: Conversation,
    submission: Submission,
    admission: Admission | Callable[[Turn], None],
    question: Message | None = None,
) -> Turn:
    """Start a turn, or return the one that this submission already started.

    An unsaved conversation is saved with it. `question` is a stored message to answer again.
    """
    if not submission.text:
        raise Problem("empty_message", _("Write a message first."))
    admission = admission if isinstance(admission, Admission) else _AdmittedBy(admission)
    typed = "" if question else submission.text.removeprefix(submission.label).strip()
    danger = danger_in(typed) if typed else None
    try:
        if not danger:
            _require_room_in_this_process()
            admission.prepare()
        with transaction.atomic():
            if conversation.pk:
                lock_account(conversation.owner_id)
            else:
                lock_profile(conversation.profile)
            standing = Standing(conversation, submission.fingerprint)
            if turn := standing.repeated():
                return turn
            if danger:
                if not conversation.pk:
                    conversation.save()
                return crisis.meet(conversation, submission.fingerprint, submission.text, danger)
            standing.require_room()
            return _create(conversation, submission, admission, standing, question)
    except (IntegrityError, Problem):
        # A double click can get this far before its twin is stored. Whatever then stopped it, the twin's turn stands.
        if turn := Turn.objects.filter(owner=conversation.owner, key=submission.fingerprint).first():
            return turn
        raise


def _require_room_in_this_process() -> None:
    if runner.is_full():
        raise Problem("busy", _("Many people are asking just now. Nothing was charged. Send it again in a moment."))


def _create(
    conversation: Conversation, submission: Submission, admission: Admission, standing: Standing, asked: Message | None
) -> Turn:
    if conversation.pk:
        live.advance(conversation, active_at=timezone.now(), archived=False)
    else:
        conversation.version = 1
        conversation.save()
    author = Message.Author.MODEL if conversation.owner.may_use_model else Message.Author.GUIDE
    here = {"conversation": conversation, "version": conversation.version}
    question = asked or Message(role=Message.Role.USER, text=submission.text, **here)
    reply = Message(role=Message.Role.ASSISTANT, status=Message.Status.PENDING, author=author, **here)
    turn = Turn(
        owner=conversation.owner,
        conversation=conversation,
        key=submission.fingerprint,
        kind=submission.kind or conversation.kind,
        question=question,
        reply=reply,
        request=submission.request,
        language=get_language() or settings.LANGUAGE_CODE,
        author=author,
        lease_expires_at=next_expiry(),
    )
    admission.shape(turn, standing)
    Message.objects.bulk_create([reply] if asked else [question, reply])
    turn.save()
    admission.admit(turn)
    handler = admission.handler(turn)
    if not (handler and turn.author == Message.Author.GUIDE):
        drawing.announce_opening(turn)
    transaction.on_commit(lambda: runner.start(turn.pk, handler))
    return turn


def require_idle(conversation: Conversation) -> None:
    if conversation.turns.filter(status__in=Turn.ACTIVE).exists():
        raise still_writing()
