from secrets import token_urlsafe

from django.conf import settings
from django.db import models
from django.utils import timezone


class FirstQuestion(models.Model):
    """What a visitor typed before signing up. It waits here, as the verification link may open in another browser."""

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    text = models.TextField()

    def __str__(self) -> str:
        return f"First question {self.pk}"


def _new_key() -> str:
    return token_urlsafe(24)


class CalendarFeed(models.Model):
    """Whoever has its key can read the owner's days, so deleting the row revokes it."""

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    key = models.CharField(max_length=32, unique=True, default=_new_key)
    language = models.CharField(max_length=10)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Calendar feed {self.pk}"
