"""Groups a sentence's terms into who (7宫主金星和月亮) and where (从月亮算起的第4宫, 金牛座第10宫)."""

import re
from dataclasses import dataclass, field

from jyotisha.language.claims.cues import undescribed
from jyotisha.language.claims.outline import Outline, Term

_ORIGIN = re.compile(
    r"(?:[从以自按]|相对于?)(?:你的?|C的?|W的?)*(?P<a>[BHR])(?:所在的?(?:位置|星座"
    r"|宫位?))?(?:开始)?(?:[起来去]?[算数看][起来]?|起|为(?:起点|基准|参照|H)|的角度|(?=的第?H))"
    r"|(?P<b>[BH])(?:起算|算起|数起|起(?=的?H)|盘(?=[里中上的]))"
    r"|(?:(?<=[你在入过到于C的])|(?<=距离))(?P<c>B)(?:之?后|[前后]面)?的(?=H(?!的?[B主]))"
    r"|(?:(?<=H )|(?<=H, )|(?<=sign )|(?<=^))(?:(?:as )?(?:counted|counting|seen|reckoned) )?from (?:the "
    r"|your |C |W(?:'s)? )*(?P<d>[BH])"
    r"|(?:counted|counting|reckoned) from (?:the |your |C )*(?P<e>[BH])"
)
_DRESSING = re.compile(r"[CG]的?|[你您妳]的?|W(?:'s|的)?|一?颗|\b(?:the|your|an?|both|also)\b|[ )]")
_AND = re.compile(r"[、和与及跟&+/]|以及|还有|,?and|或者?|or")
_OWN_VERB = re.compile(r" (?:is|was|has|will|[a-z]{2,}s|in)\b")
_SAME_PLACE = re.compile(
    r"[()的、/ -]{0,3}|[和与及]|这个| ?\(?(?:in|of|on|at) (?:the |your )?(?:sign of |nakshatra (?:of )?)?"
)


@dataclass
class Member:
    """One of those named: 7宫主金星 is a body and the lordship said of it."""

    terms: list[Term]

    @property
    def head(self) -> Term:
        return min(
            self.terms, key=lambda term: "BLR".index(term.kind) + 2.5 * (term.kind == "B" and len(term.value) > 1)
        )


@dataclass
class Phrase:
    start: int
    end: int
    members: list[Member] = field(default_factory=list)
    places: list[Term] = field(default_factory=list)


def origins(outline: Outline) -> list[Term]:
    """The terms from which houses are counted, as in "the 8th from your Moon"."""
    return [outline.find("BHR", match.start(match.lastgroup or 0))[0] for match in _ORIGIN.finditer(outline.text)]


def _same_one(outline: Outline, member: Member, term: Term, gap: str) -> bool:
    previous, text = member.terms[-1], outline.text
    both_named = term.kind == "B" and member.head.kind == "B" and len(term.value) == len(member.head.value) == 1
    if both_named:
        return term.value == member.head.value and gap in ("", "(")
    if gap in ("", "(", "-", "--", "这", "这个", "兼") or (gap == ":" and previous.kind == "L"):
        return term.kind != "R" or gap == ""
    titled = re.search("兼|[作身]为", outline.lead_up(member.terms[0].at)[-5:])
    if gap == "的" and previous.kind == "L" and term.kind == "B":
        return bool(titled)
    if term.kind == "L" and previous.kind == "L" and (member.head.kind == "B" or titled):
        return bool(_AND.fullmatch(gap)) and text[term.at + 1 : term.at + 2] != "B"
    if gap != "," or {previous.kind, term.kind} != {"B", "L"}:
        return False
    as_lord = previous.kind == "L" and re.search(
        r"(?:[作身]为|\b[Aa]s )(?:你的?|your |the )*$", outline.lead_up(previous.at)
    )
    set_off = text[term.at - 1] == " " and re.match(r"[,.)]|$| and (?:your |the )?L,", text[term.at + 1 :])
    return bool(as_lord or (set_off and not re.match(", (?:and |the |your )*[BLH]", text[term.at + 1 :])))


def _listed(outline: Outline, phrase: Phrase, term: Term, gap: str) -> bool:
    text = outline.text
    if gap == ",":
        return bool(re.match(r"(?:, (?:the )?[BL]){0,7},? and (?:the |your )?[BL]", text[term.at + 1 :]))
    if gap == "":
        return True
    is_object = outline.find("BLRHS", outline.clause(phrase.start)[0], phrase.start)
    starts_clause = (
        "and" in gap and (is_object or ("," in gap and len(phrase.members) == 1)) and _OWN_VERB.match(text, term.at + 1)
    )
    return bool(_AND.fullmatch(gap)) and not starts_clause


def find_phrases(outline: Outline) -> list[Phrase]:
    text, counted_from = outline.text, origins(outline)
    found: list[Phrase] = []
    for term in outline.find("BLRHSNT"):
        if term in counted_from or text[max(0, term.at - 2) : term.at] == "B为":
            continue
        last = found[-1] if found else None
        between = text[last.end : term.at] if last else ""
        if term.kind in "BLR":
            gap = _DRESSING.sub("", undescribed(between))
            if last and last.members and _same_one(outline, last.members[-1], term, gap):
                last.members[-1].terms.append(term)
            elif last and last.members and "P" not in between and _listed(outline, last, term, gap):
                last.members.append(Member([term]))
            else:
                found.append(Phrase(term.at, term.at, members=[Member([term])]))
        else:
            owned = re.match("[里中]?的B", text[term.at + 1 :]) and between in ("和", "与", "、")
            if last and last.places and not owned and _SAME_PLACE.fullmatch(between.replace("X", "")):
                last.places.append(term)
            else:
                found.append(Phrase(term.at, term.at, places=[term]))
        found[-1].end = term.at + 1
    return found
