"""A chain holds an open reservation exactly while it runs."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from billing import ledger, pricing
from billing.models import Outcome, RefundReason
from consult.reports.chain.leases import lock_chain
from consult.reports.models import Chain, Job, Writer
from consult.reports.stops import BY_THE_USER, Stop
from consult.turns import allowance


def running_reservation_ids() -> QuerySet[Chain, Any]:
    return Chain.objects.filter(state=Chain.State.RUNNING).values_list("reservation_id", flat=True)


def is_paid(chain: Chain) -> bool:
    return chain.reservation is not None and ledger.outcome_of(chain.reservation) != Outcome.REFUNDED


def charge(chain: Chain, shown_price: int) -> None:
    """Work that is taken up again costs its price only if it had been refunded, so it is paid for once."""
    pricing.require_enabled(chain.feature)
    if not is_paid(chain):
        price = pricing.confirm_price(chain.feature, shown_price)
        chain.update(reservation=ledger.reserve(chain.report.profile.owner, chain.feature, price, str(chain)))


def finish(chain: Chain) -> None:
    assert chain.reservation
    chain.update(state=Chain.State.READY, due_at=timezone.now())
    ledger.settle(chain.reservation)


def stop(chain: Chain, reason: Stop) -> None:
    assert chain.reservation
    chain.update(state=Chain.State.STOPPED, stop_reason=reason, due_at=timezone.now())
    status = Job.Status.CANCELLED if reason in BY_THE_USER else Job.Status.FAILED
    unfinished = Job.objects.filter(candidate__chain=chain, status__in=Job.UNFINISHED)
    unfinished.update(status=status, error=reason, finished_at=timezone.now())
    if reason in BY_THE_USER and chain.draft_seen:
        ledger.settle(chain.reservation)
        return
    ledger.refund(chain.reservation, RefundReason.CANCELLED if reason in BY_THE_USER else RefundReason.NO_REPORT)
    if owner := chain.reservation.wallet.user:
        for job in Job.objects.filter(candidate__chain=chain, writer=Writer.MODEL).exclude(started_at=None).only("pk"):
            allowance.count(owner, f"job:{job.pk}")


def close_on_deletion(instance: Chain, **signal: object) -> None:
    """Deleting a report, its profile or its owner cancels the work."""
    chain = lock_chain(instance.pk)
    if chain and chain.state == Chain.State.RUNNING:
        stop(chain, Stop.CANCELLED)
