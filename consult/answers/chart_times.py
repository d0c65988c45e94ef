"""Lookups of what runs at a time: the dashas, Sade Sati and Mercury's retrogression."""

from datetime import date, datetime, timedelta

import numpy as np
from django.utils.dates import MONTHS

from consult.answers.chart_lookup import Lookup, area, change, minutes_of, needs_a_time
from consult.answers.voice import word
from consult.facts import wording
from jyotisha.accounts.charts.vocabulary import SADE_SATI_PHASE_NAMES
from jyotisha.astro import transits
from jyotisha.astro.chart import Chart
from jyotisha.astro.zodiac import BODIES, LAGNA, MERCURY, MOON, SATURN, house_of
from jyotisha.judgement.natal import LAST_DATE, Dasha, Natal

_SOON = timedelta(days=2)
_ONE_VISIT = timedelta(days=5 * 365)
# Mercury turns back about every 116 days, for about three weeks.
_MERCURY_DAYS = np.arange(-30, 150)


def _when(day: date, today: date) -> str:
    return word("facts.dasha.today") if day == today else word("facts.dasha.in", when=wording.month(day))


def _dated(key: str, period: Dasha) -> str:
    start, end = wording.month(period.start), wording.month(period.end)
    return word(f"facts.dasha.{key}", planet=wording.body(period.lords[-1]), start=start, end=end)


def dasha(natal: Natal, day: date, today: date) -> Lookup:
    major, minor = (natal.dashas(level, day, day)[0] for level in (1, 2))
    names = {"major": wording.body(major.lords[0]), "minor": wording.body(minor.lords[1])}
    theme = _theme(major)
    if not natal.has_dashas:
        if len(natal.dasha_spans(day, 1)) > 1:
            return needs_a_time("facts.dasha.unknown")
        return Lookup(word("facts.dasha.only_major", when=_when(day, today), **names), [theme])
    next_major, next_minor = _after(natal, major), _after(natal, minor)
    coming = [_dated("next", next_minor)] if next_minor.lords[0] == major.lords[0] else []
    place = int(natal.chart.houses()[minor.lords[1]])
    focus = word(
        "facts.dasha.focus", planet=wording.planet(minor.lords[1]), house=wording.house(place), area=area(place)
    )
    spans = natal.dasha_spans(day)
    return Lookup(
        word("facts.dasha.now" if day == today else "facts.dasha.then", when=wording.month(day), **names),
        [_dated("major", major), _dated("minor", minor), *coming, _dated("next_major", next_major)],
        closing=[theme, focus if natal.sign_holds(LAGNA) else ""],
        note=change(natal, word("facts.change.dasha"), spans) or _drift(natal),
        facts=minutes_of(natal, spans),
    )


def next_dasha(natal: Natal, today: date) -> Lookup:
    if not natal.has_dashas:
        return dasha(natal, today, today)
    running = natal.dashas(1, today, today)[0]
    coming = _after(natal, running)
    return Lookup(_dated("next_major", coming), [_theme(coming), _dated("major", running)], note=_drift(natal))


def _after(natal: Natal, period: Dasha) -> Dasha:
    return natal.dashas(len(period.lords), period.end + _SOON, period.end + _SOON)[0]


def _theme(major: Dasha) -> str:
    return word("facts.dasha.theme", theme=word(f"facts.dasha.{BODIES[major.lords[0]]}"))


def _drift(natal: Natal) -> str:
    return word("facts.dasha.drift", months=natal.drift_months) if natal.grain > 1 else ""


def transit(natal: Natal, planet: int, today: date) -> str:
    """Where a slow planet stands now, if the houses are certain."""
    if planet not in transits.SLOW_PLANETS or natal.time_unknown or not natal.sign_holds(LAGNA):
        return ""
    stay = natal.transits(planet, today, today)[0]
    house = wording.house(int(house_of(stay.sign, natal.signs[LAGNA])))
    return word("facts.planet.transit", planet=wording.body(planet), house=house, end=wording.month(stay.end))


def sade_sati(natal: Natal, day: date, today: date) -> Lookup:
    note = change(natal, word("facts.change.sign", planet=wording.planet(MOON)), natal.sign_spans(MOON), wording.sign)
    if natal.time_unknown and note:
        return Lookup(word("facts.sade_sati.unknown"), note=note)

    def month(instant: datetime | None) -> str:
        return wording.month(max(natal.day(instant), natal.born) if instant else natal.born)

    moon, noon, when = natal.signs[MOON], natal.noon(day), _when(day, today)
    running = transits.sade_satis(moon, noon, noon, natal.conventions)
    if not running:
        before = transits.sade_satis(moon, natal.noon(natal.born), noon, natal.conventions)[-1:]
        after = transits.sade_satis(moon, noon, natal.noon(LAST_DATE), natal.conventions)[:1]
        details = [word("facts.sade_sati.last", end=month(each.end)) for each in before]
        details += [word("facts.sade_sati.next", start=month(each.start)) for each in after]
        details += [word("facts.sade_sati.elsewhere")] if day == today else []
        return Lookup(word("facts.sade_sati.outside", when=when), details, note=note)
    [current] = running
    key = "facts.sade_sati.round" if current.end else "facts.sade_sati.since"
    dates = word(key, start=month(current.start), end=month(current.end))
    if not (phase := transits.sade_sati_phase(moon, noon, natal.conventions)):
        return Lookup(word("facts.sade_sati.pause", when=when), [dates], note=note)
    # Saturn may leave the sign and back into it again.
    *_, stay = (each for each in current.stays if each.sign == transits.transit_signs(SATURN, noon, natal.conventions))
    ends = word("facts.sade_sati.phase_ends", end=month(stay.end)) if stay.end and stay.end != current.end else ""
    return Lookup(
        word("facts.sade_sati.inside", when=when, phase=SADE_SATI_PHASE_NAMES[phase]),
        [dates, ends, word(f"facts.sade_sati.{phase}"), word("facts.sade_sati.common")],
        note=note,
    )


def mercury_retrograde(natal: Natal, today: date) -> Lookup:
    today = min(today, LAST_DATE - timedelta(days=int(_MERCURY_DAYS[-1])))
    backward = Chart(natal.noon(today) + _MERCURY_DAYS, natal.latitude, natal.longitude).retrograde[MERCURY]
    first = _MERCURY_DAYS[backward & (_MERCURY_DAYS >= 0)][0]
    direct = _MERCURY_DAYS[~backward]

    def day(offset: int) -> str:
        found = today + timedelta(days=int(offset))
        return word("facts.mercury.day", year=found.year, number=found.month, name=MONTHS[found.month], day=found.day)

    dates = {"start": day(direct[direct < first][-1] + 1), "end": day(direct[direct > first][0] - 1)}
    fact = word("facts.mercury.next" if first else "facts.mercury.now", **dates)
    return Lookup(fact, [word("facts.mercury.weight")], closing=[word("facts.mercury.yours")])


def saturn_return(natal: Natal, today: date) -> Lookup:
    """By sign, from Saturn's first entry to its last exit."""
    grown = natal.born + _ONE_VISIT
    stays = [each for each in natal.transits(SATURN, grown, LAST_DATE) if each.sign == natal.signs[SATURN]]
    details = [word("facts.saturn_return.means")]
    if not (nearest := next((each for each in stays if each.end >= today), None)):
        return Lookup(word("facts.saturn_return.none"), details)
    visit = [each for each in stays if abs(each.start - nearest.start) < _ONE_VISIT]
    dates = {"start": wording.month(visit[0].start), "end": wording.month(visit[-1].end)}
    return Lookup(word(f"facts.saturn_return.{'now' if visit[0].start <= today else 'next'}", **dates), details)
