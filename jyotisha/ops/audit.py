"""Whether the credits add up, and whether everything that holds some is still under way."""

from collections.abc import Iterator

from billing import ledger
from billing.payments.settlement import audit_orders
from consult.models import Turn
from consult.reports.chain.charges import running_reservation_ids
from rectification.models import Case


def audit_ledger() -> list[str]:
    """Every discrepancy, in words. Each check is one query, so it sees one moment and is safe beside live traffic."""
    return [*ledger.audit_balances(), *audit_orders(), *_abandoned_reservations()]


def _abandoned_reservations() -> Iterator[str]:
    abandoned = (
        ledger.open_reservations()
        .exclude(turn__status__in=Turn.ACTIVE)
        .exclude(case__status__in=Case.IN_PROGRESS, case__was_adoptable=False)
        # One NULL in the list would make NOT IN match nothing.
        .exclude(pk__in=running_reservation_ids().exclude(reservation=None))
    )
    for charge in abandoned.order_by("pk"):
        yield f"Reservation {charge.pk} ({charge.reference}) is still open, but nothing is running for it."
