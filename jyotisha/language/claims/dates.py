"""Reads the dates that a reading names: 明年3月, 2027年秋天, 28岁, "the summer of 2024", "April to November"."""

import calendar
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from jyotisha.language.numerals import CHINESE_DIGIT, ENGLISH_NUMBER, read_number

Days = tuple[date, date]


@dataclass(frozen=True)
class When:
    """The days that a date may mean. A range also has the days on which it may end."""

    first: Days
    last: Days | None = None
    vague: bool = False

    @property
    def whole(self) -> Days:
        return self.first[0], (self.last or self.first)[1]


_MONTH_NAMES = [name.lower() for name in calendar.month_name[1:]]
_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_SMALL = rf"(?:[0-9]{{1,2}}|[一二两三四五六七八九十廿]{{1,3}}|{ENGLISH_NUMBER})"
_YEARS_AHEAD = {"前年": -2, "去年": -1, "今年": 0, "明年": 1, "来年": 1, "大后年": 3, "后年": 2}
_YEARS_AHEAD |= {"last year": -1, "this year": 0, "next year": 1}
_STEPS = {"上": -1, "这": 0, "本": 0, "下": 1, "last": -1, "this": 0, "next": 1}
_DAYS_AHEAD = {"昨天": -1, "今天": 0, "今日": 0, "今晚": 0, "明天": 1, "后天": 2, "tomorrow": 1, "yesterday": -1}
_NUMBERED_YEAR = rf"(?<![0-9])(?:19|2[01])[0-9]{{2}}(?![0-9元块字人])|[一二]{CHINESE_DIGIT}{{3}}(?=年)"
_YEAR = rf"(?:(?:{_NUMBERED_YEAR})年?|{'|'.join(_YEARS_AHEAD)})"
# The first and last month of each part of a year. They are generous, since people draw these lines differently.
_PARTS = {
    "上半年|1th half": (1, 6),
    "下半年|2th half|latter half": (7, 12),
    "[一1]季度|q1|1th quarter": (1, 3),
    "[二2]季度|q2|2th quarter": (4, 6),
    "[三3]季度|q3|3th quarter": (7, 9),
    "[四4]季度|q4|4th quarter": (10, 12),
    "春节": (1, 2),
    "春夏|春末夏初": (3, 8),
    "夏秋|夏末秋初": (6, 11),
    "秋冬": (9, 14),
    "春|spring": (2, 5),
    "夏|summer": (5, 9),
    "秋|autumn|fall": (8, 11),
    "冬|winter": (11, 14),
    "初|early|start|beginning": (1, 4),
    "中|mid": (5, 8),
    "[底末尾]|late|end": (9, 12),
}
_SEASON = "(?:spring|summer|autumn|fall|winter)"
_ZH_SEASON = "(?:春末夏初|夏末秋初|春节|春夏|夏秋|秋冬|[春夏秋冬][天季末初]|[开初暮盛深入][春夏秋冬])"
_ZH_PART = rf"(?:[上下]半年|第?[一二三四1-4]季度|{_ZH_SEASON}|年[初中底末尾])"
_ZH_MONTH = (
    rf"(?<![0-9个]){_SMALL}(?:[-~到至、]{_SMALL})?月(?![亮球])份?"
    rf"(?:{_SMALL}[日号]|[上中下]旬|[初底末中](?![一二三四五六七八九十]))?"
)
_DAY = "[0-3]?[0-9](?:st|nd|rd|th)?(?![0-9:])"
_EN_PART = (
    rf"(?:(?:early|late|mid)[ -])?(?:{_SEASON}|early|late|mid|middle|end|start|beginning|q[1-4]"
    r"|(?:[1-4]th|latter) (?:half|quarter))"
)
_AGE = (
    rf"(?<![0-9])(?:{_SMALL}[-~到至])?{_SMALL}多?[周虚]?岁(?:那一?年|出头)?"
    r"|(?:ages?|aged|age of|you (?:were|are|turn|turned|reach)|you're|turning) (?:about "
    rf"|around )?{_SMALL}(?:(?:-| to | and ){_SMALL})?(?![ -](?:year|month|day|of|min|step)|[0-9%:])"
    rf"|{_SMALL} years old|(?:(?<=at )|(?<=until ))(?:[1-9][0-9]"
    rf"|(?=twenty|thirty|forty|fifty|sixty){ENGLISH_NUMBER})(?= ?[,.]| you| and| your)"
    r"|(?<=your )(?:(?:early|mid|late)[ -])?(?:twenties|thirties|forties|fifties|sixties|[2-6]0s)"
)
_LENGTH = rf"(?:{_SMALL}|[几半数]|few|couple of)(?:个?多?(?:年|个月)[半多]?| (?:more )?(?:years?|months?))"
_AHEAD = (
    rf"(?:未来|接下来|今后|往后|过去|最近|[这近前])的?{_LENGTH}|(?:next|coming|past|last) {_LENGTH}"
    rf"|(?:还[有剩要]|再过)[大约不到]{{0,2}}{_LENGTH}|(?<![0-9]){_LENGTH}(?:[之以]?[前后](?!后)| ago"
    rf"| from now| left| to (?:go|run))|another {_LENGTH}"
)
DATE = "|".join(
    [
        rf"(?:{_NUMBERED_YEAR})[-/.][01]?[0-9](?![0-9])(?:[-/.][0-3]?[0-9])?",
        rf"{_AGE}|{_AHEAD}",
        rf"(?:{_DAY} (?:of )?{_MONTH}|(?:(?:early|late|mid)[ -])?{_MONTH}\.?(?: {_DAY})?"
        rf"|{_EN_PART}),?[ -](?:of )?{_YEAR}",
        rf"(?:{_YEAR}|次年|同年)(?:的?(?:{_ZH_MONTH}|{_ZH_PART})|[春夏秋冬初底末]|中(?=[旬,到至前起]))?",
        rf"{_ZH_MONTH}|{_ZH_PART}(?<![春夏秋冬][天季])|[今明去][春夏秋冬]",
        rf"(?:this|next|last) (?:coming )?(?:{_SEASON}|{_MONTH}|month|week)|[上这本下]个?(?:月(?!亮)|周|星期)",
        rf"{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY}|(?!may|mar\b|jan\b|dec\b|sep\b){_MONTH}",
        r"(?:(?<=in )|(?<=to )|(?<=from )|(?<=until )|(?<=-)|(?<=and )(?=may 2))may|may(?= to |-)",
        *_DAYS_AHEAD,
    ]
)
_NUMBERS = re.compile(f"[0-9]+|[零〇一二两三四五六七八九十廿]+|{ENGLISH_NUMBER}")
_IS_AGE, _IS_AHEAD = re.compile("岁|age|you|turning|old|ties|0s|^[a-z-]*ty[a-z -]*$|^[0-9]{2}$"), re.compile(_AHEAD)
_DECADES = ("twenties|20s", "thirties|30s", "forties|40s", "fifties|50s", "sixties|60s")


def _numbers(text: str) -> list[int]:
    """八九 is two numbers."""
    found = []
    for number in _NUMBERS.findall(text):
        neighbours = len(number) == 2 and not number.isascii() and not {"十", "廿"} & set(number)
        found += [read_number(part) or 0 for part in (number if neighbours else [number])]
    return found


def _months(year: int, first: int, last: int) -> Days:
    year_after, month = divmod(last - 1, 12)
    return date(year, first, 1), date(
        year + year_after, month + 1, calendar.monthrange(year + year_after, month + 1)[1]
    )


def _after(day: date, years: float) -> date:
    return day + timedelta(days=round(365.25 * years))


def _age(text: str, born: date) -> When:
    """From half a year before the birthday, as people also count by the calendar year or from conception."""
    if decade := next((10 * tens for tens, name in enumerate(_DECADES, 2) if re.search(name, text)), 0):
        first, last = next(
            (ages for word, ages in (("early", (0, 4)), ("mid", (3, 7)), ("late", (6, 10))) if word in text), (0, 10)
        )
        return When((_after(born, decade + first), _after(born, decade + last)), vague=True)
    more = 10 if "多" in text else 4 if "出头" in text else 1.25
    days = [
        (_after(born, age - (2 if "虚" in text else 0.6)), _after(born, age + more))
        for age in _numbers(text.replace("那一年", ""))
    ]
    return When(days[0], days[-1] if len(days) > 1 else None)


def _from_today(text: str, today: date) -> When:
    counts = _numbers(text)
    unit = 1 / 12 if re.search("月|month", text) else 1
    years = unit * ((counts[-1] if counts else 4 * ("半" not in text)) + 0.5 * ("半" in text))
    back = bool(re.search("过去|最近|^近|前|past|last|ago", text))
    if re.match("未来|接下来|今后|往后|过去|最近|[这近前]|next|coming|past|last", text):
        first = _after(today, -years) if back or text[0] == "这" else today
        return When((first, today if back else _after(today, years)), vague=True)
    reach = max(0.75 * unit, 0.15 * years) if counts or "半" in text else 3 * unit
    middle = -years if back else years
    return When((_after(today, middle - reach), _after(today, middle + reach + unit * ("多" in text) / 2)))


def _within_year(text: str, year: int) -> When:
    named = re.search(rf"\b{_MONTH}\b", text)
    if named:
        months = [next(number for number, name in enumerate(_MONTH_NAMES, 1) if name.startswith(named[0]))]
        days = _numbers(text)
    elif "月" in text:
        months, days = (_numbers(part) for part in text.split("月", 1))
    elif re.match("[-/.][0-9]", text):
        months, days = _numbers(text)[:1], _numbers(text)[1:]
    else:
        part = next((months for name, months in _PARTS.items() if re.search(name, text)), (1, 12))
        return When(_months(year, *part))
    if days:
        return When((date(year, months[-1], days[0]),) * 2)
    if len(months) > 1 and re.search("[-~到至]", text):
        return When(
            _months(year, months[0], months[0]),
            _months(year, *[months[1]] * 2) if months[1] >= months[0] else _months(year + 1, *[months[1]] * 2),
        )
    return When(_months(year, months[0], max(months)))


def _near_today(text: str, today: date) -> When | None:
    if text in _DAYS_AHEAD:
        return When((today + timedelta(days=_DAYS_AHEAD[text]),) * 2, vague=True)
    if (
        not (match := re.fullmatch("(.|last|this|next)(?:个| )?(?:(月|month)|周|星期|week)", text))
        or match[1] not in _STEPS
    ):
        return None
    if match[2]:
        year, month = divmod(12 * today.year + today.month - 1 + _STEPS[match[1]], 12)
        return When(_months(year, month + 1, month + 1), vague=True)
    monday = today + timedelta(days=7 * _STEPS[match[1]] - today.weekday())
    return When((monday, monday + timedelta(days=6)), vague=True)


def names_its_year(text: str) -> bool:
    return bool(re.search(_YEAR, text))


def read_date(text: str, today: date | None, born: date | None, years: tuple[int, ...]) -> tuple[When, ...]:
    """Each reading of what `DATE` matched, and none if it cannot be placed. `years` serve a month without one."""
    if numbered := re.search(_NUMBERED_YEAR, text):
        years, text = (read_number(numbered[0]) or 1,), text.replace(numbered[0], "").removeprefix("年")
    elif _IS_AGE.search(text):
        return (_age(text, born),) if born else ()
    elif not today:
        return ()
    elif _IS_AHEAD.fullmatch(text):
        return (_from_today(text, today),)
    elif near := _near_today(text, today):
        return (near,)
    elif name := next((name for name in _YEARS_AHEAD if name in text or name[0] == text[0] in "今明去"), ""):
        years, text = (today.year + _YEARS_AHEAD[name],), text.replace(name, "")
    elif (step := text.split()[0]) in _STEPS:
        years = (today.year, today.year + (_STEPS[step] or 1))
    else:
        years = tuple(year + text.startswith("次年") for year in years or (today.year, today.year + 1))
    readings = []
    for year in years:
        with suppress(ValueError):  # 13月, or 30 February.
            readings.append(_within_year(text, year))
    if today and text.startswith(("next ", "last ", "this ")):
        ahead = [when for when in readings if when.whole[1] >= today]
        past = [when for when in readings if when.whole[1] < today]
        readings = {"next": [when for when in ahead if when.whole[0] > today][:1], "last": past[:1]}.get(
            text[:4], readings
        )
    return tuple(readings)


def join_range(start: When, end: When, *, start_has_year: bool, end_has_year: bool) -> When:
    """In "November to March 2028" and 2027年11月到3月, one end lies in another year than the one written."""
    first, last = start.first, end.last or end.first
    if last[1] < first[0] and not (start_has_year and end_has_year):
        if end_has_year:
            first = _after(first[0], -1), _after(first[1], -1)
        else:
            last = _after(last[0], 1), _after(last[1], 1)
    return When(first, last)
