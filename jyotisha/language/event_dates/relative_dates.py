"""Dates counted from today, from the previous event or from birth."""

import re
from collections.abc import Callable

from jyotisha.language.calendars import MONTH_NAME
from jyotisha.language.event_dates.fragments import THAT_YEAR, TO, N, Rule, counted, whole_number
from jyotisha.language.event_dates.parts import (
    VAGUE,
    Anchor,
    Origin,
    Parts,
    Unit,
)
from jyotisha.language.numerals import (
    CHINESE_DIGIT,
    CHINESE_NUMERAL,
    ENGLISH_NUMBER,
    read_number,
)

ENGLISH_COUNT = rf"(?:(?<![0-9.])[0-9]{{1,3}}(?![0-9])|{ENGLISH_NUMBER}|\ban?\b)"
_BEFORE_NAME = rf"(?= (?:{MONTH_NAME}|spring|summer|autumn|fall|winter|christmas)\b(?! (?:have|be|not|well)\b))"
_ZH_UNIT = "(年|个半?月|个?星期|个?礼拜|周|天)"
_EN_UNIT = r"(year|yr|month|week|day|decade)s?"
_UNITS: dict[str, Unit] = {"年": "year", "月": "month", "天": "day", "yr": "year", "decade": "year"}
_UNITS |= {"期": "week", "拜": "week", "周": "week", "year": "year", "month": "month", "week": "week", "day": "day"}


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


def _age(origin: Origin) -> Callable[[str], Parts]:
    return lambda word: Parts(doubt=VAGUE) if _count(word) is None else counted(origin, whole_number(word))


VAGUE_AMOUNTS = [
    f"{CHINESE_NUMERAL}{{0,3}}(?:好?几十?|[很许好]多|数|若干)(?:年|个月)[以之]?[前后]",
    f"{N}(?:个?[多来余几](?:年|个?月|天)|(?:年|个月)[多半])[以之]?[前后]",
    f"{N}(?:[多来几]岁|岁(?:多|出头|半))|[0-9]{{2,4}}(?:年代|多年)|{CHINESE_DIGIT}{{1,4}}十?年代|的今天",
    f"{N}年[零又]?{N}个月[以之]?[前后]|{N}岁(?=.{{1,6}}虚岁(?![0-9]|{CHINESE_NUMERAL}))(?![(,]虚岁)",
    rf"{ENGLISH_COUNT} years?,? (?:and )?{ENGLISH_COUNT} months?|{ENGLISH_COUNT} years? ago today",
    r"\b(?:in|within|for) the last (?:year|month|week)",
    r"\b(?:early|mid)[ -](?:to|or)[ -](?:mid|late)\b",
    r"(?<![0-9])[0-9]{2,4}'?s\b|\b(?:few|several|couple(?: of)?|many|some|a half) (?:year|month|week)s?",
    f"民国{N}年的?国庆|{N}\\.[0-9]{{1,2}}(?:年|个月|岁)[以之]?[前后]?",
]

RELATIVE_DATES: list[Rule] = [
    (f"(?:[那这此]之?前|再?往前推?|早了|(?:之前|早)(?=一))的?({N}){_ZH_UNIT}", _shift("previous", -1)),
    (
        f"({N})(?:整)?{_ZH_UNIT}(?:左右)?[以之]?前(?![后往夫妻任男女]|半年|[一两二三四五六1-6]个月|夕)",
        _shift("today", -1),
    ),
    (f"({N}){_ZH_UNIT}(?:左右)?[以之过]?后(?!半)", _shift("previous", 1)),
    (f"(?:[那这此]之?后|之后(?=的?一))的?({N}){_ZH_UNIT}(?![多半里间内])", _shift("previous", 1)),
    (rf"\bafter ({ENGLISH_COUNT}) {_EN_UNIT}\b(?! (?:of|in|at|as|with|there|and a))", _shift("previous", 1)),
    (f"(?:过了?|时隔|隔了)({N}){_ZH_UNIT}(?![多半])(?:[以之]?后)?", _shift("previous", 1)),
    ("半年[以之]?前|\\bhalf a year ago", counted("today", -6, "month")),
    ("半年[以之]?后|过了半年(?!多)|\\bhalf a year later", counted("previous", 6, "month")),
    (rf"({ENGLISH_COUNT}) ?{_EN_UNIT} (?:ago|back)\b", _shift("today", -1)),
    (
        rf"({ENGLISH_COUNT}) ?{_EN_UNIT} (?:later|afterwards?|after(?: that| this)?|on(?=[,.]|$))\b",
        _shift("previous", 1),
    ),
    (
        rf"({ENGLISH_COUNT}) ?{_EN_UNIT} (?:earlier|(?:before|prior(?: to)?)(?: that| this| then)?)\b",
        _shift("previous", -1),
    ),
    ("(大{1,3})前年", lambda greats: counted("today", -2 - len(greats))),
    (r"(?<![以之从目提当生])前年(?![轻纪龄薪级])|\b(?:the )?year before last\b", counted("today", -2)),
    (r"(?<![过失])去年|旧年|\blast (?:year|yr)(?:'s)?\b(?! of| at| in (?:college|school|uni))", counted("today", -1)),
    (
        rf"(?<![如至])今年|今(?=[春夏秋冬])|(?<![基日])本年|\b(?:(?:earlier )?this year|this{_BEFORE_NAME})",
        counted("today", 0),
    ),
    ("(?<![以之然最婚])后年", counted("today", 2)),
    (
        r"\b(?:the )?(?:following year|year following|year after(?: that)?)\b(?! next)|\bthe (?:very )?next year",
        counted("previous", 1),
    ),
    (rf"\bthe (?:following|next){_BEFORE_NAME}", counted("following", 0)),
    (rf"明年|\bnext(?: year|{_BEFORE_NAME})", counted("today", 1)),
    ("第[二2]年|[次翌隔]年|转过?年|(?<![将未后原本])来年|[下后]一年(?!半)", counted("previous", 1)),
    ("第[三3]年", counted("previous", 2)),
    (
        r"[前上]一年(?![级半])|\b(?:the )?(?:(?:previous|prior|preceding) year|year (?:before(?: that)?|prior))\b",
        counted("previous", -1),
    ),
    (
        r"(?:同一?|那一?|这一?|该)年(?![代级龄纪头]|轻)|那个(?=[春夏秋冬]天)"
        r"|当年(?=的?(?:[0-9年底初末春夏秋冬]|.{1,2}月|.半年))"
        rf"|\b(?:later |earlier )?(?:that (?:same |very )?|(?:the )?same )year\b|\bthat(?: same)?{_BEFORE_NAME}",
        counted("previous", 0),
    ),
    (r"上上个?月|\b(?:the )?month before last\b", counted("today", -2, "month")),
    (r"(?<![马晚早加])上个?月(?![供租子])|\blast month\b(?! of)", counted("today", -1, "month")),
    (r"这个?月(?![供租子])|(?<![基日])本月|\b(?:earlier )?this month\b", counted("today", 0, "month")),
    (
        r"第[二2]个月|[次翌]月|\bthe (?:(?:next|following) month|month after(?: that)?)\b",
        counted("previous", 1, "month"),
    ),
    (r"下个?月(?![供租子])|\bnext month\b", counted("today", 1, "month")),
    (r"前一个月|\bthe (?:previous month|month before(?: that)?)\b", counted("previous", -1, "month")),
    (r"(?:同一?个?|那个|当)月|\b(?:that (?:same )?|(?:the )?same )month\b", counted("previous", 0, "month")),
    (r"(?<!上)上个?(?:周|星期|礼拜)(?![一二三四五六日天末1-7])|\blast week\b(?! of| in)", counted("today", -1, "week")),
    ("大前天", counted("today", -3, "day")),
    (r"(?<![以之])前天(?!天)|\b(?:the )?day before yesterday", counted("today", -2, "day")),
    (r"昨[天日晚]|\byesterday|\blast night", counted("today", -1, "day")),
    (r"今[天日]|\btoday\b", counted("today", 0, "day")),
    (r"明天|\btomorrow\b", counted("today", 1, "day")),
    (r"同一天|\b(?:that|the) same day\b", counted("previous", 0, "day")),
    (r"第[二2]天|[次翌]日|\bthe (?:next|following) day\b", counted("previous", 1, "day")),
    (rf"\b(?:last|this past){_BEFORE_NAME}", counted("latest", 0)),
]

AGES: list[Rule] = [
    ("大([一二三四])(?:的?那一?年|的?时候|时)", lambda word: counted("university", whole_number(word) - 1)),
    *(
        (rf"\b(?:my )?{name} year(?: (?:of|at|in) (?:college|uni(?:versity)?))", counted("university", count))
        for count, name in enumerate(("freshman", "sophomore", "junior", "senior"))
    ),
    (f"(?:孩子|儿子|女儿|娃|宝宝|[他她])({N})岁(?:的?那一?年|的时候|时)", _age("child_born")),
    (f"虚岁({N})岁?{THAT_YEAR}", _age("nominal_age")),
    (f"({N})(?:虚岁|岁[(,]?虚岁\\)?(?![0-9]|{CHINESE_NUMERAL})){THAT_YEAR}", _age("nominal_age")),
    (f"({N})(?:[周实足]?岁{THAT_YEAR}|(?={TO}{N}周?岁))", _age("age")),
    (f"[周实]岁({N})岁?{THAT_YEAR}", _age("age")),
    (
        r"\b(?:(?:at (?:the )?)?age(?: of|d)?|(?:the year |when )?i (?:was|turned)(?: about| around| only| just)?"
        r"|at(?! (?:[0-9]|1[0-2]|[a-z]{3,5}|eleven|twelve)\b(?<!forty)(?<!fifty)(?<!sixty))) "
        rf"((?:[0-9]{{1,3}}|{ENGLISH_NUMBER}))(?:[ -](?:year|yr)s?[ -](?:old|of age)| ?y/?o\b)?"
        r"(?=$|[,;!?)]|\.(?![0-9])| (?:i|we|my|when|and|or|to|in|at|but|then|that|so|got|had)\b)",
        _age("age"),
    ),
    (rf"(?:^|\bas an? )({ENGLISH_COUNT})[ -]years?[ -]old", _age("age")),
]
