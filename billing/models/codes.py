from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy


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
