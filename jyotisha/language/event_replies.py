"""The grammar of replies in an interview: picking an offered period, and correcting or removing a told event."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from jyotisha.language.calendars import Span
from jyotisha.language.event_clauses import tells_only_a_date
from jyotisha.language.event_dates import read_event_date
from jyotisha.language.event_dates.phrases import HEDGE, fold
from jyotisha.language.numerals import ordinals_to_digits, read_number
from jyotisha.problems import Problem

LONGEST_HESITATION = 40

_NUMBER = "[1-9一二两三四五]"
_THING = "(?:个(?:选项|时间段?)?|段(?:时间)?|项|条|种|行)"
_PADDING = (
    rf"(?:{HEDGE}|[ 我选择对那呢啦哈有?]|(?:比较|最)(?:[像准]|接近|符合)|没错|\b(?:i|pick|choose|say|go with"
    rf"|it'?s|is|right|definitely|please)\b|'d){{0,10}}"
)
_PLACES = (
    f"倒数第(?P<from_end>{_NUMBER}){_THING}?|(?:第|选项|option |number |no\\.? ?"
    f"|#)?(?P<number>{_NUMBER}){_THING}?(?<![一两]个)"
    f"|第(?P<ordinal>{_NUMBER}){_THING}|(?:选项|option )?(?P<letter>[a-e])(?:选?项)?"
    r"|(?P<english>first|second|third|fourth|[1-4](?:st|nd|rd|th))(?: one| option| period)?"
    f"|(?P<last>(?:最后|最晚|最近|最?[后下]面)的?那?一?{_THING}?|后者|后一{_THING}|(?:last|latest|latter"
    f"|final)(?: one| option| period)?)"
    f"|(?P<first>(?:最早|最?[前上]面|头)的?那?一?{_THING}?|前者|(?:earliest|former|top)(?: one| option| period)?)"
    f"|(?P<middle>中间的?那?一?{_THING}?|middle(?: one| option| period)?)"
)
_PICK = re.compile(f"{_PADDING}(?:{_PLACES}){_PADDING}")
_PART = re.compile(r"[^,。;!:、()]+")
# A pick may also run straight into its date or reason: 第二个2019年换的工作.
_RUNS_ON = re.compile(
    f"{_PADDING}(?:第{_NUMBER}{_THING}|最后一个|选?[a-e](?= ?[0-9一-鿿]))吧?(?= |[0-9]{{2}}|我|那年|那时)"
)
_POINTS = re.compile(r"[那这]一?[个段项]|\b(?:one|option|period)\b|选")

_PLAINLY_CORRECTS = re.compile(
    "[说记写打搞弄填输][错反混]|[更纠]正|[修更]改|改[成为到一]|口误|有误|不是.{1,14}[,而]是"
    r"|\b(?:i meant|correction|mistake|typo|misspoke|wrong|mixed up|change (?:the|that|it|my)|should (?:be"
    r"|have been))\b"
    r"|, not (?:in )?[0-9]"
)
_DISAGREES = re.compile(r"不对|错了|其实|应该是|^不是?[, ]|[0-9年月],?不是[0-9]|\b(?:actually|sorry|oops|wait)\b|^no\b")
_REMOVES = re.compile(
    "(?<![别不])(?<!不要)(?<!不用)(?:删[掉除了去]|删$|(?:去掉|移除)(?!了)|撤[回销]|划掉|作废)"
    "|(?<!算)不算了?(?:$|[,。吧 ])|(?:别|不要|不用)[算记]|[条个]不要了|不是我的?(?:$|[,。])|当我没说"
    r"|(?<!n't )(?<!not )(?<!surgery to )(?<!operation to )\b(?:remove|delete|scratch|disregard|ignore"
    r"|forget(?= the| that| about| what)|drop(?= the| that)|take out)\b"
    r"|\bdon'?t count\b|, not me\b"
)
_THE_LATEST = re.compile(r"刚才|刚刚|上一?[条个]|上面|前面|最后一?[条个]|这[条个件]|\b(?:last|that|previous|just)\b")
# A bare 嗯 is a yes; drawn out or asked, it is not.
_HESITATION = (
    r"[呃额唔诶欸]+|嗯+(?=\.\.|[?~。]{2}|\?)|啊这|[这那]个(?=\.\.|[啊嘛])|怎么说呢"
    r"|(?:[让容等]我|我)?(?:[先再得要]|好好|仔细)*(?:想一?想|想|回忆|回想|查查?|翻翻?|看看|问问?|确认|算算|捋捋?)"
    r"(?:一?下|我妈|家里人?|记录|日记|照片)*|(?:请|你|先)?(?:稍等|等等|等)(?:我|一?下|一?会儿?|片刻)*"
    r"|\b(?:h+m+|m{2,}|u+[hm]+(?!-)|er+m*|e+m+|well|wait|brb|(?:hold|hang) on|(?:still )?thinking"
    r"|(?:let me|lemme|let's|i(?:'ll| need to| have to)) (?:think|see|check|look|recall|remember|ask)(?: about it)?"
    r"|(?:just |give me )?(?:a|one) (?:sec(?:ond)?|min(?:ute)?|moment))\b"
)
_HESITATES = re.compile(rf"(?:嗯+\W+)?(?:\W*+(?:{_HESITATION})[啊哈吧呀哦嘛]?){{1,4}}\W*")


@dataclass(frozen=True)
class Pick:
    index: int
    rest: str
    """What else the message says."""


def read_pick(text: str, periods: Sequence[Span], born: date, today: date) -> Pick | None:
    """The one offered period that a reply names by its place (第二个, 选B, "the last one") or its date (2019年那个)."""
    folded, places = fold(text)
    picks = []
    for part in _PART.finditer(folded):
        words = (_RUNS_ON.match(part[0]) or part)[0]
        index = _by_place(words.rstrip(". "), len(periods))
        index = _by_date(words, periods, born, today) if index is None else index
        if index is not None:
            rest = text[places[part.start() + len(words)] :].lstrip(" ,，。;；!！:：、(（").strip()
            picks.append(Pick(index, rest))
    return picks[0] if len({pick.index for pick in picks}) == 1 else None


def _by_place(words: str, count: int) -> int | None:
    if not (match := _PICK.fullmatch(words)):
        return None
    name = str(match.lastgroup)
    if name in ("first", "middle", "last"):
        return {"first": 0, "middle": count // 2 if count % 2 else None, "last": count - 1}[name]
    number = "abcde".find(match[name]) + 1 if name == "letter" else read_number(ordinals_to_digits(match[name])[0])
    if not number or number > count:
        return None
    return count - number if name == "from_end" else number - 1


def _by_date(words: str, periods: Sequence[Span], born: date, today: date) -> int | None:
    if _POINTS.search(words) and tells_only_a_date(when := _POINTS.sub("", words)):
        with suppress(Problem):
            span = read_event_date(when, born, today)
            touched = [index for index, period in enumerate(periods) if overlap(period, span)]
            return touched[0] if len(touched) == 1 else None
    return None


def overlap(one: Span, other: Span) -> bool:
    return one.start <= other.end and other.start <= one.end


def only_hesitates(text: str) -> bool:
    """Whether the words only play for time, and so answer nothing: "Hmm", 呃, 让我想想, 等一下."""
    return len(text) <= LONGEST_HESITATION and bool(_HESITATES.fullmatch(fold(text)[0]))


def plainly_corrects(text: str) -> bool:
    """Whether the words say that something told earlier was wrong: 说错了, "I meant"."""
    return bool(_PLAINLY_CORRECTS.search(fold(text)[0].replace("没记错", "")))


def disagrees(text: str) -> bool:
    """Whether the words may correct something, or may only say no to the pending question: 不对, "actually"."""
    return bool(_DISAGREES.search(fold(text)[0]))


def asks_removal(text: str) -> bool:
    return bool(_REMOVES.search(fold(text)[0]))


def means_the_latest(text: str) -> bool:
    return bool(_THE_LATEST.search(fold(text)[0]))
