"""What the intake asks when birth details can mean more than one thing."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from jyotisha.accounts.intake.wording import long_date, utc_offset

QUESTIONS = ("which_date", "xinjiang", "which_night", "skipped", "repeated", "standard_time")


@dataclass(frozen=True)
class Question:
    name: str
    text: str
    options: dict[str, str]
    hint: str = ""


def which_date(days: tuple[date, ...]) -> Question:
    options = {day.isoformat(): long_date(day) for day in days}
    return Question("which_date", _("That date can be read in more than one way. Which is it?"), options)


def xinjiang() -> Question:
    return Question(
        "xinjiang",
        _("Was the time given in Beijing time or in Xinjiang time?"),
        {"Asia/Shanghai": _("Beijing time"), "Asia/Urumqi": _("Xinjiang time, two hours behind")},
        _("Both are in use in Xinjiang. Official records usually give Beijing time."),
    )


def which_night(day: date, spans: dict[str, str]) -> Question:
    return Question(
        "which_night",
        _("This is close to midnight. Which end of %(date)s is meant?") % {"date": long_date(day)},
        {
            "start": _("The night that began that day: %(span)s") % {"span": spans["start"]},
            "end": _("The night that ended that day: %(span)s") % {"span": spans["end"]},
        },
    )


def skipped(before: timedelta, after: timedelta) -> Question:
    return Question(
        "skipped",
        _("The clocks were put forward that day, and this time was skipped. Which time was the clock keeping?"),
        {
            "before": _("It had not been put forward yet (%(offset)s)") % {"offset": utc_offset(before)},
            "after": _("It had been put forward early (%(offset)s)") % {"offset": utc_offset(after)},
        },
        _("If neither fits, go back and check the date and time."),
    )


def repeated(before: timedelta, after: timedelta) -> Question:
    return Question(
        "repeated",
        _("The clocks were put back that day, so this time came twice. Which was it?"),
        {
            "first": _("The first, before the change (%(offset)s)") % {"offset": utc_offset(before)},
            "second": _("The second, after the change (%(offset)s)") % {"offset": utc_offset(after)},
            "unsure": pgettext("intake", "Not sure: cover both"),
        },
    )
