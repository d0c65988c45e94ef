from django.db import models
from django.db.models import Q
from django.utils import timezone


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
