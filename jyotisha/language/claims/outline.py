"""Reduces a sentence to an outline in which each term is one capital letter, so that one pattern reads any names.

"九分盘里7宫主金星落在天秤座" becomes "C里LB落在S". Visible text is in lower case, which leaves the capitals free:
B body, S sign, H house, L lord of a house, N nakshatra, C chart, P level of period, D date.
"""

import calendar
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from datetime import date
from typing import Any

from jyotisha.language.claims import vocabulary
from jyotisha.language.numerals import CHINESE_DIGIT, ordinals_to_digits, read_number

Days = tuple[date, date]

# Patterns look no further than this, which keeps a long sentence linear.
REACH = 90

_COUNT = "(?:1[0-2]|[1-9]|十[一二]?|[一二三四五六七八九])"
_ORDINAL = "(?:1[0-2]|[1-9])(?:st|nd|rd|th)"
_HOUSE_NAME = "|".join(vocabulary.NAMED_HOUSES)
_CHINESE_HOUSE = rf"(?:第?(?<![0-9十]){_COUNT}(?:宫?[、和与及/]第?{_COUNT}(?!宫的?宫?主)){{0,3}}|{_HOUSE_NAME})宫位?"
_ORDINALS = rf"{_ORDINAL}(?:(?:,| and|/) ?(?:the |your )?{_ORDINAL}){{0,3}}"
_RULER = "(?:lord|ruler)"
_NO_NOUN = (
    r"(?= ?(?:$|[^a-z0-9 -])| (?:from|in|and|with|of(?! \w+ [0-9]{4})|is"
    r"|so|which|where|while|but|until|for|[a-z]{3,}(?<!year|term)s)\b)"
)
_MONTHS = [name.lower() for name in ("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()]  # noqa: SIM905
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_YEAR = "(?:19|2[01])[0-9]{2}"
_DAY = "[0-3]?[0-9](?:st|nd|rd|th)?"
_YEARS_AHEAD = {"去年": -1, "今年": 0, "明年": 1, "后年": 2, "last year": -1, "this year": 0, "next year": 1}
_NUMBERS = re.compile("[0-9]+|[零〇一二三四五六七八九十]+")


def _numbers(text: str) -> list[int]:
    return [read_number(number) or 0 for number in _NUMBERS.findall(text)]


def _houses(text: str) -> list[int]:
    named = [house for name, house in vocabulary.NAMED_HOUSES.items() if re.match(name, text)]
    return _numbers(text) or named or [1]


def _days(year: int, month: int = 0, day: int = 0) -> Days:
    if not (1 <= month <= 12 and year):
        return date(year or 1, 1, 1), date(year or 1, 12, 31)
    last = calendar.monthrange(year, month)[1]
    return date(year, month, min(day, last) or 1), date(year, month, min(day, last) or last)


def _english_days(text: str) -> Days:
    *day, year = _numbers(text)
    return _days(year, next(number for number, name in enumerate(_MONTHS, 1) if name in text), *day)


def _named(letter: str, names: Iterable[tuple[Any, str]]) -> list[tuple[str, str, Callable[[str], Any]]]:
    def constant(value: Any) -> Callable[[str], Any]:
        return lambda _: value

    return [(letter, pattern, constant(value)) for value, pattern in names]


_TERMS: list[tuple[str, str, Callable[[str], Any]]] = [
    (
        "L",
        rf"{_CHINESE_HOUSE}(?:的?(?:宫主星?|主星|守护星|主宰星)|之主"
        r"|主(?![管宰掌要导题]))|命主星?|上升(?:星座)?的?(?:主星|守护星|主)"
        rf"|(?:{_ORDINALS}(?:[ -]house(?:'s)?)?|lagna|ascendant|chart)[ -]{_RULER}"
        rf"|{_RULER} of (?:the |your )?(?:{_ORDINALS}(?: houses?)?|house {_COUNT}|lagna|ascendant)|lagnesha?",
        _houses,
    ),
    (
        "H",
        rf"{_CHINESE_HOUSE}|{_ORDINALS}[ -](?:houses?|bhava)|house {_COUNT}|h{_COUNT}|{_COUNT}h"
        rf"|(?:(?<=the )|(?<=your )){_ORDINALS}{_NO_NOUN}",
        _houses,
    ),
    (
        "C",
        "d-?[0-9]{1,2}(?:分?盘| chart)?|(?<![0-9])(?:[0-9]{1,2}|[二三四五六七八九十]{1,3})分盘",
        lambda text: f"D{_numbers(text)[0]}",
    ),
    (
        "D",
        rf"{_YEAR}(?:[-/.][01]?[0-9](?![0-9])(?:[-/.][0-3]?[0-9])?|年(?:[01]?[0-9]月(?:[0-3]?[0-9][日号])?)?)?"
        rf"|[一二]{CHINESE_DIGIT}{{3}}年(?:{_COUNT}月)?",
        lambda text: _days(*_numbers(text)),
    ),
    ("D", rf"(?:{_DAY} (?:of )?{_MONTH}|{_MONTH}(?: {_DAY})?),? (?:of )?{_YEAR}", _english_days),
    ("D", "|".join(_YEARS_AHEAD), _YEARS_AHEAD.get),
    *_named("B", vocabulary.BODIES.items()),
    *_named("S", enumerate(vocabulary.SIGNS)),
    *_named("C", ((chart, f"(?:{name})(?: chart|盘)?") for chart, name in vocabulary.NAMED_CHARTS.items())),
    *_named("N", enumerate(vocabulary.NAKSHATRAS)),
    *_named("P", vocabulary.PERIOD_LEVELS.items()),
]
# A Latin name must be a whole word; Chinese has no word boundaries.
_EDGE = "(?:(?<![a-z0-9])|(?![a-z0-9]))"
# Searching with groups takes four times as long, so they only tell which term was found.
_TERM = re.compile(f"{_EDGE}(?:{'|'.join(pattern for _, pattern, _ in _TERMS)}){_EDGE}")
_WHICH_TERM = re.compile(f"(?:{'|'.join(f'({pattern})' for _, pattern, _ in _TERMS)}){_EDGE}")
_DEGREES = re.compile(
    r"(?<![0-9])[0-9]{1,3}(?:\.[0-9]{1,4})? ?(?:°|度"
    r"|degrees?\b)(?: ?[0-9]{1,2}[′'分](?:[0-9]{1,2}(?:′′|\"|秒))?)?(?: of\b)?"
)
_CLAUSE_BREAK = re.compile(r"[,;。!?]|(?<=[SHND)]) (?:and|but|while|whereas|with) |而|但| - ")


class Outline:
    def __init__(self, text: str, today: date | None) -> None:
        self.values: dict[int, Any] = {}
        self._today = today
        self._shortened = 0
        self.text = _TERM.sub(self._abbreviate, " ".join(_DEGREES.sub(" ", ordinals_to_digits(text)).split()))
        self._breaks = [-1, *(match.end() - 1 for match in _CLAUSE_BREAK.finditer(self.text)), len(self.text)]

    def _abbreviate(self, match: re.Match[str]) -> str:
        which = _WHICH_TERM.match(match.string, match.start())
        assert which and which.lastindex
        letter, _, read = _TERMS[which.lastindex - 1]
        value = read(match[0])
        if letter == "D" and isinstance(value, int):
            if self._today is None:
                return match[0]
            value = _days(self._today.year + value)
        self.values[match.start() - self._shortened] = value
        self._shortened += len(match[0]) - 1
        return letter

    def terms(self, letters: str, start: int, end: int) -> list[int]:
        """The positions of the terms of these kinds."""
        return [at for at in range(max(start, 0), min(end, len(self.text))) if self.text[at] in letters]

    def read(self, letter: str, start: int, end: int) -> list[Any]:
        return [self.values[at] for at in self.terms(letter, start, end)]

    def clause(self, at: int) -> tuple[int, int]:
        index = max(1, bisect_left(self._breaks, at))
        return max(self._breaks[index - 1] + 1, at - REACH), min(self._breaks[index], at + REACH)

    def lead_up(self, at: int) -> str:
        """The words of the clause before a position."""
        return self.text[self.clause(at)[0] : at]

    def rest(self, at: int) -> str:
        return self.text[at + 1 : self.clause(at)[1]]


def any_of(words: str, most: int = 12) -> str:
    """A pattern for a run of these space-separated words. It never backtracks into a word, so it stays linear."""
    longest_first = sorted(words.split(), key=len, reverse=True)
    spelled = (rf"\b{word}\b" if word[-1].islower() and word[0] not in "'BL" else word for word in longest_first)
    return rf"(?:(?> |{'|'.join(spelled)})){{0,{2 * most}}}"


_SUPPOSING = re.compile(
    r"如果|假如|假设|假使|倘若|要是|若|即使|哪怕|比如|例如|是否|并非|不是|没有|不在|并不"
    r"|\b(?:if|suppose|supposing|whether|unless|imagine|someone|anyone|people"
    r"|those|natives?|not(?! only| just)|no(?! doubt)|never|than)\b|n't"
)
_GENERAL = re.compile(
    r"一般来[说讲]|一般而言|通常来说|传统上|古典|经典|所谓|的人(?![际生缘脉格])|每个人"
    r"|\b(?:in general|generally speaking|traditionally|classical(?:ly)?|for example|for instance|e\.g)\b"
)
PERSONAL = re.compile(r"[你您他她]|\b(?:your?|yours|his|her)\b")
NOW = (
    r"目前|现在|当前|当下|眼下|如今|此刻|现阶段|现行|正在|正[处走行值]"
    r"|\b(?:current(?:ly)?|now|at present|presently|today)\b"
)


def is_asserted(outline: Outline, at: int) -> bool:
    """False for a supposition, a denial, or talk of charts in general."""
    nearby = outline.text[max(0, at - REACH) : at + REACH]
    # "Traditionally" in a later clause only qualifies the interpretation.
    so_far = outline.text[max(0, at - REACH) : outline.clause(at)[1]]
    general = _GENERAL.search(so_far) and not PERSONAL.search(nearby) and "D" not in so_far
    return not general and not _SUPPOSING.search(outline.lead_up(at)[-24:])
