"""One thing looked up in a chart, and what it owes to the minute of birth."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from consult.answers.voice import word
from consult.facts import wording
from jyotisha.astro.window import Span
from jyotisha.astro.zodiac import BODIES, LAGNA
from jyotisha.judgement.natal import Natal
from jyotisha.language.guard import Facts

_MOST_MINUTES = 3


@dataclass(frozen=True)
class Lookup:
    fact: str
    """One sentence, which can stand alone."""
    details: Sequence[str] = ()
    listing: str = ""
    """A table or a list."""
    closing: Sequence[str] = ()
    note: str = ""
    facts: Facts = field(default_factory=Facts)


def minutes_of(natal: Natal, spans: list[Span]) -> Facts:
    return Facts(frozenset(natal.clock(span.first) for span in spans[1:]))


def change(natal: Natal, what: str, spans: list[Span], describe: Callable[[int], str] | None = None) -> str:
    """Nothing when the fact holds throughout."""
    minutes = [f"{natal.clock(span.first):%H:%M}" for span in spans[1:]]
    if len(minutes) == 1 and describe:
        old, new = (describe(span.value) for span in spans)
        return word("facts.change.once", what=what, minute=minutes[0], old=old, new=new)
    if len(minutes) > _MOST_MINUTES:
        return word("facts.change.often", what=what)
    return word("facts.change.at", what=what, minutes=wording.listed(minutes)) if minutes else ""


def ascendant_change(natal: Natal, division: int = 1) -> str:
    if natal.time_unknown:
        return ""
    what = word("facts.change.ascendant" if division == 1 else "facts.change.division", number=division)
    return change(natal, what, natal.sign_spans(LAGNA, division), wording.sign)


def needs_a_time(key: str, *more: str) -> Lookup:
    return Lookup(word(key), [*more, word("facts.unknown.remedy")])


def area(house: int) -> str:
    return word(f"facts.area.{house}")


def planets_named(bodies: Iterable[int]) -> str:
    return wording.listed(map(wording.planet, bodies))


def themes_of(bodies: Iterable[int]) -> str:
    return wording.commas(word(f"facts.stands_for.{BODIES[body]}") for body in bodies)
