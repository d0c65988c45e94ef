from uuid import uuid4

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from billing import money
from billing.models.ledger import Wallet
from billing.money import Currency

MAX_CREDITS = 1_000_000


class Pack(models.Model):
    credits = models.PositiveIntegerField(
        pgettext_lazy("credits", "credits"), validators=[MinValueValidator(1), MaxValueValidator(MAX_CREDITS)]
    )
    price = models.DecimalField(
        pgettext_lazy("credits", "price"),
        max_digits=8,
        decimal_places=2,
        help_text=gettext_lazy("Stripe refuses a payment of less than about half a US dollar."),
    )
    currency = models.CharField(pgettext_lazy("credits", "currency"), max_length=3, choices=Currency, default="cny")
    on_sale = models.BooleanField(pgettext_lazy("credits", "on sale"), default=True)

    class Meta:
        ordering = ["credits", "pk"]
        verbose_name = pgettext_lazy("credits", "pack")
        verbose_name_plural = pgettext_lazy("credits", "packs")

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.credits} · {self.cost}"

    def clean(self) -> None:
        if self.price is None:
            return
        if self.price <= 0:
            raise ValidationError({"price": _("A pack must cost something. To give credits away, issue codes.")})
        if self.price != money.from_smallest_unit(self.amount, self.currency):
            raise ValidationError({"price": _("This currency has no decimals.")})

    @property
    def amount(self) -> int:
        return money.to_smallest_unit(self.price, self.currency)

    @property
    def cost(self) -> str:
        return money.in_words(self.amount, self.currency)


class Order(models.Model):
    """One attempt to buy a pack, on the terms of that moment. Lock its row before its wallet's."""

    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("order", "Not paid")
        PROCESSING = "processing", pgettext_lazy("order", "Being confirmed")
        EXPIRED = "expired", pgettext_lazy("order", "Expired")
        FAILED = "failed", pgettext_lazy("order", "Failed")
        PAID = "paid", pgettext_lazy("order", "Paid")

    class Attention(models.TextChoices):
        NO_ACCOUNT = "no_account", gettext_lazy("Paid after the account was deleted. Refund it in Stripe.")
        WRONG_AMOUNT = "wrong_amount", gettext_lazy("Stripe reported another amount, so nothing was credited.")
        SPENT = "spent", gettext_lazy("Refunded or disputed after its credits were spent.")

    UNFINISHED = (Status.OPEN, Status.PROCESSING)

    key = models.UUIDField(pgettext_lazy("order", "reference"), default=uuid4, unique=True)
    wallet = models.ForeignKey(
        Wallet, models.PROTECT, related_name="orders", verbose_name=pgettext_lazy("credits", "wallet")
    )
    credits = models.PositiveIntegerField(pgettext_lazy("credits", "credits"))
    amount = models.PositiveIntegerField()  # in the currency's smallest unit, as are all amounts below
    currency = models.CharField(max_length=3, choices=Currency)
    status = models.CharField(pgettext_lazy("staff", "status"), max_length=10, choices=Status, default=Status.OPEN)
    checkout_id = models.CharField(max_length=255, blank=True, db_index=True)
    payment_id = models.CharField(max_length=255, blank=True, db_index=True)
    created_at = models.DateTimeField(pgettext_lazy("credits", "time"), default=timezone.now)
    paid_at = models.DateTimeField(pgettext_lazy("order", "paid at"), null=True, blank=True)
    check_at = models.DateTimeField(null=True, blank=True, db_index=True)  # when to ask the provider, if ever again

    reversed_amount = models.PositiveIntegerField(default=0)
    shortfall = models.PositiveIntegerField(pgettext_lazy("order", "credits not recovered"), default=0)

    attention = models.CharField(pgettext_lazy("order", "problem"), max_length=12, choices=Attention, blank=True)
    handled = models.BooleanField(pgettext_lazy("order", "dealt with"), default=False)
    note = models.TextField(pgettext_lazy("staff", "note"), blank=True)

    class Meta:
        verbose_name = pgettext_lazy("credits", "order")
        verbose_name_plural = pgettext_lazy("credits", "orders")
        indexes = [models.Index(fields=["id"], condition=~Q(attention="") & Q(handled=False), name="orders_for_staff")]

    def __str__(self) -> str:
        return pgettext("credits", "Order %(number)d") % {"number": self.pk}

    @property
    def cost(self) -> str:
        return money.in_words(self.amount, self.currency)

    @property
    def reversed_credits(self) -> int:
        """In proportion to the money that went back, and rounded in the buyer's favour."""
        return self.credits * self.reversed_amount // self.amount


class Reversal(models.Model):
    """What the provider has said of one refund or dispute. It names no order, as it may arrive before the payment."""

    class Kind(models.TextChoices):
        REFUND = "refund"
        REFUND_TOTAL = "refund_total"
        DISPUTE = "dispute"

    class Stage(models.IntegerChoices):
        """Only ever rises, so that news which comes late changes nothing."""

        INQUIRY = 0
        STANDING = 1
        UNDONE = 2

    reference = models.CharField(max_length=255, primary_key=True)
    payment_id = models.CharField(max_length=255, db_index=True)
    kind = models.CharField(max_length=12, choices=Kind)
    stage = models.PositiveSmallIntegerField(choices=Stage)
    amount = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return self.reference


class Takings(models.Model):
    """Money in or out for an order, dated, so that a refund never rewrites an earlier day's revenue."""

    order = models.ForeignKey(Order, models.PROTECT, related_name="takings")
    amount = models.IntegerField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return money.in_words(self.amount, self.order.currency)
