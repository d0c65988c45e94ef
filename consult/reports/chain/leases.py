"""Who may move a chain on. A lease spares others the wait; the account's lock keeps each step whole."""

from datetime import timedelta
from uuid import UUID, uuid4

from django.db.models import Q, QuerySet
from django.utils import timezone

from consult.reports.models import Chain
from jyotisha.accounts.locks import lock_account_of

LEASE = timedelta(seconds=30)


def waiting() -> QuerySet[Chain]:
    """Chains that need a step and that nobody holds."""
    now = timezone.now()
    return Chain.objects.filter(
        Q(lease_until=None) | Q(lease_until__lte=now), state=Chain.State.RUNNING, due_at__lte=now
    )


def claim(chain_id: int) -> UUID | None:
    token = uuid4()
    claimed = waiting().filter(pk=chain_id).update(lease_token=token, lease_until=timezone.now() + LEASE)
    return token if claimed else None


def release(chain_id: int, token: UUID) -> None:
    Chain.objects.filter(pk=chain_id, lease_token=token).update(lease_token=None, lease_until=None)


def lock_chain(chain_id: int) -> Chain | None:
    """The chain as it stands under its account's lock, or None if it has been deleted."""
    chain = Chain.objects.filter(pk=chain_id)
    lock_account_of(chain, "report__profile__owner")
    return chain.first()
