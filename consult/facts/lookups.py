"""What the model's tools look up beyond the topic's card."""

from datetime import date, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from consult.facts import sections, stability, wording
from consult.facts.basis import Basis
from consult.facts.card import FactCard, assemble
from consult.facts.natal import LAST_DATE, Natal, natal_of
from jyotisha.accounts.models import BirthRevision
from jyotisha.astro import ashtakoota
from jyotisha.astro.transits import SLOW_PLANETS
from jyotisha.astro.vargas import DIVISIONS
from jyotisha.astro.zodiac import JUPITER, MOON, SATURN
from jyotisha.problems import Problem

MOST_YEARS = 10
OLDEST_AGE = 120
_DETAILED = timedelta(days=366)
KOOTA_NAMES = {
    "varna": pgettext_lazy("koota", "Varna"),
    "vashya": pgettext_lazy("koota", "Vashya"),
    "tara": pgettext_lazy("koota", "Tara"),
    "yoni": pgettext_lazy("koota", "Yoni"),
    "graha_maitri": pgettext_lazy("koota", "Graha Maitri"),
    "gana": pgettext_lazy("koota", "Gana"),
    "bhakoot": pgettext_lazy("koota", "Bhakoot"),
    "nadi": pgettext_lazy("koota", "Nadi"),
}


def divisional_chart(revision: BirthRevision, division: int) -> FactCard:
    if division not in DIVISIONS:
        names = wording.commas(f"D{each}" for each in DIVISIONS)
        raise Problem("unknown_division", _("The divisional charts are %s.") % names)
    natal = natal_of(revision)
    basis = Basis(natal, None)
    parts = [sections.birth(basis), sections.positions(basis, division)]
    notes = stability.window_notes([] if natal.time_unknown else [stability.ascendant(natal, division)], basis)
    return assemble(parts, notes, basis.facts)


def _require_readable(natal: Natal, start: date, end: date) -> None:
    if end < start:
        raise Problem("invalid_period", _("The period ends before it starts."))
    if end < natal.born or natal.age(end) >= OLDEST_AGE:
        raise Problem("date_out_of_range", _("Periods can be read from the birth up to the age of %d.") % OLDEST_AGE)
    if (end - start).days > MOST_YEARS * 366:
        raise Problem("period_too_long", _("Look up at most %d years at a time.") % MOST_YEARS)


def period(revision: BirthRevision, start: date, end: date, today: date) -> FactCard:
    """Up to a year comes with pratyantardashas and the nodes. Dashas go on where the ephemeris ends."""
    natal = natal_of(revision)
    _require_readable(natal, start, end)
    basis = Basis(natal, today)
    levels, planets = ((1, 2, 3), SLOW_PLANETS) if end - start <= _DETAILED else ((1, 2), (JUPITER, SATURN))
    dashas = [dasha for level in levels for dasha in natal.dashas(level, start, end)]
    stays = [stay for planet in planets for stay in natal.transits(planet, start, end)] if start <= LAST_DATE else []
    transits = sections.transits(basis, stays, today)
    if end > LAST_DATE:
        transits["lines"].append(_("Transits are available only up to %s.") % wording.month(LAST_DATE))
    return assemble([sections.birth(basis), sections.dashas(basis, dashas, today), transits], [], basis.facts)


def match_of(first: Natal, second: Natal) -> ashtakoota.Match:
    return ashtakoota.match(first.window.chart.longitudes[MOON], second.window.chart.longitudes[MOON])


def points_text(points: ashtakoota.Points) -> str:
    return f"{points.low:g}" if points.settled else f"{points.low:g}–{points.high:g}"


def match_table(match: ashtakoota.Match) -> sections.Section:
    most = ashtakoota.MOST_POINTS
    rows = [[str(KOOTA_NAMES[part]), points_text(points), str(most[part])] for part, points in match.parts.items()]
    return sections.section(
        pgettext("fact", "Ashtakoota"),
        head=[pgettext("koota", "Part"), pgettext("koota", "Points"), pgettext("koota", "Out of")],
        rows=[*rows, [pgettext("koota", "Total"), points_text(match.total), str(sum(most.values()))]],
    )


def _moon_line(natal: Natal, name: str) -> str:
    values = (
        wording.labelled(point.name, "/".join(point.describe(span.value) for span in point.spans))
        for point in stability.moon_points(natal)
    )
    return f"{name} · {wording.clauses(values)}"


def compatibility(first: BirthRevision, second: BirthRevision, names: tuple[str, str]) -> FactCard:
    """A part that depends on an uncertain Moon is given as a range."""
    bases = [Basis(natal_of(revision), None) for revision in (first, second)]
    match = match_of(bases[0].natal, bases[1].natal)
    notes = []
    for basis, name in zip(bases, names, strict=True):
        if changes := [stability.change(each, basis) for each in stability.moon_points(basis.natal) if not each.holds]:
            words = _("Within the birth window of {name}, {changes}.")
            notes.append(words.format(name=name, changes=wording.clauses(changes)))
    if all(points.settled for points in match.parts.values()):
        notes.append(_("The score is the same across both birth windows."))
    else:
        notes.append(_("The points given as a range depend on the minute of birth."))
    moons = [_moon_line(basis.natal, name) for basis, name in zip(bases, names, strict=True)]
    roles = _("Each part is the mean of both orders of the two people. No dosha is cancelled.")
    table = match_table(match) | {"lines": [roles], "unfolded": True}
    parts = [sections.section(pgettext("fact", "The two Moons"), moons), table]
    return assemble(parts, notes, bases[0].facts | bases[1].facts)
