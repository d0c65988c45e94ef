"""The ways in which a turn ends. Each commits the final message and the settlement or refund together."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from billing import ledger
from consult import live
from consult.models import Conversation, Incident, Message, Turn
from consult.turns import allowance
from consult.turns.handler import Ending
from jyotisha.accounts.locks import lock_account_of

SWEEP_BATCH = 200

_REPLY_STATUS = {
    Turn.Status.DONE: Message.Status.COMPLETE,
    Turn.Status.STOPPED: Message.Status.STOPPED,
    Turn.Status.FAILED: Message.Status.FAILED,
}


def finish(turn: Turn, ending: Ending, diagnosis: str = "") -> None:
    """For the turn's own task, which holds the lock. `diagnosis` is for staff, and holds none of the user's text."""
    assert turn.reply
    if ending.delivered:
        _waive_if_no_reading(turn)
    turn.reply.text = "\n\n".join(part for part in (turn.reply.text, *ending.facts) if part)
    turn.reply.save(update_fields=["text", "author", "card", "menu"])
    status = Turn.Status.DONE if ending.delivered else Turn.Status.FAILED
    refund = "failed" if ending.failure or not ending.delivered else "free_reply" if turn.free else ""
    _close(turn, status, ending.failure, refund=refund, diagnosis=diagnosis)


@transaction.atomic
def stop(conversation: Conversation) -> None:
    if not (turn := _hold(conversation.turns.all())):
        return
    if turn.reply and turn.reply.text:
        _waive_if_no_reading(turn)
        _close(turn, Turn.Status.STOPPED, refund="free_reply" if turn.free else "")
    else:
        _close(turn, Turn.Status.STOPPED, refund="stopped")


@transaction.atomic
def fail(turn_id: int, failure: str) -> None:
    if turn := _hold(Turn.objects.filter(pk=turn_id)):
        _close(turn, Turn.Status.FAILED, failure, refund="failed")


def close_interrupted() -> int:
    """Close and refund turns whose process died. Returns how many."""
    expired = Turn.objects.filter(status__in=Turn.ACTIVE, lease_expires_at__lt=timezone.now())
    closed = 0
    for turn_id in list(expired.order_by("lease_expires_at").values_list("pk", flat=True)[:SWEEP_BATCH]):
        with transaction.atomic():
            if turn := _hold(expired.filter(pk=turn_id)):
                _close(turn, Turn.Status.FAILED, "interrupted", refund="interrupted")
                closed += 1
    return closed


def _hold(turns: QuerySet[Turn]) -> Turn | None:
    """Lock an active turn, and its reply too, so that no more text can slip in."""
    lock_account_of(turns)
    turn = turns.select_for_update(no_key=True).filter(status__in=Turn.ACTIVE).first()
    if turn and turn.conversation:
        turn.reply = turn.conversation.messages.select_for_update(no_key=True).get(pk=turn.reply_id or 0)
    return turn


def waive(turn: Turn) -> None:
    """The reply holds no reading after all, so it is free, and the reading that was prepared for it goes."""
    assert turn.reply
    turn.reply.revision, turn.reply.basis, turn.reply.answer = None, [], None
    turn.reply.save(update_fields=["revision", "basis", "answer"])
    turn.free = True
    turn.save(update_fields=["free"])


def _waive_if_no_reading(turn: Turn) -> None:
    if turn.holds_no_reading and not turn.free:
        waive(turn)


def _close(turn: Turn, status: Turn.Status, failure: str = "", *, refund: str, diagnosis: str = "") -> None:
    if turn.reservation and refund:
        allowance.count_turn(turn)
    turn.status, turn.failure, turn.finished_at = status, failure, timezone.now()
    turn.author = turn.reply.author if turn.reply else turn.author
    what_it_learned = [
        "free",
        "author",
        "intent",
        "method_version",
        "model_name",
        "gated_sentences",
        "dropped_sentences",
    ]
    turn.save(update_fields=["status", "failure", "finished_at", *what_it_learned])
    if turn.conversation and turn.reply:
        live.touch(turn.conversation, turn.reply)
        turn.reply.status, turn.reply.failure, turn.reply.progress = _REPLY_STATUS[status], failure, ""
        if status == Turn.Status.FAILED or not turn.reply.text:
            turn.reply.answer = None  # What was refunded unseen must not reach a follow-up or an export.
        turn.reply.save(update_fields=["status", "failure", "progress", "answer"])
        if status != Turn.Status.DONE:
            _unfold_retried_answer(turn, turn.conversation)
    if turn.reservation and refund:
        ledger.refund(turn.reservation, refund)
    elif turn.reservation:
        ledger.settle(turn.reservation)
    if failure:
        failed_calls = [str(receipt) for receipt in turn.receipts.exclude(code="")]
        causes = "; ".join(dict.fromkeys(filter(None, [failure, diagnosis, *failed_calls])))
        Incident.objects.create(turn=turn, source=Incident.Source.FAILURE, diagnosis=causes[:200])


def _unfold_retried_answer(turn: Turn, conversation: Conversation) -> None:
    """A retry that gave no whole answer does not replace one."""
    whole = conversation.messages.filter(turn__question=turn.question_id, status=Message.Status.COMPLETE)
    if answer := whole.filter(superseded=True).last():
        answer.superseded = False
        answer.save(update_fields=["superseded"])
        live.touch(conversation, answer)
