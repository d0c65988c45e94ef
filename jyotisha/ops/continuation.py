"""What the continuation worker does, over and over, so that no work waits for an open page."""

import logging
from collections.abc import Callable

from django.db import close_old_connections

from billing.payments import recovery
from consult.reports.chain import coordinator
from consult.turns.closing import close_interrupted
from rectification.cases import expire_uncharged
from rectification.interview.recovery import read_lost_messages
from rectification.scoring_jobs import redispatch_lost

logger = logging.getLogger(__name__)

CHORES: dict[str, Callable[[], int]] = {
    "interrupted turns closed": close_interrupted,
    "scorings sent again": redispatch_lost,
    "lost messages read again": read_lost_messages,
    "unused cases expired": expire_uncharged,
    "reports continued": coordinator.sweep,
    "unpaid orders checked": recovery.sweep,
}


def sweep() -> dict[str, int | None]:
    """Each chore's count, or None where it failed. One failure, such as a database restart, stops no other."""
    counts: dict[str, int | None] = {}
    for name, chore in CHORES.items():
        try:
            counts[name] = chore()
        except Exception:
            logger.exception("chore_failed", extra={"chore": name})
            counts[name] = None
        finally:
            close_old_connections()
    return counts
