"""What the intake asks when birth details can mean more than one thing."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from jyotisha.accounts.intake.sites import Site
from jyotisha.accounts.intake.wording import coordinates, long_date, surroundings, utc_offset, zone_name
from jyotisha.language.births import load_zone

QUESTIONS = ("which_date", "misfit", "xinjiang", "which_night", "skipped", "repeated", "standard_time")


@dataclass(frozen=True)
class Question:
    name: str
    text: str
    options: dict[str, str]
    hint: str = ""


def which_date(days: tuple[date, ...]) -> Question:
    options = {day.isoformat(): long_date(day) for day in days}
    return Question("which_date", _("That date can be read in more than one way. Which is it?"), options)


def misfit(site: Site, repairs: dict[str, Site], shown: datetime) -> Question:
    def place(site: Site) -> str:
        return f"{coordinates(site.latitude, site.longitude)} · {surroundings(site.latitude, site.longitude)}"

    def zone(site: Site) -> str:
        return f"{zone_name(site.zone)} ({utc_offset(load_zone(site.zone).utcoffset(shown))})"

    options = {name: _("The place is %(place)s") % {"place": place(each)} for name, each in repairs.items()}
    options["zone"] = _("The time zone is %(zone)s") % {"zone": zone(repairs["zone"])}
    return Question(
        "misfit",
        _("These coordinates do not fit this time zone. What was meant?"),
        options | {"keep": _("Both are right as I typed them")},
        _("You gave %(place)s, and %(zone)s.") % {"place": place(site), "zone": zone(site)},
    )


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
