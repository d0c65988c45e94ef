"""What another birth time would change, and what a new one did change."""

from datetime import date

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from consult.facts import stability, wording
from consult.facts.basis import Basis
from consult.facts.natal import Natal, dasha_shift, natal_of
from consult.facts.stability import Point
from jyotisha.accounts.models import BirthRevision
from jyotisha.astro.instants import YEAR
from jyotisha.astro.zodiac import LAGNA

_MINOR_DIVISIONS = (4, 7, 11, 24, 30)


def _main_points(natal: Natal, today: date) -> list[Point]:
    ascendants = [stability.ascendant(natal, division) for division in (1, 9, 10)]
    return [*ascendants, *stability.moon_points(natal), stability.running_dasha(natal, today)]


def _value(natal: Natal, point: Point) -> str:
    return point.describe(natal.own_span(point.spans).value)


def _division_names(divisions: list[int]) -> str:
    return wording.commas(f"D{division}" for division in divisions)


def uncertain_facts(revision: BirthRevision, today: date) -> list[str]:
    """Empty when the window is too narrow for anything to change."""
    natal = natal_of(revision)
    basis = Basis(natal, today)
    lines = [stability.change(point, basis) for point in _main_points(natal, today) if not point.holds]
    if others := [division for division in _MINOR_DIVISIONS if not natal.sign_holds(LAGNA, division)]:
        lines.append(_("the ascendant changes in these divisional charts: %s") % _division_names(others))
    if natal.drift_months > 1:
        lines.append(stability.drift(natal))
    return [capfirst(line) for line in lines]


def _shift_lines(old: Natal, new: Natal) -> list[str]:
    days = round(float(dasha_shift(old.chart, new.chart)))
    if abs(days) < 2:
        return []
    amount = _("%d days") % abs(days) if abs(days) < 60 else _("%d months") % round(abs(days) * 12 / YEAR)
    later, earlier = _("Period dates come about %s later."), _("Period dates come about %s earlier.")
    return [(later if days > 0 else earlier) % amount]


def what_changed(old_revision: BirthRevision, new_revision: BirthRevision, today: date) -> list[str]:
    old, new = natal_of(old_revision), natal_of(new_revision)
    if new.time_unknown:
        return stability.window_notes([], Basis(new, today))
    pairs = list(zip(_main_points(old, today), _main_points(new, today), strict=True))
    if old.time_unknown:
        words = _("{fact} was open and is now {new}.")
        return [capfirst(words.format(fact=now.name, new=_value(new, now))) for was, now in pairs if not was.holds]
    values = [(now.name, _value(old, was), _value(new, now)) for was, now in pairs]
    words = _("{fact} was {old} and is now {new}.")
    lines = [capfirst(words.format(fact=name, old=was, new=now)) for name, was, now in values if was != now]
    if old.signs[LAGNA] != new.signs[LAGNA]:
        lines.insert(1, _("Every house moves with it, so readings can differ a good deal."))
    if moved := [each for each in _MINOR_DIVISIONS if old.chart.varga(each)[LAGNA] != new.chart.varga(each)[LAGNA]]:
        lines.append(_("These divisional charts have a new ascendant: %s.") % _division_names(moved))
    if not lines:
        lines.append(_("Little changes: the ascendants, the Moon's nakshatra and the running period are as before."))
    elif old.signs == new.signs:
        lines.append(_("The signs and houses of the birth chart itself are as before."))
    return [*lines, *_shift_lines(old, new)]
