from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import get_language, pgettext, pgettext_lazy


class Edition(models.Model):
    """The terms and the privacy notice as they were published. It is never rewritten, since consents name it."""

    version = models.PositiveIntegerField(pgettext_lazy("legal", "version"), unique=True)
    terms_zh = models.TextField(pgettext_lazy("legal", "terms, in Chinese"))
    terms_en = models.TextField(pgettext_lazy("legal", "terms, in English"))
    privacy_zh = models.TextField(pgettext_lazy("legal", "privacy notice, in Chinese"))
    privacy_en = models.TextField(pgettext_lazy("legal", "privacy notice, in English"))
    published_at = models.DateTimeField(pgettext_lazy("legal", "published"), default=timezone.now)

    class Meta:
        get_latest_by = "version"
        verbose_name = verbose_name_plural = pgettext_lazy("legal", "terms and privacy notice")

    def __str__(self) -> str:
        return pgettext("legal", "Version %(number)d") % {"number": self.version}

    def text(self, name: str) -> str:
        """The "terms" or the "privacy" notice, as Markdown in the active language."""
        return getattr(self, f"{name}_{'en' if get_language() == 'en' else 'zh'}")


class Operator(models.Model):
    """The one row that says who runs the service."""

    name = models.CharField(pgettext_lazy("legal", "operator's name"), max_length=120, blank=True)
    contact = models.CharField(
        pgettext_lazy("legal", "contact"),
        max_length=200,
        blank=True,
        help_text=pgettext_lazy("legal", "An email address, a phone number or a WeChat account."),
    )
    registration = models.CharField(
        pgettext_lazy("legal", "registration number"),
        max_length=120,
        blank=True,
        help_text=pgettext_lazy("legal", "Shown at the foot of the public pages. An ICP number links to the register."),
    )

    class Meta:
        verbose_name = verbose_name_plural = pgettext_lazy("legal", "operator and contact")
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_operator")]

    def __str__(self) -> str:
        return str(self._meta.verbose_name)


class Consent(models.Model):
    """What a user agreed to. Each change is a new row, and the latest stands."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="consents",
        verbose_name=pgettext_lazy("legal", "account"),
    )
    edition = models.ForeignKey(Edition, models.PROTECT, verbose_name=pgettext_lazy("legal", "version"))
    provider = models.CharField(pgettext_lazy("legal", "model's provider"), max_length=400, blank=True)
    allows_model = models.BooleanField(pgettext_lazy("legal", "allows sending to the provider"))
    created_at = models.DateTimeField(pgettext_lazy("legal", "time"), default=timezone.now)

    class Meta:
        verbose_name = pgettext_lazy("legal", "consent")
        verbose_name_plural = pgettext_lazy("legal", "consents")

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"
