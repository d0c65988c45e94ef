"""A user's ledger in their own words, for the credits page and for exports."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.db.models import QuerySet
from django.utils.translation import pgettext

from billing.models import Entry, RefundReason
from jyotisha.accounts.models import User


def entries_of(user: User) -> QuerySet[Entry]:
    """Newest first, with all that `Line.of` reads. A credit that was only held for a free reply makes no line."""
    entries = Entry.objects.filter(wallet__user=user).exclude(reservation__closure__reason=RefundReason.FREE_REPLY)
    return entries.select_related("reservation__closure", "code", "order").order_by("-pk")


@dataclass(frozen=True)
class Line:
    at: datetime
    title: str
    detail: str
    amount: int
    balance: int

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(entry.created_at, *_describe(entry), entry.amount, entry.balance_after)


def _describe(entry: Entry) -> tuple[str, str]:
    if entry.order:
        return entry.get_kind_display(), f"{entry.order} · {entry.order.cost}"
    if entry.reservation is None:
        return entry.get_kind_display(), str(entry.code or entry.note)
    feature = entry.reservation.get_feature_display()
    if entry.kind == Entry.Kind.REFUND:
        title = pgettext("credits", "Refund: %(feature)s") % {"feature": feature}
        return title, entry.reservation.closure.get_reason_display()
    return feature, "" if hasattr(entry.reservation, "closure") else pgettext("credits", "In progress")
