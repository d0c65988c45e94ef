"""Reads who is said to be where, and who to rule what, from a sentence's outline."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from jyotisha.language.claims.facts import LAGNA
from jyotisha.language.claims.outline import REACH, Outline, any_of


@dataclass(frozen=True)
class Claim:
    """Two terms, by their positions in the outline, and the relation stated between them."""

    relation: str  # "in", "rules" or "with"
    subject: int
    target: int
    # Where a clause leaves its subject unsaid, any of these may be meant instead.
    alternatives: tuple[int, ...] = ()


_ZH_VERBS = (
    "在 落 落在 落入 落于 落到 位于 处于 处在 坐 坐落 坐守 坐镇 "
    "入 进 进入 入驻 进驻 入住 飞入 飞到 飞 居 居于 守在 驻 驻守 "
    "临 行经 行至 经过 穿过 走 走到 走进 走过 来到 移至 移入 移到 "
    "转入 换到 换入 回到 退回 运行 停留 待在 占据 同宫于 汇聚 聚"
)
_EN_VERBS = (
    "in into through at sits sit sitting placed located positioned posited situated falls fall falling lies lie "
    "occupies occupy occupying resides reside residing stands rests lands enters enter entering entered moves move "
    "moving moved passes passing crosses crossing travels travelling traveling goes shifts stays remains tenants"
)
_FILLER = (
    "C D B's L's B起算 B算起 B数起 B起 地 分别 本宫 吉星 凶星 行星 你 您 他 她 的 这颗 它 其 则 "
    "也 都 均 同 同时 又 就 还 仍 仍然 却 且 并 并且 而 正 正好 恰好 刚好 恰 将 将会 会 即将 "
    "已 已经 目前 现在 当前 此刻 如今 一直 一起 共同 双双 稳稳 独自 "
    "本身 自己 位置 星座 星宿 月宿 宫位 所在 逆行 顺行 入庙 入旺 庙旺 "
    "落陷 擢升 旺 强势 有力 是 为 于 到 至 了 着 里 中 内 上 从 自 起 "
    "开始 期间 年初 年底 初 底 也就是 即 属于 合相 会合 变成 变为 "
    r"\( \) : \| - → = 's is are was were be been being has have had will would also both all now "
    "still already then itself it its which who that the your his her their a an own sign house of nakshatra well "
    "[a-z]+(?<!un)(?<!rare)ly tucked away found across together here there "
    "exalted debilitated retrograde combust strong weak dignified conjunct "
    "placement position on from to until since during early late again right becomes changes"
)
_LINK = re.compile(any_of(f"{_ZH_VERBS} {_EN_VERBS} {_FILLER}"))
_VERB = re.compile(rf"{'|'.join(_ZH_VERBS.split())}|\b(?:{'|'.join(_EN_VERBS.split())})\b|C")
_DESCRIBES = re.compile(
    r"H(?:的[^SN]|[代象之征]|'s| (?:karaka|significator|matters|themes|indicator))"
    r"|S(?:B|[和与、]S)?的[^SHN]|S's|S (?:lord|ruler)"
)
_ASIDE = re.compile(r"\([^()SHN]{0,40}\)")
_SUBJECTS = re.compile(
    r"[BL](?:(?:[、和与及跟&/(]|以及|,? and |, | with |\)| | \(|的?C的?|你的|the |your ){0,4}[BL]){0,8}"
)
_COUNTED_FROM = re.compile(
    r"(?:[从以自距离]|相对于?|from )(?:你的?|C的?|the |your | ){0,4}([BHL])|([BHL])(?:起算|算起|起第?|为基准)"
)
_OBJECT = re.compile(
    r"(?:照[着到向见射]?|相位|冲|刑|拱|影响|aspect(?:s|ing|ed by)?"
    r"|oppos\w+|over|on|to|of|by)(?: |你|的|C|your|the){0,5}$"
)
_HOLDS = re.compile(
    r"[SH]\)?(?:[里中内上]?(?:的|(?:[还则也又]|同时)?(?:有|坐着|坐有|住着|落有|落着|落了|落入了?|聚集了))"
    r"|(?:,? which| also)? (?:holds|contains|hosts|has|houses|is occupied by|is home "
    r"to|sits|lies|stands)(?: both)? |,? you have )(?:你的|your |the |C ?){0,2}(?=B)"
)
_ADJECTIVAL = re.compile(r"[SH][ -]?(?=B(?![ -]?P))")
_ZH_RULES = "(?:掌管|主管|守护|主宰|管辖|掌|管)着?"
_YOUR = "(?:你的?|的|C[里中]?|your |the |both | ){0,4}"
_LORDSHIPS = [
    re.compile(pattern)
    for pattern in (
        r"(?P<house>L)(?: ?[(:]? ?|[就正则也]?[是为]| is |, (?=B(?:[,.]|$)))(?P<body>B)",
        r"(?P<body>B)(?: ?\(|[就正则也既]?[是为]|作为|身为|,? as | is "
        rf"|, (?=(?:your |the )L(?:[,.]|$))){_YOUR}(?P<house>L)(?!的|'s)",
        r"(?P<body>B)(?:,? (?:which |who |also )?(?:rules|owns|governs"
        rf"|ruling) |(?:同时|[还也又])?{_ZH_RULES}){_YOUR}(?P<house>H)",
        rf"(?P<house>H)(?:,? (?:is )?(?:ruled|owned|governed) by |由(?=B{_ZH_RULES}))(?P<body>B)",
        rf"{_ZH_RULES}{_YOUR}(?P<house>H)的(?P<body>B)",
        r"(?P<house>H)(?:[是为在]|落在)S,其?宫主星?[是为]?(?P<body>B)",
    )
]
_HOUSE_SIGN = re.compile(r"H(?:[是为在]|落在|落于|对应|位于| ?\(| ?[:|] ?|(?: of [a-z]+)? (?:is|is in|falls in) )S")
_CONJUNCTION = re.compile(
    rf"B[和与跟、]{_YOUR}B(?:同宫|合相|会合|相合|同座)|B合相?{_YOUR}B|B and B are (?:conjunct|together)"
    rf"|B (?:is |sits )?(?:conjunct|conjoins|conjoined|in conjunction)(?: with)? {_YOUR}B"
)
_NOT_ITS_PLACE = re.compile(rf"(?:{_ZH_RULES}|照[着到向见射]?|相位|影响|代表|象征){_YOUR}$")


def counted_from(outline: Outline, start: int, end: int) -> list[int]:
    """The terms from which houses are counted, as in "the 8th from your Moon"."""
    return [match.start(match.lastindex or 0) for match in _COUNTED_FROM.finditer(outline.text, max(start, 0), end)]


def _links(words: str, *, needs_verb: bool) -> bool:
    words = _ASIDE.sub("", words)
    return bool(_LINK.fullmatch(words) and (not needs_verb or _VERB.search(words)))


def _members(outline: Outline, group: re.Match[str]) -> list[int]:
    """The subjects of a group. In "ruled by Mars, Venus is in Leo" the comma does not make a list."""
    start = group.start() if " and " in group[0] or "," not in group[0] else group.start() + group[0].rindex(",")
    members = outline.terms("BL", start, group.end())
    # In "Leo rising with the Moon in Taurus" the first has its place already.
    described = len(members) > 1 and re.fullmatch("[SH][ -]?", outline.text[max(0, start - 2) : start].lstrip("是 "))
    return members[1:] if described else members


def _places_after(outline: Outline, start: int, end: int) -> Iterator[tuple[int, bool]]:
    """Each place linked to the subject that ends at `start`, and whether a new clause had begun by then."""
    placed = new_clause = False
    for index, at in enumerate(outline.terms("SHN", start, end)):
        earlier, comma, words = outline.text[start:at].replace(";", ",").rpartition(",")
        start = at + 1
        if comma and not re.search("(?:own sign|exaltation)$", earlier):
            # Either a bare continuation (土星在第7宫，水瓶座) or a clause with a verb and no subject of its own.
            bare = not earlier.strip(" )") and not outline.rest(at).strip(" .")
            placed = _links(words, needs_verb=not (placed and bare)) and not _HOLDS.match(outline.text, at)
            new_clause = True
        elif placed or not index:
            placed = _links((earlier + words).removeprefix(" and" if placed else ""), needs_verb=False)
        # Without a verb, a place before a noun only describes it: 木星是第5宫的征象星.
        if placed and (_VERB.search(words) or not _DESCRIBES.match(outline.text, at)):
            yield at, new_clause


def _subject_first(outline: Outline) -> Iterator[Claim]:
    text = outline.text
    references = set(counted_from(outline, 0, len(text)))
    groups = [
        group
        for group in _SUBJECTS.finditer(text)
        if group.start() not in references and not re.match("[ 的-]?P", text[group.end() : group.end() + 2])
    ]
    for index, group in enumerate(groups):
        end = min(groups[index + 1].start() if index + 1 < len(groups) else len(text), group.end() + REACH)
        members = _members(outline, group)
        is_object = _OBJECT.search(outline.lead_up(group.start()))
        if is_object:
            members = members[-1:]
        earlier = tuple(outline.terms("BLH" if is_object else "BL", group.start() - REACH, group.end()))
        for place, new_clause in _places_after(outline, group.end(), end):
            yield from (Claim("in", member, place, earlier if new_clause else ()) for member in members)
        if end < len(text) and text[end] == "B" and outline.values[end] == LAGNA:
            words = text[group.end() : end]
            if re.search("(?:在|入|于|坐|in (?:the |your ))$", words) and _links(words, needs_verb=True):
                yield from (Claim("in", member, end) for member in members)


def _place_first(outline: Outline, spoken_for: set[int]) -> Iterator[Claim]:
    for pattern in _HOLDS, _ADJECTIVAL:
        for match in pattern.finditer(outline.text):
            group = _SUBJECTS.match(outline.text, match.end())
            if group and match.start() not in spoken_for and not _NOT_ITS_PLACE.search(outline.lead_up(match.start())):
                listed = (
                    pattern is _HOLDS and "的" not in match[0] and not re.search("[, ]", group[0].replace(" and ", ""))
                )
                acts = re.match("的?(?:相位|照|影响|加持|能量|C|P)|'s| aspect", outline.rest(group.end() - 1))
                members = outline.terms("B", *group.span()) if listed else [group.start()]
                yield from (Claim("in", member, match.start()) for member in members if not acts)


def find_claims(outline: Outline) -> Iterator[Claim]:
    placed = list(_subject_first(outline))
    yield from placed
    yield from _place_first(outline, {claim.target for claim in placed})
    for pattern in _LORDSHIPS:
        yield from (
            Claim("rules", match.start("body"), match.start("house")) for match in pattern.finditer(outline.text)
        )
    yield from (Claim("in", match.start(), match.end() - 1) for match in _HOUSE_SIGN.finditer(outline.text))
    for match in _CONJUNCTION.finditer(outline.text):
        yield Claim("with", match.start(), match.start() + match[0].rindex("B"))
