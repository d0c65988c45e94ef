"""Reduces a sentence to an outline in which each term is one capital letter, so that one pattern reads any names.

"九分盘里7宫主金星落在天秤座" becomes "C里LB落在S". Visible text is in lower case, which leaves the capitals free.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from jyotisha.language.claims.dates import When, join_range, names_its_year, read_date
from jyotisha.language.claims.terms import TERMS
from jyotisha.language.claims.vocabulary import INITIALS
from jyotisha.language.numerals import ordinals_to_digits

# Patterns look no further than this, which keeps a long sentence linear.
REACH = 90

# A Latin name must be a whole word; Chinese has no word boundaries.
_EDGE = "(?:(?<![a-z0-9])|(?![a-z0-9]))"
_ANY_TERM = f"(?:{'|'.join(pattern for _, pattern, _ in TERMS)}){_EDGE}"
_ROWS = [(kind, re.compile(f"(?:{pattern}){_EDGE}"), read) for kind, pattern, read in TERMS]
# No term begins with a wildcard, so a Chinese character can begin only those whose pattern spells it out.
_ROWS_WITH = {
    character: [row for row in _ROWS if character in row[1].pattern]
    for character in set(_ANY_TERM)
    if not character.isascii()
}
_MAY_BEGIN = re.compile(f"{_EDGE}(?:[{''.join(_ROWS_WITH)}]|(?=[\0-\x7f])(?={_ANY_TERM}))")
_INITIALS = re.compile(
    rf"(?<![0-9一二三四五六七八九十])[{''.join(INITIALS)}]{{2,3}}(?=同[宫度座]|[合会]相|相[合会对冲]|会合"
    r"|对[冲望]|互[容溶换](?!格))|[水火金木土]逆(?![行转袭])"
)
# A denial stands before the planet in 不是水逆 and "no Mercury retrograde", and is looked for after it.
_NO_RETROGRADE = re.compile(
    r"(?:(?<![是有])(?:不是|并非|没有?到?|不在|不处[于在])(?P<zh>[水火金木土]星)逆行"
    r"|(?:\bnot|n't|\bno)(?: in| under)?(?: an?| the)? (?P<en>mercury|venus|mars|jupiter|saturn) retrograde)"
    r"(?P<blamed>的(?:问题|锅|原因|错|缘故)|造成|导致|引起|惹|害|'s fault| that| causing| to blame)?"
)
_ORNAMENT = re.compile(r'["“”「」『』《》【】#>]+(?<!->)|^[-+•·] |^[0-9]{1,2}[.)、] ?(?![0-9])')
_COUNTED_AFTER = re.compile(r"(第[0-9一二三四五六七八九十]{1,2}宫)\((从.{2,3}算起)\)")
_TO = re.compile(
    r"(?:开始|起|左右|前后)?,? ?(?:-{1,2}|~|→|->|(?:一直|持续|延续|走)*[到至]|to|until|till"
    r"|through(?: to)?) ?(?:the |about |around |大?约)?"
)
_CLAUSE_BREAK = re.compile(
    r"[,;:。!?|]|\.(?= |$)|(?<![BS]) ?--+ ?| ?--+ ?(?![BS])|(?<!B) - | - (?!B)"
    r"|(?<![从反进然因])而(?![坐立行居来过已是非])|但是?|不过|因为|所以"
    r"| (?=(?:and|but|while|whereas|so|because|yet|although|though|when|where) )"
)


@dataclass(frozen=True)
class Term:
    kind: str
    value: Any
    at: int
    written: str


def find_terms(text: str) -> Iterator[tuple[str, Any, re.Match[str]]]:
    position = 0
    while start := _MAY_BEGIN.search(text, position):
        at = start.start()
        position = at + 1
        for kind, pattern, read in _ROWS_WITH.get(text[at], _ROWS):
            if match := pattern.match(text, at):
                yield kind, read(match[0]), match
                position = match.end()
                break


def _spelled_out(match: re.Match[str]) -> str:
    if match[0].endswith("逆"):
        return f"{INITIALS[match[0][0]]}逆行"
    return "和".join(INITIALS[initial] for initial in match[0])


def _denied_after(match: re.Match[str]) -> str:
    """Not to blame it says nothing of whether it is so."""
    if match["blamed"]:
        return match["blamed"]
    return f"{match['zh']}没有逆行" if match["zh"] else f" {match['en']} is not retrograde"


class Outline:
    """`years` are those last spoken of, and `names` those of other people whose charts are known."""

    def __init__(
        self,
        text: str,
        today: date | None,
        *,
        born: date | None = None,
        years: tuple[int, ...] = (),
        names: Iterable[str] = (),
    ) -> None:
        self.source = " ".join(_ORNAMENT.sub("", ordinals_to_digits(text)).split())
        self.terms: list[Term] = []
        self._today, self._born, self._years = today, born, years
        pieces: list[str] = []
        length = 0
        plain = _NO_RETROGRADE.sub(_denied_after, _INITIALS.sub(_spelled_out, self.source))
        plain = _COUNTED_AFTER.sub(r"\2的\1", plain)
        for gap, kind, value, written in self._scan(plain, names):
            if kind == "D" and self._ends_range(pieces, gap, written):
                continue
            pieces += [gap, kind]
            length += len(gap) + len(kind)
            if kind:
                self.terms.append(Term(kind, self._dated(written) if kind == "D" else value, length - 1, written))
        self.text = "".join(pieces)
        self._clauses: dict[int, tuple[int, int]] = {}
        self._places = [term.at for term in self.terms]
        self._breaks = [(-1, 0), *(match.span() for match in _CLAUSE_BREAK.finditer(self.text)), (length, length)]

    @staticmethod
    def _scan(text: str, names: Iterable[str]) -> Iterator[tuple[str, str, Any, str]]:
        """Each term with the words before it. The last has only words."""
        known = "|".join(f"{_EDGE}{re.escape(name)}{_EDGE}" for name in names if name)
        for index, part in enumerate(re.split(f"({known})", text) if known else [text]):
            if index % 2:
                yield "", "W", part, part
                continue
            end = 0
            for kind, value, match in find_terms(part):
                yield part[end : match.start()], kind, value, match[0]
                end = match.end()
            yield part[end:], "", None, ""

    def _dated(self, written: str) -> tuple[When, ...]:
        readings = read_date(written, self._today, self._born, self._years)
        if readings and names_its_year(written):
            self._years = (readings[0].whole[1].year,)
        return readings

    def _ends_range(self, pieces: list[str], gap: str, written: str) -> bool:
        if not (self.terms and pieces[-1] == "D"):
            return False
        between = gap == " and " and pieces[-2].endswith(("between ", "between the "))
        start = self.terms[-1]
        if not (between or _TO.fullmatch(gap)) or any(when.last for when in start.value):
            return False
        first, last = names_its_year(start.written), names_its_year(written)
        ends = self._dated(written)
        starts = self._dated(start.written) if last and not first else start.value
        ranges = tuple(
            join_range(one, other, start_has_year=first, end_has_year=last)
            for one, other in zip(starts, ends, strict=False)
        )
        self.terms[-1] = Term("D", ranges, start.at, start.written + gap + written)
        return True

    def find(self, kinds: str, start: int = 0, end: int | None = None) -> list[Term]:
        last = len(self.terms) if end is None else bisect_left(self._places, end)
        return [term for term in self.terms[bisect_left(self._places, start) : last] if term.kind in kinds]

    def clause(self, at: int) -> tuple[int, int]:
        """Where the clause around a position starts and ends."""
        if at not in self._clauses:
            index = min(max(1, bisect_left(self._breaks, (at, 0))), len(self._breaks) - 1)
            self._clauses[at] = max(self._breaks[index - 1][1], at - REACH), min(self._breaks[index][0], at + REACH)
        return self._clauses[at]

    def clauses(self) -> list[tuple[int, int]]:
        spans = ((before[1], after[0]) for before, after in zip(self._breaks, self._breaks[1:], strict=False))
        return [(start, end) for start, end in spans if self.text[start:end].strip()]

    def lead_up(self, at: int) -> str:
        """The words of the clause before a position."""
        return self.text[self.clause(at)[0] : at]

    def rest(self, at: int) -> str:
        return self.text[at + 1 : self.clause(at)[1]]

    def around(self, at: int) -> str:
        return self.text[slice(*self.clause(at))]


def any_of(words: str, most: int = 12) -> str:
    """A pattern for a run of these space-separated words. It never backtracks into a word, so it stays linear."""
    longest_first = sorted(words.split(), key=len, reverse=True)
    spelled = (rf"\b{word}\b" if word[-1].islower() and word[0] != "'" else word for word in longest_first)
    return rf"(?:(?> |{'|'.join(spelled)})){{0,{2 * most}}}"
