"""A card's words for what `Natal` says holds across the birth window."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from consult.facts import wording
from consult.facts.basis import Basis
from consult.facts.natal import Natal
from jyotisha.astro.window import Span
from jyotisha.astro.zodiac import LAGNA, MOON

_MOST_MINUTES_LISTED = 3


@dataclass(frozen=True)
class Point:
    """A fact that depends on the minute."""

    name: str
    spans: list[Span]
    describe: Callable[[Any], str]

    @property
    def holds(self) -> bool:
        return len(self.spans) == 1


def ascendant(natal: Natal, division: int = 1) -> Point:
    name = pgettext("fact", "the ascendant") if division == 1 else pgettext("fact", "the D%d ascendant") % division
    return Point(name, natal.sign_spans(LAGNA, division), wording.sign)


def moon_points(natal: Natal) -> list[Point]:
    return [
        Point(pgettext("fact", "the Moon's sign"), natal.sign_spans(MOON), wording.sign),
        Point(pgettext("fact", "the Moon's nakshatra"), natal.nakshatra_spans(), wording.nakshatra),
    ]


def running_dasha(natal: Natal, today: date) -> Point:
    return Point(pgettext("fact", "the period running now"), natal.dasha_spans(today), wording.short_dasha)


def change(point: Point, basis: Basis) -> str:
    """A clause that says when `point` changes."""
    natal, spans = basis.natal, point.spans
    basis.add_spans(spans)
    minutes = [basis.minute(span.first) for span in spans[1:]]
    if len(minutes) == 1:
        old, new = (point.describe(span.value) for span in spans)
        words = _("{fact} changes from {old} to {new} at {minute}")
        return words.format(fact=point.name, old=old, new=new, minute=minutes[0])
    if len(minutes) <= _MOST_MINUTES_LISTED:
        return _("{fact} changes at {minutes}").format(fact=point.name, minutes=wording.commas(minutes))
    if natal.time_unknown:
        return _("{fact} changes {count} times during the day").format(fact=point.name, count=len(minutes))
    own = natal.own_span(spans)
    return _("{fact} changes {count} times, and the one used here holds for {range}").format(
        fact=point.name, count=len(minutes), range=basis.minutes(own.first, own.last)
    )


def drift(natal: Natal) -> str:
    return _("period dates can move by up to about %d months") % natal.drift_months


def window_notes(points: list[Point], basis: Basis) -> list[str]:
    """One to three sentences: what holds, then what changes."""
    natal = basis.natal
    held = [point.name for point in points if point.holds]
    changes = [change(point, basis) for point in points if not point.holds]
    notes = []
    if natal.time_unknown:
        notes.append(_("Without a birth time, the ascendant, the houses and the dates of periods are left out."))
        if held:
            notes.append(_("Unchanged all day: %s.") % wording.listed(held))
    elif held:
        words = _("Unchanged across your whole birth window ({range}): {facts}.")
        notes.append(words.format(range=basis.minutes(natal.first, natal.last), facts=wording.listed(held)))
    if changes:
        notes.append(_("Depending on the minute of birth: %s.") % wording.clauses(changes))
    return notes


def topic_points(basis: Basis, division: int, today: date) -> list[Point]:
    natal = basis.natal
    if natal.time_unknown:
        return moon_points(natal)
    dasha = running_dasha(natal, today)
    if not dasha.holds:
        # The notes name the period that another minute would give, so the guard must know it too.
        for span in dasha.spans:
            basis.add_dashas(replace(natal, instant=span.first).dashas(2, today, today))
    return [ascendant(natal), ascendant(natal, division), *moon_points(natal), dasha]
