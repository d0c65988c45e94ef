from decimal import Decimal

from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy, pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from billing.money import Currency


class Feature(models.TextChoices):
    CONSULTATION = "consultation", pgettext_lazy("credits", "Consultation reply")
    RECTIFICATION = "rectification", pgettext_lazy("credits", "Birth-time rectification")
    REPORT = "report", pgettext_lazy("credits", "Written report")
    REPORT_EDIT = "report_edit", pgettext_lazy("credits", "Report edit")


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


def _per_million(label: StrOrPromise) -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(label, max_digits=12, decimal_places=4, validators=[MinValueValidator(0)])


class TokenPrice(models.Model):
    """What a model's provider charges us, from a day on."""

    model_name = models.CharField(
        pgettext_lazy("staff", "Model"),
        max_length=100,
        blank=True,
        help_text=gettext_lazy("Its name in the settings. Left empty, this prices every model that has no row."),
    )
    since = models.DateField(
        pgettext_lazy("staff", "from"),
        default=timezone.localdate,
        help_text=gettext_lazy("When a price changes, add a row. A model's first row also prices the days before it."),
    )
    currency = models.CharField(pgettext_lazy("credits", "currency"), max_length=3, choices=Currency, default="usd")
    input = _per_million(gettext_lazy("a million input tokens"))
    cached = _per_million(gettext_lazy("a million cached tokens"))
    output = _per_million(gettext_lazy("a million output tokens"))

    class Meta:
        ordering = ["model_name", "since"]
        verbose_name = pgettext_lazy("staff", "token price")
        verbose_name_plural = pgettext_lazy("staff", "token prices")
        constraints = [models.UniqueConstraint(fields=["model_name", "since"], name="one_token_price_a_day")]

    def __str__(self) -> str:
        return self.model_name or pgettext("staff", "Any other model")

    def cost_of(self, input_tokens: int, cached_tokens: int, output_tokens: int) -> Decimal:
        return (input_tokens * self.input + cached_tokens * self.cached + output_tokens * self.output) / 1_000_000
