"""The next changes of dasha and of the slow planets' signs."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext as _

from consult.answers.voice import word
from consult.facts import wording
from jyotisha.astro.zodiac import BODIES, JUPITER, MOON, RAHU, SATURN, house_of
from jyotisha.judgement.natal import LAST_DATE, Natal

_INSIDE = timedelta(days=2)
_DAYS_THAT_DATE = 7


@dataclass(frozen=True)
class Change:
    day: date
    title: str
    meaning: str
    is_exact: bool = True
    """False where the birth window moves it by more than a week."""


def next_changes(natal: Natal, today: date) -> list[Change]:
    return sorted([*_of_dashas(natal, today), *_of_transits(natal, today)], key=lambda change: change.day)


def _of_dashas(natal: Natal, today: date) -> Iterator[Change]:
    """A day on which several levels change is given once, by the highest."""
    titles = (
        _("Your %(planet)s major period begins"),
        _("Your %(planet)s sub-period begins"),
        _("A short %(planet)s period begins"),
    )
    days = set()
    for level in range(1, natal.dasha_levels + 1):
        inside = natal.dashas(level, today, today)[0].end + _INSIDE
        coming = natal.dashas(level, inside, inside)[0]
        if coming.start not in days:
            days.add(coming.start)
            lord = coming.lords[-1]
            title = titles[level - 1] % {"planet": wording.body(lord)}
            yield Change(
                coming.start, title, word(f"general.period.{BODIES[lord]}"), natal.drift_days <= _DAYS_THAT_DATE
            )


def _of_transits(natal: Natal, today: date) -> Iterator[Change]:
    for planet in (JUPITER, SATURN, RAHU):
        leaves = natal.transits(planet, today, today)[0].end
        if leaves + _INSIDE > LAST_DATE:
            continue
        coming = natal.transits(planet, leaves + _INSIDE, leaves + _INSIDE)[0]
        title = _("%(planet)s enters %(sign)s") % {"planet": wording.body(planet), "sign": wording.sign(coming.sign)}
        is_personal = planet != RAHU and (natal.sign_holds(MOON) or not natal.time_unknown)
        house = int(house_of(coming.sign, natal.signs[MOON]))
        yield Change(coming.start, title, word(f"transits.{BODIES[planet]}.{house}") if is_personal else "")
