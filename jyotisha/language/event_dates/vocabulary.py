"""The date words of normalised text. Where several rules match at one place, the one listed first wins."""

import re
from collections.abc import Iterator

from jyotisha.language.event_dates.fragments import Rule
from jyotisha.language.event_dates.landmarks import LANDMARKS
from jyotisha.language.event_dates.named_periods import NAMED_PERIODS
from jyotisha.language.event_dates.parts import (
    VAGUE,
    Parts,
)
from jyotisha.language.event_dates.relative_dates import AGES, RELATIVE_DATES, VAGUE_AMOUNTS
from jyotisha.language.event_dates.written_dates import MONTHS_AND_DAYS, SHORT_YEARS, YEARS

_RULES: list[Rule] = [
    *((pattern, Parts(doubt=VAGUE)) for pattern in VAGUE_AMOUNTS),
    *LANDMARKS,
    *YEARS,
    *NAMED_PERIODS,
    *RELATIVE_DATES,
    *AGES,
    *SHORT_YEARS,
    *MONTHS_AND_DAYS,
]
_PATTERNS = [re.compile(pattern) for pattern, _ in _RULES]


def date_words(text: str) -> Iterator[tuple[int, int, Parts]]:
    """Where each date word of the text starts and ends, and what it means."""
    upcoming = [pattern.search(text) for pattern in _PATTERNS]
    while found := [(match.start(), index, match) for index, match in enumerate(upcoming) if match]:
        start, index, match = min(found)
        meaning, end = _RULES[index][1], match.end()
        yield start, end, meaning if isinstance(meaning, Parts) else meaning(*match.groups())
        upcoming = [old.re.search(text, end) if old and old.start() < end else old for old in upcoming]
