"""The named stretches of a day. Hours count from the midnight that begins the date, and the last is excluded."""

import re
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
_CHARACTERS = "子丑寅卯辰巳午未申酉戌亥"


def _shichen_name(number: int) -> str:
    character = _CHARACTERS[number]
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

_PART_WORDS = {
    "small_hours": "凌晨|before dawn",
    "early_morning": "清晨|早上|早晨|early morning",
    "morning": "上午|morning",
    "afternoon": "下午|afternoon",
    "midday": "中午|midday|noon",
    "dusk": "傍晚|黄昏|early evening|dusk",
    "midnight": "半夜|深夜|middle of the night",
    "evening": "晚上|evening",
}


def shichen_named(text: str) -> str | None:
    match = re.search(f"([{_CHARACTERS}])[时時]", text)
    return _BRANCHES[_CHARACTERS.index(match[1])] if match else None


def part_of_day_named(text: str) -> str | None:
    return next((part for part, words in _PART_WORDS.items() if re.search(words, text, re.IGNORECASE)), None)
