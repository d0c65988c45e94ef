"""The readings that a user can order: a life, a year, and each matter."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from consult.reports.astrology import birth_chart, personal, times
from consult.reports.astrology.parts import Part, RestsOn
from consult.reports.astrology.reading import ReadingTemplate
from consult.reports.template import TOLD
from jyotisha.judgement.matters import Matter

Words = str | Promise

_IN_BRIEF = pgettext_lazy("report", "In brief")


def _aside(matter: Matter, heading: Words) -> Part:
    return Part(f"{matter}_nature", heading, birth_chart.aside, RestsOn.HOUSES, matter)


def _closing(prefix: str) -> tuple[Part, ...]:
    return (
        Part(f"{prefix}_past", pgettext_lazy("report", "Compare with your past"), times.past, RestsOn.PAST),
        Part(TOLD, pgettext_lazy("report", "Your own situation"), None, RestsOn.NOTHING),
        Part(f"{prefix}_advice", pgettext_lazy("report", "What you can do"), personal.advice, RestsOn.NOTHING),
    )


def _reading(
    matter: Matter, title: Words, description: Words, nature: Words, *asides: Part, key: str = ""
) -> ReadingTemplate:
    is_life = matter == Matter.GENERAL
    deeper = pgettext_lazy("report", "Your inner life") if is_life else pgettext_lazy("report", "One layer deeper")
    parts = (
        Part(f"{matter}_lead", _IN_BRIEF, personal.brief, RestsOn.DATES),
        Part(f"{matter}_nature", nature, birth_chart.nature, RestsOn.HOUSES),
        Part(f"{matter}_strengths", pgettext_lazy("report", "What helps you"), birth_chart.strengths, RestsOn.HOUSES),
        Part(f"{matter}_strains", pgettext_lazy("report", "What to watch"), birth_chart.strains, RestsOn.HOUSES),
        Part(f"{matter}_deeper", deeper, birth_chart.deeper, RestsOn.DIVISION),
        *asides,
        Part(f"{matter}_timing", pgettext_lazy("report", "Now and next"), times.timing, RestsOn.DATES),
        Part(f"{matter}_years", pgettext_lazy("report", "Five years, one by one"), times.part_by_part, RestsOn.DATES),
        *_closing(matter),
    )
    return ReadingTemplate(key or matter.value, title, description, matter, parts)


_MONEY = _aside(Matter.WEALTH, pgettext_lazy("report", "Money"))
_YEAR = (
    Part("year_ahead_lead", _IN_BRIEF, personal.brief, RestsOn.DATES),
    Part("year_ahead_timing", pgettext_lazy("report", "The main theme"), times.theme_of_the_year, RestsOn.PERIODS),
    Part("year_ahead_jupiter", pgettext_lazy("report", "Where things open up"), times.jupiter, RestsOn.HOUSES),
    Part("year_ahead_saturn", pgettext_lazy("report", "Where patience is needed"), times.saturn, RestsOn.HOUSES),
    Part("year_ahead_quarters", pgettext_lazy("report", "Three months at a time"), times.part_by_part, RestsOn.DATES),
    Part("year_ahead_areas", pgettext_lazy("report", "Each part of life"), times.areas, RestsOn.DATES),
    *_closing("year_ahead"),
)

TEMPLATES = [
    _reading(
        Matter.GENERAL,
        pgettext_lazy("report", "Life overview"),
        _("Your nature, work, love, money and health, and the season that you are in."),
        pgettext_lazy("report", "Your nature"),
        _aside(Matter.CAREER, pgettext_lazy("report", "Work")),
        _aside(Matter.RELATIONSHIP, pgettext_lazy("report", "Love")),
        _MONEY,
        _aside(Matter.HEALTH, pgettext_lazy("report", "Body and energy")),
        key="life",
    ),
    ReadingTemplate(
        "year",
        pgettext_lazy("report", "The year ahead"),
        _("The next twelve months: their main theme, what opens up and what needs patience."),
        Matter.GENERAL,
        _YEAR,
        is_of_a_year=True,
    ),
    _reading(
        Matter.CAREER,
        pgettext_lazy("report", "Career"),
        _("How you work best, how money comes, and when your work is most in motion."),
        pgettext_lazy("report", "How you work best"),
        _MONEY,
    ),
    _reading(
        Matter.RELATIONSHIP,
        pgettext_lazy("report", "Relationships"),
        _("What you look for in another person, and the seasons of your relationships."),
        pgettext_lazy("report", "How you love"),
        key="relationships",
    ),
    _reading(
        Matter.WEALTH,
        pgettext_lazy("report", "Wealth"),
        _("Where your money comes from, whether it stays, and the years that favour it."),
        pgettext_lazy("report", "You and money"),
    ),
    _reading(
        Matter.PROPERTY,
        pgettext_lazy("report", "Home and property"),
        _("The kind of home that suits you, and when buying or moving comes into view."),
        pgettext_lazy("report", "The home that suits you"),
    ),
    _reading(
        Matter.CHILDREN,
        pgettext_lazy("report", "Children"),
        _("What kind of parent you are, and when children take the foreground."),
        pgettext_lazy("report", "You as a parent"),
    ),
    _reading(
        Matter.STUDY,
        pgettext_lazy("report", "Study"),
        _("How and what you learn best, and the times for exams and applications."),
        pgettext_lazy("report", "How you learn"),
    ),
    _reading(
        Matter.RELOCATION,
        pgettext_lazy("report", "Moving and going abroad"),
        _("Whether you do better away or at home, and when a move is likeliest."),
        pgettext_lazy("report", "Away or at home"),
    ),
    _reading(
        Matter.HEALTH,
        pgettext_lazy("report", "Health and energy"),
        _("How your energy runs, and when to take more care. It diagnoses nothing."),
        pgettext_lazy("report", "How your energy runs"),
    ),
    _reading(
        Matter.PARENTS,
        pgettext_lazy("report", "Parents"),
        _("The bond with your mother and father, and when family needs more of you."),
        pgettext_lazy("report", "You and your parents"),
    ),
]
