"""One whole date, as typed into a form, in either calendar."""

import re
from collections.abc import Callable
from datetime import date
from typing import Literal, NamedTuple

from jyotisha.language import calendars, messages
from jyotisha.language.calendars import GREGORIAN_WORD, LUNAR_WORD, MONTH_NAME, YEAR_NAME, AmbiguousDate
from jyotisha.language.numerals import CHINESE_NUMBER, CHINESE_NUMERAL, normalise, ordinals_to_digits, read_number
from jyotisha.problems import Problem

Calendar = Literal["gregorian", "lunar"]

EARLIEST = date(1900, 1, 1)
_LONGEST = 80

_ONLY_LUNAR = re.compile(f"{LUNAR_WORD}|[闰初正冬腊]|leap|除夕|大年")
_FILLER = re.compile(
    f"{LUNAR_WORD}|{GREGORIAN_WORD}|公元|西元|出生于?|生于|生日|生|(?:星期|周|礼拜)[一二三四五六日天]|的|[()]"
    r"|(?<=[0-9])(?:st|nd|rd|th)|\b(?:born|on|the|of)\b"
    r"|\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu|thurs?|fri|sat|sun)\b"
)
_LUNAR_SPELLINGS = {"大年三十": "除夕", "大年初": "正月初", "春节": "正月初一", "润": "闰", "leap": "闰", "念": "廿"}
# A year with a leap month has that month twice: 前八月 and 后八月.
_TWIN_MONTH = re.compile("(?:(?P<second>后(?:一?个)?|又|第[二2]个)|[前头](?:一?个)?|第[一1]个)(?= ?\\w{1,2} ?月)")
_GAP = r"[-/\\.,。、·_:' ]"
_N = f"(?:[0-9]{{1,4}}|{CHINESE_NUMBER})"
_YEAR_FIRST = re.compile(
    rf"(?P<minguo>(?:中华)?民国)?(?P<year>{_N})?(?:年?(?P<name>{YEAR_NAME}))?[鼠牛虎兔龙龍蛇马馬羊猴鸡雞狗猪豬]?"
    rf"(?:年{_GAP}?|{_GAP}|(?=[闰正冬腊])|(?<={YEAR_NAME}))"
    rf"(?:(?P<eve>除夕)|(?P<leap>闰)?(?P<month>{_N}|[正元冬腊])(?:月份?{_GAP}?|{_GAP}|(?=初))(?:初(?!十[一二三四五六七八九]))?(?P<day>{_N})[日号]?)"
)
_FIELD_CHARACTER = f"[a-z0-9]|{CHINESE_NUMERAL}"
_FIELD = f"([0-9]{{1,4}}(?![0-9])|{MONTH_NAME})"
_THREE_FIELDS = re.compile(f"{_FIELD}{_GAP}{{0,3}}{_FIELD}{_GAP}{{0,3}}{_FIELD}")
_YEAR_LAST = re.compile(rf"({_N})月({_N})[日号]{_GAP}?({_N})年?")


class _Reading(NamedTuple):
    year: int
    month: int
    day: int | None  # None is the month's last day
    leap: bool = False


def read_birth_date(text: str, calendar: Calendar, today: date) -> date:
    """The Gregorian date meant. Raises `invalid_date`, `out_of_range` or `AmbiguousDate`."""
    readings = _readings(_tidy(text, calendar), today) if len(text) <= _LONGEST else []
    return _only_day(readings, lambda reading: _convert(reading, calendar, today))


def read_day(text: str) -> date:
    """A Gregorian date, past or future. With no today to go by, the year must have its four digits."""
    words = _tidy(text, "gregorian") if len(text) <= _LONGEST else ""
    readings = [reading for reading in _readings(words, EARLIEST) if str(reading.year) in words]
    return _only_day(readings, lambda reading: calendars.gregorian_day(reading.year, reading.month, reading.day or 0))


def _only_day(readings: list[_Reading], convert: Callable[[_Reading], date]) -> date:
    days, problems = set(), []
    for reading in readings:
        try:
            days.add(convert(reading))
        except Problem as problem:
            problems.append(problem)
    if len(days) > 1:
        raise AmbiguousDate(tuple(sorted(days)))
    if days:
        return days.pop()
    # Of the failed readings, the one that got furthest explains best.
    problems.sort(key=lambda problem: (problem.code != "out_of_range", problem.message == messages.NO_SUCH_MONTH))
    raise problems[0] if problems else Problem("invalid_date", messages.UNREADABLE_DATE)


def _tidy(text: str, calendar: Calendar) -> str:
    words = ordinals_to_digits(normalise(text))
    for spelling, usual in _LUNAR_SPELLINGS.items():
        words = words.replace(spelling, usual)
    words = _TWIN_MONTH.sub(lambda match: "闰" if match["second"] else "", words)
    if calendar == "gregorian" and _ONLY_LUNAR.search(words):
        raise Problem("invalid_date", messages.LOOKS_LUNAR)
    if calendar == "lunar" and re.search(GREGORIAN_WORD, words):
        raise Problem("invalid_date", messages.LOOKS_GREGORIAN)
    # A letter or an Arabic digit stands in for the zero that keyboards lack: 一九九O, 二0一0.
    words = re.sub("(?<=[一二三四五六七八九])[o0]{1,3}(?=[一二三四五六七八九]{0,2}[o0]?年)", _zeros, words)
    words = " ".join(_FILLER.sub(" ", words).split()).strip(" ,.。:'")
    # A space matters only where it alone parts two fields.
    return re.sub(f"(?<!{_FIELD_CHARACTER}) | (?!{_FIELD_CHARACTER})", "", words)


def _zeros(match: re.Match[str]) -> str:
    return "〇" * len(match[0])


def _readings(words: str, today: date) -> list[_Reading]:
    if re.fullmatch("[0-9]{6,8}", words):
        return [reading for fields in _cuts(words) for reading in _in_any_order(*fields, today)]
    if match := _THREE_FIELDS.fullmatch(words):
        return _in_any_order(match[1], match[2], match[3], today)
    if match := _YEAR_LAST.fullmatch(words):
        return _read_fields(match[3], match[1], match[2], today)
    if match := _YEAR_FIRST.fullmatch(words):
        month, day = (12, None) if match["eve"] else (calendars.read_month(match["month"]), _number(match["day"]))
        return [_Reading(year, month, day, bool(match["leap"])) for year in _years(match, today)]
    return []


def _cuts(digits: str) -> list[tuple[str, str, str]]:
    """The ways to cut a run of digits into three fields."""
    year_first = [(digits[:4], digits[4:cut], digits[cut:]) for cut in (5, 6) if 1 <= len(digits) - cut <= 2]
    if len(digits) == 8:
        return [(digits[:2], digits[2:4], digits[4:])] if digits[4:6] in ("19", "20") else year_first
    year_first = [fields for fields in year_first if digits[:2] in ("19", "20")]
    return year_first if len(digits) == 7 else [*year_first, (digits[:2], digits[2:4], digits[4:])]


def _in_any_order(first: str, second: str, third: str, today: date) -> list[_Reading]:
    if len(first) == 4 and first.isdigit():
        orders = [(first, second, third)]
    elif first.isalpha():
        orders = [(third, first, second)]
    elif second.isalpha():
        orders = [(first, second, third) if int(first) > 31 and len(third) <= 2 else (third, second, first)]
    else:
        orders = [(third, second, first), (third, first, second), (first, second, third)]
    return [reading for fields in orders for reading in _read_fields(*fields, today)]


def _read_fields(year: str, month: str, day: str, today: date) -> list[_Reading]:
    if day.isascii() and (len(day) > 2 or day.isalpha()):
        return []
    return [_Reading(number, calendars.read_month(month), _number(day)) for number in _year(year, today)]


def _years(match: re.Match[str], today: date) -> list[int]:
    if match["minguo"]:
        years = [calendars.MINGUO_EPOCH + _number(match["year"])] if match["year"] else []
    elif match["year"]:
        years = _year(match["year"], today)
    else:
        years = list(range(EARLIEST.year, today.year + 1)) if match["name"] else []
    named = [year for year in years if match["name"] in (None, calendars.year_name(year))]
    if years and not named:
        raise Problem("invalid_date", messages.YEAR_NAME_DIFFERS)
    return named


def _year(word: str, today: date) -> list[int]:
    year = _number(word)
    if year >= 1000:
        return [year]
    return [calendars.full_year(year, today)] if read_number(word) is not None and year < 100 and len(word) > 1 else []


def _number(word: str) -> int:
    return read_number(word) or 0


def _convert(reading: _Reading, calendar: Calendar, today: date) -> date:
    year, month, day, leap = reading
    # The lunar year 1899 ends in January 1900.
    if EARLIEST.year - 1 <= year <= today.year + 1:
        if day is None:
            result = calendars.lunar_month(year, month).end
        elif calendar == "lunar":
            result = calendars.lunar_day(year, month, day, leap)
        else:
            result = calendars.gregorian_day(year, month, day)
        if EARLIEST <= result <= today:
            return result
    raise Problem("out_of_range", messages.BEFORE_1900 if year < EARLIEST.year else messages.AFTER_TODAY)
