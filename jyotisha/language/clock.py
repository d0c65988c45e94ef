"""One clock time, as typed into a form: 15:30, 下午三点半, 9.05am, quarter past three in the afternoon."""

import re
from datetime import timedelta

from jyotisha.language import messages
from jyotisha.language.numerals import CHINESE_NUMERAL, ENGLISH_NUMBER, normalise, read_number
from jyotisha.problems import Problem

_LONGEST = 80
_DAY = timedelta(hours=24)

# The words for each part of the day, and the hours of the 24-hour clock that they can mean.
_PERIODS = {
    "am": (r"(?<![a-z])a\.? ?m?(?![a-z])\.?", range(12)),
    "pm": (r"(?<![a-z])p\.? ?m?(?![a-z])\.?", range(12, 24)),
    "dawn": ("凌晨|零晨|清晨|黎明|拂晓|后半夜|下半夜|(?:in the )?(?:early )?morning", range(12)),
    "morning": ("上午|早上|早晨|清早|一早|午前|早", range(1, 12)),
    "noon": ("中午|正午|晌午|noon|midday", range(10, 15)),
    "afternoon": ("下午|午后|(?:in the )?afternoon", range(12, 24)),
    "evening": ("傍晚|黄昏|晚上|晚间|晚|(?:in the )?evening", range(16, 24)),
    "night": ("[上前]?半夜|深夜|午夜|夜里|夜间|夜晚|夜|(?:at |in the )?night|midnight", [*range(6), *range(18, 24)]),
}
_PERIOD = re.compile("|".join(f"(?P<{name}>{words})" for name, (words, _) in _PERIODS.items()))
_FILLER = re.compile(
    r"大约|大概|约|左右|前后|出生|生于|生|钟|整|正$|的|^~|[,。]|\.$|\b(?:at|about|around|approx|sharp)\b\.?|o'? ?clock"
)
_MIXED_ZERO = re.compile("(?<=[点时]) ?[零〇0o] ?([0-9]{1,2}|[一二三四五六七八九])(?![0-9十])")
_SPACE_BESIDE_SIGN = re.compile(r"(?<![a-z0-9]) | (?![a-z0-9])")

_N = f"(?:[0-9]{{1,2}}|{CHINESE_NUMERAL}{{1,3}}|{ENGLISH_NUMBER})"
_FRACTIONS = {"半": 30, "一刻": 15, "1刻": 15, "两刻": 30, "二刻": 30, "三刻": 45, "3刻": 45, "half": 30, "quarter": 15}
_MINUTES = f"(?:{'|'.join(_FRACTIONS)}|{_N})"
_FORMS = [
    re.compile(form)
    for form in (
        rf"(?P<hour>{_N}):(?P<minute>{_N})(?::(?P<second>{_N})|分)?(?: ?(?:hrs?|hours))?",
        r"(?P<hour>[0-9]{1,2})[-.h; ]?(?P<minute>[0-9]{2})(?:\.(?P<second>[0-9]{2})|分| ?(?:h|hrs?|hours))?",
        rf"(?P<hour>{_N})(?:[点时h]|点正)?",
        rf"(?P<hour>{_N})[点时][过又]?(?P<minute>{_N})分(?:(?P<second>{_N})秒)?",
        # Without 分 a lone digit is left unread: 九点五 is 9:05 to some and 9:50 to others.
        rf"(?P<hour>{_N})[点时][过又]?(?![1-9一二三四五六七八九]$)(?P<minute>{_MINUTES})",
        rf"(?P<hour>{_N})[点时]差(?P<before>{_MINUTES})分?",
        rf"差(?P<before>{_MINUTES})分?到?(?P<hour>{_N})[点时]",
        rf"(?P<minute>{_MINUTES})(?: minutes?)? (?:past|after) (?P<hour>{_N})",
        rf"(?P<before>{_MINUTES})(?: minutes?)? (?:to|before) (?P<hour>{_N})",
        rf"(?P<hour>{_N})[ -](?:oh?[ -]|(?=[a-z]*(?:ten|eleven|twelve|teen|ty)))(?P<minute>{ENGLISH_NUMBER})",
    )
]


def read_clock(text: str) -> timedelta:
    """The time since the day began, up to 24 hours. With no part of the day named, the clock is the 24-hour one."""
    if len(text) > _LONGEST:
        raise _invalid(messages.UNREADABLE_TIME)
    words = " ".join(normalise(text).split()).replace("a quarter", "quarter")
    words = re.sub("(?<=past )noon", "12 noon", words).replace("past midnight", "past 12 am")
    words = _MIXED_ZERO.sub(lambda match: f"{read_number(match[1]):02}", words)
    periods = [str(match.lastgroup) for match in _PERIOD.finditer(words)]
    figures = " ".join(_FILLER.sub(" ", _PERIOD.sub(" ", words)).split())
    if not figures and re.search(r"\bnoon|midday|正午|midnight|午夜", words):
        figures = "12"
    clock = _read_figures(_SPACE_BESIDE_SIGN.sub("", figures), periods)
    readings = {_within(period, clock) for period in periods} or {clock}
    if len(readings) > 1:
        raise _invalid(messages.HOUR_CONTRADICTS_PERIOD)
    return readings.pop()


def _read_figures(figures: str, periods: list[str]) -> timedelta:
    match = next(filter(None, (form.fullmatch(figures) for form in _FORMS)), None)
    if match is None:
        raise _invalid(messages.UNREADABLE_TIME)
    hour, minute, second, before = (_value(match, name) for name in ("hour", "minute", "second", "before"))
    clock = timedelta(hours=hour, minutes=minute - before, seconds=second)
    if max(minute, second, before) > 59 or clock > _DAY:
        raise _invalid(messages.NO_SUCH_TIME)
    if clock < timedelta(0):
        raise _invalid(messages.WHICH_MIDNIGHT)
    if before and hour == 12 and {"am", "pm"} & set(periods):
        raise _invalid(messages.NOON_OR_MIDNIGHT)
    # A quarter to one is 12:45, which a part of the day can then place.
    return clock + _DAY / 2 if before and hour == 1 and periods else clock


def _value(match: re.Match[str], name: str) -> int:
    word = match.groupdict().get(name) or "0"
    value = _FRACTIONS.get(word) or read_number(word)
    if value is None:
        raise _invalid(messages.UNREADABLE_TIME)
    return value


def _within(period: str, clock: timedelta) -> timedelta:
    hour = clock // timedelta(hours=1)
    if period in ("evening", "night") and hour == 24:
        return clock
    if period == "evening" and clock == _DAY / 2:
        return _DAY
    if period == "night" and hour == 12:
        raise _invalid(messages.WHICH_MIDNIGHT)
    for meant in [hour, (hour + 12) % 24] if 1 <= hour <= 12 else [hour]:
        if meant in _PERIODS[period][1]:
            return clock + timedelta(hours=meant - hour)
    if period == "evening" and hour in (12, 0, 1, 2, 3):
        raise _invalid(messages.WHICH_MIDNIGHT)
    if period == "morning" and hour == 0:
        return clock
    if period == "morning" and hour == 12:
        raise _invalid(messages.NOON_OR_MIDNIGHT)
    raise _invalid(messages.NO_SUCH_TIME if hour == 24 else messages.HOUR_CONTRADICTS_PERIOD)


def _invalid(message: str) -> Problem:
    return Problem("invalid_time", message)
