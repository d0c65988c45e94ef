"""The engine facts that an answer rests on: for the model, for the reader and for the guard."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from django.utils.translation import get_language, pgettext

from consult.facts import sections, stability
from consult.facts.basis import Basis
from consult.facts.natal import ONE_YEAR, Dasha, Natal, Transit, natal_of
from consult.facts.sections import Section
from consult.facts.topics import MATTERS, Topic
from jyotisha.accounts.models import BirthRevision
from jyotisha.astro.zodiac import JUPITER, KETU, RAHU, SATURN
from jyotisha.judgement.matters import FACTORS
from jyotisha.judgement.natal import CACHE_SIZE
from jyotisha.language.guard import Facts


@dataclass(frozen=True)
class FactCard:
    sections: list[Section]
    text: str
    facts: Facts
    window_notes: list[str]


def _as_text(section: Section) -> str:
    table = section.get("table")
    rows = ["|".join(row).rstrip("|") for row in (table["head"], *table["rows"])] if table else []
    return "\n".join([f"# {section['title']}", *rows, *section["lines"]])


def assemble(parts: list[Section], notes: list[str], facts: Facts) -> FactCard:
    if notes:
        parts = [*parts, sections.section(pgettext("fact", "Across the birth window"), notes)]
    return FactCard(parts, "\n".join(map(_as_text, parts)), facts, notes)


def _dashas_around(natal: Natal, today: date) -> list[Dasha]:
    """The running and next mahadasha, and the antardashas from the last to the one after next."""
    far = today + 21 * ONE_YEAR
    over = natal.dashas(2, today - 7 * ONE_YEAR, today)[:-1]
    return [*natal.dashas(1, today, far)[:2], *over[-1:], *natal.dashas(2, today, far)[:3]]


def _transits_ahead(natal: Natal, today: date) -> list[Transit]:
    counts = {SATURN: 2, JUPITER: 3, RAHU: 1, KETU: 1}
    end = today + 3 * ONE_YEAR
    return [stay for planet, count in counts.items() for stay in natal.transits(planet, today, end)[:count]]


def build_card(revision: BirthRevision, topic: Topic | str, today: date) -> FactCard:
    factors = FACTORS[MATTERS[Topic(topic)]]
    return assemble(*chart_sections(natal_of(revision), factors.all_houses, factors.division, today))


def chart_sections(
    natal: Natal, houses: tuple[int, ...], division: int, today: date
) -> tuple[list[Section], list[str], Facts]:
    """With the notes on the birth window, and what they all state."""
    return _sections(natal, houses, division, today, get_language())


@lru_cache(maxsize=CACHE_SIZE)
def _sections(
    natal: Natal, houses: tuple[int, ...], division: int, today: date, language: str
) -> tuple[list[Section], list[str], Facts]:
    """A follow-up question needs the same again. `language` only keeps the translations apart."""
    today = max(today, natal.born)  # The birthplace's date may be a day ahead of the server's.
    basis = Basis(natal, today)
    parts = [
        sections.birth(basis),
        sections.positions(basis, 1),
        *([] if natal.time_unknown else [sections.lords(natal, houses)]),
        sections.positions(basis, division),
        sections.dashas(basis, _dashas_around(natal, today), today),
        sections.transits(basis, _transits_ahead(natal, today), today),
    ]
    return parts, stability.window_notes(stability.topic_points(basis, division, today), basis), basis.facts
