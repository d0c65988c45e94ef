"""Whether answering again could give anything new, and whether it would be paid for."""

from enum import Enum, auto

from consult.models import CONSULTATION, Message


class Retry(Enum):
    FREE = auto()
    PAID = auto()


def retry_of(reply: Message) -> Retry | None:
    """None when there is nothing to retry, or when the same words would come back."""
    turn = getattr(reply, "turn", None)
    if not turn or turn.kind != CONSULTATION or reply.is_pending:
        return None
    terms = Retry.PAID if turn.reservation_id else Retry.FREE
    if reply.revision_id and reply.revision_id != reply.conversation.profile.current_id:
        return Retry.PAID if reply.is_reading else None
    if reply.failure or not reply.text or reply.author != Message.Author.GUIDE:
        return terms
    if reply.status == Message.Status.STOPPED:
        return Retry.FREE  # It only finishes what was paid for.
    return terms if reply.conversation.owner.may_use_model and terms == Retry.PAID else None
