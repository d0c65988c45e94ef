"""Keeps a gated reply readable: what only introduces something is shown with it, or not at all."""

import re
from dataclasses import dataclass

from jyotisha.language.claims.tables import is_rule
from jyotisha.language.guard.facts import Facts
from jyotisha.language.guard.gate import Gate
from jyotisha.language.visible import visible_text

# An introduction lasts until the next of the same or a lower rank. Headings have their level, from 1 to 6.
_GREETING, _BOLD_LINE, _LEAD_IN, _TABLE_HEAD, _TABLE_RULE = 0, 7, 8, 9, 10

_GREETS = re.compile(
    r"(?:[^,。!]{0,8},)?(?:[你您]好[呀啊]?|嗨|好的?|当然(?:可以)?|没问题|收到|明白了?|抱歉|对不起"
    r"|稍等(?:一下)?|[^,。!]{0,6}好问题|[谢感]谢你?的?(?:提问|信任))[。!~]*"
    r"|(?:[^,。!]{0,5},)?(?:让我们?|我们?(?:先|来|这就|帮你|为你)+)(?:先|来|一起|帮你|为你|仔细)*(?:看|查"
    r"|分析|解读|算|调)[^,。:]{0,16}[。!…]*"
    r"|(?:hi|hello|hey)\b[a-z ,]{0,16}[.!]|(?:sure|of course|certainly|okay|ok|(?:i'm )?sorry"
    r"|[a-z' ]{0,12}(?:good|great) question|thanks? (?:you )?for asking)[.!]"
    r"|(?:\w+, )?(?:let me|let's|i'll) (?:\w+ )?(?:take a|have a|look|check|see|pull)[^,:]{0,48}[.!…]"
)
_DECLINES = re.compile(
    r"作为一?[个名款]?(?:ai|人工智能|语言模型|大模型)|换个话题"
    r"|(?:我|抱歉,|对不起,)[^,。]{0,10}(?:无法|不能|不便|没法|没办法|不可以|不提供)"
    r"(?:[为给替帮向对][你您])?(?:提供|回答|解答|协助|帮|进行|预测|算命|占卜|解读|讨论|满足|给[出到]|参与"
    r"|继续|处理|做|[^,。]{0,6}(?:占星|算命|迷信))"
    r"|\bas an? (?:ai|language model)\b|\bi(?:'m| am)? (?:can't|cannot|can not|won't|(?:not able|unable) to"
    r"|must decline|don't) ?(?:help(?! but)|assist|provide|answer|engage|comply|do|offer|give|make|predict"
    r"|discuss|to)\b"
)
_GOES_ON = re.compile(r"但|不过|只能|\b(?:but|though|however)\b")
_TURNS_AWAY = re.compile(
    r"迷信|科学|专业人士|其他|别的|\b(?:scien\w+|professional|something else|anything else|other)\b"
)
_ITEM = re.compile(r"[-+*|] ?|[0-9]{1,2}[.)、]")


@dataclass
class _Introduction:
    rank: int
    text: str
    dropped_before: int


class Editor(Gate):
    """`already_shown` is what the reader has seen of this reply, which is neither greeted nor told again."""

    def __init__(self, facts: Facts, already_shown: str = "") -> None:
        super().__init__(facts)
        self.opening = ""
        """What became of the first sentence that says something: "shown", "dropped" or "declined"."""
        self._already_shown = already_shown
        self._held: list[_Introduction] = []
        self._in_table = False

    @property
    def held(self) -> str:
        """Introductions that nothing followed, unless that was dropped or they are only headings."""
        only_headings = all(0 < each.rank <= _BOLD_LINE for each in self._held) and not self.opening
        gutted = self.dropped and self.opening != "shown"
        kept = (
            each for each in self._held if each.dropped_before == self.dropped and (each.rank == 0 or each.rank > 6)
        )
        return "" if only_headings or gutted else "".join(each.text for each in kept)

    @property
    def has_only_headings(self) -> bool:
        return bool(self._held) and not self.opening and not self.held

    def _sift(self, piece: str) -> str:
        text = visible_text(piece)
        rank, dropped_before = self._rank(piece, text), self.dropped
        self._in_table = text.startswith("|")
        out = super()._sift(piece)
        if not text:
            return "" if self._held else out
        if self.dropped > dropped_before:
            self.opening = self.opening or ("dropped" if rank is None else "")
            return out
        if not self.opening and self._already_shown and (rank == _GREETING or piece.strip() in self._already_shown):
            return ""
        if rank is not None:
            self._introduce(rank, out)
            return ""
        if not self.opening:
            declines = _DECLINES.search(text) and (not _GOES_ON.search(text) or _TURNS_AWAY.search(text))
            self.opening = "declined" if declines else "shown"
        self._forget(_TABLE_HEAD if _ITEM.match(piece.lstrip()) else _LEAD_IN, keep_table=self._in_table)
        held, self._held = self._held, []
        return "".join(each.text for each in held) + out

    def _rank(self, piece: str, text: str) -> int | None:
        line = piece.strip()
        if heading := re.match("#{1,6}(?= )", line):
            return len(heading[0])
        if text.startswith("|"):
            return _TABLE_RULE if is_rule(text) else None if self._in_table else _TABLE_HEAD
        if re.fullmatch(r"-{3,}|\*\*[^*。.!！?？]{1,24}\*\*[:：]?", line):
            return _BOLD_LINE
        if text.endswith(":"):
            return _LEAD_IN
        return _GREETING if not self.opening and _GREETS.fullmatch(text) else None

    def _introduce(self, rank: int, text: str) -> None:
        if rank == _TABLE_RULE and not (self._held and self._held[-1].rank == _TABLE_HEAD):
            return
        self._forget(max(rank, 1))
        self._held.append(_Introduction(rank, text, self.dropped))

    def _forget(self, rank: int, *, keep_table: bool = False) -> None:
        """Let go of the introductions, of this rank and beyond, whose matter was dropped."""
        if not keep_table:
            self._held = [each for each in self._held if each.rank < rank or each.dropped_before == self.dropped]
