from django.db import models
from django.utils.translation import pgettext_lazy


class Topic(models.TextChoices):
    CAREER = "career", pgettext_lazy("topic", "Career")
    RELATIONSHIP = "relationship", pgettext_lazy("topic", "Relationships")
    WEALTH = "wealth", pgettext_lazy("topic", "Wealth")
    HEALTH = "health", pgettext_lazy("topic", "Health")
    STUDY = "study", pgettext_lazy("topic", "Study")
    YEAR_AHEAD = "year_ahead", pgettext_lazy("topic", "The year ahead")
    COMPATIBILITY = "compatibility", pgettext_lazy("topic", "Compatibility")
    GENERAL = "general", pgettext_lazy("topic", "Chart overview")
