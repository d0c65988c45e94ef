"""The words of a date, as patterns over normalised text. Where several match at one place, the earliest wins."""

import re
from collections.abc import Callable, Iterator

from jyotisha.language.calendars import GREGORIAN_WORD, LUNAR_WORD, MINGUO_EPOCH, MONTH_NAME, read_month
from jyotisha.language.event_dates.named_periods import NAMED_PERIODS
from jyotisha.language.event_dates.parts import (
    NEEDS_ANCHOR,
    TWO_READINGS,
    VAGUE,
    Anchor,
    Days,
    Months,
    Origin,
    Parts,
    Unit,
    day,
    months,
    year,
)
from jyotisha.language.numerals import (
    CHINESE_DIGIT,
    CHINESE_NUMBER,
    CHINESE_NUMERAL,
    ENGLISH_NUMBER,
    ENGLISH_ORDINAL,
    ordinals_to_digits,
    read_number,
)

Meaning = Parts | Callable[..., Parts]

TO = "(?:到|至| ?[-~]{1,2} ?)"
_FIRST = f"(?<![0-9])(?<!{CHINESE_NUMERAL})"
_N = f"{_FIRST}(?:[0-9]{{1,3}}(?![0-9])|{CHINESE_NUMBER})"
_COUNT = rf"(?:(?<![0-9.])[0-9]{{1,3}}(?![0-9])|{ENGLISH_NUMBER}|\ban?\b)"
_YEAR = "(?<![0-9])(?:1[89]|2[01])[0-9]{2}(?![0-9])"
_TWO = "[0-9]{1,2}(?![0-9])"
_THAT_YEAR = "(?:的?[那这]一?年)?"
_ORDINAL = f"(?:(?<![0-9])[0-9]{{1,2}}(?:st|nd|rd|th)|{ENGLISH_ORDINAL})"
_NOT_A_DAY = r"(?![0-9:%]|\.[0-9]| ?(?:[ap]\.?m|years?|months?|weeks?|days?|times|people)\b)"
_ZH_UNIT = "(年|个半?月|个?星期|个?礼拜|周|天)"
_EN_UNIT = r"(year|yr|month|week|day|decade)s?"
_UNITS: dict[str, Unit] = {"年": "year", "月": "month", "天": "day", "yr": "year", "decade": "year"}
_UNITS |= {"期": "week", "拜": "week", "周": "week", "year": "year", "month": "month", "week": "week", "day": "day"}


def _int(word: str) -> int:
    return read_number(re.sub("(?<=[0-9])(st|nd|rd|th)", "", ordinals_to_digits(word))) or 0


def _count(word: str) -> int | None:
    """A quantity. 两三 and 08 are not: one is "two or three" and the other a year."""
    if re.fullmatch(f"{CHINESE_DIGIT}{{2,}}|0[0-9]+", word):
        return None
    return 1 if word in ("a", "an") else read_number(word)


def _shift(origin: Origin, sign: int) -> Callable[[str, str], Parts]:
    def meaning(word: str, unit: str) -> Parts:
        count = _count(word)
        if count is None or "半" in unit:
            return Parts(doubt=VAGUE)
        count *= 10 if unit == "decade" else 1
        return Parts(Anchor(origin, sign * count, _UNITS.get(unit) or _UNITS[unit[-1]]))

    return meaning


def _from(origin: Origin, count: int, unit: Unit = "year") -> Parts:
    return Parts(Anchor(origin, count, unit))


def _age(origin: Origin) -> Callable[[str], Parts]:
    return lambda word: Parts(doubt=VAGUE) if _count(word) is None else _from(origin, _int(word))


def _written_year(word: str) -> Parts:
    digits = word.replace("o", "〇").replace("0", "〇") if not word.isascii() else word
    return year(_int(digits)) if _int(digits) > 99 else _from("century", _int(digits))


def _spoken_year(century: str, rest: str) -> Parts:
    return year(100 * _int(century) + _int(rest))


def _numeric(year_word: str, month: str, day_word: str | None = None) -> Parts:
    return _written_year(year_word) | months(int(month)) | (day(int(day_word)) if day_word else Parts())


def _year_last(first: str, second: str, year_word: str) -> Parts:
    month, day_word = sorted((first, second), key=int)
    both_ways = int(month) != int(day_word) <= 12
    return _numeric(year_word, month, day_word) | Parts(doubt=TWO_READINGS if both_ways else None)


def _short_triple(first: str, second: str, third: str) -> Parts:
    if int(first) > 31:
        return _numeric(first, second, third)
    return _year_last(first, second, third) if int(second) > 12 or int(third) > 31 else Parts(doubt=TWO_READINGS)


def _year_dash(first: str, second: str) -> Parts:
    """2016-09 is a month and 2015-16 two years; 2011-12 could be either."""
    years_on = int(second) - int(first[2:])
    if years_on == 1 and len(second) == 2 and int(second) <= 12:
        return Parts(doubt=TWO_READINGS)
    if years_on > 0 and int(second) > 12:
        return year(int(first)) | months(1, 12 * years_on + 12)
    return _numeric(first, second)


def _winter_across(first: str, second: str) -> Parts:
    consecutive = (int(second) - int(first)) % 100 == 1
    return Parts(Anchor("calendar", int(first)), Months(12, 14, season=True), doubt=None if consecutive else VAGUE)


def _chinese_month(leap: str, word: str) -> Parts:
    number = read_month(word)
    if re.fullmatch(f"{CHINESE_DIGIT}{{2}}", word) and number % 10 == number // 10 + 1 > 1:
        return months(number // 10, number % 10)  # 七八月 is July or August
    return Parts(months=Months(number, number, bool(leap)), calendar="lunar" if leap or word in "正冬腊" else None)


def _lunar_day(word: str) -> Parts:
    return day(_int(word)) | Parts(calendar="lunar")


def _undecided_day(word: str) -> Parts:
    return day(_int(word)) | Parts(calendar="either")


def _named_month(name: str, day_word: str) -> Parts:
    return months(read_month(name)) | day(_int(day_word))


_VAGUE_AMOUNTS = [
    f"{CHINESE_NUMERAL}{{0,3}}(?:好?几十?|[很许好]多|数|若干)(?:年|个月)[以之]?[前后]",
    f"{_N}(?:个?[多来余几](?:年|个?月|天)|(?:年|个月)[多半])[以之]?[前后]",
    f"{_N}(?:[多来几]岁|岁(?:多|出头|半))|[0-9]{{2,4}}(?:年代|多年)|{CHINESE_DIGIT}{{1,4}}十?年代|的今天",
    r"(?<![0-9])[0-9]{2,4}'?s\b|\b(?:few|several|couple(?: of)?|many|some|half an?|a half) (?:year|month|week)s?",
    f"民国{_N}年的?国庆|{_N}\\.[0-9]{{1,2}}(?:年|个月|岁)[以之]?[前后]?",
]

_YEARS_AND_NUMERIC: list[tuple[str, Meaning]] = [
    (rf"\bwinter (?:of )?({_YEAR}) ?[-/] ?([0-9]{{4}}|[0-9]{{2}})", _winter_across),
    (rf"({_YEAR})(?:{TO}|/)([0-9]{{4}}|[0-9]{{2}})(?:年的?冬[天季]?| winter)", _winter_across),
    (f"(?:中华)?民国({_N})年?{_THAT_YEAR}", lambda word: year(MINGUO_EPOCH + _int(word))),
    *((rf"({_YEAR}){gap}({_TWO}){gap}({_TWO})[日号]?", _numeric) for gap in (r"\. ?", "/", "-", " ", "。")),
    (rf"(?<![0-9.])({_TWO})[-./]({_TWO})[-./]({_YEAR})(?![./][0-9])", _year_last),
    (r"(?<![0-9./-])([0-9]{1,2})[-./]([0-9]{1,2})[-./]([0-9]{2})(?![0-9])", _short_triple),
    (r"(?<![0-9])((?:19|20)[0-9]{2})([01][0-9])([0-3][0-9])?(?![0-9])", _numeric),
    (rf"({_YEAR})-({_TWO})(?![月年])", _year_dash),
    (rf"({_YEAR})[./]({_TWO})(?![月年])", _numeric),
    (rf"({_YEAR})[-./](?={_TWO}月)", _written_year),
    (rf"(?<![0-9./])({_TWO})[-./]({_YEAR})", lambda month, word: _numeric(word, month)),
    (f"({_YEAR})(?:年度?)?{_THAT_YEAR}", _written_year),
    (
        f"{_FIRST}((?:一九|二[零〇0o])(?:{CHINESE_DIGIT}|[0o]){{2}}|[二两]千零?(?:{CHINESE_NUMBER})?(?=年))年?{_THAT_YEAR}",
        _written_year,
    ),
    (rf"\btwo thousand (?:and )?({ENGLISH_NUMBER})", lambda word: year(2000 + _int(word))),
    (rf"\b(nineteen|twenty)[ -](?:oh[ -]|(?=[a-z]*(?:ten|eleven|twelve|teen|ty)))({ENGLISH_NUMBER})", _spoken_year),
]

_RELATIVE: list[tuple[str, Meaning]] = [
    (f"(?:[那这此]之?前|之前|再?往前推?|早)的?({_N}){_ZH_UNIT}", _shift("previous", -1)),
    (f"({_N})(?:整)?{_ZH_UNIT}(?:左右)?[以之]?前(?![后往夫妻任男女])", _shift("today", -1)),
    (f"({_N}){_ZH_UNIT}(?:左右)?[以之过]?后(?!半)", _shift("previous", 1)),
    (f"(?:过了?|时隔|隔了)({_N}){_ZH_UNIT}(?![多半])(?:[以之]?后)?", _shift("previous", 1)),
    ("半年[以之]?前|\\bhalf a year ago", _from("today", -6, "month")),
    ("半年[以之]?后|过了半年(?!多)|\\bhalf a year later", _from("previous", 6, "month")),
    (rf"({_COUNT}) ?{_EN_UNIT} (?:ago|back)\b", _shift("today", -1)),
    (rf"({_COUNT}) ?{_EN_UNIT} (?:later|afterwards?|after(?: that| this)?|on(?=[,.]|$))\b", _shift("previous", 1)),
    (rf"({_COUNT}) ?{_EN_UNIT} (?:earlier|(?:before|prior(?: to)?)(?: that| this| then)?)\b", _shift("previous", -1)),
    ("(大{1,3})前年", lambda greats: _from("today", -2 - len(greats))),
    (r"(?<![以之从目提当生])前年(?![轻纪龄薪级])|\b(?:the )?year before last\b", _from("today", -2)),
    (r"(?<![过失])去年|旧年|\blast (?:year|yr)\b(?! of| at| in (?:college|school|uni))", _from("today", -1)),
    (
        r"(?<![如至])今年|本年|\b(?:(?:earlier )?this year|this(?= (?:spring|summer|autumn|fall|winter)))",
        _from("today", 0),
    ),
    (rf"今(?=[春夏秋冬])|\bthis(?= {MONTH_NAME})", _from("today", 0)),
    ("(?<![以之然最婚])后年", _from("today", 2)),
    (r"\b(?:the )?(?:following year|year after(?: that)?)\b(?! next)|\bthe (?:very )?next year", _from("previous", 1)),
    (rf"\bthe (?:following|next)(?= (?:{MONTH_NAME}|spring|summer|autumn|fall|winter))", Parts(doubt=NEEDS_ANCHOR)),
    (rf"明年|\bnext(?: year|(?= (?:{MONTH_NAME}|spring|summer|autumn|fall|winter)))", _from("today", 1)),
    ("第[二2]年|[次翌隔]年|转过?年|(?<![将未后原本])来年|[下后]一年(?!半)", _from("previous", 1)),
    ("第[三3]年", _from("previous", 2)),
    (r"[前上]一年(?![级半])|\b(?:the )?(?:(?:previous|prior) year|year before(?: that)?)\b", _from("previous", -1)),
    (
        r"(?:同一?|那一?|这一|该)年(?![代级龄纪])|当年(?=的?(?:[0-9年底初末春夏秋冬]|.{1,2}月|.半年))"
        rf"|\b(?:later |earlier )?(?:that (?:same |very )?|(?:the )?same )year\b|\bthat(?: same)?(?= (?:{MONTH_NAME}"
        "|spring|summer|autumn|fall|winter))",
        _from("previous", 0),
    ),
    (r"上上个?月|\b(?:the )?month before last\b", _from("today", -2, "month")),
    (r"(?<![马晚早加])上个?月|\blast month\b(?! of)", _from("today", -1, "month")),
    (r"这个?月|本月|\b(?:earlier )?this month\b", _from("today", 0, "month")),
    (r"第[二2]个月|[次翌]月|\bthe (?:(?:next|following) month|month after(?: that)?)\b", _from("previous", 1, "month")),
    (r"下个?月|\bnext month\b", _from("today", 1, "month")),
    (r"前一个月|\bthe (?:previous month|month before(?: that)?)\b", _from("previous", -1, "month")),
    (r"(?:同一?个?|那个|当)月|\b(?:that (?:same )?|(?:the )?same )month\b", _from("previous", 0, "month")),
    (r"(?<!上)上个?(?:周|星期|礼拜)(?![一二三四五六日天末1-7])|\blast week\b(?! of| in)", _from("today", -1, "week")),
    ("大前天", _from("today", -3, "day")),
    (r"(?<![以之])前天(?!天)|\b(?:the )?day before yesterday", _from("today", -2, "day")),
    (r"昨[天日晚]|\byesterday|\blast night", _from("today", -1, "day")),
    (r"今[天日]|\btoday\b", _from("today", 0, "day")),
    (r"明天|\btomorrow\b", _from("today", 1, "day")),
    (r"第[二2]天|[次翌]日|\bthe (?:next|following) day\b", _from("previous", 1, "day")),
    (r"\b(?:last|this past)(?= (?:spring|summer|autumn|fall|winter|christmas|" + MONTH_NAME + "))", _from("latest", 0)),
]

_AGES: list[tuple[str, Meaning]] = [
    (f"虚岁({_N})岁?{_THAT_YEAR}", _age("nominal_age")),
    (f"({_N})(?:虚岁|岁[(,]?虚岁\\)?(?![0-9]|{CHINESE_NUMERAL})){_THAT_YEAR}", _age("nominal_age")),
    (f"({_N})(?:[周实足]?岁{_THAT_YEAR}|(?={TO}{_N}周?岁))", _age("age")),
    (f"[周实]岁({_N})岁?{_THAT_YEAR}", _age("age")),
    (
        r"\b(?:(?:at (?:the )?)?age(?: of|d)?|(?:the year )?i (?:was|turned)(?: about| around| only| just)?|at) "
        rf"((?:[0-9]{{1,3}}|{ENGLISH_NUMBER}))(?:[ -]years?[ -]old| ?y/?o\b)?"
        r"(?=$|[,;!?)]|\.(?![0-9])| (?:i|we|my|when|and|or|to|in|at|but|then|that|so)\b)",
        _age("age"),
    ),
    (rf"^({_COUNT}) years old", _age("age")),
]

_SHORT_YEARS: list[tuple[str, Meaning]] = [
    (f"{_FIRST}([0-9]{{2}}|{CHINESE_DIGIT}{{2}})(?:年{_THAT_YEAR}|(?={TO}[0-9]{{2}}年))", _written_year),
    (r"(?<![0-9])'([0-9]{2})(?![0-9s'])", _written_year),
]

_MONTHS_AND_DAYS: list[tuple[str, Meaning]] = [
    (rf"({_ORDINAL}) lunar month", lambda word: months(_int(word)) | Parts(calendar="lunar")),
    (rf"({_ORDINAL}) month(?= of)", lambda word: months(_int(word))),
    (LUNAR_WORD, Parts(calendar="lunar")),
    (GREGORIAN_WORD, Parts(calendar="gregorian")),
    (f"大年初({_N})", lambda word: months(1) | _lunar_day(word)),
    (f"(闰?)({_N}|[正元冬腊])(?:月份?(?![子薪饼嫂])|(?=(?:{TO}|、){_N}月))", _chinese_month),
    (f"(?<=年)({_TWO})[./]({_TWO})[日号]?", lambda month, word: months(int(month)) | day(int(word))),
    (f"({_N})(?:[日号](?![线楼院床房])|(?={TO}{_N}[日号]))", lambda word: day(_int(word))),
    # After a month in digits, 初三 may be a year at school, and 初一 the start of 月初一直.
    ("(?<=[0-9]月)初([一二三])(?![直起个次些家])", _undecided_day),
    ("(?<=月)初([一二三四五六七八九十]|10|[1-9])(?![0-9直起个次些家口天万年岁])", _lunar_day),
    ("(?<=月)(廿[一二三四五六七八九]?|[二三]?十[一二三四五六七八九]?)(?![分万个天人多几岁年九])", _undecided_day),
    (f"(?<=月)({_TWO})(?![个万岁年天人次点时周多楼块元千百:%])", lambda word: day(int(word))),
    ("上旬", Parts(days=Days(1, 10))),
    ("中旬", Parts(days=Days(11, 20))),
    ("下旬", Parts(days=Days(21, None))),
    ("(?<=月)(?:月?[底末]|月?初(?![中恋次])|月中)", Parts()),
    (
        rf"({_ORDINAL}|(?<![0-9:]){_TWO})(?: of |[ -]?)({MONTH_NAME})\.?",
        lambda word, name: _named_month(name, word),
    ),
    (rf"({MONTH_NAME})\.? ?(?:the )?({_ORDINAL}|{_TWO}){_NOT_A_DAY}", _named_month),
    (
        rf"(?<!\bi )(?<!\bit )(?<!\bwe )(?:(?:early|mid|late|(?:end|beginning|start|middle) of)[ -])?({MONTH_NAME})"
        r"(?! (?:have|be|well)\b|'s)(?:\.(?= ?['0-9]))?",
        lambda name: months(read_month(name)),
    ),
]

_RULES: list[tuple[str, Meaning]] = [
    *((pattern, Parts(doubt=VAGUE)) for pattern in _VAGUE_AMOUNTS),
    *_YEARS_AND_NUMERIC,
    *NAMED_PERIODS,
    *_RELATIVE,
    *_AGES,
    *_SHORT_YEARS,
    *_MONTHS_AND_DAYS,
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
