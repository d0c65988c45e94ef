"""The four readings that a user can order."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from consult.facts.topics import Topic
from consult.reports.astrology.parts import Part
from consult.reports.astrology.reading import ReadingTemplate

_IN_BRIEF = pgettext_lazy("report", "In brief")
_MONEY = Part(Topic.WEALTH, "nature", pgettext_lazy("report", "Money"))


def _seasons(topic: Topic) -> tuple[Part, ...]:
    return (Part(topic, "timing", pgettext_lazy("report", "Now and next")), *_closing(topic))


def _closing(topic: Topic) -> tuple[Part, ...]:
    return (
        Part(topic, "past", pgettext_lazy("report", "Compare with your past")),
        Part(topic, "advice", pgettext_lazy("report", "What you can do")),
    )


TEMPLATES = [
    ReadingTemplate(
        "life",
        pgettext_lazy("report", "Life overview"),
        _("Your nature, work, love, money and health, and the season that you are in."),
        (
            Part(Topic.GENERAL, "lead", _IN_BRIEF),
            Part(Topic.GENERAL, "nature", pgettext_lazy("report", "Your nature")),
            Part(Topic.GENERAL, "deeper", pgettext_lazy("report", "Your inner life")),
            Part(Topic.CAREER, "nature", pgettext_lazy("report", "Work")),
            Part(Topic.RELATIONSHIP, "nature", pgettext_lazy("report", "Love")),
            _MONEY,
            Part(Topic.HEALTH, "nature", pgettext_lazy("report", "Body and energy")),
            *_seasons(Topic.GENERAL),
        ),
    ),
    ReadingTemplate(
        "year",
        pgettext_lazy("report", "The year ahead"),
        _("The next twelve months: their main theme, what opens up and what needs patience."),
        (
            Part(Topic.YEAR_AHEAD, "lead", _IN_BRIEF),
            Part(Topic.YEAR_AHEAD, "timing", pgettext_lazy("report", "The main theme")),
            Part(Topic.YEAR_AHEAD, "jupiter", pgettext_lazy("report", "Where things open up")),
            Part(Topic.YEAR_AHEAD, "saturn", pgettext_lazy("report", "Where patience is needed")),
            *_closing(Topic.YEAR_AHEAD),
        ),
    ),
    ReadingTemplate(
        "career",
        pgettext_lazy("report", "Career"),
        _("How you work best, how money comes, and when your work is most in motion."),
        (
            Part(Topic.CAREER, "lead", _IN_BRIEF),
            Part(Topic.CAREER, "nature", pgettext_lazy("report", "How you work best")),
            Part(Topic.CAREER, "deeper", pgettext_lazy("report", "One layer deeper")),
            _MONEY,
            *_seasons(Topic.CAREER),
        ),
    ),
    ReadingTemplate(
        "relationships",
        pgettext_lazy("report", "Relationships"),
        _("What you look for in another person, and the seasons of your relationships."),
        (
            Part(Topic.RELATIONSHIP, "lead", _IN_BRIEF),
            Part(Topic.RELATIONSHIP, "nature", pgettext_lazy("report", "How you love")),
            Part(Topic.RELATIONSHIP, "deeper", pgettext_lazy("report", "One layer deeper")),
            *_seasons(Topic.RELATIONSHIP),
        ),
    ),
]
