"""Finds the dates that a sentence gives to a period or a transit, and holds them against its real stretches."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from jyotisha.language.claims.dates import Days, When
from jyotisha.language.claims.outline import Outline, Term, any_of

NOW = re.compile(
    r"目前|(?<![体表出实显发展])现在|当前|当下|眼下|眼前|如今|此刻|现阶段|现行|最近|近来|近期|这阵子"
    r"|这些[天年]|这段日子|时下"
    r"|\b(?:current(?:ly)?|now|at present|presently|present|today|these days|at the moment|lately"
    r"|recent(?:ly)?|these past)\b"
)
THEN = re.compile(
    r"那时|届时|到时|当时|那[一几]?[段年天阵]|那[几个两]+[月年]|[这此][一几]?段(?:时间|日子|P)|[这此那]期间"
    r"|其间|同一?时?[期年]|这[一几两]年|这几个月|这时|这一?天|当天"
    r"|\b(?:then|that (?:time|year|day|month|window|stretch|P)|th[eo]se months|this (?:window|stretch|time)"
    r"|meanwhile)\b"
)
FUTURE = re.compile(
    r"即将|将[会要来]|将(?=[在于进走来移换转落照迎开步结经])|快要|就要|马上|接下来|未来|以后|之后|随后|往后"
    r"|日后|下一?[个步段轮次]|再往后|然后|接着|等到?|准备|离[^开]|晚年|中年|会(?=[进走来移换转迎])"
    r"|\b(?:will|about to|soon|next|(?:up)?coming|ahead|later|after(?:wards?)?|follow\w*|approach\w*|head\w+"
    r"|run-up|prepar\w+|before|until|once|awaits?)\b|'ll"
)
PAST = re.compile(
    r"曾经?|过去|此前|之前|以前|早年|从前|当年|小时候|童年|少年|年[轻少]时|上一?[个步段轮次]|前一[个步段]"
    r"|刚刚?|走过的|经历过|那[段步]"
    r"|\b(?:was|were|had|previous(?:ly)?|earlier|past|last|former|childhood|youth|ago|just|behind you)\b"
)
_BEGINS = (
    r"开[始启场]|[进步转踏迈跨换切交移驶走闯][入进]|迎来|始于|换[到成上]|转[到为]|交[到给]|轮到|登场|上场"
    r"|接[棒手管班力]|到来|来临|降临|启[动程幕]|拉开|揭开|起[步于运]|入驻|进驻"
    r"|一[来到]|来了|敲门|叩|(?<![收投落])[进入](?=了?(?:你的?)?$)|\binto(?= (?:your |the )?$)"
    r"|\b(?:beg[iau]n\w*|start\w*|enter\w*|open(?:s|ed|ing)?|arriv\w+"
    r"|(?:mov|shift|step|cross|slip|chang|switch|pass|go)\w* (?:in)?to|kick\w* (?:in|off)"
    r"|t(?:akes?|ook) over|dawn\w*|commenc\w+|ingress\w*|came in|comes? in|gives? way to|usher\w*)\b"
)
_ENDS = (
    r"结束|走完|止于|落幕|收[尾官场]|告别|离开|[走移退搬]出|到期|终[结止]|谢幕|退场|为止|截[至止]|画上句"
    r"|告一段落|交棒|熬[完出]|过完|落下帷幕|卸任|交班|过去了"
    r"|\b(?:end(?:s|ed|ing)?|finish\w*|clos(?:e|es|ed|ing)(?! to)|leav\w+|left|exit\w*"
    r"|(?:is|was|be) (?:\w+ )?over|wrap\w* up|conclud\w+|(?:ran|runs?) (?:out|its course)"
    r"|wind\w* (?:down|up)|lift(?:s|ed)|expir\w+|out of|g[ai]ves? way|behind you)\b"
)
CHANGE = re.compile(f"(?P<start>{_BEGINS})|(?P<end>{_ENDS})")
_UNTIL = re.compile(
    r"(?:直[到至]|截[至止]到?|(?:持续|延续|一直|[走待留管撑伴你])[到至]"
    r"|\b(?:until|till|(?:runs?|lasts?|continues?)(?: on)? (?:to|through)|up to) (?:the |about |around "
    r"|roughly )?)$"
)
_SINCE = re.compile(r"(?:[从自]|自从|\b(?:since|from) (?:the |about |around )?)$")
_ABOUT = re.compile(r"(?:大约|大概|约|\b(?:around|about|roughly) (?:the )?)[在从于]?D|D(?:左右|前后)")
_LONGEST_SETTING = timedelta(days=580)
_LASTING = re.compile(r"D[的这]?(?:全年|一整年|整年)|整个D|\b(?:throughout|all of|all through|whole of) D")
_FILLER = (
    r"D 在 从 自 于 到 至 了 的 是 为 就 也 也就是 即 约 大约 大概 大致 起 开始 以来 之间 间 期间 这 那 段"
    r" 年 一 时间 时候 时 里 内 左右 前后 之后 以后 后 之前 "
    r"熬 撑 过 以前 前 全年 整个 等 而 尤其 特别 你 \( \) - ~ \. in on from since until till to through by"
    r" around about roughly between during the of and but for all "
    "throughout starting beginning early late mid after before at when come that is i.e then"
)
_ONLY_DATES = re.compile(any_of(_FILLER))
_GOES_ON = re.compile(
    any_of(
        "R P 这 那 个 步 段 一 会 将 要 还 就 则 并 且 也 已 已经 才 大约 大概 一直 持续 延续 走 直 到 至"
        " 在 于 从 自 时间 是 为 由 待 停留 T 陪 伴 你 正式 "
        r"\( which that this and but will would is was has to due set only then finally runs run ran running"
        r" lasts last lasting lasted stays stay staying "
        "remains remain continues continue continuing goes where when in on at from since until till"
        " through around about the with you"
    )
)


@dataclass(frozen=True)
class Timing:
    """`role` says how any one of `readings` must meet a stretch: start, end, edge, span, throughout or during."""

    readings: tuple[When, ...]
    role: str = "during"
    slack: int = 1

    @classmethod
    def between(cls, first: date, last: date, role: str = "during") -> "Timing":
        return cls((When((first, last)),), role, 0)

    def loosened(self) -> "Timing":
        """For a planet that changes sign too often to fill a range."""
        return replace(self, role="overlap") if self.role == "during" else self

    def as_setting(self, clause: str) -> "Timing":
        """Dates that open a sentence set its scene, and what follows need not fill them unless it says so."""
        is_short = all(when.whole[1] - when.whole[0] < _LONGEST_SETTING for when in self.readings)
        return self.loosened() if is_short or not re.search("[从自]|from", clause) else self

    def fits(self, stretches: Sequence[Days], drift: tuple[int, int] | None = None) -> bool:
        earlier, later = (timedelta(days=days + self.slack) for days in drift or (0, 0))

        def meets(side: int, days: Days) -> list[Days]:
            return [each for each in stretches if each[side] - earlier <= days[1] and days[0] <= each[side] + later]

        def touches(days: Days) -> bool:
            return any(start - earlier <= days[1] and days[0] <= end + later for start, end in stretches)

        def holds(when: When) -> bool:
            if when.last and self.role == "span":
                return bool(set(meets(0, when.first)) & set(meets(1, when.last)))
            if self.role == "throughout":
                first, last = when.whole
                return all(touches((day, day)) for day in (first + (last - first) * step / 8 for step in (1, 4, 7)))
            if self.role in ("start", "end", "edge"):
                return any(meets(side, when.whole) for side in {"start": [0], "end": [1], "edge": [0, 1]}[self.role])
            return (
                touches(when.whole)
                if self.role == "overlap" or not when.last
                else touches(when.first) and touches(when.last)
            )

        return any(map(holds, self.readings))


def is_only_dates(clause: str) -> bool:
    return "D" in clause and bool(_ONLY_DATES.fullmatch(clause))


def goes_on(outline: Outline, day: Term) -> bool:
    """Whether a date's clause has no subject of its own, and only says when something starts or ends."""
    lead_up, rest = outline.lead_up(day.at), outline.rest(day.at)
    if not _GOES_ON.fullmatch(CHANGE.sub("", lead_up)):
        return False
    said = CHANGE.search(lead_up + rest) or _UNTIL.search(lead_up)
    return bool(_ONLY_DATES.fullmatch(rest) or (said and _GOES_ON.fullmatch(CHANGE.sub("", rest).strip(" .)了"))))


def last_change(words: str) -> str:
    return next((match.lastgroup or "" for match in reversed([*CHANGE.finditer(words)])), "")


def timing_of(outline: Outline, day: Term, change: str, default: str = "during") -> Timing:
    """The words beside a date decide its role; failing that `change`, the verb beside what it dates."""
    before, after = outline.lead_up(day.at)[-28:], outline.rest(day.at)[:16]
    words, readings = f"{before}D{after}", day.value
    slack = 62 if _ABOUT.search(words) else 1
    if _LASTING.search(words):
        return Timing(readings, "throughout")
    if any(when.last for when in readings):
        return Timing(readings, default if default in ("span", "overlap") else "during", slack)
    later = re.match("[之以]?后(?![半期])", after) or re.search(r"\bafter (?:the )?$", before)
    earlier = re.match("[之以]?前(?![后半期])", after) or re.search(r"\b(?:before|by) (?:the )?$", before)
    if later or earlier:
        back, on = timedelta(days=200 * bool(earlier)), timedelta(days=200 * bool(later))
        return Timing(tuple(When((when.first[0] - back, when.first[1] + on)) for when in readings), change or "during")
    if _UNTIL.search(before) and not (change == "start" and re.search("才|n't|not", words)):
        return Timing(readings, "end", slack)
    beside = (
        (default != "during" or not after.lstrip("就会将")[2:].strip("。 ."))
        and CHANGE.match(after.lstrip("就会将才正式左右前后"))
    ) or re.search(f"(?:{CHANGE.pattern})(?:于|在| in| on| at| around)? ?(?:the )?$", before)
    if beside and (not change or not re.search("[BPZSH]", after)):
        return Timing(readings, beside.lastgroup or "edge", slack)
    if (
        not change
        and not re.match("起[就将]?会?更", after)
        and (_SINCE.search(before) or re.match("起|以来| on(?:wards?)?\\b(?! \\w)", after))
    ):
        return Timing(readings, "start", slack)
    if not change and re.search("[到至]$", before) and before.strip("到至等") and not after.strip(" .)"):
        return Timing(readings, "end", slack)
    vague = any(when.vague for when in readings)
    return Timing(readings, change or ("edge" if default in ("edge", "span") and not vague else "during"), slack)
