"""Turns the clock times of a sentence into lone times and ranges, each with every reading that it allows."""

import re
from dataclasses import dataclass, replace
from datetime import time
from itertools import product

from jyotisha.language.guard.clock_words import (
    CHINESE_COUNT,
    ENGLISH_COUNT,
    PART_AFTER,
    PART_BEFORE,
    PHRASE_END,
    Clock,
    count,
    find_clocks,
)

Reading = tuple[time, ...]  # One time, or the two ends of a range.

_HOURS_OF = [
    (re.compile("中午|正午|(?<!after)noon"), range(10, 15)),
    (re.compile(r"下午|午后|傍晚|黄昏|afternoon|^p"), range(12, 24)),
    (re.compile(r"凌晨|晨|早|上午|morning|^a\.? ?m"), range(12)),
    (re.compile(""), [*range(17, 24), *range(5)]),
]
_PART_AFTER = re.compile(rf"(?: o'clock)?,? ?\(?({PART_AFTER}|(?:{PART_BEFORE})(?=\)))\)?")
_PART_BEFORE = re.compile(rf"({PART_BEFORE}|(?<![a-z])[ap]m ?)(?:的|大约|大概|约|在|将近|,|\(){{0,2}}$")
_PART_EARLIER = re.compile(
    r"(?<!good )(凌晨|早上|上午|下午|傍晚|晚上|夜里|深夜|morning|afternoon|evening|(?<!mid)night)(?!好)[^0-9;]{0,20}$"
)
_NEXT_DAY = r"(?:次日|第二天|翌日|当天|the next day |next day )?"
_TO = r"(?:-{1,2}|~{1,2}|->|→|至|到|to|until|till|through|up to|and (?:ends|closes) at)"
_JOINED = re.compile(
    rf"(?:左右|前后|开始|起)?,? ?(?:一直)?{_TO} ?(?:about |around |大?约)?{_NEXT_DAY}(?:{PART_BEFORE})?"
)
_LISTED = re.compile(rf" ?(?:and|&|和|与|跟) ?{_NEXT_DAY}(?:{PART_BEFORE})?")
_BETWEEN = re.compile(rf"(?:between (?:about |around |roughly )?|介于)(?:{PART_BEFORE})?$")
_BARE_START = re.compile(
    rf"(?<![0-9:./a-z-])(?P<hour>{CHINESE_COUNT}|{ENGLISH_COUNT})点?(?: ?{_TO} ?"
    r"| and | or |[或、]|(?<=[一二两三四五六七八])$)"
    rf"(?:{PART_BEFORE})?$"
)
_BARE_END = re.compile(
    rf" ?{_TO} ?:?(?P<count>{CHINESE_COUNT}|{ENGLISH_COUNT})(?:(?P<minutes>分)|点|之间|(?=。)|{PHRASE_END})"
)
_BARE_SPAN = re.compile(
    r"\b(?:born|birth(?: time)?|window|range|somewhere"
    rf"|sometime)\b[a-z ]{{0,20}} (?:between|from|is) (?P<start>{ENGLISH_COUNT})"
    rf"(?: and | to |-)(?P<end>{ENGLISH_COUNT}){PHRASE_END}"
)


@dataclass(frozen=True)
class _Stated:
    clock: Clock
    day_part: str | None

    def times(self) -> set[time]:
        hour, minute = self.clock.hour, self.clock.minute
        if not (0 <= hour <= 24 and 0 <= minute < 60):
            return set()
        twelve_hour = 1 <= hour <= 12 and (self.day_part or self.clock.spoken)
        hours = {hour % 12, hour % 12 + 12} if twelve_hour else {hour % 24}
        if self.day_part:
            hours &= set(next(allowed for words, allowed in _HOURS_OF if words.search(self.day_part)))
        return {time(hour, minute) for hour in hours}


def _preceding(text: str, position: int) -> str:
    return text[max(0, position - 32) : position]


def _with_day_part(text: str, clock: Clock) -> _Stated:
    if part := _PART_AFTER.match(text, clock.end):
        return _Stated(replace(clock, end=part.end()), part[1])
    part = _PART_BEFORE.search(_preceding(text, clock.start))
    return _Stated(clock, part and part[1])


def _is_range(text: str, first: Clock, second: Clock) -> bool:
    if _JOINED.fullmatch(text, first.end, second.start):
        return True
    between = _BETWEEN.search(_preceding(text, first.start)) or text.startswith(("之间", "中间"), second.end)
    return bool(between and _LISTED.fullmatch(text, first.end, second.start))


def _range(first: _Stated, second: _Stated) -> set[Reading]:
    """One end's half of the day serves for both: "9:00 to 9:30 pm", and also 上午11点到1点."""
    if bool(first.day_part) == bool(second.day_part):
        return set(product(first.times(), second.times()))
    ends = [replace(end, clock=replace(end.clock, spoken=True)).times() for end in (first, second)]
    return {(start, end) for start, end in product(*ends) if (end.hour - start.hour) % 24 < 12}


def _alone(text: str, stated: _Stated, previous_end: int) -> set[Reading]:
    """A time with no other beside it, which may still be one end of 6-7am or 9点05到10分."""
    clock = stated.clock
    before = text[max(previous_end, clock.start - 32) : clock.start]
    if (start := _BARE_START.search(before)) and count(start["hour"]) <= 24:
        at = clock.start - len(start[0])
        return _range(_with_day_part(text, Clock(at, at + len(start["hour"]), count(start["hour"]), 0)), stated)
    if end := _BARE_END.match(text, clock.end):
        number = count(end["count"])
        other = (
            replace(clock, minute=number) if end["minutes"] or number > 12 else replace(clock, hour=number, minute=0)
        )
        return _range(stated, _Stated(other, None))
    if not stated.day_part and clock.hour <= 12 and text[clock.start] != "0" and (part := _PART_EARLIER.search(before)):
        stated = _Stated(clock, part[1])
    return {(moment,) for moment in stated.times()}


def stated_times(text: str) -> list[set[Reading]]:
    """One set for each time or range in visible text. An impossible time, such as 上午21:15, has an empty set."""
    stated = [_with_day_part(text, clock) for clock in find_clocks(text)]
    found = [
        _range(*(_Stated(Clock(0, 0, count(span[end]), 0), None) for end in ("start", "end")))
        for span in _BARE_SPAN.finditer(text)
        if max(count(span["start"]), count(span["end"])) <= 12 and not _PART_AFTER.match(text, span.end())
    ]
    ends_range = False
    for index, current in enumerate(stated):
        following = stated[index + 1] if index + 1 < len(stated) else None
        if following and not ends_range and _is_range(text, current.clock, following.clock):
            found.append(_range(current, following))
            ends_range = True
            continue
        if not ends_range:
            found.append(_alone(text, current, stated[index - 1].clock.end if index else 0))
        ends_range = False
    return found
