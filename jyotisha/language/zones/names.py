"""A zone as typed: Asia/Shanghai, +08:00, UTC+8, 东八区, 北京时间, or the IST of "6:42 PM IST"."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo

from jyotisha.language import messages
from jyotisha.language.numerals import normalise, read_number
from jyotisha.language.zones.rules import fixed_zone, named_zone, zone_keys
from jyotisha.problems import Problem

_PLACES = {
    "Asia/Shanghai": "北京 中国 上海 beijing china",
    "Asia/Urumqi": "新疆 乌鲁木齐 烏魯木齊 xinjiang urumqi",
    "Asia/Hong_Kong": "香港 hongkong",
    "Asia/Macau": "澳门 澳門 macau macao",
    "Asia/Taipei": "台北 臺北 台湾 台灣 臺灣 中原 taipei taiwan",
    "Asia/Singapore": "新加坡 singapore",
    "Asia/Kuala_Lumpur": "马来西亚 馬来西亞 malaysia",
    "Asia/Tokyo": "日本 东京 東京 japan tokyo",
    "Asia/Seoul": "韩国 韓国 首尔 korea seoul",
    "Asia/Kolkata": "印度 india indian",
    "Europe/London": "英国 伦敦 倫敦 uk london",
    "America/New_York": "美东 美東 美国东部 纽约 紐约 eastern newyork",
    "America/Chicago": "美国中部 central",
    "America/Denver": "mountain",
    "America/Los_Angeles": "美西 美国西部 太平洋 pacific",
}
_TIME_OF = "(?:标准|標准)?时[间区]|(?:standard)?time"
_BY_PLACE = {place: key for key, places in _PLACES.items() for place in places.split()}
_BY_INITIALS = {
    "bjt": "Asia/Shanghai", "hkt": "Asia/Hong_Kong", "sgt": "Asia/Singapore", "myt": "Asia/Kuala_Lumpur",
    "jst": "Asia/Tokyo", "kst": "Asia/Seoul", "npt": "Asia/Kathmandu", "ict": "Asia/Bangkok", "pht": "Asia/Manila",
    "et": "America/New_York", "ct": "America/Chicago", "mt": "America/Denver", "pt": "America/Los_Angeles",
    "z": "UTC",
}  # fmt: skip
_UTC = "utc|gmt|ut"
_FIGURES = "[0-9]{1,2}(?:[:.]?[0-9]{1,2})?"
_OFFSET = re.compile(
    rf"(?:{_UTC})?(?P<sign>[-+])(?P<hours>[0-9]{{1,2}}?)(?::?(?P<minutes>[0-5][0-9])|(?P<part>\.(?:0|5|75)))?"
)
_NUMBERED = "[东東西](?:[0-9]{1,2}|十?[一二三四五六七八九十])时?区"
_MOST_HOURS = 14

_SUMMER = "(?:北京)?夏令时间?|夏时制|dst|summer time|daylight saving time"
_LOCAL = "[当本]地时间|local time|local"
_SPACED_PLACES = "|".join(" ?".join(place) for place in _BY_PLACE)
# Without UTC before it, a minus sign is a range: 9:00-10:00. Initials end in T, as tz's do, and are not words.
_BESIDE_A_TIME = re.compile(
    rf"(?:{_SPACED_PLACES}) ?(?:(?:标准|標准)?时间|(?:standard )?time)|{_SUMMER}|{_LOCAL}|{_NUMBERED}(?:时间)?"
    rf"|(?:(?<![a-z])(?:{_UTC}) ?[-+]|\+) ?{_FIGURES}"
    r"|(?<![a-z])(?!(?:at|past|about|night|eight)\b)(?:[a-z]{1,4}t|utc|msk|wib|z)(?![a-z])"
)


def load_zone(name: str) -> ZoneInfo:
    """Its `key` can be stored, and loads the same zone."""
    words = normalise(name).strip()
    # India's is the IST that is meant when nothing else is said.
    key = _keys().get("_".join(words.split())) or {"ist": "Asia/Kolkata"}.get(words)
    zone = named_zone(key) if key else _described(words)
    if zone is None:
        raise Problem("invalid_zone", messages.UNKNOWN_ZONE)
    return zone


def is_signed_backwards(zone: ZoneInfo) -> bool:
    """Etc/GMT+8 is eight hours west of Greenwich, where most people would read it as east."""
    return bool(re.fullmatch("Etc/GMT[-+][1-9][0-9]?", zone.key))


def split_zone(time_text: str) -> tuple[str, str]:
    """A typed time without the zone that is named beside it, and that name."""
    words = normalise(time_text)
    if not (match := _BESIDE_A_TIME.search(words)):
        return time_text, ""
    rest = re.sub("[()]", " ", f"{words[: match.start()]} {words[match.end() :]}")
    return rest, "" if re.fullmatch(_LOCAL, match[0]) else match[0]


def stated_clock(name: str, zone: ZoneInfo, shown: datetime) -> tzinfo:
    """The clock that `split_zone` found named, for a birth in `zone` at the naive time `shown`.

    Initials such as CST stand for several zones, so they must be ones that `zone` was using.
    """
    moments = [shown.replace(tzinfo=zone, fold=fold) for fold in (0, 1)]
    is_summer = re.fullmatch(_SUMMER, name)
    for moment in moments:
        if moment.dst() if is_summer else (moment.tzname() or "").casefold() == name:
            is_plain = moments[0].utcoffset() == moments[1].utcoffset()
            return zone if is_plain else timezone(moment.utcoffset() or timedelta())
    if described := _described(name):
        return described
    raise Problem("invalid_time", messages.ZONE_NOT_IN_USE)


def _described(words: str) -> ZoneInfo | None:
    words = "".join(words.split())
    if key := _BY_INITIALS.get(words) or _BY_PLACE.get(re.sub(f"(?:{_TIME_OF})$", "", words)):
        return named_zone(key)
    if re.fullmatch(_UTC, words):
        return named_zone("UTC")
    if re.fullmatch(f"{_NUMBERED}(?:时间)?", words):
        words = f"{'-' if words[0] == '西' else '+'}{read_number(words[1:].rstrip('时区间'))}"
    if not (match := _OFFSET.fullmatch(words.strip("()"))):
        return None
    minutes = int(match["hours"]) * 60 + int(match["minutes"] or 0) + round(float(match["part"] or 0) * 60)
    return fixed_zone(-minutes if match["sign"] == "-" else minutes) if minutes <= _MOST_HOURS * 60 else None


@cache
def _keys() -> dict[str, str]:
    return {key.casefold(): key for key in zone_keys()}
