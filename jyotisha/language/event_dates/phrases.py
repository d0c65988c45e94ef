"""Date words joined into phrases, and judged by the words around them."""

import re
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from opencc import OpenCC

from jyotisha.language.event_dates.parts import NEEDS_ANCHOR, OPEN_ENDED, TWO_READINGS, VAGUE, Doubt, Parts
from jyotisha.language.event_dates.vocabulary import date_words
from jyotisha.language.numerals import CHINESE_NUMERAL, ENGLISH_NUMBER, normalise

_CONTEXT = 40
_simplified = cache(OpenCC("t2s").convert)

HEDGE = (
    "大概|大约|大致|好像|应该|可能|也许|估计|差不多|记得|印象中|其实|确实|就|约"
    "|是|在|于|的|吧|啊|呀|嗯|哦|了|时候|左右|从|份|那会儿?"
    r"|\b(?:i think|i guess|i believe|it was|that was|maybe|probably|perhaps|about|around|roughly|sometime|some time"
    r"|in|on|of|the|during|back|from|at|yes)\b"
)
LEAD_IN = (
    "我们|我俩|我|然后|后来|之后|接着|随后|结果|但是?|不过|而且|而|并且|还有|另外|于是|所以"
    "|又|再|也|才|到|等|紧|对|那|正好|刚好|刚|满|终于|最后|最终|先是"
)
_BREAK = "[^0-9a-z一-鿿]"
_CLAUSE_START = re.compile(f"(?:^|{_BREAK}|[是在于从]|我们?)(?:{HEDGE}|{LEAD_IN}| ){{0,6}}$")
# No length of time follows these: 老公21年, 本来打算19年.
_BEFORE_A_YEAR = re.compile(
    "(?:[他她爸妈哥姐弟妹爷奶]|老[公婆大二三]|媳妇|[儿孩妻]子|女儿|[父母]亲|[男女朋室]友|对象|闺蜜|同[事学]"
    f"|本来|原本|原定|计划|打算|如果|要是|假如|差点|改[成为]|然后|后来|接着|结果|但是|不过|终于|另外|还有"
    f"|[哈啦呢嘛哦嗯])(?:{HEDGE}){{0,3}}(?<!了)$"
)
_LASTED = re.compile("(?:[了过有满近快达整共]|将近|一共|超过|坚持|持续|相[处恋爱]|[谈待呆]|(?<![换加始找])工作)$")
_OWN_AGE = re.compile(
    f"(?:^|{_BREAK}|我|时|时候|年|岁[到至]|[0-9][到至])(?:{HEDGE}|{LEAD_IN}|不是|快|不到|将近){{0,6}}$"
)
_SOMEONE_ELSE = re.compile(
    r"\b(?:he|she|they|son|daughter|child|kid|baby|mother|father|mom|mum|dad|wife|husband)\b[^,.]*$"
)

_TIGHT_GAP = re.compile(r"[的 ,()-]{0,3}(?:(?:of|in|on) )?(?:the )?(?:year )?")
_LOOSE_GAP = re.compile(f"(?:{HEDGE}|[ ,.。()]|我|快到?|接近){{0,8}}")

_AMOUNT_BEFORE = re.compile(
    r"(?:[$¥€£#]|[0-9][.,:]|[a-z]|(?<![高中])[花赚亏赔欠借付给拿考挣][了过]?|薪|工资|收入|房租|价格?"
    r"|[编尾账房单间牌]号|房间|电话|密码"
    r"|\b(?:paid|pay|earned|earn|lost|won|cost|costs|spent|owed?|saved|scored|salary(?: of| was)?"
    r"|room|flight|no\.|number"
    r"|rmb|usd|rs\.?) )$"
)
_AMOUNT_AFTER = re.compile(
    r"[元块万千亿人名个米斤字页次台件套平多届级号室度岁%k]|分(?![手居开了配娩])|小时|公[里斤]|美[元金]|欧"
    r"|[.,:][0-9]|[a-z]"
    r"| (?:yuan|rmb|usd|km|kg|people|bucks|(?:a|per) (?:month|year|week)|(?!was|has|this|perhaps)[a-z]{2,}s)\b"
)
_DURATION_AFTER = re.compile(
    "[多半间了整]|来(?![一-鿿])|来[我都一第从没最头唯只总也就]|之[久间]|以来|左右的|的(?!时候|事|样子|[,。; ]"
    "|$)|时间|[没未]|如一日|[0-9]个"
)

_OPEN_BEFORE = re.compile(
    r"(?:[早晚]于|不到|未满|快要?|将近|接近|超过|至少|最[早晚迟]|截[至止]到?"
    r"|\b(?:before|after|since|until|till|by|prior to|than|over|nearly|almost|under|at least|at most)"
    r" (?:the |about |around |when )?|\b(?:pre|post)-)$"
)
_OPEN_AFTER = re.compile(
    "[以之过]后|[以之]前(?!的?[男女])|以来|[至到迄]今|到(?:现在|目前)|为止|(?:左右)?,?(?:或者?|甚至)更[早晚]"
    "|前后.{1,2}年"
    "|前(?![后往夫妻任男女台])|后(?![来悔妈爸半])"
    r"| (?:onwards?|at the (?:latest|earliest)|give or take"
    r"|(?:to|until|till) (?:now|date|(?:the )?present))| ?- ?(?:now|present)"
)
_LOOSE_NUMBER = f"(?:[0-9]|{CHINESE_NUMERAL}|{ENGLISH_NUMBER})"
_OR = r"(?:[-~/、到至或]|或者|还是| ?- ?| (?:or|to) )"
_NUMBER_BEFORE = re.compile(
    f"(?:{_LOOSE_NUMBER}(?:{_OR}|[,.])|[0-9](?:st|nd|rd|th)(?:{_OR}| and )|(?<![0-9])[0-9]{{1,2}} and )$"
)
_NUMBER_AFTER = re.compile(rf"(?:{_OR}[0-9]| (?:or|to) {ENGLISH_NUMBER}|,? ?(?:或|还是(?![没很不])|or (?!so\b|there)))")
# A month or season of some year that was not understood must not be taken for one of the year being asked about.
_UNREAD_YEAR_BEFORE = re.compile(r"(?:年的?|第.个|\b(?:previous|one|every|each|first|second|third) )$")
_UNREAD_YEAR_AFTER = re.compile(r"(?:e?s)? (?:ago|before|after|later|of (?!the year))")
# Words that narrow a year in a way that no rule reads: 2016年毕业季, or 2016年高考后 with no event after it.
_UNREAD_PART_AFTER = re.compile(
    "的?(?:(?!了)[一-鿿]){1,3}(?:季(?![度军])|(?<![关细环情调章使])节(?![目奏约省食点]))"
    "|的?(?!那|[左前])[一-鿿]{2,4}(?:[以之]?[前后]|前夕|期间|之际|的时候|那会儿?|那阵子?)[吧。.! ]*$"
)
_OTHER_EVENT_AFTER = re.compile(r" (?!(?:in|on|around|and|but|when)\b)[a-z0-9]")


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    parts: Parts


def fold(text: str) -> tuple[str, list[int]]:
    """The text normalised and evenly spaced on one line, with the place in `text` of each character and of the end."""
    letters = [
        (_simplified(letter) if "一" <= letter <= "鿿" else letter, index)
        for index, character in enumerate(text)
        for letter in normalise(character)
    ]
    folded = re.sub(r"\s", " ", "".join(letter for letter, _ in letters).replace("\n", ";"))
    idle = r"\A +|(?<=[ ;]) +|(?<=[0-9]) +(?=[一-鿿])|(?<=[国第初闰年月到至了]) +(?=[0-9])"
    dropped = {index for match in re.finditer(idle, folded) for index in range(*match.span())}
    kept = [index for index in range(len(folded)) if index not in dropped]
    return "".join(folded[index] for index in kept), [*(letters[index][1] for index in kept), len(text)]


def find_phrases(text: str) -> list[Phrase]:
    """The date phrases of folded text, without the numbers that are not dates."""
    joined: list[Phrase] = []
    for start, end, parts in date_words(text):
        gap = text[joined[-1].end : start] if joined else ""
        # In 10月，2016年换了工作 the year begins another date.
        starts_anew = parts.anchor and "," in gap and re.match(f"(?!{HEDGE})[0-9一-鿿]", after(text, end))
        if joined and not starts_anew and _continues(joined[-1].parts, gap, parts):
            joined[-1] = Phrase(joined[-1].start, end, joined[-1].parts | parts)
        else:
            joined.append(Phrase(start, end, parts))
    listed = {phrase for pair in pairwise(joined) if _run_on(text, *pair) for phrase in pair}
    return [phrase for phrase in joined if phrase in listed or _is_date(text, phrase)]


def before(text: str, start: int) -> str:
    """The few words before a place; looking no further keeps the work linear."""
    return text[:start] if start <= _CONTEXT else "x" + text[start - _CONTEXT : start]


def after(text: str, end: int) -> str:
    return text[end : end + _CONTEXT]


def doubted(text: str, first: Phrase, last: Phrase) -> Phrase:
    """The first phrase of a date, with any doubt that the words around the date raise."""
    doubt = first.parts.doubt or _doubt(
        before(text, first.start), text[first.start : last.end], after(text, last.end), first
    )
    return replace(first, parts=replace(first.parts, doubt=doubt))


def _continues(so_far: Parts, gap: str, parts: Parts) -> bool:
    if so_far.clashes(parts) or len(gap) > _CONTEXT:
        return False
    if parts.doubt or so_far.doubt:
        return bool(_TIGHT_GAP.fullmatch(gap)) and "," not in gap
    if parts.days and not parts.months:
        return gap in ("", "的", " ")
    if so_far.anchor and not parts.anchor:
        return gap == "-" or bool(_LOOSE_GAP.fullmatch(gap))
    return bool(_TIGHT_GAP.fullmatch(gap))


def _is_date(text: str, phrase: Phrase) -> bool:
    parts, words = phrase.parts, text[phrase.start : phrase.end]
    lead, tail = before(text, phrase.start), after(text, phrase.end)
    if parts.anchor is None:
        # A lone day is a date only as the end of a range; otherwise 5号 is a street number.
        return bool(parts.months or parts.doubt or (parts.days and re.search("(?:[到至~-] ?|[对错了不],?是?)$", lead)))
    if parts.anchor.origin in ("age", "nominal_age"):
        own = (
            not _SOMEONE_ELSE.search(re.sub(r"\b(?:had|met|married) (?:my|our|a) \w+", "", lead)) or "i " in words
            if words.isascii()
            else _OWN_AGE.search(lead)
        )
        return bool(own) and not re.match("的(?!时|那)", tail)
    if re.fullmatch("[0-9./-]+", words):
        return _is_bare_date(lead, words, tail)
    if parts.anchor.origin == "century" and not (parts.months or parts.days):
        return _is_short_year(lead, words, tail)
    return True


def _run_on(text: str, one: Phrase, other: Phrase) -> bool:
    """Whether both are years of a list typed without a pause: 12年毕业去了深圳16年回老家."""
    first, second = one.parts.anchor, other.parts.anchor
    return bool(
        first
        and second
        and (second.count - first.count) % 100 <= 25
        and re.fullmatch("[^,。;]{1,40}", text[one.end : other.start])
        and all(_may_be_a_year(text, phrase) for phrase in (one, other))
    )


def _may_be_a_year(text: str, phrase: Phrase) -> bool:
    if not phrase.parts.anchor or phrase.parts.anchor.origin not in ("century", "calendar", "landmark"):
        return False
    lead, tail = before(text, phrase.start), after(text, phrase.end)
    # A clause may end on 了, though a length of time more often follows it.
    ends_a_clause = re.search("(?:[婚手职业孕离分生裁]|[买卖]房|毕业|出国|搬家)了$", lead)
    is_a_length = _DURATION_AFTER.match(tail) or (_LASTED.search(lead) and not ends_a_clause)
    is_short = re.fullmatch("(?:[0-9]{2}|[一二][零〇一二三四五六七八九])年", text[phrase.start : phrase.end])
    return _is_date(text, phrase) or bool(is_short and not is_a_length)


def _is_bare_date(lead: str, words: str, tail: str) -> bool:
    if _AMOUNT_AFTER.match(tail) and not re.match(",[0-9]{4}|t[0-9]", tail):
        return False
    if _AMOUNT_BEFORE.search(lead) and not re.search("[0-9]{4},$", lead):
        return False
    # 2000 is more often an amount than a year.
    return words != "2000" or bool(
        re.search(r"(?:^|[在是从到至~-]|\b(?:in|year|from|to|and|between|around|mean) )$", lead)
    )


def _is_short_year(lead: str, words: str, tail: str) -> bool:
    """Whether 16年 is 2016 rather than sixteen years."""
    if words[0] in "0零〇'" or words.isascii():
        return True
    if re.match("一两|两|二三|三四|四五|五六|六七|七八", words) or _DURATION_AFTER.match(tail):
        return False
    if words[:2] in ("10", "20") and re.search("(?:差不多|大概|约)$", lead):
        return False
    too_long_to_last = words[0] in "6789六七八九一二" and not lead.endswith("了")
    ends_a_range = re.search("[0-9]{2}年?[到至~-]$", lead)
    starts_a_clause = _CLAUSE_START.search(lead) and not re.search("(?<!到)了$", lead)
    return bool(too_long_to_last or ends_a_range or starts_a_clause or _BEFORE_A_YEAR.search(lead))


def _is_listed(lead: str, words: str) -> bool:
    """Whether the number before a date is only its place in a list (2、2013年) or the year before it in one."""
    return bool(re.search("[0-9]{4}[,.]$", lead) or (re.search("[0-9][.、]$", lead) and re.match("[0-9]{4}", words)))


def _doubt(lead: str, words: str, tail: str, first: Phrase) -> Doubt | None:
    if _OPEN_BEFORE.search(lead) or _OPEN_AFTER.match(tail):
        return OPEN_ENDED
    if (_NUMBER_BEFORE.search(lead) and not _is_listed(lead, words)) or _NUMBER_AFTER.match(tail):
        return VAGUE
    anchor = first.parts.anchor
    if anchor and anchor.origin == "century" and "民国" in lead:
        return TWO_READINGS  # 民国97年，不对，是98年
    if anchor is None and (_UNREAD_YEAR_BEFORE.search(lead) or _UNREAD_YEAR_AFTER.match(tail)):
        return VAGUE
    if words.endswith("年") and not first.parts.months and _UNREAD_PART_AFTER.match(tail):
        return VAGUE
    if (
        anchor
        and anchor.origin == "today"
        and lead.endswith(("的", "在那", "在这"))
        and re.match(".{1,4}[年月]之?前", words)
    ):
        return NEEDS_ANCHOR  # 结婚的三年前
    if anchor and anchor.origin == "previous":
        # 毕业那年 and "two years after the wedding" count from an event of their own.
        if words.isascii():
            own_event = re.search(
                "(?:after|before|prior|following|to|same year|same month)$", words
            ) and _OTHER_EVENT_AFTER.match(tail)
            return NEEDS_ANCHOR if own_event else None
        return None if _CLAUSE_START.search(lead) else NEEDS_ANCHOR
    return None
