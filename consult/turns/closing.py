"""The ways in which a turn ends. Each commits the final message and the settlement or refund together."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from billing import ledger
from consult import live
from consult.models import Conversation, Incident, Message, Turn
from consult.turns import allowance, drawing
from consult.turns.handler import Ending
from jyotisha.accounts.locks import lock_account_if_there, lock_account_of
from jyotisha.llm.tools import Abandoned

SWEEP_BATCH = 200

_USAGE = ("model_name", "model_calls", "input_tokens", "cached_tokens", "output_tokens")
_LEARNED = (
    *("status", "failure", "finished_at", "free", "author", "intent", "method_version"),
    *("gated_sentences", "dropped_sentences", *_USAGE),
)

_REPLY_STATUS = {
    Turn.Status.DONE: Message.Status.COMPLETE,
    Turn.Status.STOPPED: Message.Status.STOPPED,
    Turn.Status.FAILED: Message.Status.FAILED,
}


@transaction.atomic
def finish(turn: Turn, ending: Ending, diagnosis: str = "") -> None:
    """For the turn's own task. `diagnosis` is for staff, and holds none of the user's text."""
    assert turn.reply
    lock_account_if_there(turn.owner_id)
    if ending.delivered and turn.holds_no_reading:
        _forget_reading(turn)
    turn.reply.text = "\n\n".join(part for part in (turn.reply.text, *ending.facts) if part)
    status = Turn.Status.DONE if ending.delivered else Turn.Status.FAILED
    refund = "failed" if ending.failure or not ending.delivered else "free_reply" if turn.free else ""
    _close(turn, status, ending.failure, refund=refund, diagnosis=diagnosis)


def record_usage(turn: Turn) -> None:
    """For a task whose turn was ended by somebody else. It has used its tokens all the same."""
    Turn.objects.filter(pk=turn.pk).update(**{name: getattr(turn, name) for name in _USAGE})


@transaction.atomic
def stop(conversation: Conversation) -> None:
    if not (turn := _hold(conversation.turns.all())):
        return
    if turn.reply and turn.reply.text:
        if turn.holds_no_reading:
            _forget_reading(turn)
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
    _forget_reading(turn, even_if_free=True)
    turn.reply.save(update_fields=["revision", "basis", "answer"])
    turn.save(update_fields=["free"])


def _forget_reading(turn: Turn, *, even_if_free: bool = False) -> None:
    assert turn.reply
    if even_if_free or not turn.free:
        turn.reply.revision, turn.reply.basis, turn.reply.answer, turn.free = None, [], None, True


def _close(turn: Turn, status: Turn.Status, failure: str = "", *, refund: str, diagnosis: str = "") -> None:
    """Raises `Abandoned` if somebody else has ended the turn. Call under the account's lock."""
    wrote = turn.author
    turn.status, turn.failure, turn.finished_at = status, failure, timezone.now()
    turn.author = turn.reply.author if turn.reply else turn.author
    learned = {name: getattr(turn, name) for name in _LEARNED}
    if not Turn.objects.filter(pk=turn.pk, status__in=Turn.ACTIVE).update(**learned):
        raise Abandoned
    if turn.conversation and (reply := turn.reply):
        live.advance(turn.conversation)
        reply.status, reply.failure, reply.progress = _REPLY_STATUS[status], failure, ""
        reply.version = turn.conversation.version
        fields = ["status", "failure", "progress", "version", "text", "author", "card", "menu", "revision", "basis"]
        if status == Turn.Status.FAILED or not reply.text:
            reply.answer = None  # What was refunded unseen must not reach a follow-up or an export.
        if not reply.text:
            reply.basis = []
        reply.save(update_fields=fields + ["answer"] * (reply.answer is None))
        if status != Turn.Status.DONE:
            _unfold_retried_answer(turn, turn.conversation)
        if status == Turn.Status.DONE and not (refund and turn.reservation_id):
            drawing.announce_ending(turn)
        else:
            live.announce(turn.conversation)
    if turn.reservation_id and not refund:
        ledger.settle_open(turn.reservation_id)
    elif turn.reservation:
        if wrote == Message.Author.MODEL:
            allowance.count(turn.owner, f"turn:{turn.pk}")
        ledger.refund(turn.reservation, refund)
    if failure:
        failed_calls = [f"{receipt.tool}: {receipt.code}" for receipt in turn.receipts.exclude(code="")]
        causes = "; ".join(dict.fromkeys(filter(None, [failure, diagnosis, *failed_calls])))
        Incident.objects.create(turn=turn, source=Incident.Source.FAILURE, diagnosis=causes[:200])


def _unfold_retried_answer(turn: Turn, conversation: Conversation) -> None:
    """A retry that gave no whole answer does not replace one."""
    whole = conversation.messages.filter(turn__question=turn.question_id, status=Message.Status.COMPLETE)
    if answer := whole.filter(superseded=True).last():
        answer.superseded = False
        answer.save(update_fields=["superseded"])
        live.touch(conversation, answer)
