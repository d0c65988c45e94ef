"""Reads the dasha periods that a sentence names, with their dates, and checks them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from jyotisha.language.claims.facts import LAGNA, ChartFacts, Period
from jyotisha.language.claims.outline import NOW, PERSONAL, REACH, Days, Outline, any_of, is_asserted

# A boundary falls within a day, so either neighbouring date may be given for it.
_SLACK = timedelta(days=1)

_LORDS = r"B(?: ?[-/→>·] ?B){0,2}"
_NAMED = re.compile(
    rf"{_LORDS}(?:的| |-|'s |\) ?)?P(?: ?\(P\))?"
    rf"|P(?:主星?| lord)?(?:[是为]| ?[:|] ?| of (?:the )?| is (?:that of )?|[进转]入|轮到|换[到成]){_LORDS}(?![ 的]?P)"
    r"|B[-/]B(?:[-/]B)?(?= ?[(|:] ?D)|(?:(?<=run )|(?<=running )|(?<=enter ))B[-/]B(?:[-/]B)?"
)
_NESTED = re.compile(any_of(r"的 中 里 下 之 内 、 / - · , \( of in within under inside the your with", most=4))
_WORDS = (
    r"的 这 这段 这步 它 你 是 为 在 于 会 将 要 则 就 已 已经 还 一直 大约 "
    r"约 大致 时间 持续 延续 走 运行 从 自 由 到 至 直到 截至 开始 起 始于 "
    r"结束 止于 \( \) : \| - , which that it is was will has runs run ran running lasts last lasting lasted continues "
    "continue goes spans covers extends began begins begin beginning starts start started starting ends end ended "
    "ending finishes closes from since until till through to between in on around about early late mid due only"
    " won't"
)
_TO = (
    r"(?:年?[初底末中]|开始|起)?,? ?(?:-|~|→|(?:一直|持续|走)*[到至]|to|until"
    r"|through|and(?: ends| runs until)?(?: in| on)?) ?(?:early |late |mid-)?"
)
_DATES_AFTER = re.compile(rf"(?P<words>{any_of(_WORDS)})D(?P<range>{_TO}D)?")
_BEFORE_WORDS = (
    r"的 你 您 是 为 在 会 将 就 正 正好 正是 已 已经 还 仍 则 那 时 处 处于 "
    r"走 行 进入 步入 转入 迎来 换 开始 开启 起 之间 间 期间 初 底 正式 "
    r"经历 结束 走完 , : \| - \) you your the a 're 'll are were "
    r"will be is was in into enter entered enters begin began "
    "start started run running move moved marks brings falls under within during onwards of have 've been"
)
_DATES_BEFORE = re.compile(rf"D(?P<range>{_TO}D)?(?P<words>{any_of(_BEFORE_WORDS)})$")
_NOTHING_MORE = re.compile(r"[ .)|]*|[初底]?(?:开始|起|结束|为止|左右|前后)")
_SAYS_MORE = re.compile("(?:起|开始)?[会将](?!结束|开始)")
_BEGINS = re.compile(r"开[始启]|[进步转]入|迎来|始于|换|^起|\b(?:beg[ia]n|start|enter|since|from|move)")
_ENDS = re.compile(r"结束|走完|止于|[到至]|\b(?:end|until|till|through|to\b|finish|close)")
_RUNNING_WORDS = (
    "你 您 的 是 正 在 还 仍 已 已经 则 所 处 于 走 行 运行 经历 进入 到 了 着 P : , "
    "you your are 're is in the a an running still under going moving through living of have entered"
)
_RUNNING = re.compile(rf"(?:{NOW}|\byou(?: are|'re) (?:in|running)){any_of(_RUNNING_WORDS)}$")
_COMING = re.compile(
    r"下一?[个步段]|接下来|即将|随后|之后|将|快要|准备|\b(?:next|upcoming|coming|will|then|after|before|approach)"
)
_OVER = re.compile(r"结束|走完|告别|离开|之前|上一?[个步段]|\b(?:left|ended|finished|previous|past|out of)\b")
_IN_GENERAL = re.compile(
    r"通常|一般|往往|总是|(?:[长共有是为]|持续|长达)(?:[0-9]{1,2}|[六七八九十二]{1,2})年"
    r"|\b(?:an? B|usually|typically|generally|often|tends?|always|(?:lasts?|is|runs)(?: for)? [\w-]+ years)\b"
)


@dataclass(frozen=True)
class _Mention:
    start: int
    end: int
    lords: tuple[tuple[int, str], ...]  # (level, lord) as named; level 0 is any.


def _mention(outline: Outline, match: re.Match[str]) -> _Mention:
    bodies = outline.read("B", *match.span())
    level = max(outline.read("P", *match.span()), default=0)
    first = max(level - len(bodies), 0) + 1 if len(bodies) > 1 else level
    return _Mention(*match.span(), tuple(enumerate(bodies, first)))


def _mentions(outline: Outline) -> list[_Mention]:
    """Joins 金星大运中的太阳小运 into one mention."""
    found: list[_Mention] = []
    for match in _NAMED.finditer(outline.text):
        mention = _mention(outline, match)
        if any(lord == LAGNA for _, lord in mention.lords):
            continue
        if found and _NESTED.fullmatch(outline.text, found[-1].end, mention.start):
            levels = [level for level, _ in found[-1].lords + mention.lords]
            if len(set(levels)) == len(levels) and 0 not in levels[1:]:
                outer = found.pop()
                mention = _Mention(outer.start, mention.end, outer.lords + mention.lords)
        found.append(mention)
    return found


def _candidates(mention: _Mention, facts: ChartFacts) -> Iterator[tuple[Period, bool]]:
    """Each supplied period inside the one named, and whether it is that period itself."""
    levels = {max(level for level, _ in mention.lords), mention.lords[-1][0]}
    for period in facts.periods:
        if all(lord in (period.lords[level - 1 : level] if level else period.lords) for level, lord in mention.lords):
            yield period, len(period.lords) in levels or (0 in levels and period.lords[-1] == mention.lords[-1][1])


def _within(day: date, days: Days) -> bool:
    return days[0] - day <= _SLACK and day - days[1] <= _SLACK


def _overlaps(period: Period, days: Days) -> bool:
    return period.start <= days[1] and days[0] <= period.end


def _fits(candidates: list[tuple[Period, bool]], dates: list[Days], role: str) -> bool:
    if role == "during":
        return all(any(_overlaps(period, days) for period, _ in candidates) for days in dates)
    return any(
        (role == "end" or _within(period.start, dates[0])) and (role == "start" or _within(period.end, dates[-1]))
        for period, itself in candidates
        if itself
    )


def _own_dates(outline: Outline, mention: _Mention) -> Iterator[re.Match[str]]:
    """The dates that follow a period, as in "…, which began in 2019, runs until 2035"."""
    at = mention.end
    while at < mention.end + REACH and (match := _DATES_AFTER.match(outline.text, at)):
        at = match.end()
        # In "金星大运，2031年进入太阳大运" the date belongs to what follows it.
        if re.search("[,)]", match["words"]) and not _NOTHING_MORE.fullmatch(outline.rest(at - 1)):
            return
        yield match


def _dates_after(outline: Outline, match: re.Match[str]) -> tuple[list[Days], str]:
    words, rest = match["words"], outline.rest(match.end() - 1)
    dates = outline.read("D", *match.span())
    if match["range"]:
        part = (
            words.endswith("的")
            or words.strip() in ("在", "in", "between")
            or (words == " from " and rest.startswith(" is"))
        )
        return dates, "during" if part else "span"
    if "won't" in words:
        return dates, "start" if _BEGINS.search(words) else "end"
    if _SAYS_MORE.match(rest):
        return dates, "during"
    if _ENDS.search(words) or re.match("[初底]?(?:就|才|正式)?(?:结束|为止)", rest):
        return dates, "end"
    return dates, "start" if _BEGINS.search(words) or re.match("[初底]?(?:就|才|正式)?(?:开始|起)", rest) else "during"


def _dates_before(outline: Outline, mention: _Mention, limit: int) -> tuple[list[Days], str] | None:
    match = _DATES_BEFORE.search(outline.text, max(limit, mention.start - REACH), mention.start)
    if not match:
        return None
    dates, words, rest = outline.read("D", *match.span()), match["words"], outline.rest(mention.end - 1)
    if match["range"]:
        return dates, "span" if words.strip() in ("是", "为", ":", "|") else "during"
    if re.search("结束|走完", words) or re.match(r"[就将会]?结束| ends", rest):
        return dates, "end"
    begins = re.search(r"[进步转]入|迎来|开启|换|\b(?:beg[ia]n|start|enter|move)", words) or re.match(
        "开始| begins| starts", rest
    )
    if re.match("的?[前后中][半期段]", rest):
        return dates, "during"
    since = outline.text.endswith("since ", 0, match.start()) and "been" in words
    return dates, "start" if begins or since else "during"


def _is_timely(outline: Outline, mention: _Mention, limit: int, periods: list[Period], today: date) -> bool:
    lead_up = outline.text[max(limit, outline.clause(mention.start)[0]) : mention.start]
    if re.fullmatch(
        rf"(?:right |as of )?(?:{NOW}),",
        outline.text[max(0, mention.start - len(lead_up) - 16) : mention.start - len(lead_up)],
    ):
        lead_up = "now " + lead_up
    rest = outline.rest(mention.end - 1)
    if _OVER.search(lead_up) or "D" in lead_up:
        return True
    if re.search(r"下一?[个步段]|即将|\b(?:next|upcoming)\b", lead_up[-16:]):
        return any(period.start >= today for period in periods)
    running = _RUNNING.search(lead_up) or re.match(
        r"正在进行| (?:is )?(?:now|currently|running|right now)\b(?! ended)", rest
    )
    return not running or bool(_COMING.search(lead_up)) or any(_overlaps(period, (today, today)) for period in periods)


def _holds(outline: Outline, mention: _Mention, limit: int, facts: ChartFacts) -> bool:
    nearby = outline.text[max(0, mention.start - REACH) : mention.end + REACH]
    general = _IN_GENERAL.search(nearby) and not PERSONAL.search(nearby) and not re.search(f"D|{NOW}", nearby)
    if general or not is_asserted(outline, mention.start):
        return True
    candidates = list(_candidates(mention, facts))
    dated = [_dates_after(outline, match) for match in _own_dates(outline, mention)]
    if before := _dates_before(outline, mention, limit):
        dated.append(before)
    return (
        bool(candidates)
        and all(_fits(candidates, *dates) for dates in dated)
        and (not facts.today or _is_timely(outline, mention, limit, [period for period, _ in candidates], facts.today))
    )


def periods_hold(outline: Outline, facts: ChartFacts) -> bool:
    limit = 0  # Words and dates before this belong to the previous period.
    for mention in _mentions(outline):
        if not _holds(outline, mention, limit, facts):
            return False
        limit = max((match.end() for match in _own_dates(outline, mention)), default=mention.end)
    return True
