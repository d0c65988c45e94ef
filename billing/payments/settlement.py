"""Brings an order and its wallet into line with what the provider says, however often and in whatever order.

A payment and its reversal may be heard of at the same moment. Each commits its own half before it looks for the
other, so at least one of them sees both.
"""

import logging
from collections import Counter
from collections.abc import Iterator

from django.db import transaction
from django.db.models import Q, Sum
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from billing import ledger
from billing.models import Entry, Order, Reversal, Wallet
from billing.payments.provider import Checkout

logger = logging.getLogger(__name__)


def hear(news: Checkout | Reversal) -> None:
    """Call outside a transaction. News of somebody else's payments on the same account changes no order."""
    if isinstance(news, Checkout):
        _hear_of_checkout(news)
    elif news.payment_id:
        _hear_of_reversal(news)


def audit_orders() -> Iterator[str]:
    """Each order's entries and takings against its own figures, in one query apiece."""
    for order in Order.objects.annotate(
        posted=Coalesce(Sum("entries__amount"), 0), bought=Sum("entries__amount", filter=Q(entries__kind="purchase"))
    ).select_related("wallet"):
        is_owed = order.status == Order.Status.PAID and (order.bought is not None or order.wallet.user_id is not None)
        due = order.credits - order.reversed_credits + order.shortfall if is_owed else 0
        if order.posted != due:
            yield f"Order {order.pk} should have added {due} credits, but added {order.posted}."
    for sale in Order.objects.annotate(taken=Coalesce(Sum("takings__amount"), 0)):
        kept = sale.amount - sale.reversed_amount if sale.status == Order.Status.PAID else 0
        if sale.taken != kept:
            yield f"Order {sale.pk} should have brought in {kept}, but its takings are {sale.taken}."


def _hear_of_checkout(checkout: Checkout) -> None:
    orders = Order.objects.filter(checkout_id=checkout.id).exclude(checkout_id="").exclude(status=Order.Status.PAID)
    if checkout.payment_id:
        orders.update(payment_id=checkout.payment_id)
    with transaction.atomic():
        order = orders.select_for_update(no_key=True).first()
        if order is None:
            return
        if checkout.status != Order.Status.PAID:
            if order.status in Order.UNFINISHED and checkout.status != Order.Status.OPEN:
                order.status = checkout.status
        elif checkout.amount in (None, order.amount) and checkout.currency in ("", order.currency):
            _pay(order)
        elif order.attention != Order.Attention.WRONG_AMOUNT:
            _call_staff(order, Order.Attention.WRONG_AMOUNT)
        if order.status not in Order.UNFINISHED:
            order.check_at = None
        order.save()


def _hear_of_reversal(news: Reversal) -> None:
    first = {"payment_id": news.payment_id, "kind": news.kind, "stage": news.stage, "amount": news.amount}
    Reversal.objects.get_or_create(pk=news.pk, defaults=first)
    Reversal.objects.filter(pk=news.pk).update(
        stage=Greatest("stage", int(news.stage)), amount=Greatest("amount", news.amount)
    )
    with transaction.atomic():
        order = Order.objects.select_for_update(no_key=True).filter(payment_id=news.payment_id).first()
        if order and order.status == Order.Status.PAID:
            _follow_reversals(order, ledger.lock_wallet_of(order))
            order.save()


def _pay(order: Order) -> None:
    order.status, order.paid_at, order.attention = Order.Status.PAID, timezone.now(), ""
    order.takings.create(amount=order.amount)
    wallet = ledger.lock_wallet_of(order)
    if wallet.user_id is None:
        _call_staff(order, Order.Attention.NO_ACCOUNT)
    else:
        ledger.post_for_order(wallet, order, Entry.Kind.PURCHASE, order.credits)
    _follow_reversals(order, wallet)


def _follow_reversals(order: Order, wallet: Wallet) -> None:
    amount = min(_money_gone_back(order.payment_id), order.amount)
    if amount == order.reversed_amount:
        return
    order.takings.create(amount=order.reversed_amount - amount)
    credits_before, order.reversed_amount = order.reversed_credits, amount
    change = order.reversed_credits - credits_before
    if not order.entries.exists():
        _call_staff(order, "" if amount == order.amount else Order.Attention.NO_ACCOUNT)
    elif change > 0:
        _take_back(order, wallet, change)
    elif change < 0:
        _give_back(order, wallet, -change)


def _money_gone_back(payment_id: str) -> int:
    sums: Counter[tuple[str, int]] = Counter()
    for reversal in Reversal.objects.filter(payment_id=payment_id):
        sums[reversal.kind, reversal.stage] += reversal.amount
    kind, standing, undone = Reversal.Kind, Reversal.Stage.STANDING, Reversal.Stage.UNDONE
    # Refunds are told twice: one by one, and as a running total, whose highest value may include some that failed.
    refunded = max(sums[kind.REFUND, standing], sums[kind.REFUND_TOTAL, standing] - sums[kind.REFUND, undone])
    return refunded + sums[kind.DISPUTE, standing]


def _take_back(order: Order, wallet: Wallet, credits: int) -> None:
    """What has been spent is not taken from a later top-up: staff decide about that."""
    taken = min(credits, wallet.balance)
    ledger.post_for_order(wallet, order, Entry.Kind.REVERSAL, -taken)
    if taken < credits:
        order.shortfall += credits - taken
        _call_staff(order, Order.Attention.SPENT)


def _give_back(order: Order, wallet: Wallet, credits: int) -> None:
    never_taken = min(credits, order.shortfall)
    order.shortfall -= never_taken
    ledger.post_for_order(wallet, order, Entry.Kind.RESTORED, credits - never_taken)
    if not order.shortfall:
        order.attention = ""


def _call_staff(order: Order, attention: str) -> None:
    order.attention, order.handled = attention, False
    if attention:
        logger.warning("order_needs_attention", extra={"order": order.pk, "cause": str(attention)})
