"""Finds by how much a sentence says that the birth time is off: 真实时间比记录晚了27分钟."""

import re
from itertools import combinations

from jyotisha.language.guard.facts import Facts
from jyotisha.language.numerals import NUMBER, read_number

_AMOUNT = (
    rf"(?:(?P<count>{NUMBER})(?:多|来)?个?(?P<half>半)? ?|(?P<part>半个?|half an |an "
    r"|a quarter of an ))(?P<unit>分钟|小时|钟头|刻钟|minutes?|mins?\b|hours?)"
)
_SHIFTS = [
    re.compile(
        r"(?:[早晚迟差快慢偏]|提前|[推延靠][后迟]|[往向][前后](?:[推调挪移拨]整?)?|[前后]移|调整?|修正"
        rf"|校正)[了约有出上大概将近整]{{0,4}}{_AMOUNT}"
    ),
    re.compile(rf"{_AMOUNT} (?:earlier|later|early|late|off|before|after|ahead|behind|too|forward|back|fast|slow)\b"),
    re.compile(
        r"\b(?:off|out|earlier|later|forward|back|(?:shift|mov|adjust"
        rf"|correct)\w*(?: \w+){{0,4}}) by (?:about |around |roughly |some )?{_AMOUNT}"
    ),
]
_OF_BIRTH = re.compile(
    r"[出降]生|生时|记录|(?:真实|实际|真正|正确|你)的?时间|校正"
    r"|\b(?:born|birth|record\w*|(?:true|real|actual|your) time|rectif\w+)\b"
)
_SUPPOSED = re.compile(
    r"如果|假如|假设|要是|若|哪怕|即使|只要|就算|每|再[早晚]|[就都便]可?[会能]|常常|往往|有时"
    r"|\b(?:if|even|had you|suppose|can|could|would|every|often|sometimes)\b"
)


def _minutes(match: re.Match[str]) -> float:
    unit = 15 if match["unit"] == "刻钟" else 1 if match["unit"][0] in "分m" else 60
    if part := match["part"]:
        return unit * (0.25 if "quarter" in part else 1 if part == "an " else 0.5)
    return unit * ((read_number(match["count"]) or 0) + 0.5 * bool(match["half"]))


def shifts_hold(text: str, facts: Facts) -> bool:
    """A shift must be the distance between two known times, or the hour of summer time."""
    if not _OF_BIRTH.search(text) or _SUPPOSED.search(text):
        return True
    stated = {_minutes(match) for pattern in _SHIFTS for match in pattern.finditer(text)}
    minutes = [60 * moment.hour + moment.minute for moment in facts.times] if stated else []
    known = {min(abs(one - other), 1440 - abs(one - other)) for one, other in combinations(minutes, 2)}
    return stated <= known | ({60} if re.search("夏令时|summer time|daylight", text) else set())
