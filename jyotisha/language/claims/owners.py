"""Decides whose chart a term is about."""

import re

from jyotisha.language.claims.context import USER
from jyotisha.language.claims.lookup import People
from jyotisha.language.claims.outline import Outline, Term
from jyotisha.language.visible import visible_text

_POSSESSED = re.compile(
    r"(?:(?P<both>你们俩?|两人|双方|both your)|(?P<user>[你您妳]|\byour)|W(?:'s)?)(?:的| |C[里中]?|G"
    r"|[命星]?盘[里中]?|own)*$"
)
_HAS = re.compile(r"(?:(?P<both>你们|两人|双方|you both|both of you)|(?P<user>[你您妳]|\byour?\b)|W)")
# In 代表伴侣的第7宫 the partner is the house's subject, and not its owner.
_DESCRIBED = re.compile(r"(?:代表|象征|管|关于|关乎|看|主|指示)[^的,]{0,8}W的$")
_HAS_CHART = re.compile(
    r"W(?:的?(?:C|[命星]盘|盘[里中])|(?:'s)? (?:C|chart))|W(?:也|则|目前|现在|正|在|是|有|走"
    r"|的是){1,4}[BSYZ]|W (?:has|is in|is running) (?:an? |the |W )?[BSYZ]"
)


class Owners:
    def __init__(self, outline: Outline, people: People, carried: tuple[str, ...]) -> None:
        self._outline, self._people = outline, people
        self.latest = tuple(dict.fromkeys([*carried, USER]))
        self._third_person = people.facts.third_person

    def named_at(self, at: int) -> tuple[str, ...] | None:
        """The owner that the words just before a term name."""
        lead_up = self._outline.lead_up(at)
        match = _POSSESSED.search(lead_up[-16:])
        if not match or _DESCRIBED.search(lead_up):
            return None
        return self._meant(match, at - len(match[0]))

    def at(self, at: int) -> tuple[str, ...]:
        """The owner named for a term, or else the person whom the sentence is about by then."""
        named = self.named_at(at)
        start = self._outline.clause(at)[0]
        text = self._outline.text
        if named is None and (has := _HAS_CHART.search(text, max(0, start - 12), at + 1)):
            named = self._someone(self._outline.find("W", has.start())[0])
        if named is None and self._people.others and (match := _HAS.match(text[start:at].lstrip())):
            named = self._meant(match, start)
        if named is not None:
            self.latest = named
        return self.latest

    def _meant(self, match: re.Match[str], at: int) -> tuple[str, ...]:
        if match["both"] or (match["user"] and self._third_person):
            return tuple(self._people.by_name)
        return (USER,) if match["user"] else self._someone(self._outline.find("W", at)[0])

    def _someone(self, term: Term) -> tuple[str, ...]:
        """Nobody, when the only chart is the user's own."""
        if named := tuple(name for name in self._people.others if visible_text(name) == term.value):
            return named
        return (*self._people.others, *[USER] * self._third_person)
