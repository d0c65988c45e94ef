"""Phrases grouped into the dates that a message gives: a range is one date, and so is a date with its correction."""

import re
from dataclasses import dataclass, replace

from jyotisha.language.event_dates.parts import SEVERAL_DATES, TWO_READINGS, VAGUE, Origin, Parts
from jyotisha.language.event_dates.phrases import HEDGE, Phrase, after, before, doubted, find_phrases

_LONGEST_GAP = 60
_INDIRECT = {"landmark", "university", "child_born"}
_PADDING = f"(?:{HEDGE}|[ ,.。!]){{0,8}}"
_RANGE = re.compile(r" ?(?:开始|起)?,? ?(?:一?直?到|至|[-~]{1,2}|to|through|thru|until|till) ?(?:the )?")
_AND = re.compile(r" ?(?:和|与|跟|and|&) ?(?:the )?")
_OR = re.compile(f"{_PADDING}(?:或者?|还是|要么|\\bor\\b|[/、]){_PADDING}")
_ELSE = re.compile(f"[ ,]?(?:那?就是|便是){_PADDING}")
_BESIDE = re.compile(f"(?:{HEDGE}|[ ,()]|也就是|正好|刚好|赶上|因为|闹){{0,4}}")
_RETRACTION = (
    "不对|(?:[说记写打搞弄]错|错)了?|不好意思|抱歉|[更纠]正(?:一下)?|改成|改为|等等|我是说|不(?=[, ])|不是(?=,)"
    "|其实(?:应该)?是|实际上?是"
    r"|\b(?:sorry|no|nope|wait|oops|i meant?(?: to say)?|(?:but )?(?:it was )?actually|but it was"
    r"|or rather|correction|make that|scratch that|my mistake)\b"
)
_CORRECTION = re.compile(
    f"(?:{HEDGE}|[ ,.。!?(我啊噢呃-]|\\boh\\b){{0,8}}(?:(?:{_RETRACTION})(?:{HEDGE}|[ ,.。!:我-]){{0,8}}){{1,4}}"
)
_WITHDRAWN = re.compile("[ ,.。吧哦]{0,4}(?:不对|我?[说记]错|是错|不是$|no[.!]?$|(?:is|was) (?:wrong|not right))")
_DENIED = re.compile(
    r"(?:不是|并非|而非|不在|不可能是|没在|(?:\bnot|n't|\bnever|\binstead of|\brather than)"
    r"(?: think| believe| have been)?)"
    f"(?:{HEDGE}|[ 我]|when){{0,6}}$"
)
_INSTEAD = re.compile(f"(?:{HEDGE}|[ ,.。;而我-]|\\b(?:but|it's|when)\\b){{0,12}}")
_AFTERTHOUGHT = re.compile(f"[,。.](?:{HEDGE}| ){{0,6}}$")
_NOTHING_MORE = re.compile(f"(?:{HEDGE}|[ ,.。!]){{0,8}}$")


@dataclass(frozen=True)
class Mention:
    """One date of a message. With `last` it is a range that runs from `first`."""

    start: int
    end: int
    first: Parts
    last: Parts | None = None
    denied: bool = False

    @property
    def origin(self) -> Origin | None:
        return self.first.anchor.origin if self.first.anchor else None

    @property
    def is_age(self) -> bool:
        return self.origin in ("age", "nominal_age")


def find_mentions(text: str) -> list[Mention]:
    """The dates of folded text, in order."""
    mentions: list[Mention] = []
    for first, last in _ranges(text, find_phrases(text)):
        parts = doubted(text, first, last).parts
        if _WITHDRAWN.match(after(text, last.end)):
            parts = replace(parts, doubt=VAGUE)
        denied = bool(_DENIED.search(before(text, first.start)))
        mention = Mention(first.start, last.end, parts, None if last is first else last.parts, denied)
        if mentions and mentions[-1].denied and _ELSE.fullmatch(text[mentions[-1].end : mention.start]):
            mentions[-1] = _either(mentions[-1], mention)
            continue
        if denied:
            mention = replace(mention, first=replace(parts, doubt=VAGUE))
        merged = _merge(text, mentions[-1], mention) if mentions else None
        if merged:
            mentions[-1] = replace(merged, start=mentions[-1].start, end=mention.end)
        else:
            mentions.append(mention)
    return mentions


def _ranges(text: str, phrases: list[Phrase]) -> list[tuple[Phrase, Phrase]]:
    """Each date's first and last phrase, which are the same one unless it is a range."""
    ranges: list[tuple[Phrase, Phrase]] = []
    for phrase in phrases:
        if ranges and ranges[-1][0] is ranges[-1][1] and _spans(text, ranges[-1][0], phrase):
            ranges[-1] = (ranges[-1][0], phrase)
        else:
            ranges.append((phrase, phrase))
    return ranges


def _spans(text: str, first: Phrase, last: Phrase) -> bool:
    gap = text[first.end : last.start]
    between = re.search("between (?:the )?$", before(text, first.start)) or after(text, last.end).startswith("之间")
    return bool(_RANGE.fullmatch(gap) or (between and _AND.fullmatch(gap)))


def _either(denied: Mention, other: Mention) -> Mention:
    """不是18年就是19年 is the two years together, if they are neighbours. So it is with two months."""
    one, two = replace(denied.first, doubt=None), other.first
    if one.anchor and two.anchor and not (one.months or two.months):
        steps = (two.anchor.count - one.anchor.count + 1) % 100 - 1
    else:
        steps = two.months.first - one.months.last if one.months and two.months and not two.anchor else 0
    if abs(steps) != 1 or two.doubt:
        return Mention(denied.start, other.end, replace(one, doubt=SEVERAL_DATES))
    return Mention(denied.start, other.end, *((one, two) if steps == 1 else (two, one)))


def _merge(text: str, earlier: Mention, later: Mention) -> Mention | None:
    """What two mentions come to if they are about the same date, as in a correction."""
    gap = text[earlier.end : later.start]
    if len(gap) > _LONGEST_GAP:
        return None
    if later.denied:
        return earlier
    # A landmark beside a written date only confirms it: 03年非典那年.
    if {earlier.origin, later.origin} & _INDIRECT and earlier.origin and later.origin and _BESIDE.fullmatch(gap):
        return earlier if (later.origin in _INDIRECT or later.is_age) and earlier.origin != "university" else later
    if _CORRECTION.fullmatch(gap) or (earlier.denied and _INSTEAD.fullmatch(gap)):
        return replace(later, first=_corrected(earlier.first, later.first))
    if _OR.fullmatch(gap):
        return replace(earlier, first=replace(earlier.first, doubt=SEVERAL_DATES))
    # 2015年结的婚，9月份
    narrows = earlier.first.anchor and not earlier.last and not earlier.first.clashes(later.first)
    if narrows and _AFTERTHOUGHT.search(gap) and _NOTHING_MORE.match(after(text, later.end)):
        return replace(later, first=earlier.first | later.first)
    return None


def _corrected(wrong: Parts, right: Parts) -> Parts:
    """A correction keeps the year that it does not restate: 2015年3月，不对，是4月."""
    if right.anchor is None:
        return Parts(wrong.anchor, wrong.months, calendar=wrong.calendar) | right
    # In 2015年3月，不对，是2016年 the month may or may not still stand.
    return right | Parts(doubt=TWO_READINGS if wrong.months and not right.months else None)
