"""Festivals, seasons and the other named parts of a year."""

from jyotisha.language.calendars import MONTH_NAME
from jyotisha.language.event_dates.parts import TWO_READINGS, VAGUE, Days, Months, Parts, day, months


def _gregorian(month: int, number: int) -> Parts:
    return months(month) | day(number)


def _lunar(month: int, number: int) -> Parts:
    return _gregorian(month, number) | Parts(calendar="lunar")


def _season(chinese: str, english: str, first: int) -> tuple[str, Parts]:
    # A lone 春 or 夏 is a season only next to a year, and not in 春招 or 夏威夷.
    words = f"[初早晚深盛暮金]?{chinese}[天季日]|(?:(?<=[年今])|(?<=[0-9]{{4}}))"
    words += f"的?[初早晚深盛暮入金寒隆仲]?{chinese}[初末]?(?![节月招运晚威令奥至分夏秋冬])"
    return (
        rf"{words}|\b(?:(?:early|mid|late|(?:end|start|beginning) of(?: the)?)[ -])?{english}(?:time)?\b",
        Parts(months=Months(first, first + 2, season=True)),
    )


def _quarter(number: int, chinese: str, english: str) -> tuple[str, Parts]:
    return (
        rf"第?[{chinese}{number}]个?季度|第[{chinese}{number}]季|(?<![a-z])q{number}(?![0-9])"
        rf"|\b{number}q\b|\b(?:{english}) quarter",
        months(3 * number - 2, 3 * number),
    )


# "late" or "the end of" names months only when a year follows.
_A_YEAR = r"(?=[ -]?(?:in |of )?(?:[0-9]{4}|'[0-9]{2}|(?:last|this|that|next|the(?: \w{4,9})?) year))"
# After a year, 中 is mid-year only before these words, and not in 中考 or 中风.
_AFTER_MID = "(?![一-鿿])|(?!的某)(?=[我的到至左前时就在吧期搬结换离去开买辞入毕旬])"

_YEAR_WORD = "(?:年|(?<=年)|(?<=[12][0-9]{3}))"

_FESTIVALS = [
    # The eve belongs to one lunar year but is named for the next; the rest vary by place.
    (r"除夕|大?年三十|小年|跨年|寒假|万圣节|\b(?:chinese|lunar) new year'?s? eve", Parts(doubt=TWO_READINGS)),
    (
        r"春节|(?<=[年的])过年|农历新年|\b(?:(?:chinese|lunar) new year(?:'s)?(?: day)?|spring festival|cny)\b",
        _lunar(1, 1),
    ),
    (r"元宵节?|\blantern festival", _lunar(1, 15)),
    (r"端午节?|\bdragon ?boat festival", _lunar(5, 5)),
    (r"七夕(?:情人)?节?|\bqixi(?: festival)?", _lunar(7, 7)),
    (r"中元节|\bghost festival", _lunar(7, 15)),
    (r"中秋节?|\b(?:mid[ -]?autumn|moon) festival", _lunar(8, 15)),
    (r"重阳节?|\bdouble ninth(?: festival)?", _lunar(9, 9)),
    ("腊八节?", _lunar(12, 8)),
    (r"清明节?|\b(?:qing ?ming(?: festival)?|tomb[ -]sweeping day)", months(4) | Parts(term="清明")),
    (r"冬至(?![0-9]|[次第今])", months(12) | Parts(term="冬至")),
    ("立春", months(2) | Parts(term="立春")),
    (r"\bnew year'?s eve", _gregorian(12, 31)),
    (r"元旦节?|\bnew year'?s day", _gregorian(1, 1)),
    (r"情人节|\bvalentine'?s(?: day)?", _gregorian(2, 14)),
    ("(?:三八)?妇女节|三八节", _gregorian(3, 8)),
    (r"愚人节|\bapril fool'?s'?(?: day)?", _gregorian(4, 1)),
    ("(?:五一)?劳动节|(?<![一二三四五六七八九零〇])五一节?(?![年月])", _gregorian(5, 1)),
    ("(?:六一)?儿童节|(?<=年)六一节?(?![年月])", _gregorian(6, 1)),
    ("教师节", _gregorian(9, 10)),
    ("(?:十一)?国庆节?|(?<=年)十一(?=$|[,。那当假长期黄的结])", _gregorian(10, 1)),
    ("双十节", _gregorian(10, 10)),
    (r"\bhalloween", _gregorian(10, 31)),
    ("双十一|双11|光棍节", _gregorian(11, 11)),
    ("双十二|双12", _gregorian(12, 12)),
    (r"平安夜|圣诞(?:前夕|夜)|\b(?:christmas|xmas) eve", _gregorian(12, 24)),
    (r"[圣耶]诞节?|\b(?:christmas|xmas)(?: day)?", _gregorian(12, 25)),
]

# Read as the whole year, "Easter 2015" would silently lose what the user said.
_UNKNOWN = (
    "(?:母亲|父亲|感恩|复活|青年|建军|植树)节|[上下]?学期|立[夏秋冬]|[春秋]分|夏至(?![0-9秋冬次])|生日"
    "|[春夏秋冬]末[春夏秋冬]初|过完年|(?<=年)(?:年[前后]|中下旬|上中旬)|农历年?[底末初]"
    "|第[五六七八九05-9]个?季度|(?<![a-z])q[05-9]|[春夏秋][夏秋冬]之?[交际]?"
    "|(?:(?<=年)|(?<=年的))(?:[前头后]|最后|第)[两二三四五六七八九十几0-9]{1,2}个月"
    "|(?:(?<=[年月])|(?<=[年月]的))(?:[前头]|最后|第)[一两二三四五0-9]{1,2}个?(?:周|星期|天)|(?<=月)[上下]半月"
    "|(?<=[年0-9])[学财]年|黄金周|[长年春]假期间"
    r"|\b(?:(?:[a-z]{3,12} )?(?:season|holidays)|monsoon"
    r"|(?:school|academic|fiscal|financial|tax) year|term(?= of| [0-9]))\b"
    r"|\b(?:easter|thanksgiving|diwali|holi|eid|ramadan|hanukkah|passover|birthday|semester|new year(?:'?s)?"
    r"|mid-autumn|(?:national|labou?r|independence|memorial|boxing|may|mother'?s|father'?s) day"
    r"|(?:weeks?|weekend|months|days?|part|turn) of)\b"
)

NAMED_PERIODS = [
    *_FESTIVALS,
    (r"(?:(?<=年)|(?<=年的))最后一天|\blast day of" + _A_YEAR, _gregorian(12, 31)),
    (r"(?:(?<=年)|(?<=年的))第一天|\bfirst day of" + _A_YEAR, _gregorian(1, 1)),
    (r"(?:(?<=年)|(?<=年的))[前头][三3]个月|\bfirst (?:three|3) months" + _A_YEAR, months(1, 3)),
    (r"(?:(?<=年)|(?<=年的))最?后[三3]个月|\blast (?:three|3) months" + _A_YEAR, months(10, 12)),
    (rf"(?:(?<=月)|(?<=月的))最后一天|\blast day(?= of {MONTH_NAME})", Parts(days=Days(None, None))),
    (rf"(?:(?<=月)|(?<=月的))第一天|\bfirst day(?= of {MONTH_NAME})", day(1)),
    (_UNKNOWN, Parts(doubt=VAGUE)),
    _season("春", "spring", 3),
    ("开春", Parts(months=Months(3, 5, season=True))),
    _season("夏", "summer", 6),
    _season("秋", r"(?:autumn|(?<!\ba )(?<!bad )(?<!my )(?<!to )fall(?! (?:ill|sick|down|off|from|apart|in love)))", 9),
    _season("冬", "winter", 12),
    ("暑假|暑期", Parts(months=Months(7, 8, season=True))),
    _quarter(1, "一", "first|1st"),
    _quarter(2, "二", "second|2nd"),
    _quarter(3, "三", "third|3rd"),
    _quarter(4, "四", "fourth|4th|last|final"),
    ("最后一个?季度", months(10, 12)),
    (r"[上前]半年|\b(?:(?:first|1st) half|h1)\b", months(1, 6)),
    (r"[下后]半年|\b(?:(?:second|2nd|latter|last) half|h2)\b", months(7, 12)),
    (r"(?:(?<=年)|(?<=年的))[第头]一个月", months(1)),
    (r"(?:(?<=年)|(?<=年的))最后一个月|\b(?:last|final) month" + _A_YEAR, months(12)),
    (
        rf"{_YEAR_WORD}初(?![中一二三恋次婚试创级步为始])|年头|岁[初首]|(?<=年)头(?![一-鿿])|(?<=年)(?:开年"
        rf"|伊始)|\b(?:early|beginning|start){_A_YEAR}",
        months(1, 3),
    ),
    (
        rf"{_YEAR_WORD}中(?:{_AFTER_MID})|(?<=年)年中|\b(?:mid|middle|(?:half|mid)way through){_A_YEAR}|\bmid-?year",
        months(5, 8),
    ),
    (
        rf"{_YEAR_WORD}[底末尾](?![薪期])|年终(?![奖于])|岁末|\b(?:late|end|close){_A_YEAR}|\byear[ -]end",
        months(10, 12),
    ),
]
