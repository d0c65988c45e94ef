"""Checks the birth date, in either calendar, and an age given for a year."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

from jyotisha.language.calendars import lunar_day, lunar_month, lunar_year_of, read_month, year_name
from jyotisha.language.claims.dates import When
from jyotisha.language.claims.sentence import Sentence
from jyotisha.language.claims.stance import denies
from jyotisha.language.numerals import read_number
from jyotisha.problems import Problem

_ANIMALS = "鼠牛虎兔龙蛇马羊猴鸡狗猪"
_EN_ANIMALS = (
    "rat",
    "ox",
    "tiger",
    "rabbit",
    "dragon",
    "snake",
    "horse",
    "goat|sheep|ram",
    "monkey",
    "rooster",
    "dog",
    "pig",
)
_BIRTH = re.compile(
    r"生日|生辰|诞|[出降]生|(?<![发产人学滋])生[在于]|[日号天年月一二三四五六七八九十]生[的人,。]"
    r"|来到(?:这个)?(?:世|人间)"
    r"|\b(?:born|birthday|birth ?date|date of birth|came into the world)\b"
)
_OF_ANOTHER = re.compile(
    r"(?:孩子|宝宝|儿子|女儿|[弟妹哥姐]|父|母|爸|妈|\b(?:child|son|daughter|baby|brother|sister|mother"
    r"|father|people|those|anyone|someone)\b)|的人"
)
_LUNAR = re.compile(r"[农阴旧夏]历|lunar|chinese calendar")
_ZH_LUNAR = re.compile(
    r"(?P<leap>闰)?(?P<month>[正冬腊]|十[一二]?|[一二三四五六七八九]|1[0-2]"
    r"|[1-9])月份?的?(?P<day>初[一二三四五六七八九十1-9]0?|[二三]?十[一二三四五六七八九]?|[廿卅][一二三四五六七八九]?"
    r"|[0-3]?[0-9])?"
)
_EN_LUNAR = re.compile(
    r"(?:(?P<day>[0-9]{1,2})(?:st|nd|rd|th)? (?:day )?of the )?(?P<leap>leap )?(?P<month>[0-9]{1,2})(?:st|nd"
    r"|rd|th) (?P<leap2>leap )?(?:lunar )?(?:month|moon)(?:,? (?:on the |day )(?P<day2>[0-9]{1,2}))?"
    r"|month (?P<month2>[0-9]{1,2}),? day (?P<day3>[0-9]{1,2})"
)
_CYCLE_YEAR = re.compile("([甲乙丙丁戊己庚辛壬癸][子丑寅卯辰巳午未申酉戌亥])[年(]")
_ANIMAL = re.compile(
    rf"(?:属相?|生肖)[是为]?([{_ANIMALS}])(?!的人)|([{_ANIMALS}])年|year of the (?:\w+ )??({'|'.join(_EN_ANIMALS)})\b"
)
_WEEKDAYS = ("一|mon", "二|tues", "三|wednes", "四|thurs", "五|fri", "六|satur", "日|天|sun")
_WEEKDAY = re.compile(r"(?:星期|周|礼拜)([一二三四五六日天])|\b(mon|tues|wednes|thurs|fri|satur|sun)day\b")
_AGE_IN_YEAR = re.compile(r"D(?:,?你?(?:已经|正好|刚好|刚满|刚|才|满|是)?|,? (?:when |at )?| ?\()D")


@lru_cache(maxsize=256)
def _lunar(born: date) -> tuple[int, int, bool, int]:
    """The year, month, whether that is a leap month, and day."""
    year = lunar_year_of(born)
    for month in range(1, 13):
        for leap in (False, True):
            with suppress(Problem):
                span = lunar_month(year, month, leap)
                if span.start <= born <= span.end:
                    return year, month, leap, (born - span.start).days + 1
    raise AssertionError(born)


def _lunar_dates(text: str, marked: bool) -> list[tuple[re.Match[str], int, bool, int | None]]:
    found = []
    for match in _ZH_LUNAR.finditer(text):
        calendars = re.findall("[农阴旧夏公阳西新]历", text[: match.start()])
        by_form = re.search("[正冬腊闰初廿]", match[0]) or (
            marked and match["day"] and not match["day"].isdigit() and text[match.end() : match.end() + 1] not in "日号"
        )
        if by_form or (
            calendars
            and _LUNAR.match(calendars[-1])
            and (
                not match["month"].isdigit()
                or (
                    re.search("历[^,。]{0,9}$", text[: match.start()])
                    and not re.search("对应|换算?[成过]|落在", text[: match.start()])
                )
            )
        ):
            day = read_number(match["day"].removeprefix("初")) if match["day"] else None
            found.append((match, read_month(match["month"]), bool(match["leap"]), day))
    for match in _EN_LUNAR.finditer(text):
        day = int(match["day"] or match["day2"] or match["day3"] or 0) or None
        found.append((match, int(match["month"] or match["month2"]), bool(match["leap"] or match["leap2"]), day))
    return found


def _calendar_holds(sentence: Sentence, born: date, asked: bool) -> bool:
    text, outline = sentence.outline.source, sentence.outline
    year, month, leap, day = _lunar(born)
    lunar = _lunar_dates(text, bool(_LUNAR.search(text)) or asked)
    stated = [each for each in lunar if not denies(text[: each[0].start()][-8:])]
    if any((said[1], said[2]) != (month, leap) or said[3] not in (None, day) for said in stated):
        return False
    of_a_birthday = re.search("今年|明年|下一?[个次]|this year|next", text)
    if not of_a_birthday and any(name != year_name(year) for name in _CYCLE_YEAR.findall(text)):
        return False
    animals = ("".join(match) for match in _ANIMAL.findall(text) if not of_a_birthday)
    if any(name not in (_ANIMALS[(year - 4) % 12], *_EN_ANIMALS[(year - 4) % 12].split("|")) for name in animals):
        return False
    if not of_a_birthday and any(
        "".join(name) not in _WEEKDAYS[born.weekday()].split("|") for name in _WEEKDAY.findall(text)
    ):
        return False
    for term in outline.find("D"):
        is_lunar = any(match["month"] and f"{match['month']}月" in term.written for match, *_ in lunar)
        near = (
            lunar
            or _BIRTH.search(outline.around(term.at))
            or re.search("C", outline.around(term.at))
            or "历" in outline.around(term.at)
        )
        precise = re.search("[0-9]|月", term.written) and not re.search("岁|age|old|年[后前]|years", term.written)
        if (
            precise
            and near
            and not is_lunar
            and term.at not in sentence.taken
            and not _is_birthday(term.value, term.written, born, bool(lunar or _LUNAR.search(text)), text)
        ):
            return False
    return True


def _is_birthday(readings: tuple[When, ...], written: str, born: date, lunar: bool, text: str) -> bool:
    """The day of birth, or its return in a later year by either calendar."""
    lunar_year, month, _, day = _lunar(born)
    has_year = re.search("[0-9]{4}|[〇零一二三四五六七八九]{4}", written)
    for when in readings:
        first, last = when.whole
        days = [born] + [date(lunar_year, 6, 1)] * (lunar and (last - first).days > 360)
        if not has_year or (re.search("生日(?!期)|birthday", text) and first.year >= born.year + 18):
            with suppress(ValueError, Problem):
                days.append(born.replace(year=first.year))
                if lunar and re.search("今年|明年|下一?[个次]|this year|next|20[2-9][0-9]", text):
                    days += [lunar_day(first.year - back, month, day) for back in (0, 1)]
        if any(first <= each <= last for each in days):
            return True
    return False


def births_hold(sentence: Sentence) -> bool:
    outline, text = sentence.outline, sentence.outline.source
    births = [person.facts.born for person in sentence.people.by_name.values() if person.facts.born]
    if not births or not _ages_hold(sentence):
        return not births
    asked = bool(_LUNAR.search(sentence.context.asked) and _BIRTH.search(sentence.context.asked))
    about_birth = _BIRTH.search(text) or re.search("你属|生肖", text) or (asked and not outline.find("BP"))
    cue = _BIRTH.search(outline.text)
    if (
        not about_birth
        or (
            _OF_ANOTHER.search(text[: (_BIRTH.search(text) or about_birth).end() + 2])
            if about_birth is not True
            else False
        )
        or not sentence.stance.asserts(cue.start() if cue else 0)
    ):
        return True
    return any(_calendar_holds(sentence, born, asked) for born in births)


def _ages_hold(sentence: Sentence) -> bool:
    for match in _AGE_IN_YEAR.finditer(sentence.outline.text):
        first, second = sentence.outline.find("D", *match.span())
        ages = [term for term in (first, second) if re.search("岁|age|you|old", term.written)]
        if len(ages) == 1 and first.value and second.value and not sentence.people.others:
            (start, end), (other_start, other_end) = first.value[0].whole, second.value[0].whole
            if start > other_end + timedelta(days=31) or other_start > end + timedelta(days=31):
                return False
    return True
