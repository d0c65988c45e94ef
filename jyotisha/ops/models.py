from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from consult.models import Turn


class FunctionRetirement(models.Model):
    """A database function on its way out: deprecated while `retired_at` is empty, then dropped and saved here."""

    name = models.TextField()
    arguments = models.TextField(blank=True)
    signature = models.TextField()
    deprecated_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True, blank=True)
    definition = models.JSONField(default=list)  # statements that bring back its body, owner and comment
    grants = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["signature"], condition=Q(retired_at=None), name="deprecated_once")
        ]

    def __str__(self) -> str:
        return self.signature


class Overview(Turn):
    """Gives the staff's overview its place in the admin, and a permission of its own."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name = verbose_name_plural = pgettext_lazy("staff", "overview by day")


class TokenUse(Turn):
    """The turns that called a model."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name = verbose_name_plural = pgettext_lazy("staff", "token use")
