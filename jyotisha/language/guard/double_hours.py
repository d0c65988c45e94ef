"""Finds the 时辰 that a sentence gives as the time of birth. Each is two hours long, and 子时 starts at 23:00."""

import re
from datetime import time

from jyotisha.language.guard.facts import Facts

_BRANCHES = "子丑寅卯辰巳午未申酉戌亥"
_ANIMALS = ["rat", "ox", "tiger", "rabbit", "dragon", "snake", "horse", "goat", "monkey", "rooster", "dog", "pig"]
_DAY_MINUTES = 24 * 60

_CLAIMED = [
    re.compile(rf"(?:生[于在]|(?:时辰|出生时[间刻])[^,。;]{{0,4}}[是为在:])([{_BRANCHES}])时"),
    # 孩子时 and 中午时 are not double hours, so a branch counts only after a word that ends a phrase.
    re.compile(rf"(?:^|[是在于为你您,:])([{_BRANCHES}])时(?:左右|前后)?(?:出生|生(?![活气意病]))"),
    re.compile(rf"\bborn\b[a-z ]{{1,20}} hour of the ({'|'.join(_ANIMALS)})\b"),
]


def double_hours_hold(text: str, facts: Facts) -> bool:
    """Whether each 时辰 of birth in visible text takes in a known time or part of a known range."""
    names = {name for pattern in _CLAIMED for name in pattern.findall(text)}
    spans = facts.ranges | {(moment, moment) for moment in facts.times}
    return all(any(_overlaps(name, *span) for span in spans) for name in names)


def _overlaps(name: str, first: time, last: time) -> bool:
    opens = 120 * (_ANIMALS.index(name) if name.isascii() else _BRANCHES.index(name)) - 60
    start, end = ((60 * moment.hour + moment.minute - opens) % _DAY_MINUTES for moment in (first, last))
    # Counted from the opening of the double hour, a span meets it by starting inside it or by running round to it.
    return start < 120 or end < start
