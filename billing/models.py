from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy, pgettext_lazy


class Feature(models.TextChoices):
    CONSULTATION = "consultation", pgettext_lazy("credits", "Consultation reply")
    RECTIFICATION = "rectification", pgettext_lazy("credits", "Birth-time rectification")
    REPORT = "report", pgettext_lazy("credits", "Written report")
    REPORT_EDIT = "report_edit", pgettext_lazy("credits", "Report edit")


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


class Price(models.Model):
    feature = models.CharField(pgettext_lazy("credits", "feature"), max_length=16, choices=Feature, unique=True)
    amount = models.PositiveIntegerField(pgettext_lazy("credits", "credits"))
    enabled = models.BooleanField(pgettext_lazy("credits", "switched on"), default=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = pgettext_lazy("credits", "price")
        verbose_name_plural = pgettext_lazy("credits", "prices and switches")

    def __str__(self) -> str:
        return self.get_feature_display()


class Policy(models.Model):
    """The one row of settings that staff edit."""

    welcome_grant = models.PositiveIntegerField(pgettext_lazy("credits", "welcome grant"))
    top_up_text_zh = models.TextField(gettext_lazy("how to get a code, in Chinese"))
    top_up_text_en = models.TextField(gettext_lazy("how to get a code, in English"))

    class Meta:
        verbose_name = verbose_name_plural = gettext_lazy("welcome grant and top-up text")
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_credit_policy")]

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @property
    def top_up_text(self) -> str:
        return self.top_up_text_en if get_language() == "en" else self.top_up_text_zh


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


class CodeBatch(models.Model):
    label = models.CharField(pgettext_lazy("credits", "label"), max_length=80)
    amount = models.PositiveIntegerField(gettext_lazy("Credits for each code"))
    expires_at = models.DateTimeField(pgettext_lazy("credits", "expires"), null=True, blank=True)
    created_at = models.DateTimeField(pgettext_lazy("credits", "time"), default=timezone.now, editable=False)
    # Names the form that made the batch, so that a reload or a double click makes no second one.
    request_key = models.UUIDField(unique=True, editable=False)

    class Meta:
        verbose_name = pgettext_lazy("credits", "batch of codes")
        verbose_name_plural = pgettext_lazy("credits", "batches of codes")

    def __str__(self) -> str:
        return self.label


class RedeemCode(models.Model):
    """It has been used if a ledger entry points at it."""

    batch = models.ForeignKey(
        CodeBatch, models.PROTECT, related_name="codes", verbose_name=pgettext_lazy("credits", "batch of codes")
    )
    digest = models.CharField(max_length=64, unique=True, editable=False)
    ending = models.CharField(pgettext_lazy("credits", "last characters"), max_length=4, db_index=True)
    revoked_at = models.DateTimeField(pgettext_lazy("credits", "revoked"), null=True, blank=True)

    class Meta:
        verbose_name = pgettext_lazy("credits", "redeem code")
        verbose_name_plural = pgettext_lazy("credits", "redeem codes")

    def __str__(self) -> str:
        return f"…{self.ending}"


class Entry(models.Model):
    """One signed movement of credits. Append-only."""

    class Kind(models.TextChoices):
        WELCOME = "welcome", pgettext_lazy("credits", "Welcome gift")
        TOP_UP = "top_up", pgettext_lazy("credits", "Code redeemed")
        ADJUSTMENT = "adjustment", pgettext_lazy("credits", "Adjustment by staff")
        CHARGE = "charge", pgettext_lazy("credits", "Charge")
        REFUND = "refund", pgettext_lazy("credits", "Refund")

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
            models.CheckConstraint(
                condition=Q(kind="welcome", amount__gte=0)
                | Q(kind="top_up", amount__gt=0, code__isnull=False)
                | (Q(kind="adjustment") & ~Q(note=""))
                | Q(kind="charge", amount__lte=0, reservation__isnull=False)
                | Q(kind="refund", amount__gte=0, reservation__isnull=False),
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
