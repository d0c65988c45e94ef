"""The one form for birth details. It reads each field; `resolve` puts them together."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from datetime import date as Day
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from jyotisha.accounts.intake.coordinates import LATITUDE, LONGITUDE, read_coordinate
from jyotisha.accounts.intake.periods import PARTS_OF_DAY, SHICHEN
from jyotisha.accounts.intake.questions import QUESTIONS
from jyotisha.accounts.intake.resolve import Details
from jyotisha.accounts.intake.sites import Site
from jyotisha.accounts.models import BirthRevision
from jyotisha.accounts.places import index
from jyotisha.language.births import AmbiguousDate, load_zone, read_birth_date
from jyotisha.language.clock import read_clock
from jyotisha.language.zones.names import split_zone
from jyotisha.problems import Problem

Kind = BirthRevision.TimeKind

# The date line is 14 hours ahead of UTC. `resolve` refuses what is still to come at the birthplace.
_EARLIEST_ZONE = timedelta(hours=14)
_ASKED_FOR = {
    Kind.RECORD: ["time"],
    Kind.REMEMBERED: ["time", "margin"],
    Kind.SHICHEN: ["shichen", "shichen_source"],
    Kind.PART_OF_DAY: ["part_of_day"],
}
_MISSING = {
    "time": gettext_lazy("Enter the time of birth."),
    "margin": gettext_lazy("Choose how far off it could be."),
    "shichen": gettext_lazy("Choose the double hour."),
    "shichen_source": gettext_lazy("Choose one, even if it is “Not sure”."),
    "part_of_day": gettext_lazy("Choose the part of the day."),
    "place_query": gettext_lazy("Enter the place of birth."),
    "latitude": gettext_lazy("Enter the latitude."),
    "longitude": gettext_lazy("Enter the longitude."),
    "zone": gettext_lazy("Enter the time zone."),
}


def _text(label: Any, *, missing: Any = None, limit: int = 80, hint: Any = "", **attrs: Any) -> forms.CharField:
    """Required if it has a message for when it is `missing`."""
    widget = forms.TextInput({"autocomplete": "off", "spellcheck": "false", **attrs})
    return forms.CharField(
        label=label,
        help_text=hint,
        max_length=limit,
        widget=widget,
        required=bool(missing),
        error_messages={"required": missing},
    )


def _choice(label: Any, choices: Any, *, missing: Any = None, hint: Any = "") -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        help_text=hint,
        choices=choices,
        widget=forms.RadioSelect,
        required=bool(missing),
        error_messages={"required": missing},
    )


def answers_for(typed: dict[str, str]) -> str:
    """Names the day and place that a form's answers are about. With another day or place they are asked again."""
    about = [typed.get(name, "").strip() for name in ("calendar", "date", "place", "latitude", "longitude", "zone")]
    return sha256(repr(about).encode()).hexdigest()[:16]


class BirthForm(forms.Form):
    use_required_attribute = False

    name = _text(gettext_lazy("Name or nickname"), missing=gettext_lazy("Enter a name. A nickname will do."), limit=40)
    calendar = _choice(
        pgettext_lazy("intake", "Calendar"),
        [("gregorian", pgettext_lazy("calendar", "Gregorian")), ("lunar", pgettext_lazy("calendar", "Chinese lunar"))],
        missing=gettext_lazy("Choose which calendar the date is in."),
    )
    date = _text(
        pgettext_lazy("intake", "Date of birth"),
        missing=gettext_lazy("Enter the date of birth."),
        hint=gettext_lazy("Such as 1990-05-03 or 3 May 1990. For a lunar leap month, 1990 leap 5-9."),
    )
    time_kind = _choice(
        gettext_lazy("What do you know about the time?"),
        Kind.choices,
        missing=gettext_lazy("Choose one. It is fine not to know."),
    )
    time = _text(pgettext_lazy("intake", "Time of birth"), hint=gettext_lazy("Such as 15:30 or 3:30 pm."))
    margin = _choice(
        gettext_lazy("How far off could it be?"),
        [("15", gettext_lazy("±15 min")), ("30", gettext_lazy("±30 min")), ("60", gettext_lazy("±1 hour"))],
    )
    shichen = _choice(gettext_lazy("Which double hour?"), [(key, each.label) for key, each in SHICHEN.items()])
    shichen_source = _choice(
        gettext_lazy("Was it told from a clock or from the sun?"),
        [
            ("clock", gettext_lazy("From a clock")),
            ("sun", gettext_lazy("From the sun")),
            ("unsure", pgettext_lazy("intake", "Not sure")),
        ],
        hint=gettext_lazy("They can be two hours or more apart. “Not sure” covers both."),
    )
    part_of_day = _choice(gettext_lazy("Which part?"), [(key, each.label) for key, each in PARTS_OF_DAY.items()])
    place_query = _text(pgettext_lazy("intake", "Place of birth"), limit=index.LONGEST_QUERY)
    place = _text("", limit=200)
    by_hand = forms.BooleanField(label=gettext_lazy("Enter coordinates and a time zone by hand"), required=False)
    latitude = _text(pgettext_lazy("intake", "Latitude"), hint=gettext_lazy("Such as 30.67 or 23°33′S."))
    longitude = _text(pgettext_lazy("intake", "Longitude"), hint=gettext_lazy("Such as 104.07 or 46°38′W."))
    zone = _text(
        pgettext_lazy("intake", "Time zone"), hint=gettext_lazy("Such as Asia/Shanghai or UTC+8."), list="zones"
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        by_hand = ["place_query", "latitude", "longitude", "zone"] if data["by_hand"] else ["place_query"]
        self._asked = [*_ASKED_FOR.get(data.get("time_kind", ""), []), *by_hand]
        for name in self._asked:
            if data.get(name) == "":
                self.add_error(name, _MISSING[name])
        self._days = self._read("date", self._read_days) if "calendar" in data else None
        self._clock = (
            self._read("time", lambda text: read_clock(split_zone(text)[0])) if "time" in self._asked else None
        )
        self._site = self._site_by_hand() if data["by_hand"] else self._searched_site()
        return data

    def details(self) -> Details:
        """What a valid form says."""
        assert self._days and self._site
        data = {name: self.cleaned_data[name] for name in self._asked}
        return Details(
            days=self._days,
            kind=self.cleaned_data["time_kind"],
            clock=self._clock,
            margin=timedelta(minutes=int(data.get("margin", 5))),
            period=SHICHEN.get(data.get("shichen", "")) or PARTS_OF_DAY.get(data.get("part_of_day", "")),
            source=data.get("shichen_source", "clock"),
            site=self._site,
            stated_zone=split_zone(data.get("time", ""))[1],
        )

    def typed(self) -> dict[str, str]:
        """Every value as it was typed, valid or not, with the answers to the questions that follow the form."""
        values = self.data if self.is_bound else self.initial
        # PostgreSQL cannot store a NUL.
        typed = {name: str(values[name]).replace("\0", "") for name in [*self.fields, *QUESTIONS] if values.get(name)}
        if values.get("answers_for") in (None, answers_for(typed)):
            return typed
        return {name: value for name, value in typed.items() if name not in QUESTIONS}

    def _read(self, name: str, reader: Callable[[str], Any]) -> Any:
        try:
            return reader(self.cleaned_data[name]) if name in self.cleaned_data else None
        except Problem as problem:
            self.add_error(name, _(problem.message))
            return None

    def _read_days(self, text: str) -> tuple[Day, ...]:
        try:
            today = (datetime.now(UTC) + _EARLIEST_ZONE).date()
            return (read_birth_date(text, self.cleaned_data["calendar"], today),)
        except AmbiguousDate as ambiguity:
            return ambiguity.readings

    def _searched_site(self) -> Site | None:
        if place := index.find(self.cleaned_data.get("place", "")):
            return Site(place.latitude, place.longitude, place.region.zone, place.labels)
        if "place_query" in self.cleaned_data:
            self.add_error("place_query", _("Choose the place from the list, or enter its coordinates by hand."))
        return None

    def _site_by_hand(self) -> Site | None:
        latitude = self._read("latitude", lambda text: read_coordinate(text, LATITUDE))
        longitude = self._read("longitude", lambda text: read_coordinate(text, LONGITUDE))
        zone = self._read("zone", load_zone)
        if self.errors:
            return None
        return Site(latitude, longitude, zone.key, {"en": self.cleaned_data["place_query"]}, by_hand=True)
