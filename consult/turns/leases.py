"""A turn is claimed once and never handed on, so being in the running state is what it means to hold its lease."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from consult.models import Turn


def next_expiry() -> datetime:
    return timezone.now() + timedelta(seconds=settings.TURN_LEASE_SECONDS)


def claim(turn_id: int) -> Turn | None:
    turn = Turn.objects.filter(pk=turn_id)
    if not turn.filter(status=Turn.Status.QUEUED).update(status=Turn.Status.RUNNING, lease_expires_at=next_expiry()):
        return None
    related = "conversation__owner", "conversation__profile__current", "question", "reply", "reservation"
    return next(iter(turn.select_related(*related)), None)


def renew(turn_id: int) -> bool:
    return bool(Turn.objects.filter(pk=turn_id, status=Turn.Status.RUNNING).update(lease_expires_at=next_expiry()))
