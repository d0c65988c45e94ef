"""The date words of a question. Unlike those of a life event, they mostly point ahead."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from jyotisha.language.calendars import LUNAR_WORD, MONTH_NAME, gregorian_month, lunar_year, read_month
from jyotisha.language.event_dates.named_periods import NAMED_PERIODS
from jyotisha.language.event_dates.parts import Parts
from jyotisha.language.numerals import NUMBER, read_number
from jyotisha.problems import Problem

Days = tuple[date, date]


@dataclass(frozen=True)
class Piece:
    """What some date words say. Either they fix `days` alone, or pieces add up, as in 明年 + 3月 + 8号."""

    days: Days | None = None
    is_age: bool = False
    year: int | None = None
    months: tuple[int, int] | None = None
    day: int | None = None
    is_lunar: bool = False
    solar_term: str | None = None
    is_bare_weekday: bool = False


_N = "(?:[0-9]{1,2}|[一二两三四五六七八九十廿]{1,3})"
_COUNT = rf"({NUMBER}|半|几|两三|三五|一两|a few|few|couple of|an?)"
_VAGUE_COUNTS = {"几": 3, "两三": 3, "三五": 5, "一两": 2, "a few": 3, "few": 3, "couple of": 2, "a": 1, "an": 1}
_UNIT = r"(年|个月|周|个?星期|个?礼拜|天|日|years?|months?|weeks?|days?)"
_WEEK = "个?(?:周|星期|礼拜)"
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_ANIMALS = "鼠牛虎兔龙蛇马羊猴鸡狗猪"
_STEPS = {
    **dict.fromkeys(["今", "这", "这一", "本", "this", "today", "tonight"], 0),
    **dict.fromkeys(["明", "来", "下", "下一", "新的一", "next", "coming", "the new", "tomorrow", "tmr", "tmrw"], 1),
    **dict.fromkeys(["去", "昨", "上", "last", "yesterday"], -1),
    "后": 2,
    "下下": 2,
    "大后": 3,
    "前": -2,
    "上上": -2,
    "大前": -3,
}


def shift(day: date, count: int, unit: str) -> date:
    if re.search("天|日|day", unit):
        return day + timedelta(count)
    if re.search("周|星期|礼拜|week", unit):
        return day + timedelta(weeks=count)
    year, month = divmod(12 * day.year + day.month - 1 + count * (12 if re.search("年|year", unit) else 1), 12)
    last = gregorian_month(year, month + 1).end
    return last.replace(day=min(day.day, last.day))


def _number(word: str) -> int:
    number = _VAGUE_COUNTS.get(word) or read_number(word)
    if number is None:
        raise ValueError(word)
    return number


class DateWords:
    def __init__(self, born: date, today: date) -> None:
        self._born = born
        self._today = today

    def find(self, text: str) -> Iterator[tuple[int, int, Piece]]:
        """Each piece with its start and end. Where several rules match at one place, the first listed wins."""
        matches = [
            (match.start(), rank, match, read)
            for rank, (pattern, read) in enumerate(self._rules())
            for match in re.finditer(pattern, text)
        ]
        reached = 0
        for start, _, match, read in sorted(matches, key=lambda one: one[:2]):
            if start < reached:
                continue
            reached = match.end()
            try:
                piece = read if isinstance(read, Piece) else read(*match.groups())
            except (ValueError, OverflowError, Problem):
                continue
            if piece != Piece():
                yield start, reached, piece

    def _rules(self) -> list[tuple[str, Piece | Callable[..., Piece]]]:
        year = self._today.year
        return [
            # These only look like dates.
            (r"(?:薪|工资|存款|租金?)才?[0-9]+|七年半|十年大运|猴年马月|年终奖|年会", Piece()),
            (
                r"[0-9.]+ ?(?:[万块元k分斤]|dollars)|[0-9]{1,2}:[0-9]{2}",
                Piece(),
            ),
            (
                r"[哪每几][一个]*[年月天周]|[周星期]+围|[好这那]几天|成年|生日|\bmay (?:i|be|not|have)\b|\bi may\b",
                Piece(),
            ),
            (r"(?<![0-9])((?:19|20)[0-9]{2})[-./]([0-9]{1,2})(?:[-./]([0-9]{1,2}))?(?![0-9])", self._numeric),
            (r"(?<![0-9./])([0-9]{1,2})/([0-9]{1,2})(?:/([0-9]{4}))?(?![0-9/])", self._slashed),
            (r"(?<![0-9.])([0-9]{1,2})\.([0-9]{1,2})(?:[号日]|(?=[和跟还那哪]| ?or))()", self._slashed),
            (
                rf"(?:未来|接下来|今后|往后|之后|以后|后面|\b(?:next|coming|within))的?这? ?{_COUNT} ?{_UNIT}",
                self._ahead,
            ),
            (rf"(?:过去|最近|前(?=[两三几])|\b(?:last|past))的?这? ?{_COUNT} ?{_UNIT}", self._behind),
            (rf"{_COUNT} ?{_UNIT}[之以]?内", self._ahead),
            (r"[这近]([两三五几]|半)(年|个月|周|天)", self._ahead),
            (r"\b(year|month|week) ahead|\bthe coming (year|month|week)", self._one_ahead),
            (r"\brest of (?:the|this) year|今年剩下|(?<![0-9今明])年内", Piece(days=(self._today, date(year, 12, 31)))),
            (
                rf"(?<![0-9]){_COUNT} ?{_UNIT}(?:[之以]?后| from now)(?<![0-9]{{4}}年后)(?<![0-9]{{4}}年.后)",
                self._after,
            ),
            (rf"\bin {_COUNT} {_UNIT}", self._after),
            (rf"({_N})岁?(?:到|至|-|~)({_N})岁", self._ages),
            (rf"({_N})周?岁|\b(?:age(?: of)?|turn(?:ing)?|(?:when|time) i.?(?:m| am| was)) ({NUMBER})", self._age),
            (r"\b(?:at|by|before|after) ([1-9][0-9])\b(?![:%]| ?(?:[ap]m|year|month|week|day))", self._age),
            (r"\bmy ([2-8]0)'?s", lambda age: self._ages(age, str(int(age) + 9))),
            (r"(?<![0-9$¥])((?:19|20)[0-9]{2})(?![0-9])年?", lambda digits: Piece(year=int(digits))),
            ("([一二][零〇九][零〇一二三四五六七八九]{2})年?", lambda digits: Piece(year=_number(digits))),
            (r"(?<![0-9了作婚干])([0-9]{2}|[一二三][零〇一二三四五六七八九])年(?![了多来级代])", self._short_year),
            (r"(?<![0-9])([23][0-9])(?=(?:[-~到和]|还是)[23][0-9]年|[上下]半年)", self._short_year),
            (rf"(?<!属)([{_ANIMALS}])年", self._animal_year),
            ("今明两年", Piece(days=(date(year, 1, 1), date(year + 1, 12, 31)))),
            ("明后两?年", Piece(days=(date(year + 1, 1, 1), date(year + 2, 12, 31)))),
            (r"\byear after next", Piece(year=year + 2)),
            (r"(大后|大前|新的一|[今明去]|(?<![以之然往婚最])后|(?<![以之目提])前|(?<![未以下])来)年", self._year),
            (r"\b(this|next|last|the new) year", self._year),
            (r"\bday after tomorrow", lambda: self._day("后")),
            (r"(大后|[今明昨]|(?<![以之然最])后|(?<![以之目])前)(?:天|日|儿|晚|早)", self._day),
            (r"\b(today|tonight|tomorrow|tmrw?|yesterday)\b", self._day),
            (rf"(下下|上上|[这本下上])?{_WEEK}([一二三四五六日天末1-7])(?![下般起直定])", self._weekday),
            (rf"\b(?:(this|next|last|coming) )?({'|'.join(_WEEKDAYS)}|weekend)\b", self._weekday),
            (rf"(下下|上上|这一|下一|[这本下上]){_WEEK}|\b(this|next|last)(?: a \w+)? week\b", self._week),
            (r"(下下|上上|这一|下一|[这本下上])个?月(?![亮份])|\b(this|next|last)(?: a \w+)? month\b", self._month),
            (r"([这本下上])个?季度|\b(this|next|last) quarter\b", self._quarter),
            (LUNAR_WORD, Piece(is_lunar=True)),
            ("([正腊冬])月", lambda name: Piece(months=(read_month(name),) * 2, is_lunar=True)),
            (rf"({_N})月?(?:到|至|-|~|、)({_N})月份?", lambda a, b: Piece(months=(read_month(a), read_month(b)))),
            (rf"({MONTH_NAME})\.? ([0-9]{{1,2}})(?:st|nd|rd|th)?\b", self._month_and_day),
            (rf"({_N}) ?月份?(?![亮薪光])|({MONTH_NAME})", self._named_month),
            (rf"(?<=月)初({_N})", lambda day: Piece(day=_number(day), is_lunar=True)),
            (rf"({_N})[号日](?![线楼子])|(?<=月)({_N})(?![0-9个岁年点月])", self._day_number),
            (r"\b([0-9]{1,2})(?:st|nd|rd|th)\b(?! (?:house|lord|time|quarter|half|year|round))", self._day_number),
            (rf"\b([0-9]{{1,2}})(?= {MONTH_NAME})", self._day_number),
            ("过年", Piece(months=(1, 1), day=1, is_lunar=True)),
            ("年[底末]", Piece(months=(10, 12))),
            *((pattern, _named(parts)) for pattern, parts in NAMED_PERIODS if not parts.doubt),
        ]

    def _numeric(self, year: str, month: str, day: str | None) -> Piece:
        if int(month) > 12 and not day:
            return Piece(days=(date(int(year), 1, 1), date(int(year[:2] + month), 12, 31)))
        return Piece(year=int(year), months=(int(month),) * 2, day=int(day) if day else None)

    def _slashed(self, first: str, second: str, year: str | None) -> Piece:
        month, day = (int(second), int(first)) if int(first) > 12 else (int(first), int(second))
        return Piece(year=int(year) if year else None, months=(month, month), day=day)

    def _moved(self, count: str, unit: str, sign: int = 1) -> date:
        if count == "半":
            return shift(self._today, sign * 6, "month") if unit == "年" else self._today + timedelta(sign * 15)
        return shift(self._today, sign * _number(count), unit)

    def _ahead(self, count: str, unit: str) -> Piece:
        return Piece(days=(self._today, self._moved(count, unit) - timedelta(1)))

    def _one_ahead(self, *units: str | None) -> Piece:
        return self._ahead("1", _given(units))

    def _behind(self, count: str, unit: str) -> Piece:
        return Piece(days=(self._moved(count, unit, -1), self._today - timedelta(1)))

    def _after(self, count: str, unit: str) -> Piece:
        day = self._moved(count, unit)
        if re.search("年|year", unit) and count != "半":
            return Piece(year=day.year)
        if re.search("年|月|month", unit):
            return Piece(year=day.year, months=(day.month, day.month))
        return Piece(days=(day, day))

    def _ages(self, first: str, last: str) -> Piece:
        end = shift(self._born, _number(last) + 1, "year") - timedelta(1)
        return Piece(days=(shift(self._born, _number(first), "year"), end), is_age=True)

    def _age(self, *ages: str | None) -> Piece:
        return self._ages(_given(ages), _given(ages))

    def _short_year(self, digits: str) -> Piece:
        year = 2000 + _number(digits)
        return Piece(year=year if year <= self._today.year + 30 else year - 100)

    def _animal_year(self, animal: str) -> Piece:
        last_year = self._today.year - 1
        span = lunar_year(last_year + (_ANIMALS.index(animal) + 4 - last_year) % 12)
        return Piece(days=(span.start, span.end))

    def _year(self, step: str) -> Piece:
        return Piece(year=self._today.year + _STEPS[step])

    def _day(self, step: str) -> Piece:
        day = self._today + timedelta(_STEPS[step])
        return Piece(days=(day, day))

    def _monday(self, step: str) -> date:
        return self._today + timedelta(7 * _STEPS[step] - self._today.weekday())

    def _week(self, *steps: str | None) -> Piece:
        monday = self._monday(_given(steps))
        return Piece(days=(monday, monday + timedelta(6)))

    def _weekday(self, step: str | None, name: str) -> Piece:
        if name in ("末", "weekend"):
            first, last = 5, 6
        else:
            first = last = _WEEKDAYS.index(name) if name in _WEEKDAYS else (read_number(name) or 7) - 1
        is_bare = step is None
        if step in (None, "coming") or (step == "this" and last < self._today.weekday()):
            step = "this" if last >= self._today.weekday() else "next"
        monday = self._monday(str(step))
        return Piece(days=(monday + timedelta(first), monday + timedelta(last)), is_bare_weekday=is_bare)

    def _month(self, *steps: str | None) -> Piece:
        day = shift(self._today, _STEPS[_given(steps)], "month")
        return Piece(year=day.year, months=(day.month, day.month))

    def _quarter(self, *steps: str | None) -> Piece:
        day = shift(self._today, 3 * _STEPS[_given(steps)] - (self._today.month - 1) % 3, "month")
        return Piece(year=day.year, months=(day.month, day.month + 2))

    def _named_month(self, *names: str | None) -> Piece:
        return Piece(months=(read_month(_given(names)),) * 2)

    def _month_and_day(self, month: str, day: str) -> Piece:
        return Piece(months=(read_month(month),) * 2, day=int(day))

    def _day_number(self, *days: str | None) -> Piece:
        return Piece(day=_number(_given(days)))


def _given(groups: tuple[str | None, ...]) -> str:
    return next(group for group in groups if group)


def _named(parts: Parts) -> Piece:
    return Piece(
        months=(parts.months.first, parts.months.last) if parts.months else None,
        day=parts.days.first if parts.days else None,
        is_lunar=parts.calendar == "lunar",
        solar_term=parts.term,
    )
