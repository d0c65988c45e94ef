from dataclasses import dataclass

from django.db import models
from django.utils.translation import pgettext_lazy

from jyotisha.astro.zodiac import JUPITER, MERCURY, MOON, SATURN, SUN, VENUS
from jyotisha.judgement.matters import Matter


class Topic(models.TextChoices):
    CAREER = "career", pgettext_lazy("topic", "Career")
    RELATIONSHIP = "relationship", pgettext_lazy("topic", "Relationships")
    WEALTH = "wealth", pgettext_lazy("topic", "Wealth")
    HEALTH = "health", pgettext_lazy("topic", "Health")
    STUDY = "study", pgettext_lazy("topic", "Study")
    YEAR_AHEAD = "year_ahead", pgettext_lazy("topic", "The year ahead")
    COMPATIBILITY = "compatibility", pgettext_lazy("topic", "Compatibility")
    GENERAL = "general", pgettext_lazy("topic", "Chart overview")


MATTERS = {Topic(matter): matter for matter in Matter if matter in Topic.values} | {
    Topic.COMPATIBILITY: Matter.RELATIONSHIP,
    Topic.YEAR_AHEAD: Matter.GENERAL,
}


@dataclass(frozen=True)
class Factors:
    """What a topic is read from: its houses (the main one first), divisional chart and natural significator."""

    houses: tuple[int, ...]
    division: int
    significator: int


FACTORS = {
    Topic.CAREER: Factors((10, 6, 11), 10, SATURN),
    Topic.RELATIONSHIP: Factors((7, 5, 2), 9, VENUS),
    Topic.WEALTH: Factors((2, 11, 9), 11, JUPITER),
    Topic.HEALTH: Factors((1, 6, 8), 30, SUN),
    Topic.STUDY: Factors((5, 4, 9), 24, MERCURY),
    Topic.YEAR_AHEAD: Factors((1, 10, 7), 9, MOON),
    Topic.COMPATIBILITY: Factors((7, 5, 2), 9, VENUS),
    Topic.GENERAL: Factors((1, 10, 7), 9, MOON),
}
