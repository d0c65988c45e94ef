"""The named stretches of a day. Hours count from the midnight that begins the date, and the last is excluded."""

from typing import NamedTuple

from django.utils.functional import Promise, lazy
from django.utils.text import format_lazy
from django.utils.translation import get_language, pgettext_lazy


class Period(NamedTuple):
    name: str | Promise
    first_hour: int
    end_hour: int

    @property
    def label(self) -> Promise:
        return format_lazy("{} {:02}:00–{:02}:00", self.name, self.first_hour % 24, (self.end_hour - 1) % 24 + 1)


_BRANCHES = ["zi", "chou", "yin", "mao", "chen", "si", "wu", "wei", "shen", "you", "xu", "hai"]


def _shichen_name(number: int) -> str:
    character = "子丑寅卯辰巳午未申酉戌亥"[number]
    return f"{character}时" if get_language() == "zh-hans" else f"{character} {_BRANCHES[number].title()}"


SHICHEN = {
    branch: Period(lazy(_shichen_name, str)(number), 2 * number - 1, 2 * number + 1)
    for number, branch in enumerate(_BRANCHES)
}

# Neighbours overlap, as the words do.
PARTS_OF_DAY = {
    "small_hours": Period(pgettext_lazy("part of the day", "Before dawn"), 0, 6),
    "early_morning": Period(pgettext_lazy("part of the day", "Early morning"), 5, 9),
    "morning": Period(pgettext_lazy("part of the day", "Morning"), 8, 12),
    "midday": Period(pgettext_lazy("part of the day", "Midday"), 11, 14),
    "afternoon": Period(pgettext_lazy("part of the day", "Afternoon"), 13, 18),
    "dusk": Period(pgettext_lazy("part of the day", "Early evening"), 17, 20),
    "evening": Period(pgettext_lazy("part of the day", "Evening"), 19, 24),
    "midnight": Period(pgettext_lazy("part of the day", "Middle of the night"), 23, 27),
}
WHOLE_DAY = Period("", 0, 24)
