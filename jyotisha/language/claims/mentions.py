"""Finds the dashas, and the named transits of Saturn, that a sentence mentions."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from jyotisha.astro.vimshottari import LORDS
from jyotisha.astro.zodiac import BODIES
from jyotisha.language.claims.context import Actor, Stretch
from jyotisha.language.claims.dates import Days
from jyotisha.language.claims.lookup import Person, joined
from jyotisha.language.claims.outline import Term, any_of
from jyotisha.language.claims.sentence import Sentence
from jyotisha.language.claims.timing import (
    CHANGE,
    goes_on,
    timing_of,
)

YEARS = dict(zip((BODIES[lord] for lord in LORDS), (7, 20, 6, 10, 7, 18, 16, 19, 17), strict=True))
_ALL_TIME = date(1900, 1, 1), date(2200, 1, 1)

_LORDS = r"B(?:\(B\))?(?: ?(?:-+|[/→·~]) ?B){0,2}"
_NAMED = re.compile(
    rf"(?P<lords>{_LORDS}|L)(?:\)|'s)?(?:的|(?:主[导管宰事]|掌[管权舵]|当[家值令]|守护)的|[ -]"
    r"|(?:long|own|[0-9a-z]+-year) |[0-9一二六七八九十]+年的?|这[步段个]){0,3}"
    r"(?:P(?: ?\(P\))?|(?<=B)(?:运(?![行动转作用势气])|期(?![待望])|时代)|(?<=B )(?:years|chapter|era))"
    r"|P(?:的?主星?| lord| ruler)?,?(?:[就正则]?[是为由]| ?[:|] ?| of | is | belongs to | (?:is )?ruled by "
    r"|[进转走]入了?|轮到了?|属于|归|[换交][到成给]了?|(?<=[星主d,]) ?)"
    rf"(?:that of )?(?:the )?(?P<after>{_LORDS})(?![ 的]?P)"
    r"|(?P<pair>B ?(?:-+|/) ?B(?:[-/]B)?)(?= ?[(|:] ?D|阶段)"
    r"|(?:(?<=run )|(?<=running )|(?<=enter )|(?<=are in )|(?<=re in )|(?<=走)"
    r"|(?<=进入))(?P<run>B[-/]B(?:[-/]B)?)|Z(?: ?\(Z\))?"
)
_NESTED = re.compile(
    any_of(r"的 中 里 下 之 内 、 / - · , \( \| \+ 和 套着 of in within under inside the your with and", most=4)
)
_PHASES = {
    12: (
        r"第[一1](?:个?阶段|[程段期])|[初首]段|开头|起[始步]阶段|上升[阶期]"
        r"|(?:1th|1st|rising|opening) (?:phase|stage|leg|part)"
    ),
    1: (
        r"第[二2](?:个?阶段|[程段期])|中段|中间(?:阶段|一段)|[高顶]峰|核心阶段|正中|peak"
        r"|(?:2th|2nd|middle) (?:phase|stage|leg|part)"
    ),
    2: (
        r"第[三3](?:个?阶段|[程段期])|最后|尾声|[末尾]段|末期|收尾阶段"
        r"|(?:3th|3rd|last|final|setting|closing) (?:phase|stage|leg|part|stretch)|tail end"
    ),
}


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    stretch: Stretch
    owners: tuple[str, ...]
    is_echo: bool = False
    """A pronoun or a bare 这步大运, which claims nothing without a date."""


def _actor(term: Term) -> Actor:
    return Actor(term.value) if term.kind == "B" else Actor(houses=sum(term.value, ()))


def _named(sentence: Sentence, match: re.Match[str]) -> Stretch:
    outline = sentence.outline
    if saturn := outline.find("Z", *match.span()):
        origin, *houses = saturn[0].value
        clause = outline.around(match.start())
        phase = [house for house, words in _PHASES.items() if len(houses) > 1 and re.search(words, clause)]
        return Stretch(saturn=(origin, *(phase or houses)))
    lords = [_actor(term) for term in outline.find("BL", *match.span()) if outline.text[term.at - 2 : term.at] != "B("]
    level = max((term.value for term in outline.find("P", *match.span())), default=0)
    first = max(level - len(lords), 0) + 1 if len(lords) > 1 else level
    return Stretch(tuple(enumerate(lords, first)))


def find_mentions(sentence: Sentence) -> list[Mention]:
    """Joins 金星大运中的太阳小运 into one mention."""
    outline, text = sentence.outline, sentence.outline.text
    found: list[Mention] = []
    for match in _NAMED.finditer(text):
        if match["after"] and "," in match[0] and not re.search("lord|ruler", match[0]):
            continue
        mention = Mention(*match.span(), _named(sentence, match), sentence.owners.at(match.start()))
        if (
            found
            and found[-1].stretch.lords
            and mention.stretch.lords
            and _NESTED.fullmatch(text, found[-1].end, mention.start)
        ):
            lords = found[-1].stretch.lords + mention.stretch.lords
            levels = [level for level, _ in lords]
            if len(set(levels)) == len(levels) and (0 not in levels or levels == [0, 2] or levels == [2, 0]):
                outer = found.pop()
                mention = replace(
                    outer,
                    end=mention.end,
                    stretch=Stretch(
                        tuple(sorted(((level or 1, lord) for level, lord in lords), key=lambda each: each[0]))
                    ),
                )
        found.append(mention)
    if found:
        return found
    for term in outline.find("P"):
        if term.value or sentence.context.stretch:
            pointed = (
                re.search(r"(?:[这那该此].{0,2}|\b(?:this|that) )$", outline.lead_up(term.at))
                and sentence.context.stretch
            )
            known = pointed and (not term.value or any(level in (0, term.value) for level, _ in pointed.lords))
            if known or term.value:
                stretch = pointed if known and pointed else Stretch(((term.value, Actor(tuple(YEARS))),))
                return [Mention(term.at, term.at + 1, stretch, sentence.owners.at(term.at), is_echo=True)]
    days = outline.find("D")
    if not (days and sentence.context.stretch and goes_on(outline, days[0])) or outline.find("BLHS"):
        return []
    if CHANGE.search(outline.around(days[0].at)) or timing_of(outline, days[0], "").role == "end":
        start = outline.clause(days[0].at)[0]
        return [Mention(start, start, sentence.context.stretch, sentence.context.owners, is_echo=True)]
    return []


def stretches_of(stretch: Stretch, person: Person) -> list[Days]:
    if stretch.saturn:
        origin, *houses = stretch.saturn
        rounds = (
            person.stays("Saturn", {(sign + house - 1) % 12 for house in houses}, _ALL_TIME)
            for sign in person.signs(origin)
        )
        # Saturn's retreats break a round into parts, and people give the dates of either.
        return [days for parts in rounds for days in (*parts, *joined(parts, timedelta(days=400)))]
    *outer, (level, last) = stretch.lords
    wanted = [(level - 1, person.bodies(actor)) for level, actor in outer]
    return [
        (period.start, period.end)
        for depth in ([level] if level else [1, 2])
        for lord in person.bodies(last)
        for period in person.periods(depth, lord)
        if all(period.lords[index] in lords for index, lords in wanted)
    ]
