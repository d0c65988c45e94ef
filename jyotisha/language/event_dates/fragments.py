"""What the tables of date words share. A rule pairs a pattern with its meaning, or with a function of its groups."""

import re
from collections.abc import Callable

from jyotisha.language.event_dates.parts import (
    Anchor,
    Origin,
    Parts,
    Unit,
)
from jyotisha.language.numerals import (
    CHINESE_NUMBER,
    CHINESE_NUMERAL,
    ordinals_to_digits,
    read_number,
)

Rule = tuple[str, Parts | Callable[..., Parts]]

TO = "(?:到|至| ?[-~]{1,2} ?)"
NUMBER_START = f"(?<![0-9])(?<!{CHINESE_NUMERAL})"
# A whole small number, in digits or Chinese numerals.
N = f"{NUMBER_START}(?:[0-9]{{1,3}}(?![0-9])|{CHINESE_NUMBER})"
THAT_YEAR = "(?:的?[那这]一?年)?"


def whole_number(word: str) -> int:
    return read_number(re.sub("(?<=[0-9])(st|nd|rd|th)", "", ordinals_to_digits(word))) or 0


def counted(origin: Origin, count: int, unit: Unit = "year") -> Parts:
    return Parts(Anchor(origin, count, unit))
