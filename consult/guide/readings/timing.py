"""When a topic is active: now, next, in a named year, and in the past that the reader can check."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import TypeVar

from consult.facts import wording
from consult.facts.natal import ONE_YEAR, Dasha, Transit
from consult.facts.topics import Topic
from consult.guide.readings.phrases import bullets, frame, paragraph, paragraphs, phrase
from consult.guide.readings.reading import Section
from consult.guide.readings.view import View
from jyotisha.astro.zodiac import BODIES, JUPITER, SATURN

Dated = TypeVar("Dated", Dasha, Transit)

# Before these ages, a question about the topic's past makes no sense.
FIRST_AGE = {Topic.CAREER: 20, Topic.RELATIONSHIP: 17, Topic.WEALTH: 20, Topic.STUDY: 6}
_REMEMBERED_FROM = 10
_STUDY_ENDS = 26
_TIES = {"rules": 3, "occupies": 3, "signifies": 2, "aspects": 1, "colours": 0}
_WORTH_A_MENTION = timedelta(days=45)
_LONG_STAY = timedelta(days=120)


def overlap(period: Dasha | Transit, start: date, end: date) -> timedelta:
    return min(period.end, end) - max(period.start, start)


def notable(periods: Sequence[Dated], start: date, end: date) -> list[Dated]:
    """Leaves out those that only brush `start` to `end`, unless all do."""
    return [each for each in periods if overlap(each, start, end) >= _WORTH_A_MENTION] or list(periods)


def _tie(view: View, planet: int) -> str:
    """How a period's lord bears on the topic."""
    ties = {
        "rules": planet == view.lord,
        "occupies": planet in view.occupants,
        "signifies": planet == view.factors.significator,
        "aspects": planet in view.planets and view.aspects_from(planet, view.natal.signs[planet]),
    }
    return next((tie for tie, holds in ties.items() if holds), "colours")


def _weight(view: View, dasha: Dasha) -> int:
    return _TIES[_tie(view, dasha.lords[-1])]


def is_active(view: View, dasha: Dasha) -> bool:
    return _weight(view, dasha) >= _TIES["signifies"]


def next_active(view: View) -> Dasha | None:
    coming = view.natal.dashas(2, view.today, view.today + 6 * ONE_YEAR)[1:]
    return next((dasha for dasha in coming if is_active(view, dasha)), None)


def _dasha_text(view: View, dasha: Dasha, key: str, told: set[str]) -> str:
    """`told` holds the ties explained so far, which are not explained again."""
    planet = dasha.lords[-1]
    tie = "colours" if view.topic in (Topic.GENERAL, Topic.YEAR_AHEAD) else _tie(view, planet)
    values = {"area": view.area, "anchor": wording.body(view.anchor), "theme": view.theme_of(planet)}
    link = frame("timing", tie, planet=wording.planet(planet), **values)
    skip = tie in told or (tie == "colours" and planet not in view.planets)
    told.add(tie)
    return paragraph(
        frame("timing", key, **view.dated_dasha(dasha)), view.about("period", planet), "" if skip else link
    )


def _drift(view: View) -> str:
    months = view.natal.drift_months
    return frame("timing", "drift", months=months) if months > 1 else ""


def dashas_during(view: View, start: date, end: date) -> str:
    if not view.natal.has_dashas:
        return ""
    told: set[str] = set()
    dashas = notable(view.natal.dashas(2, start, end), start, end)
    return paragraphs(*(_dasha_text(view, dasha, "during", told) for dasha in dashas), _drift(view))


def _reach(view: View, stay: Transit) -> str:
    if stay.sign == view.sign:
        return "in"
    return "aspects" if view.aspects_from(stay.planet, stay.sign) else ""


def _main_stay(view: View, planet: int, start: date, end: date) -> Transit:
    """The planet's longest stay that reaches the topic's house, or else its longest."""
    stays = notable(view.natal.transits(planet, start, end), start, end)
    return max(stays, key=lambda each: (bool(_reach(view, each)), overlap(each, start, end)))


def _transit_text(view: View, stay: Transit) -> str:
    name, house, values = BODIES[stay.planet], view.house_of(stay.sign), view.dated_transit([stay])
    if view.topic != Topic.GENERAL and (reach := _reach(view, stay)):
        return frame("timing", f"{name}_{reach}", area=view.area, **values)
    return paragraph(frame("timing", "elsewhere", **values), phrase(Topic.YEAR_AHEAD, name, house))


def _transits(view: View, start: date, end: date) -> str:
    """Beside periods, Saturn matters only if it reaches the house. Without them, transits carry all the timing."""
    jupiter, saturn = (_main_stay(view, planet, start, end) for planet in (JUPITER, SATURN))
    stays = [jupiter]
    if _reach(view, saturn) or not view.natal.has_dashas:
        stays.append(saturn)
    if not view.natal.has_dashas:
        nearest = _main_stay(view, JUPITER, start, start + ONE_YEAR / 2)
        stays += [nearest] if nearest.sign != jupiter.sign else []
    return paragraphs(*(_transit_text(view, stay) for stay in sorted(stays, key=lambda stay: stay.start)))


def now_and_next(view: View) -> Section:
    today, texts = view.today, []
    if view.natal.has_dashas:
        told: set[str] = set()
        running, following, *_ = view.natal.dashas(2, today, today + 4 * ONE_YEAR)
        coming = following if view.topic == Topic.GENERAL else next_active(view) or following
        texts = [
            _dasha_text(view, running, "now", told),
            paragraph(_dasha_text(view, coming, "next", told), _drift(view)),
        ]
    text = paragraphs(*texts, _transits(view, today, today + 2 * ONE_YEAR))
    return Section("timing", frame("heading", "timing"), text, view.anchor_moves or view.dates_move)


def in_year(view: View, start: date, end: date) -> Section:
    text = paragraphs(dashas_during(view, start, end), _transits(view, start, end))
    return Section("timing", frame("heading", "year", year=end.year), text, view.anchor_moves or view.dates_move)


def _past_bounds(view: View) -> tuple[date, date]:
    born = view.natal.born
    start = born + FIRST_AGE.get(view.topic, _REMEMBERED_FROM) * ONE_YEAR
    if view.topic == Topic.STUDY:
        end = min(view.today, born + _STUDY_ENDS * ONE_YEAR)
        return max(start, end - 14 * ONE_YEAR), end
    return max(start, view.today - 20 * ONE_YEAR), view.today


def _choose(view: View, best_first: list[Dated]) -> list[Dated]:
    """Two that lie well apart, in order of time. Another angle moves on to others."""
    skip = 2 * view.angle % len(best_first) if len(best_first) > 3 else 0
    chosen: list[Dated] = []
    for period in best_first[skip:]:
        if all(overlap(period, each.start, each.end) < -ONE_YEAR for each in chosen):
            chosen.append(period)
    return sorted(chosen[:2], key=lambda each: each.start)


def _past_dashas(view: View, start: date, end: date) -> list[str]:
    over = [each for each in view.natal.dashas(2, start, end) if start <= each.start and each.end <= view.today]
    if view.topic == Topic.GENERAL:  # The first sub-period opens a major period.
        ranked = sorted(over, key=lambda each: (each.lords[0] == each.lords[1], each.start), reverse=True)
    else:
        tied = [each for each in over if _weight(view, each)]
        ranked = sorted(tied, key=lambda each: (_weight(view, each), each.start), reverse=True)
    return [frame("past", "period", ages=view.ages(each), **view.dated_dasha(each)) for each in _choose(view, ranked)]


def _past_transits(view: View, start: date, end: date) -> list[str]:
    over = [
        stay
        for planet in (JUPITER, SATURN)
        for stay in view.natal.transits(planet, start, end)
        if _reach(view, stay) and start <= stay.start and stay.start + _LONG_STAY <= stay.end <= view.today
    ]
    ranked = sorted(over, key=lambda stay: (_reach(view, stay) == "in", stay.end - stay.start), reverse=True)
    return [
        frame("past", "transit", ages=view.ages(each), **view.dated_transit([each])) for each in _choose(view, ranked)
    ]


def past(view: View) -> Section:
    start, end = _past_bounds(view)
    periods = []
    if start < end:
        periods = (view.natal.has_dashas and _past_dashas(view, start, end)) or _past_transits(view, start, end)
    items = [paragraph(period, view.text("past", number)) for number, period in enumerate(periods, 1)]
    text = paragraphs(bullets(items), frame("past", "invite")) if items else ""
    return Section("past", frame("heading", "past"), text, view.anchor_moves or view.dates_move)
