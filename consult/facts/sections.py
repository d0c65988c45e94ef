"""The parts of a fact card. Each records what it states in the card's `Basis`."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from numpy.typing import NDArray

from consult.facts import stability, wording
from consult.facts.basis import Basis
from consult.facts.natal import Dasha, Natal, Transit
from jyotisha.accounts.charts import vocabulary
from jyotisha.astro.transits import SADE_SATI_PHASES
from jyotisha.astro.zodiac import LAGNA, MOON, OWNER, PLANETS, SATURN, house_of

Section = dict[str, Any]
CHANGES = "*"
_NOTABLE_DIGNITIES = ("exalted", "moolatrikona", "own", "debilitated")


def section(title: str, lines: Iterable[str] = (), **table: list[Any]) -> Section:
    """`table` is `head` and `rows`, or nothing."""
    return {"title": title, "lines": list(lines)} | ({"table": table} if table else {})


def _marked(text: object, holds: bool) -> str:
    return f"{text}{'' if holds else CHANGES}"


def birth(basis: Basis) -> Section:
    natal = basis.natal
    if natal.time_unknown:
        line = _("%s, time unknown") % natal.born
    else:
        line = _("{date} {time}, window {range}").format(
            date=natal.born, time=basis.minute(natal.instant), range=basis.minutes(natal.first, natal.last)
        )
    return section(pgettext("fact", "Birth"), [line, _("* marks what changes within the birth window.")])


def _sign_cell(natal: Natal, body: int, division: int) -> str:
    spans = natal.sign_spans(body, division)
    if natal.time_unknown and len(spans) > 1:
        return _marked("/".join(wording.sign(span.value) for span in spans) if len(spans) == 2 else "?", False)
    return _marked(wording.sign(natal.own_span(spans).value), len(spans) == 1)


def _condition_cell(natal: Natal, body: int, division: int, dignity: str, dignities: NDArray) -> str:
    """`dignities` runs across the window."""
    window, chart = natal.window, natal.chart
    conditions = []
    if dignity in _NOTABLE_DIGNITIES:
        conditions.append((str(vocabulary.DIGNITY_NAMES[dignity]), dignities))
    if division == 1 and chart.retrograde[body]:
        conditions.append((pgettext("fact", "retrograde"), window.chart.retrograde))
    if division == 1 and chart.combust[body]:
        conditions.append((pgettext("fact", "combust"), window.chart.combust))
    checked = [(name, not window.changes(fact[body])) for name, fact in conditions]
    return wording.commas(_marked(name, holds) for name, holds in checked if holds or not natal.time_unknown)


def positions(basis: Basis, division: int) -> Section:
    natal = basis.natal
    basis.add_division(division)
    bodies = list(PLANETS) if natal.time_unknown else [LAGNA, *PLANETS]
    columns = {
        pgettext("fact", "Body"): [capfirst(wording.body(body)) for body in bodies],
        pgettext("fact", "Sign"): [_sign_cell(natal, body, division) for body in bodies],
    }
    if not natal.time_unknown:
        houses, across = natal.chart.houses(division), natal.window.chart.houses(division)
        columns[pgettext("fact", "House")] = [
            _marked(houses[body], not natal.window.changes(across[body])) for body in bodies
        ]
    own, dignities = natal.chart.dignities(division).tolist(), natal.window.chart.dignities(division)
    columns[pgettext("fact", "Condition")] = [
        _condition_cell(natal, body, division, own[body], dignities) for body in bodies
    ]
    title = wording.aside(
        f"D{division} {vocabulary.DIVISION_NAMES[division]}", str(vocabulary.DIVISION_SUBJECTS[division])
    )
    lines = [_nakshatra_line(natal)] if division == 1 else []
    return section(title, lines, head=list(columns), rows=[list(row) for row in zip(*columns.values(), strict=True)])


def _nakshatra_line(natal: Natal) -> str:
    point = stability.moon_points(natal)[1]
    spans = point.spans if natal.time_unknown else [natal.own_span(point.spans)]
    return wording.labelled(point.name, _marked("/".join(point.describe(span.value) for span in spans), point.holds))


def _house_line(natal: Natal, house: int) -> str:
    sign = (natal.signs[LAGNA] + house - 1) % 12
    lord = int(OWNER[sign])
    line = _("{house} is {sign}; its lord {lord} is in the {place}").format(
        house=wording.house(house),
        sign=wording.sign(sign),
        lord=wording.body(lord),
        place=wording.house(int(natal.chart.houses()[lord])),
    )
    aspects = natal.chart.aspects()[:, house - 1]
    aspecting = [wording.body(body) for body in PLANETS if aspects[body]]
    return wording.clauses([line, _("aspected by %s") % wording.commas(aspecting)]) if aspecting else line


def lords(natal: Natal, houses: Iterable[int]) -> Section:
    lines = [_house_line(natal, house) for house in houses]
    for nature in ("yogakaraka", "benefic", "malefic"):
        if planets := [wording.body(body) for body in PLANETS if natal.chart.natures[body] == nature]:
            lines.append(wording.labelled(str(vocabulary.NATURE_NAMES[nature]), wording.commas(planets)))
    return section(_marked(pgettext("fact", "Houses and lords"), natal.sign_holds(LAGNA)), lines)


def _dated(text: str, period: Dasha | Transit, today: date) -> str:
    running = pgettext("fact", "now") if period.start <= today < period.end else ""
    return wording.aside(wording.labelled(text, wording.days(period.start, period.end)), running)


def dashas(basis: Basis, periods: list[Dasha], today: date) -> Section:
    natal = basis.natal
    title = pgettext("fact", "Vimshottari periods")
    if natal.time_unknown:
        return section(title, [_("Periods cannot be dated without a birth time.")])
    basis.add_dashas(periods)
    lines = [_dated(wording.short_dasha(period.lords), period, today) for period in periods]
    moves = natal.drift_months > 1
    return section(_marked(title, not moves), [*lines, capfirst(stability.drift(natal))] if moves else lines)


def _transit_line(natal: Natal, transit: Transit, today: date) -> str:
    places = []
    if not natal.time_unknown:
        house = int(house_of(transit.sign, natal.signs[LAGNA]))
        places.append(_marked(wording.house(house), natal.sign_holds(LAGNA)))
    if natal.sign_holds(MOON) or not natal.time_unknown:
        count = int(house_of(transit.sign, natal.signs[MOON]))
        # Chinese has no suffix. xgettext:no-python-format
        words = pgettext("fact", "%(number)d%(suffix)s from Moon") % {
            "number": count,
            "suffix": wording.ordinal_suffix(count),
        }
        places.append(_marked(words, natal.sign_holds(MOON)))
        if transit.planet == SATURN and count in SADE_SATI_PHASES:
            places.append("Sade Sati")
    stay = pgettext("fact", "{planet} in {sign}").format(
        planet=wording.body(transit.planet), sign=wording.sign(transit.sign)
    )
    return _dated(wording.aside(stay, wording.commas(places)), transit, today)


def transits(basis: Basis, stays: list[Transit], today: date) -> Section:
    basis.add_transits(stays)
    return section(pgettext("fact", "Transits"), [_transit_line(basis.natal, stay, today) for stay in stays])
