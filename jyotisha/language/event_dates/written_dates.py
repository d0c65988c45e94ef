"""Years, months and days, in figures or in words."""

import re

from jyotisha.language.calendars import GREGORIAN_WORD, LUNAR_WORD, MINGUO_EPOCH, MONTH_NAME, read_month
from jyotisha.language.event_dates.fragments import NUMBER_START, THAT_YEAR, TO, N, Rule, counted, whole_number
from jyotisha.language.event_dates.parts import (
    SEVERAL_DATES,
    TWO_READINGS,
    VAGUE,
    Anchor,
    Days,
    Months,
    Parts,
    day,
    months,
    year,
)
from jyotisha.language.numerals import (
    CHINESE_DIGIT,
    CHINESE_NUMBER,
    ENGLISH_NUMBER,
    ENGLISH_ORDINAL,
)

_YEAR = "(?<![0-9])(?:1[89]|2[01])[0-9]{2}(?![0-9])"
_TWO = "[0-9]{1,2}(?![0-9])"
_ORDINAL = f"(?:(?<![0-9])[0-9]{{1,2}}(?:st|nd|rd|th)|{ENGLISH_ORDINAL})"
_DAY = f"(?:{_ORDINAL}|(?<![0-9:]){_TWO})"
_NOT_A_DAY = r"(?![0-9:%]|\.[0-9]| ?(?:[ap]\.?m|years?|months?|weeks?|days?|times|people)\b)"


def _written_year(word: str) -> Parts:
    digits = word.replace("o", "〇").replace("0", "〇") if not word.isascii() else word
    return year(whole_number(digits)) if whole_number(digits) > 99 else counted("century", whole_number(digits))


def _spoken_year(century: str, rest: str) -> Parts:
    return year(100 * whole_number(century) + whole_number(rest))


def _numeric(year_word: str, month: str, day_word: str | None = None) -> Parts:
    return _written_year(year_word) | months(int(month)) | (day(int(day_word)) if day_word else Parts())


def _short_month(year_word: str, month: str) -> Parts:
    """18.9 is September 2018, but 10.1 may be the first of October."""
    is_also_a_day = 1 <= int(year_word) <= 12 and (year_word[0] != "0" or month[0] == "0")
    return _numeric(year_word, month) | Parts(doubt=TWO_READINGS if is_also_a_day else None)


def _year_last(first: str, second: str, year_word: str) -> Parts:
    month, day_word = sorted((first, second), key=int)
    both_ways = int(month) != int(day_word) <= 12
    return _numeric(year_word, month, day_word) | Parts(doubt=TWO_READINGS if both_ways else None)


def _short_triple(first: str, second: str, third: str) -> Parts:
    if int(first) > 31:
        return _numeric(first, second, third)
    if len(third) == 1:
        return _numeric(first, second, third) if len(first) == 2 else Parts(doubt=VAGUE)
    return _year_last(first, second, third) if int(second) > 12 or int(third) > 31 else Parts(doubt=TWO_READINGS)


def _year_dash(first: str, dash: str, second: str) -> Parts:
    """2016-09 is a month and 2015-16 two years; 2011-12 could be either."""
    years_on = int(second) - int(first[2:])
    if dash == "-" and years_on == 1 and len(second) == 2 and int(second) <= 12:
        return Parts(doubt=TWO_READINGS)
    if years_on > 0 and int(second) > 12:
        return year(int(first)) | months(1, 12 * years_on + 12)
    return _numeric(first, second)


def _minguo_years(first: str, last: str) -> Parts:
    years_on = whole_number(last) - whole_number(first)
    span = year(MINGUO_EPOCH + whole_number(first)) | months(1, 12 * years_on + 12)
    return span if 0 < years_on < 100 else Parts(doubt=VAGUE)


def _winter_across(first: str, second: str) -> Parts:
    consecutive = (int(second) - int(first)) % 100 == 1
    return Parts(Anchor("calendar", int(first)), Months(12, 14, season=True), doubt=None if consecutive else VAGUE)


def _chinese_month(leap: str, word: str) -> Parts:
    number = read_month(word)
    if re.fullmatch(f"{CHINESE_DIGIT}{{2}}", word) and number % 10 == number // 10 + 1 > 1:
        return months(number // 10, number % 10)  # 七八月 is July or August
    return Parts(months=Months(number, number, bool(leap)), calendar="lunar" if leap or word in "正冬腊" else None)


def _neighbouring_months(first: str, last: str) -> Parts:
    return (
        months(whole_number(first), whole_number(last))
        if whole_number(first) + 1 == whole_number(last) <= 12
        else Parts(doubt=SEVERAL_DATES)
    )


def _lunar_day(word: str) -> Parts:
    return day(whole_number(word)) | Parts(calendar="lunar")


def _undecided_day(word: str) -> Parts:
    return day(whole_number(word)) | Parts(calendar="either")


def _named_month(name: str, day_word: str) -> Parts:
    return months(read_month(name)) | day(whole_number(day_word))


def _named_days(name: str, first: str, last: str) -> Parts:
    days = Days(whole_number(first), whole_number(last))
    return months(read_month(name)) | (
        Parts(days=days) if whole_number(first) < whole_number(last) else Parts(doubt=VAGUE)
    )


YEARS: list[Rule] = [
    (rf"\bwinter (?:of )?({_YEAR}) ?[-/] ?([0-9]{{4}}|[0-9]{{2}})", _winter_across),
    (rf"({_YEAR})(?:{TO}|/)([0-9]{{4}}|[0-9]{{2}})(?:年的?冬[天季]?| winter)", _winter_across),
    # In English a winter is named for the year in which it starts or the one in which it ends.
    (rf"\bwinter,? (?:of )?(?:{_YEAR}|'[0-9]{{2}})|{_YEAR} winter", Parts(doubt=TWO_READINGS)),
    ("千禧年", year(2000)),
    (
        rf"民国({N})[-./]({_TWO})(?:[-./]({_TWO}))?",
        lambda word, *rest: _numeric(str(MINGUO_EPOCH + whole_number(word)), *rest),
    ),
    (f"(?:中华)?民国({N})年?{TO}({N})年(?![0-9初底中末春夏秋冬上下]|.{{1,3}}[月季])", _minguo_years),
    (f"(?:中华)?民国({N})年?{THAT_YEAR}", lambda word: year(MINGUO_EPOCH + whole_number(word))),
    *((rf"({_YEAR}){gap}({_TWO}){gap}({_TWO})[日号]?", _numeric) for gap in (r"\. ?", "/", "-", " ", "。")),
    (rf"(?<![0-9.])({_TWO})[-./]({_TWO})[-./]({_YEAR})(?![./][0-9])", _year_last),
    (r"(?<![0-9./-])([0-9]{1,2})[-./]([0-9]{1,2})[-./]([0-9]{1,2})(?![0-9])", _short_triple),
    (r"(?<![0-9])((?:19|20)[0-9]{2})([01][0-9])([0-3][0-9])?(?![0-9])", _numeric),
    (rf"({_YEAR})([-/])({_TWO})(?![月年])", _year_dash),
    (rf"({_YEAR})(?:[._・·。]|[. ]+(?={_TWO}(?:$|[,.])))({_TWO})(?![月年])", _numeric),
    (rf"({_YEAR})[-./](?={_TWO}月)", _written_year),
    (rf"(?<![0-9./])([0-9]{{2}}|[0-9](?!\.))[-./]({_YEAR})(?!年)", lambda month, word: _numeric(word, month)),
    (f"({_YEAR})(?:年度?|-?ish)?{THAT_YEAR}", _written_year),
    (
        f"{NUMBER_START}((?:一九|二[零〇0o])(?:{CHINESE_DIGIT}|[0o]){{2}}"
        f"|[二两]千零?(?:{CHINESE_NUMBER})?(?=年))年?{THAT_YEAR}",
        _written_year,
    ),
    (rf"\btwo thousand (?:and )?({ENGLISH_NUMBER})", lambda word: year(2000 + whole_number(word))),
    (rf"\b(nineteen|twenty)[ -](?:oh[ -]|(?=[a-z]*(?:ten|eleven|twelve|teen|ty)))({ENGLISH_NUMBER})", _spoken_year),
]

SHORT_YEARS: list[Rule] = [
    (
        f"(?:{NUMBER_START}|(?<=[老大高初][一二三四])(?=[0-9]))([0-9]{{2}}"
        f"|{CHINESE_DIGIT}{{2}})(?:年{THAT_YEAR}|(?={TO}[0-9]{{2}}年))",
        _written_year,
    ),
    (
        "(?<![0-9./年月-])([0-9]{2})(?:\\.|/(?=[0-9]{1,2}[一-鿿]))(1[0-2]|0?[1-9])(?![0-9]|[./][0-9])月?",
        _short_month,
    ),
    (r"(?<=\bin )([0-9]{2})(?=$|[,;!?]|\.(?![0-9])| (?:i|we|and|then|but|got|had|[a-z]{2,}ed)\b)", _written_year),
    (r"(?<![0-9]{2})'([0-9]{2})(?![0-9s'])", _written_year),
]

MONTHS_AND_DAYS: list[Rule] = [
    (rf"({_ORDINAL}) lunar month", lambda word: months(whole_number(word)) | Parts(calendar="lunar")),
    (rf"({_ORDINAL}) month(?= of)", lambda word: months(whole_number(word))),
    (LUNAR_WORD, Parts(calendar="lunar")),
    (GREGORIAN_WORD, Parts(calendar="gregorian")),
    (f"大年初({N})", lambda word: months(1) | _lunar_day(word)),
    (f"({N})、({N})月份?", _neighbouring_months),
    (f"(闰?)({N}|[正元冬腊])(?:月份?(?![子薪饼嫂])|(?={TO}{N}月))", _chinese_month),
    (f"(?<=年)({_TWO})[./]({_TWO})[日号]?", lambda month, word: months(int(month)) | day(int(word))),
    (f"({N})(?:[日号](?![线楼院床房])|(?={TO}{N}[日号]))", lambda word: day(whole_number(word))),
    # After a month in digits, 初三 may be a year at school, and 初一 the start of 月初一直.
    ("(?<=[0-9]月)初([一二三])(?![直起个次些家])", _undecided_day),
    ("(?<=月)初([一二三四五六七八九十]|10|[1-9])(?![0-9直起个次些家口天万年岁])", _lunar_day),
    ("(?<=月)(廿[一二三四五六七八九]?|[二三]?十[一二三四五六七八九]?)(?![分万个天人多几岁年九])", _undecided_day),
    (f"(?<=月)({_TWO})(?![个万岁年天人次点时周多楼块元千百:%])", lambda word: day(int(word))),
    ("上旬", Parts(days=Days(1, 10))),
    ("中旬", Parts(days=Days(11, 20))),
    ("下旬", Parts(days=Days(21, None))),
    ("(?<=月)(?:月?[底末]|月?初(?![中恋次])|月中)", Parts()),
    (rf"({_ORDINAL})(?= of (?:last|this|that|the [a-z]{{4,9}}) month)", lambda word: day(whole_number(word))),
    (rf"({MONTH_NAME})\.? ({_DAY})(?:{TO}| to )({_DAY})(?=,? {_YEAR})", _named_days),
    (rf"({_DAY})(?:{TO}| to )({_DAY}) ({MONTH_NAME})", lambda first, last, name: _named_days(name, first, last)),
    (
        rf"({_DAY})(?: of |[ -]?)({MONTH_NAME})\.?",
        lambda word, name: _named_month(name, word),
    ),
    (rf"({MONTH_NAME})\.? ?(?:the )?({_ORDINAL}|{_TWO}){_NOT_A_DAY}", _named_month),
    (
        rf"(?<!\bi )(?<!\bit )(?<!\bwe )(?:(?:early|mid|late|(?:end|beginning|start|middle) of)[ -])?({MONTH_NAME})"
        r"(?! (?:have|be|well)\b|'s)(?:\.(?= ?['0-9]))?",
        lambda name: months(read_month(name)),
    ),
]
