"""The domains and kinds of life events, and how they and their dates are written."""

from datetime import date, timedelta

from django.utils.formats import date_format
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

DOMAINS: dict[str, StrOrPromise] = {
    "education": pgettext_lazy("life event", "Education"),
    "relocation": pgettext_lazy("life event", "Moving home"),
    "relationship": pgettext_lazy("life event", "Relationship"),
    "career": pgettext_lazy("life event", "Work"),
    "finance": pgettext_lazy("life event", "Money"),
    "health": pgettext_lazy("life event", "Health"),
    "children": pgettext_lazy("life event", "Children"),
}

KINDS: dict[str, dict[str, StrOrPromise]] = {
    "education": {
        "enrolled": pgettext_lazy("life event", "Enrolled"),
        "graduated": pgettext_lazy("life event", "Graduated"),
        "exam": pgettext_lazy("life event", "A major exam"),
        "interrupted": pgettext_lazy("life event", "Studies interrupted"),
    },
    "relocation": {
        "moved": pgettext_lazy("life event", "Moved"),
        "left_home": pgettext_lazy("life event", "Left home"),
        "moved_abroad": pgettext_lazy("life event", "Moved abroad"),
        "bought_home": pgettext_lazy("life event", "Bought a home"),
    },
    "relationship": {
        "started": pgettext_lazy("life event", "Began a relationship"),
        "engaged": pgettext_lazy("life event", "Got engaged"),
        "married": pgettext_lazy("life event", "Married"),
        "separated": pgettext_lazy("life event", "Separated"),
    },
    "career": {
        "first_job": pgettext_lazy("life event", "First job"),
        "changed_job": pgettext_lazy("life event", "Changed jobs"),
        "promoted": pgettext_lazy("life event", "Promoted"),
        "lost_job": pgettext_lazy("life event", "Left or lost a job"),
        "started_business": pgettext_lazy("life event", "Started a business"),
        "retired": pgettext_lazy("life event", "Retired"),
    },
    "finance": {
        "gain": pgettext_lazy("life event", "A large gain"),
        "loss": pgettext_lazy("life event", "A large loss"),
        "debt": pgettext_lazy("life event", "Took on debt"),
    },
    "health": {
        "illness": pgettext_lazy("life event", "Illness"),
        "surgery": pgettext_lazy("life event", "Surgery"),
        "accident": pgettext_lazy("life event", "Accident"),
    },
    "children": {
        "pregnancy": pgettext_lazy("life event", "Pregnancy"),
        "child_born": pgettext_lazy("life event", "A child was born"),
        "child_loss": pgettext_lazy("life event", "Lost a pregnancy or child"),
    },
}

OTHER_ANSWERS: dict[str, StrOrPromise] = {
    "none": gettext_lazy("None of these"),
    "unsure": gettext_lazy("Don't remember"),
    "skip": gettext_lazy("Skip"),
}


def name_event(domain: str, kind: str | None) -> str:
    return str(KINDS[domain][kind] if kind else DOMAINS.get(domain, ""))


def name_dates(start: date, end: date) -> str:
    """In the largest unit that the dates fill: years, months or days."""
    after = end + timedelta(days=1)
    if (start.month, start.day, after.month, after.day) == (1, 1, 1, 1):
        ends = [pgettext("a year", "%(year)d") % {"year": day.year} for day in (start, end)]
    else:
        unit = "YEAR_MONTH_FORMAT" if start.day == after.day == 1 else "DATE_FORMAT"
        ends = [date_format(day, unit) for day in (start, end)]
    return " – ".join(dict.fromkeys(ends))
