from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from billing.models.codes import RedeemCode
from billing.models.prices import Feature


class Outcome(models.TextChoices):
    SETTLED = "settled", pgettext_lazy("credits", "Settled")
    REFUNDED = "refunded", pgettext_lazy("credits", "Refunded")


class RefundReason(models.TextChoices):
    FAILED = "failed", pgettext_lazy("credits", "Something failed on our side")
    STOPPED = "stopped", pgettext_lazy("credits", "Stopped before any text")
    INTERRUPTED = "interrupted", pgettext_lazy("credits", "The reply was interrupted")
    FREE_REPLY = "free_reply", pgettext_lazy("credits", "This reply was free")
    NOT_ADOPTABLE = "not_adoptable", pgettext_lazy("credits", "No time could be adopted")
    NO_REPORT = "no_report", pgettext_lazy("credits", "No usable text resulted")
    CANCELLED = "cancelled", pgettext_lazy("credits", "Cancelled")


class Wallet(models.Model):
    """Outlives its user, so that deleting an account leaves the ledger whole. Only `billing.ledger` changes it."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, verbose_name=pgettext_lazy("credits", "account")
    )
    balance = models.PositiveBigIntegerField(pgettext_lazy("credits", "balance"), default=0)

    class Meta:
        verbose_name = pgettext_lazy("credits", "wallet")
        verbose_name_plural = pgettext_lazy("credits", "wallets")

    def __str__(self) -> str:
        # No email: the audit trail copies this text, and keeps it after the account is gone.
        return f"{self._meta.verbose_name} {self.pk}"


class Reservation(models.Model):
    """Credits taken for one piece of work. Append-only."""

    wallet = models.ForeignKey(
        Wallet, models.PROTECT, related_name="reservations", verbose_name=pgettext_lazy("credits", "wallet")
    )
    feature = models.CharField(pgettext_lazy("credits", "feature"), max_length=16, choices=Feature)
    amount = models.PositiveIntegerField(pgettext_lazy("credits", "credits"))
    reference = models.CharField(pgettext_lazy("credits", "reference"), max_length=80, db_index=True)
    created_at = models.DateTimeField(pgettext_lazy("credits", "time"), default=timezone.now)

    class Meta:
        verbose_name = pgettext_lazy("credits", "charge")
        verbose_name_plural = pgettext_lazy("credits", "charges")

    def __str__(self) -> str:
        return self.reference


class Closure(models.Model):
    """How a reservation ended. The primary key allows one settlement or refund. Append-only."""

    reservation = models.OneToOneField(Reservation, models.PROTECT, primary_key=True)
    outcome = models.CharField(pgettext_lazy("credits", "outcome"), max_length=8, choices=Outcome)
    reason = models.CharField(pgettext_lazy("credits", "reason"), max_length=16, choices=RefundReason, blank=True)
    created_at = models.DateTimeField(pgettext_lazy("credits", "time"), default=timezone.now)

    def __str__(self) -> str:
        return self.get_outcome_display()


class Entry(models.Model):
    """One signed movement of credits. Append-only."""

    class Kind(models.TextChoices):
        WELCOME = "welcome", pgettext_lazy("credits", "Welcome gift")
        TOP_UP = "top_up", pgettext_lazy("credits", "Code redeemed")
        ADJUSTMENT = "adjustment", pgettext_lazy("credits", "Adjustment by staff")
        CHARGE = "charge", pgettext_lazy("credits", "Charge")
        REFUND = "refund", pgettext_lazy("credits", "Refund")
        PURCHASE = "purchase", pgettext_lazy("credits", "Purchase")
        REVERSAL = "reversal", pgettext_lazy("credits", "Payment refunded or disputed")
        RESTORED = "restored", pgettext_lazy("credits", "Payment restored")

    wallet = models.ForeignKey(
        Wallet, models.PROTECT, related_name="entries", verbose_name=pgettext_lazy("credits", "wallet")
    )
    kind = models.CharField(pgettext_lazy("credits", "kind"), max_length=10, choices=Kind)
    amount = models.IntegerField(pgettext_lazy("credits", "credits"))
    balance_after = models.PositiveBigIntegerField(pgettext_lazy("credits", "balance"))
    reservation = models.ForeignKey(
        Reservation,
        models.PROTECT,
        null=True,
        related_name="entries",
        db_index=False,  # the unique constraint below serves
        verbose_name=pgettext_lazy("credits", "charge"),
    )
    code = models.OneToOneField(
        RedeemCode, models.PROTECT, null=True, verbose_name=pgettext_lazy("credits", "redeem code")
    )
    order = models.ForeignKey(
        "Order", models.PROTECT, null=True, related_name="entries", verbose_name=pgettext_lazy("credits", "order")
    )
    note = models.CharField(pgettext_lazy("credits", "reason"), max_length=200, blank=True)
    # Unconstrained, as deleting that member of staff may neither remove this row nor rewrite it.
    staff = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.DO_NOTHING,
        null=True,
        db_constraint=False,
        db_index=False,
        related_name="+",
        verbose_name=pgettext_lazy("credits", "made by"),
    )
    created_at = models.DateTimeField(pgettext_lazy("credits", "time"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = pgettext_lazy("credits", "ledger entry")
        verbose_name_plural = pgettext_lazy("credits", "ledger")
        constraints = [
            models.UniqueConstraint(fields=["reservation", "kind"], name="one_charge_and_one_refund"),
            models.UniqueConstraint(fields=["wallet"], condition=Q(kind="welcome"), name="one_welcome_grant"),
            models.UniqueConstraint(fields=["order"], condition=Q(kind="purchase"), name="one_purchase_an_order"),
            models.CheckConstraint(
                condition=Q(kind="welcome", amount__gte=0)
                | Q(kind="top_up", amount__gt=0, code__isnull=False)
                | (Q(kind="adjustment") & ~Q(note=""))
                | Q(kind="charge", amount__lte=0, reservation__isnull=False)
                | Q(kind="refund", amount__gte=0, reservation__isnull=False)
                | Q(kind__in=["purchase", "restored"], amount__gte=0, order__isnull=False)
                | Q(kind="reversal", amount__lte=0, order__isnull=False),
                name="entry_fits_its_kind",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.amount:+}"


class Adjustment(Entry):
    """The entries that staff may add, under a permission of their own."""

    class Meta:
        proxy = True
        verbose_name = pgettext_lazy("credits", "balance adjustment")
        verbose_name_plural = pgettext_lazy("credits", "balance adjustments")


class WelcomedAddress(models.Model):
    """A keyed hash of an email address that has had its welcome grant. It outlives the account."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest
