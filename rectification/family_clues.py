"""What a family remembers of a birth, as a stretch of that day at that place."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from functools import lru_cache

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from jyotisha.accounts.intake.windows import DAY, HOUR, Window, whole_minute
from jyotisha.accounts.models import BirthRevision
from jyotisha.astro.sun import sunrise, sunset
from jyotisha.language.event_clauses import mentions_date
from jyotisha.language.numerals import normalise
from jyotisha.problems import Problem

LIGHT, MEALS = "light", "meals"
RISE, NOON, SET = range(3)
NARROWEST = timedelta(minutes=30)


@dataclass(frozen=True)
class Clue:
    topic: str
    label: StrOrPromise
    first: tuple[int, float]
    """A mark of the Sun, and the hours after it. Memories are old and mealtimes vary, so neighbours overlap widely."""
    last: tuple[int, float]
    words: str


CLUES = {
    "before_dawn": Clue(
        LIGHT,
        pgettext_lazy("family memory", "Dark, before dawn"),
        (NOON, -14),
        (RISE, 0.5),
        r"天[还還]?[没沒未]有?亮|天亮[之以]?前|天[还還][是很]?黑|凌晨|[后後下]半夜"
        r"|before (dawn|sunrise|daybreak)|still dark|small hours|(past|after) midnight",
    ),
    "dawn": Clue(
        LIGHT,
        pgettext_lazy("family memory", "Just getting light"),
        (RISE, -1.5),
        (RISE, 1.5),
        r"[蒙濛麻]{2}亮|天[刚剛快才]+亮|黎明|拂[晓曉]|破[晓曉]|日出|太[阳陽][刚剛快]+[出升]|[鸡雞][刚剛]?叫"
        r"|dawn|sunrise|daybreak|getting light",
    ),
    "daylight": Clue(
        LIGHT,
        pgettext_lazy("family memory", "Broad daylight"),
        (RISE, -0.5),
        (SET, 0.5),
        r"白天|天[是还還]*亮[着著的]|天[还還]?[没沒]有?黑|大太[阳陽]|day(light|time)|light outside|was light",
    ),
    "dusk": Clue(
        LIGHT,
        pgettext_lazy("family memory", "Just getting dark"),
        (SET, -1.5),
        (SET, 1.5),
        r"[黄黃]昏|傍晚|天[刚剛快擦]+黑|日落|太[阳陽][刚剛快]*[落下]山|dusk|sunset|getting dark",
    ),
    "night": Clue(
        LIGHT,
        pgettext_lazy("family memory", "Dark, in the evening"),
        (SET, -0.5),
        (NOON, 13.5),
        r"晚上|前半夜|天(已[经經])?黑(了|[以之]?[后後])|evening|after dark",
    ),
    "before_breakfast": Clue(
        MEALS,
        pgettext_lazy("family memory", "Before breakfast"),
        (NOON, -14),
        (NOON, -3),
        r"早[饭飯餐][以之]?前|[没沒]吃早[饭飯餐]|清晨|一大早|before breakfast",
    ),
    "breakfast": Clue(
        MEALS,
        pgettext_lazy("family memory", "Around breakfast"),
        (NOON, -7.5),
        (NOON, -2),
        r"早[饭飯餐]|breakfast",
    ),
    "morning": Clue(
        MEALS,
        pgettext_lazy("family memory", "Between breakfast and lunch"),
        (NOON, -6.5),
        (NOON, 1),
        r"上午|[完过過了]早[饭飯餐]|早[饭飯餐][以之]?[后後]|[午中][饭飯餐][以之]?前|[没沒]吃[午中][饭飯]"
        r"|after breakfast|before lunch",
    ),
    "lunch": Clue(
        MEALS,
        pgettext_lazy("family memory", "Around lunch"),
        (NOON, -2.5),
        (NOON, 2.5),
        r"中午|晌午|[午中][饭飯餐]|lunch|\bnoon|midday",
    ),
    "afternoon": Clue(
        MEALS,
        pgettext_lazy("family memory", "Between lunch and supper"),
        (NOON, -1.5),
        (NOON, 7.5),
        r"下午|[完过過了][午中][饭飯餐]|[午中][饭飯餐][以之]?[后後]|晚[饭飯餐][以之]?前|[没沒]吃晚[饭飯]"
        r"|afternoon|after lunch|before (supper|dinner)",
    ),
    "supper": Clue(
        MEALS,
        pgettext_lazy("family memory", "Around supper"),
        (NOON, 3.5),
        (NOON, 8.5),
        r"晚[饭飯餐]|supper|dinner",
    ),
    "after_supper": Clue(
        MEALS,
        pgettext_lazy("family memory", "After supper, before bed"),
        (NOON, 4.5),
        (NOON, 13),
        r"[完过過了]晚[饭飯餐]|晚[饭飯餐][以之]?[后後]|睡[觉覺]?[以之]?前|after (supper|dinner)|before bed",
    ),
}
_DENIAL = re.compile(r"(不是|不在|not|n't)(\s+(in|at|the))*\s*$")


def narrowed(window: Window, clue: Clue, birth: BirthRevision) -> Window | None:
    """The longest part of the window that fits the clue. None if too little does, or the Sun never rose or set."""
    first, last = (instant.astimezone(birth.tzinfo).date() for instant in window)
    parts = []
    for offset in range(-1, (last - first).days + 2):
        with suppress(Problem):
            marks = _marks(first + offset * DAY, birth.latitude, birth.longitude, birth.tzinfo)
            start, end = (whole_minute(marks[mark] + hours * HOUR) for mark, hours in (clue.first, clue.last))
            parts.append(Window(max(start, window.start), min(end, window.end)))
    best = max(parts, key=lambda part: part.end - part.start, default=None)
    return best if best and best.end - best.start >= NARROWEST else None


@lru_cache(maxsize=256)
def _marks(day: date, latitude: float, longitude: float, clock: tzinfo) -> tuple[datetime, datetime, datetime]:
    rose, went_down = (crossing(day, latitude, longitude, clock) for crossing in (sunrise, sunset))
    # Far north in summer the day's Sun sets after midnight, so that date's sunset comes before its sunrise.
    went_down += DAY if went_down < rose else timedelta()
    return rose, rose + (went_down - rose) / 2, went_down


def clues_in(text: str) -> list[str]:
    """Those that a typed answer names. Of two that share words, the longer wins: after lunch is not lunch."""
    text = normalise(text).lower()
    if mentions_date(text):
        return []
    found = [(name, match) for name, clue in CLUES.items() for match in re.finditer(clue.words, text)]

    def stands(match: re.Match[str]) -> bool:
        rivals = (other for _, other in found if other.start() < match.end() and match.start() < other.end())
        return all(len(other[0]) <= len(match[0]) for other in rivals) and not _DENIAL.search(text[: match.start()])

    return list(dict.fromkeys(name for name, match in found if stands(match)))
