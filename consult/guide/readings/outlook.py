"""The reading of a year: its periods, and the slow transits counted from the Moon."""

from datetime import date, timedelta

from django.utils.text import capfirst

from consult.facts import wording
from consult.facts.natal import ONE_YEAR, Transit
from consult.facts.topics import Topic
from consult.guide.readings import timing
from consult.guide.readings.phrases import bullets, frame, paragraph, paragraphs, phrase, theme
from consult.guide.readings.reading import Section
from consult.guide.readings.view import View
from jyotisha.astro.transits import SADE_SATI_PHASES
from jyotisha.astro.zodiac import BODIES, JUPITER, LAGNA, MOON, OWNER, RAHU, SATURN, SUN, house_of

_FAVOURABLE = {JUPITER: (2, 5, 7, 9, 11), SATURN: (3, 6, 11)}
_TESTING = {JUPITER: (6, 8, 12), SATURN: (12, 1, 2, 4, 8)}
_USUAL_POINTS = {JUPITER: (4, 5), SATURN: (3, 4)}  # either side of the mean of its twelve signs
_YOUNGEST_ECHO = 6
_ONE_PASSAGE = 4 * ONE_YEAR


def _words(table: str, key: object, /, **values: object) -> str:
    return phrase(Topic.YEAR_AHEAD, table, key, **values)


class _Year:
    def __init__(self, view: View, start: date, end: date) -> None:
        self.view, self.start, self.end = view, start, end
        natal = view.natal
        self.moves = not natal.time_unknown and bool(natal.window.changes(natal.window.chart.signs))

    def passages(self, planet: int) -> list[list[Transit]]:
        """The planet's stays, grouped by sign: retrograde motion brings it back."""
        by_sign: dict[int, list[Transit]] = {}
        for stay in timing.notable(self.view.natal.transits(planet, self.start, self.end), self.start, self.end):
            by_sign.setdefault(stay.sign, []).append(stay)
        return list(by_sign.values())

    def length(self, stays: list[Transit]) -> timedelta:
        return sum((timing.overlap(stay, self.start, self.end) for stay in stays), timedelta())

    def main_passage(self, planet: int) -> list[Transit]:
        return max(self.passages(planet), key=self.length)

    def main_house(self, planet: int) -> int:
        return self.view.house_of(self.main_passage(planet)[0].sign)

    def main_theme(self, planet: int) -> str:
        """The Moon says how a transit feels; the ascendant, where there is one, says what it concerns."""
        natal = self.view.natal
        origin = LAGNA if natal.has_ascendant and not self.view.angle else self.view.anchor
        return theme(int(house_of(self.main_passage(planet)[0].sign, natal.signs[origin])))

    def tone(self) -> str:
        houses = {planet: self.main_house(planet) for planet in _FAVOURABLE}
        balance = sum((house in _FAVOURABLE[each]) - (house in _TESTING[each]) for each, house in houses.items())
        return "easy" if balance > 0 else "slow" if balance < 0 else "mixed"

    def transit_section(self, planet: int, *more: str) -> Section:
        main = self.main_passage(planet)
        texts = [
            paragraph(
                self._passage_text(stays), self._personal_text(main[0]) if stays == main else "", self._meeting(stays)
            )
            for stays in self.passages(planet)
        ]
        heading = _words("words", f"{BODIES[planet]}_heading")
        return Section(BODIES[planet].lower(), heading, paragraphs(*texts, *more), self.moves)

    def _meeting(self, stays: list[Transit]) -> str:
        """The first natal planet, other than the one counted from, that the transit passes over."""
        view, stay = self.view, stays[0]
        met = [body for body in view.planets if view.natal.signs[body] == stay.sign and body != view.anchor]
        if not met:
            return ""
        return _words(
            "meeting", BODIES[stay.planet], planet=wording.body(met[0]), meaning=_words("meaning", BODIES[met[0]])
        )

    def _personal_text(self, stay: Transit) -> str:
        natal = self.view.natal
        if not natal.has_ascendant or self.view.anchor == LAGNA:
            return ""
        house = int(house_of(stay.sign, natal.signs[LAGNA]))
        points = int(natal.chart.bindus[stay.planet - SUN, stay.sign])
        verdict = "well" if points > _USUAL_POINTS[stay.planet][1] else "poorly"
        usual = points in _USUAL_POINTS[stay.planet]
        return paragraph(
            _words("personal", "house", house=wording.house(house), theme=theme(house)),
            "" if usual else _words("personal", verdict, planet=wording.body(stay.planet), points=points),
        )

    def _passage_text(self, stays: list[Transit]) -> str:
        view, planet = self.view, stays[0].planet
        house = view.house_of(stays[0].sign)
        place = {"anchor": wording.body(view.anchor), "number": house, "suffix": wording.ordinal_suffix(house)}
        sade_sati = planet == SATURN and view.anchor == MOON and house in SADE_SATI_PHASES
        return paragraph(
            capfirst(_words("words", "stay", **place, **view.dated_transit(stays))),
            _words(BODIES[planet], house),
            _words("sade_sati", house) if sade_sati else "",
        )

    def node(self) -> str:
        values = self.view.dated_transit(self.main_passage(RAHU))
        return capfirst(_words("words", "node", theme=self.main_theme(RAHU), **values))

    def echo(self) -> str:
        """The last time that Jupiter, or else Saturn, stood where it does in this year."""
        view = self.view
        first = view.natal.born + _YOUNGEST_ECHO * ONE_YEAR
        last = min(view.today, self.start - 5 * ONE_YEAR)
        items = []
        for planet in (SATURN, JUPITER) if first < last else ():
            sign = self.main_passage(planet)[0].sign
            stays = [each for each in view.natal.transits(planet, first, last) if each.sign == sign]
            if over := [each for each in stays if first <= each.start and each.end <= last]:
                latest = [each for each in over if over[-1].start - each.start < _ONE_PASSAGE]
                stay = max(latest, key=lambda each: each.end - each.start)
                fact = frame("past", "transit", ages=view.ages(stay), **view.dated_transit([stay]))
                items.append(paragraph(fact, _words("echo", BODIES[planet], theme=self.main_theme(planet))))
        return bullets(items)


def sections(view: View, named: tuple[date, date] | None) -> list[Section]:
    year = _Year(view, *(named or (view.today, view.today + ONE_YEAR)))
    when = _words("words", "named", year=year.end.year) if named else _words("words", "coming")
    lead = _words("lead", year.tone(), when=when, theme=year.main_theme(JUPITER))
    caveat = view.only_between("ascendant", view.natal.sign_spans(view.anchor))
    periods = timing.dashas_during(view, year.start, year.end)
    sections = [
        Section("lead", "", paragraph(view.viewpoint(), lead, caveat), year.moves),
        Section("timing", _words("words", "periods_heading"), periods, view.anchor_moves or view.dates_move),
        year.transit_section(JUPITER),
        year.transit_section(SATURN, year.node()),
    ]
    if year.end < view.today:
        return [*sections, Section("past", frame("heading", "past"), _words("words", "looking_back"))]
    ruler = int(OWNER[view.natal.signs[LAGNA]]) if view.natal.has_ascendant else view.lord
    advice = paragraphs(
        paragraph(_words("advice", year.tone()), view.about("advice", ruler)), _words("words", "closing")
    )
    return [
        *sections,
        Section("past", frame("heading", "past"), year.echo(), year.moves),
        Section("advice", frame("heading", "advice"), advice, year.moves),
    ]
