"""What a user can do in a consultation."""

from dataclasses import asdict

from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from consult import extensions, incidents, live
from consult.asking import Asking
from consult.hints import Hints
from consult.models import Conversation, Feedback, Message, Turn
from consult.retrying import Retry, retry_of
from consult.turns import closing
from consult.turns.opening import Submission, clean_text, open_turn
from jyotisha.problems import Problem

AUTOMATIC_TITLE_LENGTH = 40
MAX_TITLE_LENGTH = 80


def ask(conversation: Conversation, key: str, text: str, hints: Hints | None = None, price: int | None = None) -> Turn:
    """Send a message, which is charged only if it gets a new reading. `price` is the one that the user was shown."""
    text = clean_text(text)
    if not conversation.pk:
        conversation.title = Truncator(" ".join(text.split())).chars(AUTOMATIC_TITLE_LENGTH)
    submission = Submission(key, text, asdict(hints or Hints()))
    return open_turn(conversation, submission, Asking(conversation, submission, price))


def retry(answer: Message, price: int | None = None) -> Turn:
    """Answer the latest question again. The old answer is kept."""
    conversation = answer.conversation
    first = getattr(answer, "turn", None)
    if not (first and first.question):
        raise Problem("not_retryable", _("Only the latest answer can be retried."))
    if not (terms := retry_of(answer)):
        raise Problem("not_retryable", _("This answer would come out the same, so it can't be retried."))
    submission = Submission(f"retry-{answer.pk}", first.question.text, first.request)
    retrying = _Retrying(conversation, submission, price, retried=answer)
    retrying.is_free = terms == Retry.FREE
    return open_turn(conversation, submission, retrying, first.question)


class _Retrying(Asking):
    def admit(self, turn: Turn) -> None:
        assert turn.conversation and self._retried
        messages, last = turn.conversation.messages, self._retried.pk
        if messages.filter(pk__gt=last).exclude(pk=turn.reply_id or 0).exists():
            raise Problem("not_retryable", _("Only the latest answer can be retried."))
        super().admit(turn)
        earlier = messages.filter(turn__question=turn.question, superseded=False, pk__lte=last)
        earlier.update(superseded=True, version=turn.conversation.version)


@transaction.atomic
def rate(answer: Message, *, helpful: bool, reasons: list[str] | None) -> None:
    """With None, the reasons that were given stay."""
    answer.conversation.lock()
    answer.refresh_from_db(fields=["status", "card"])
    if answer.is_pending:
        raise Problem("turn_running", _("A reply is still being written. Try again when it is done."))
    if helpful:
        reasons = []
    elif reasons is None:
        reasons = Feedback.objects.filter(message=answer).values_list("reasons", flat=True).first() or []
    Feedback.objects.update_or_create(message=answer, defaults={"helpful": helpful, "reasons": reasons})
    live.touch(answer.conversation, answer)
    incidents.follow_rating(answer, helpful=helpful, reasons=reasons)
    if not helpful:
        extensions.thumbed_down.send(Feedback, message=answer, reasons=reasons)


@transaction.atomic
def delete(conversation: Conversation) -> None:
    conversation.lock()
    conversation.delete()


def stop_on_deletion(instance: Conversation, **signal: object) -> None:
    """Deleting a conversation, its profile or its owner ends a reply as Stop would, so what was shown stays charged."""
    closing.stop(instance)
    live.touch(instance)


@transaction.atomic
def arrange(conversation: Conversation, **changes: str | bool) -> None:
    conversation.lock()
    live.touch(conversation, **changes)


def rename(conversation: Conversation, title: str) -> None:
    title = " ".join(clean_text(title).split())
    if not 0 < len(title) <= MAX_TITLE_LENGTH:
        raise Problem("invalid_title", _("A title needs 1 to %(limit)d characters.") % {"limit": MAX_TITLE_LENGTH})
    arrange(conversation, title=title)
