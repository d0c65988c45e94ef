"""Asking the provider, for when its webhook is late or lost."""

import logging
import time
from datetime import timedelta

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from billing.models import Order
from billing.payments import provider, settlement

LONGEST_WAIT = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=30)
# A bank may take three months over a dispute.
REVERSALS_WINDOW = timedelta(days=120)
SWEEP_SECONDS = 5

logger = logging.getLogger(__name__)


def sweep() -> int:
    """The continuation worker's chore. Returns how many orders it asked about."""
    if not provider.is_configured():
        return 0
    asked = check_due(Order.objects.all())
    if cache.add("reversals-listed", True, LONGEST_WAIT.total_seconds()):
        _check_reversals()
    return asked


def check_due(orders: QuerySet[Order]) -> int:
    """Begins no call after a few seconds, so that a slow provider holds up little else."""
    deadline, asked = time.monotonic() + SWEEP_SECONDS, 0
    for order in orders.filter(check_at__lte=timezone.now()).order_by("check_at")[:100]:
        if time.monotonic() > deadline:
            break
        check(order)
        asked += 1
    return asked


def check(order: Order) -> None:
    """The next check waits a tenth of the order's age: most orders are paid within minutes, or never."""
    now = timezone.now()
    age = now - order.created_at
    next_check = now + min(age / 10, LONGEST_WAIT) if age < GIVE_UP_AFTER else None
    Order.objects.filter(pk=order.pk, status__in=Order.UNFINISHED).update(check_at=next_check)
    try:
        settlement.hear(provider.current().look_up(order.checkout_id))
    except provider.ProviderError as error:
        logger.warning("order_not_checked", extra={"order": order.pk, "cause": str(error)})
    order.refresh_from_db()


def _check_reversals() -> None:
    if not Order.objects.filter(status=Order.Status.PAID).exists():
        return
    try:
        for reversal in provider.current().reversals_since(timezone.now() - REVERSALS_WINDOW):
            settlement.hear(reversal)
    except provider.ProviderError as error:
        logger.warning("reversals_not_checked", extra={"cause": str(error)})
