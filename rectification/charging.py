"""What becomes of a case's charge, and who writes its replies until there is one."""

from datetime import timedelta

from django.utils import timezone

from billing import ledger
from billing.models import RefundReason
from consult.models import Message, Turn
from consult.turns import allowance
from jyotisha.accounts.models import User
from rectification.models import Case

REFUND_INTERVAL = timedelta(days=30)
MAX_UNCHARGED_MODEL_TURNS = 5


def refund_is_available(owner: User) -> bool:
    return not ledger.count_refunds(owner, RefundReason.NOT_ADOPTABLE, timezone.now() - REFUND_INTERVAL)


def close_charge(case: Case) -> None:
    """For a case that ends. One that was ever adoptable has been settled already."""
    if not case.reservation or case.was_adoptable:
        return
    if not refund_is_available(case.conversation.owner):
        ledger.settle(case.reservation)
    elif ledger.refund(case.reservation, RefundReason.NOT_ADOPTABLE):
        for turn in case.turns.select_related("owner"):
            allowance.count_turn(turn)


def close_charge_on_deletion(instance: Case, **signal: object) -> None:
    """Deleting the conversation ends its case, as the button would."""
    if instance.is_in_progress:
        close_charge(instance)


def choose_writer(case: Case, turn: Turn) -> None:
    """Until a case is charged a model writes only its first few replies, each under the daily cap."""
    if case.reservation_id:
        return
    if case.turns.filter(author=Message.Author.MODEL).exclude(pk=turn.pk).count() >= MAX_UNCHARGED_MODEL_TURNS:
        allowance.use_guide(turn)
    else:
        allowance.spend_or_use_guide(turn)
