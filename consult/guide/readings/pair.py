"""The reading of two people's match."""

import re

from consult.facts import lookups, wording
from consult.facts.natal import Natal, natal_of
from consult.facts.topics import Topic
from consult.guide.readings.phrases import bullets, frame, paragraph, paragraphs, phrase
from consult.guide.readings.reading import Reading, Section
from jyotisha.accounts.models import BirthRevision
from jyotisha.astro.ashtakoota import MOST_POINTS, Match, Points
from jyotisha.astro.zodiac import MOON

_WORKABLE, _HARMONIOUS = 18, 28
_MOST_PARTS = 4
_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&!]")


def _words(key: str, /, **values: object) -> str:
    return phrase(Topic.COMPATIBILITY, "words", key, **values)


def _band(total: Points) -> str:
    bands = {
        "high" if each >= _HARMONIOUS else "good" if each >= _WORKABLE else "low" for each in (total.low, total.high)
    }
    return bands.pop() if len(bands) == 1 else "open"


def _needs(natal: Natal, name: str) -> str:
    if not natal.sign_holds(MOON):
        return ""
    sign = natal.signs[MOON]
    return _words("needs", name=name, sign=wording.sign(sign), needs=phrase(Topic.COMPATIBILITY, "needs", sign))


def _parts(match: Match, side: str) -> Section:
    """The weightiest parts that score above half, or those below it, whatever the minute."""
    items = []
    for part, points in reversed(match.parts.items()):
        most = MOST_POINTS[part]
        if points.settled and (2 * points.low > most if side == "high" else 2 * points.low < most):
            about = phrase(Topic.COMPATIBILITY, "about", part)
            fact = _words("part", name=lookups.KOOTA_NAMES[part], about=about, points=f"{points.low:g}", most=most)
            items.append(paragraph(fact, phrase(Topic.COMPATIBILITY, side, part)))
    return Section(side, _words(f"{side}_heading"), bullets(items[:_MOST_PARTS]))


def _table(match: Match) -> str:
    table = lookups.match_table(match)["table"]
    return "\n".join(f"| {' | '.join(row)} |" for row in (table["head"], ["---", "---", "---"], *table["rows"]))


def compose_compatibility(first: BirthRevision, second: BirthRevision, names: tuple[str, str]) -> Reading:
    natals = natal_of(first), natal_of(second)
    match = lookups.match_of(*natals)
    plain = [_MARKUP.sub(r"\\\g<0>", " ".join(name.split())) for name in names]
    score = _words("score", first=plain[0], second=plain[1], points=lookups.points_text(match.total))
    moves = not all(points.settled for points in match.parts.values())
    sections = [
        Section("lead", "", paragraph(score, phrase(Topic.COMPATIBILITY, "total", _band(match.total))), moves),
        Section("needs", _words("needs_heading"), paragraphs(*map(_needs, natals, plain))),
        _parts(match, "high"),
        _parts(match, "low"),
        Section("table", _words("table_heading"), _table(match), moves),
        Section("advice", frame("heading", "advice"), paragraphs(_words("advice"), _words("closing"))),
    ]
    return Reading.of(sections, lookups.compatibility(first, second, names).facts)
