"""The service's figures by day, in its own time zone."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Count, Q, Sum
from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from billing.models import Entry, Feature, Outcome, Reservation
from consult.models import Message, Turn
from consult.reports.models import Job
from jyotisha.accounts.models import User

DAYS = 30

HEADINGS = {
    "sign_ups": pgettext_lazy("staff", "Sign-ups"),
    "paid_turns": pgettext_lazy("staff", "Paid turns"),
    "turns": pgettext_lazy("staff", "Turns"),
    "failures": pgettext_lazy("staff", "Failures"),
    "fallbacks": pgettext_lazy("staff", "Fallbacks"),
    "dropped": pgettext_lazy("staff", "Dropped sentences"),
    "tokens_in": pgettext_lazy("staff", "Input tokens"),
    "tokens_cached": pgettext_lazy("staff", "Cached tokens"),
    "tokens_out": pgettext_lazy("staff", "Output tokens"),
    "charged": pgettext_lazy("staff", "Credits charged"),
    "refunded": pgettext_lazy("staff", "Credits refunded"),
    "bought": pgettext_lazy("staff", "Credits bought"),
    "topped_up": pgettext_lazy("staff", "Credits redeemed"),
    "granted": pgettext_lazy("staff", "Grants and adjustments"),
}

_TOKENS = {"tokens_in": Sum("input_tokens"), "tokens_cached": Sum("cached_tokens"), "tokens_out": Sum("output_tokens")}
_SOURCES: dict[Any, dict[str, Any]] = {
    Turn: {
        "turns": Count("pk"),
        "failures": Count("pk", filter=~Q(failure="")),
        "fallbacks": Count("pk", filter=Q(author=Message.Author.FALLBACK)),
        "dropped": Sum("dropped_sentences"),
        **_TOKENS,
    },
    Job: _TOKENS,
    # Deleting an account of staff leaves a stand-in for the audit trail.
    User: {"sign_ups": Count("pk", filter=~Q(email__endswith="@deleted.invalid"))},
    Reservation: {
        "paid_turns": Count(
            "pk", filter=Q(feature=Feature.CONSULTATION, amount__gt=0, closure__outcome=Outcome.SETTLED)
        )
    },
    Entry: {
        "charged": -Sum("amount", filter=Q(kind=Entry.Kind.CHARGE)),
        "refunded": Sum("amount", filter=Q(kind=Entry.Kind.REFUND)),
        "bought": Sum("amount", filter=Q(order__isnull=False)),
        "topped_up": Sum("amount", filter=Q(kind=Entry.Kind.TOP_UP)),
        "granted": Sum("amount", filter=Q(kind__in=[Entry.Kind.WELCOME, Entry.Kind.ADJUSTMENT])),
    },
}


def figures_by_day(last: date) -> dict[date, dict[str, int]]:
    """Newest first. Days on which nothing happened are there too."""
    days = {last - timedelta(days=back): dict.fromkeys(HEADINGS, 0) for back in range(DAYS)}
    start, end = period(last)
    for model, sums in _SOURCES.items():
        when = "date_joined" if model is User else "created_at"
        rows = model.objects.filter(**{f"{when}__gte": start, f"{when}__lt": end})
        for row in rows.values(day=TruncDate(when)).annotate(**sums):
            for name in sums:
                days[row["day"]][name] += row[name] or 0
    return days


def drops_by_model(last: date) -> list[dict[str, Any]]:
    """Over the same days: each model's turns, its sentences, the share of them dropped, and the replies replaced."""
    start, end = period(last)
    turns = Turn.objects.filter(created_at__gte=start, created_at__lt=end).exclude(model_name="")
    rows: Any = turns.exclude(author=Message.Author.GUIDE).values("model_name").order_by("model_name")
    figures = {name: _SOURCES[Turn][name] for name in ("turns", "dropped", "fallbacks")}
    return [
        {**row, "rate": 100 * row["dropped"] / max(row["sentences"], 1)}
        for row in rows.annotate(sentences=Sum("gated_sentences"), **figures)
    ]


def period(last: date) -> tuple[datetime, datetime]:
    return midnight(last - timedelta(days=DAYS - 1)), midnight(last + timedelta(days=1))


def midnight(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min))
