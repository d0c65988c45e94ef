"""Finds clock times in visible text, and tells them from 一点建议, 扣2点, 3:1 and "five to ten years"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from jyotisha.language.numerals import CHINESE_NUMERAL, ENGLISH_NUMBER, read_number

UNREADABLE = -1

PART_BEFORE = (
    "凌晨|清晨|早晨|早上|一早|今早|上午|中午|正午|下午|午后|傍晚|黄昏|"
    "晚上|晚间|今晚|当晚|昨晚|夜里|夜间|夜晚|深夜|半夜|午夜|早|晚"
)
PART_AFTER = (
    r"[ap]\.? ?m(?![a-z]| i\b)\.?|(?:in the|that|this) (?:early |late )?(?:morning|afternoon|evening)|(?:at|that) night"
    "|tonight|noon|midnight"
)
CHINESE_COUNT = rf"(?:[0-9]{{1,2}}(?![0-9])|{CHINESE_NUMERAL}{{1,3}}(?!{CHINESE_NUMERAL}))"
ENGLISH_COUNT = rf"(?:(?<![\w.:])[0-9]{{1,2}}(?![0-9])|{ENGLISH_NUMBER})"
# What follows a number that counts nothing: punctuation or a small word, never a noun.
PHRASE_END = (
    r"(?= ?(?:$|[,;:!?)|\"”]|\.(?![0-9]))| - | (?:and|or(?! two)|on|in(?! \w+ (?:people"
    r"|cases|charts))|is|was|as|if|so|but|then|the|that|which|when|with|for"
    r"|fits?|seems?|looks?|works?|would|could|might|matches|suits|feels|sounds|gives|makes|sharp|exactly|local|rather"
    r"|instead|now|best|because|given|based|at|than|it|you|i|remains|explains|scores|has|comes|stands)\b)"
)
_STANDS_ALONE = rf"{PHRASE_END}|[-~。到至出左前这]| to "
_HALF_OF_DAY = re.compile(rf" ?(?:{PART_AFTER})")
_DAY_PART = re.compile(rf"(?:{PART_BEFORE})的?$")
_MEASURE = re.compile(
    r" ?(?:[°度%年岁倍个元万亿星]|小时|公[里斤]|(?:degrees?|deg|years?|points?|credits?|times)\b)|-(?:year|day|minute)"
)
_ABOUT_BIRTH = re.compile(
    r"\b(?:born|birth|time|window|range|clock|minute|candidate|guess|arrived)|生|时间|时刻|范围|区间"
)


@dataclass(frozen=True)
class Clock:
    """A time as written. A `spoken` hour may be in either half of the day unless the sentence says which."""

    start: int
    end: int
    hour: int
    minute: int
    spoken: bool = True


def count(text: str | None) -> int:
    value = read_number(re.sub("^(?:oh?|zero)[ -]", "", text or "0"))
    return UNREADABLE if value is None else value


def _before(match: re.Match[str], width: int = 16) -> str:
    return match.string[max(0, match.start() - width) : match.start()]


def _after(match: re.Match[str], width: int = 16) -> str:
    return match.string[match.end() : match.end() + width]


def _has_day_part(match: re.Match[str]) -> bool:
    return bool(_HALF_OF_DAY.match(match.string, match.end()) or _DAY_PART.search(_before(match)))


def _is_about_birth(match: re.Match[str]) -> bool:
    return bool(_ABOUT_BIRTH.search(_before(match, 60) + " " + _after(match, 40)))


def _clock(match: re.Match[str], minute: int, *, spoken: bool = True) -> Clock:
    return Clock(match.start(), match.end(), count(match["hour"]), minute, spoken)


def _short_of(match: re.Match[str], minutes: int) -> Clock:
    return Clock(match.start(), match.end(), (count(match["hour"]) - 1) % 24 or 12, 60 - minutes)


_DIGITAL = (
    r"(?<![0-9])(?P<hour>[0-9]{1,2})(?::| : |: (?=0)| :"
    r"|h(?![0-9]+m))(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}))?(?![0-9])分?"
)
_NOT_A_CLOCK = re.compile(
    r"(?:(?:utc|gmt) ?[+-]|(?:ratio|odds|scale)(?: of| is| are)? |比[例率分][是为约]{0,2}|[0-9]°|\bd)$"
)


def _digital(match: re.Match[str]) -> Clock | None:
    if count(match["hour"]) > 24 or _NOT_A_CLOCK.search(_before(match)) or re.match("°| ratio|的比例", _after(match)):
        return None
    return _clock(match, UNREADABLE if count(match["second"]) else count(match["minute"]), spoken=False)


_CLIPPED = r"(?<![0-9:.])(?P<hour>[01]?[0-9]|2[0-3])(?::|\.(?=[0-9] ?[ap]\.?m\b))(?P<minute>[0-9])(?![0-9:]|\.[0-9])"


def _clipped(match: re.Match[str]) -> Clock | None:
    """9:5 is a time where it is offered as one, and otherwise a ratio."""
    offered = re.search(r"(?:[是在于为用选]|\b(?:at|around|about|is|was|be|use|try|say) )$", _before(match))
    stands_alone = re.match(_STANDS_ALONE, _after(match))
    if _NOT_A_CLOCK.search(_before(match)) or not (_has_day_part(match) or (offered and stands_alone)):
        return None
    return _clock(match, count(match["minute"]), spoken=False)


_DOTTED = r"(?<![0-9.])(?P<hour>[01]?[0-9]|2[0-4])(?P<mark>[. ]?)(?P<minute>[0-5][0-9])(?![0-9]|\.[0-9])"


_QUANTITY = re.compile(
    r"(?:score[sd]?|ayanamsa|version|strength|ratio|average|longitude"
    r"|rating|gpa|fit|生日|日期|[评得]分|分数|岁差|度数|力量)"
    r"[a-z 是为约:]{0,8}$|[$¥£€座]$"
)


def _dotted(match: re.Match[str]) -> Clock | None:
    """9.05 and 0905 are times only where the words around them say so."""
    after = _after(match)
    if _MEASURE.match(after) or (re.match("[月日号/-]", after) and match["mark"] != "."):
        return None
    said = _has_day_part(match) or re.match(r" ?(?:o'clock|hrs\b|h\b)", after)
    padded = len(match["hour"]) == 2 and match["hour"] < "10" and match["mark"] != " "
    stands_alone = re.match(_STANDS_ALONE, after)
    cued = _is_about_birth(match) if match["mark"] == "" else not _QUANTITY.search(_before(match, 24))
    military = len(match[0]) == 4 and after.startswith(" hours")
    if said or military or (stands_alone and cued and (padded or match["mark"] == ".")):
        return _clock(match, count(match["minute"]), spoken=False)
    return None


_CHINESE_HOUR = rf"(?<![0-9a-z.])(?<!{CHINESE_NUMERAL})(?P<hour>{CHINESE_COUNT})"
_CHINESE_SHORT = rf"差(?P<short>一刻|{CHINESE_COUNT}分)钟?到?{_CHINESE_HOUR}[点时]"
_CHINESE = (
    rf"{_CHINESE_HOUR}(?P<unit>点钟?|时)(?:差(?P<short>一刻|{CHINESE_COUNT}分?)钟?"
    rf"|[过又]?(?:(?P<half>半)(?![点年天会刻信])|(?P<quarters>[一二两三123])刻"
    rf"|零?(?!一[定直般样起致切些点线滴])(?P<minute>{CHINESE_COUNT})(?P<fen>分钟?)?(?P<second>{CHINESE_COUNT}秒|(?<=分)半)?)|(?P<sharp>整)(?![体理个合]))?"
)
_POINTED_AT = re.compile(
    "(?:[这那哪第有前后另]|以[下上]|[上下]面|上述|如下|最后|其中|注意"
    "|记住|总结|补充|提醒|强调|归纳|提出?|讲|列出?|分[为成]?)[了的为]?$"
)
_POINTS = re.compile(
    "一[线滴]|[儿点水]|半会|[小的]?(?:建议|原因|理由|提[醒示]|看法|想法|意见"
    "|说明|观察|要求|补充|心得|体会|启示|区别|不同|差别|共同|优势|好处"
    "|内容|信息|线索|证据|依据|结论|特征|注意|需要|值得|要注意|供|关键|重要)|积分|额度|余额|点?数|[一/每]次"
)
_CREDITS = re.compile(
    "(?:扣|剩|用[掉了去]|消耗|[花耗收]费?|消费|余额|[积点][分数]|额度|充值?|赠?送"
    "|退[还回]?|返还|支付|价格|费用|需要?|获得|兑换|还有|只要)[^,;。时生在到]{0,4}$"
    "|(?:每[次轮条份]|消息|解读|报告|对话|咨询|你有|共|余)$"
)
_TIME_FOLLOWS = re.compile(
    "左右|前后|[以之][前后间]|多钟?(?:$|[,。]|出?生|的)|出头|出?生(?![活气意])"
    "|的?时候|的盘|这一?个[时候]|也值得考虑|最(?:合适|[吻符贴]合|像|有?可能)|那会|的可能|[前后]的|更(?![替新换改])|比?较?[吻符贴]合"
)
_GUESSED = re.compile("(?:大概|大约|应该|可能|也许|或许|估计|多半|猜)[是在]?$")
_ADJECTIVE = re.compile(
    "关键|重要|明显|清楚|难得|可贵|突出|值得|有[用利帮价意]|宝贵|特别|少见|常见|必要|珍贵|明确|不易"
)


def _minutes_short(match: re.Match[str]) -> Clock:
    return _short_of(match, 15 if match["short"] == "一刻" else count(match["short"].removesuffix("分")))


def _chinese(match: re.Match[str]) -> Clock | None:
    if re.fullmatch("[一二两三四五六七八][二两三四五六七八九]", match["hour"]):
        # 八九点 is a range, which starts with the digit left out here.
        is_time = _has_day_part(match) or _TIME_FOLLOWS.match(_after(match)) or match["unit"] == "点钟"
        return Clock(match.start() + 1, match.end(), count(match["hour"][1]), 0) if is_time else None
    if count(match["hour"]) > 24:
        return None
    if match["short"]:
        return _minutes_short(match)
    if match["half"] or match["quarters"]:
        return _clock(match, 30 if match["half"] else 15 * count(match["quarters"]))
    if match["minute"]:
        minute = UNREADABLE if match["second"] else count(match["minute"])
        return _clock(match, minute) if _counts_minutes(match) else None
    return _clock(match, 0) if match["sharp"] or match["unit"] == "点钟" or _is_bare_hour(match) else None


def _means_very(before: str, hour: int, after: str) -> bool:
    """Whether the 十分 after a 点 is "very", as in 这两点十分重要. Nobody lists more than a few points."""
    if hour >= 6:
        return bool(_POINTED_AT.search(before) and _ADJECTIVE.match(after))
    if _ADJECTIVE.match(after) or (before.endswith(("这", "那")) and re.match("[吻符贴]合", after)):
        return True
    return bool(_POINTED_AT.search(before) and not _TIME_FOLLOWS.match(after))


def _counts_minutes(match: re.Match[str]) -> bool:
    after = _after(match)
    if match["minute"] == "十" and match["fen"] and not _has_day_part(match):
        return not _means_very(_before(match), count(match["hour"]), after)
    if match["fen"]:
        return True
    return not (_MEASURE.match(after) or re.match("[线滴点刻成]", after) or match["hour"] == match["minute"] == "一")


def _is_bare_hour(match: re.Match[str]) -> bool:
    before, after, hour = _before(match), _after(match), match["hour"]
    if match["unit"] == "时" and re.match("[辰区期代段机]", after):
        return False
    if hour == "一":
        # Nearly always "a little", or the 一时 of 一时冲动.
        told = re.search(f"(?:{PART_BEFORE})$", before)
        if told and len(told[0]) > 1:
            return not re.match("[也都儿点]", after)
        if re.match("左右|前后|多钟?(?:$|[,。])|出生|的盘", after) and not re.search(
            "[早晚迟这那有差多少了前后]$", before
        ):
            return True
        said = re.search("[在于是]$", before) and (_TIME_FOLLOWS.match(after) or after[:1] in ",。?!")
        return bool(said and (_is_about_birth(match) or _GUESSED.search(before)))
    if _has_day_part(match):
        return True
    if (re.search("[这哪第]$", before) and not after.startswith("的盘")) or _POINTS.match(after):
        return False
    if _TIME_FOLLOWS.match(after):
        return True
    if _CREDITS.search(before) or (count(hour) < 6 and (_POINTED_AT.search(before) or after.startswith("都"))):
        return False
    if count(hour) == UNREADABLE or hour in "两二" or (hour in "三四" and match["unit"] == "时"):
        return bool(
            re.search(
                "(?<!体现|表现|集中|原因|理由|关键|重点|主要|问题|建议)(?:[在于是到按选]|接近|倾向|时间:)$", before
            )
            or _GUESSED.search(before)
        )
    return True


_RELATIVE = (
    rf"(?:(?:a )?(?P<part>quarter|half)|(?P<minute>{ENGLISH_COUNT})(?P<said> min(?:ute)?s?)?)[ -]"
    r"(?:(?:past|after)|(?P<to>to|before|till?"
    rf"|of))[ -](?:(?P<hour>{ENGLISH_COUNT})(?![:.][0-9])|(?P<named>noon|midnight))"
    r"(?: o'clock)?"
)


def _relative(match: re.Match[str]) -> Clock | None:
    minutes = {"quarter": 15, "half": 30}.get(match["part"]) or count(match["minute"])
    hour = {"noon": 12, "midnight": 24}.get(match["named"]) or count(match["hour"])
    if hour > 24 or _MEASURE.match(_after(match)) or (" of " in match[0] and match["part"] != "quarter"):
        return None
    if not match["to"]:
        return Clock(match.start(), match.end(), hour, minutes, spoken=not match["named"])
    if not (match["part"] or match["said"]):
        # Otherwise a span: "five to ten years", "from 5 to 7 am".
        alone = _has_day_part(match) or re.match(PHRASE_END, _after(match))
        spans = re.search(r"\b(?:from|ages?d?|houses) $", _before(match)) or (
            match["minute"].isdigit() and minutes < hour
        )
        if minutes not in (5, 10, 20, 25) or (hour > 12 and not match["named"]) or spans or not alone:
            return None
    return Clock(match.start(), match.end(), hour - 1 or 12, 60 - minutes, spoken=not match["named"])


_IN_WORDS = rf"(?P<hour>{ENGLISH_NUMBER})[ -](?P<minute>(?:(?:oh?|zero)[ -])?{ENGLISH_NUMBER})"


def _in_words(match: re.Match[str]) -> Clock | None:
    minute = count(match["minute"])
    is_minute = 10 <= minute < 60 or re.match("(?:oh?|zero)[ -]", match["minute"])
    return (
        _clock(match, minute)
        if is_minute
        and count(match["hour"]) <= (24 if _is_about_birth(match) else 12)
        and not _MEASURE.match(_after(match))
        else None
    )


_ENGLISH_HOUR = rf"(?P<half>\bhalf )?(?P<hour>{ENGLISH_COUNT})(?P<said> ?o'? ?clock|-?ish\b| sharp\b)?"
_LEADS_TO_TIME = re.compile(
    r"(?<!you were )\b(?:at|around|about|near|nearer|before|after|by"
    r"|close[r]? to|(?:time|guess|estimate) (?:is|was|would be)(?: probably| likely| most likely| perhaps)?) $"
)


_NEAR_A_TIME = re.compile(r"\b(?:(?:shortly|just|soon|a little|a bit) (?:after|before|past)|(?:was|be|been) around) $")


def _english_hour(match: re.Match[str]) -> Clock | None:
    hour = count(match["hour"])
    alone = re.match(PHRASE_END, _after(match))
    before = _before(match, 32)
    cued = hour <= 12 and (_NEAR_A_TIME.search(before) or (_LEADS_TO_TIME.search(before) and _is_about_birth(match)))
    cued = cued or before.endswith("you were born at ")
    if hour <= 24 and (match["said"] or _HALF_OF_DAY.match(_after(match, 24)) or (alone and (cued or match["half"]))):
        return _clock(match, 30 if match["half"] else 0)
    return None


_NAMED = r"\b(?:noon|midday|(?P<midnight>midnight))\b|正午(?![0-9十])"


def _named(match: re.Match[str]) -> Clock | None:
    """ "Born at noon" states a time; "the window crosses midnight" does not."""
    before = _before(match)
    if re.search(
        r"(?:\b(?:at|around|about|exactly|is|was|between|from|to|until|and) |[-~在于是到])$", before
    ) or re.match(" (?:fits|is|seems|works|to|and)\\b|出?生", _after(match)):
        return Clock(match.start(), match.end(), 0 if match["midnight"] else 12, 0, spoken=False)
    return None


_READERS: list[tuple[re.Pattern[str], Callable[[re.Match[str]], Clock | None]]] = [
    (re.compile(_DIGITAL), _digital),
    (re.compile(_CLIPPED), _clipped),
    (re.compile(_CHINESE_SHORT), _minutes_short),
    (re.compile(_CHINESE), _chinese),
    (re.compile(_DOTTED), _dotted),
    (re.compile(_RELATIVE), _relative),
    (re.compile(_IN_WORDS), _in_words),
    (re.compile(_ENGLISH_HOUR), _english_hour),
    (re.compile(_NAMED), _named),
]


def _claims(text: str) -> Iterator[Clock]:
    taken = bytearray(len(text))
    for pattern, read in _READERS:
        for match in pattern.finditer(text):
            if not any(taken[match.start() : match.end()]) and (clock := read(match)):
                taken[clock.start : clock.end] = b"\1" * (clock.end - clock.start)
                yield clock


def find_clocks(text: str) -> list[Clock]:
    """Every time in reading order. Where two spellings overlap, the earlier reader's wins."""
    return sorted(_claims(text), key=lambda clock: clock.start)
