"""A chart as one reading sees it: for one topic, with the houses counted from one body."""

from collections.abc import Sequence
from datetime import date

from consult.facts import wording
from consult.facts.basis import Basis
from consult.facts.natal import Dasha, Natal, Transit
from consult.facts.topics import FACTORS, Topic
from consult.guide.readings.phrases import frame, phrase, theme
from jyotisha.astro.conditions import ASPECTED_HOUSES
from jyotisha.astro.window import Span
from jyotisha.astro.zodiac import BODIES, JUPITER, LAGNA, MOON, OWNER, PLANETS, SATURN, SUN, VENUS, house_of

_FEWEST_ANCHORS = 2


def _anchors(natal: Natal, topic: Topic) -> list[int]:
    """The ascendant, Moon and Sun, as tradition reads them in turn; slower planets where those are too uncertain."""
    by_sign: dict[int, int] = {}
    for body in (MOON, LAGNA, SUN) if topic == Topic.YEAR_AHEAD else (LAGNA, MOON, SUN):
        if natal.has_ascendant if body == LAGNA else natal.sign_holds(body):
            by_sign.setdefault(natal.signs[body], body)
    for body in (JUPITER, SATURN, VENUS):
        if len(by_sign) < _FEWEST_ANCHORS and natal.sign_holds(body):
            by_sign.setdefault(natal.signs[body], body)
    return list(by_sign.values())


class View:
    def __init__(self, natal: Natal, topic: Topic, today: date, angle: int) -> None:
        self.natal, self.topic, self.today, self.angle = natal, topic, today, angle
        self.basis = Basis(natal, today)
        self.factors = FACTORS[topic]
        anchors = _anchors(natal, topic)
        self.anchor = anchors[angle % len(anchors)]
        self.house = self.factors.houses[0]
        self.sign = (natal.signs[self.anchor] + self.house - 1) % 12
        self.lord = int(OWNER[self.sign])
        self.planets = [body for body in PLANETS if natal.sign_holds(body)]
        self.occupants = [body for body in self.planets if natal.signs[body] == self.sign and body != self.anchor]
        self.anchor_moves = not natal.sign_holds(self.anchor)
        self.dates_move = natal.has_dashas and natal.first < natal.last

    def text(self, table: str, key: object) -> str:
        """The topic's own text. The year ahead borrows the overview's."""
        return phrase(Topic.GENERAL if self.topic == Topic.YEAR_AHEAD else self.topic, table, key)

    def about(self, table: str, planet: int) -> str:
        return self.text(table, BODIES[planet])

    @property
    def area(self) -> str:
        return self.text("words", "area")

    def house_of(self, sign: int) -> int:
        return int(house_of(sign, self.natal.signs[self.anchor]))

    def theme_of(self, planet: int) -> str:
        return theme(self.house_of(self.natal.signs[planet]))

    def aspects_from(self, planet: int, sign: int) -> bool:
        """Whether `planet`, standing in `sign`, aspects the topic's house."""
        return int(house_of(self.sign, sign)) in ASPECTED_HOUSES.get(planet, ())

    def dated_dasha(self, dasha: Dasha) -> dict[str, str]:
        self.basis.add_dashas([dasha])
        return {"period": wording.dasha(dasha.lords), "span": wording.months(dasha.start, dasha.end)}

    def dated_transit(self, stays: Sequence[Transit]) -> dict[str, str]:
        """For one planet's stays in one sign."""
        self.basis.add_transits(stays)
        spans = wording.listed(wording.months(stay.start, stay.end) for stay in stays)
        return {"planet": wording.body(stays[0].planet), "sign": wording.sign(stays[0].sign), "span": spans}

    def ages(self, period: Dasha | Transit) -> str:
        first, last = (max(self.natal.age(day), 0) for day in (period.start, period.end))
        return phrase("frames", "past", "age" if first == last else "ages", first=first, last=last)

    def only_between(self, table: str, spans: list[Span], **values: str) -> str:
        """Says for which minutes of birth a fact holds, unless it holds for all."""
        if len(spans) == 1:
            return ""
        self.basis.add_spans(spans)
        own = self.natal.own_span(spans)
        return frame("only_between", table, range=self.basis.minutes(own.first, own.last), **values)

    def viewpoint(self) -> str:
        """Why the reading does not count from where it usually would."""
        anchor = wording.body(self.anchor)
        if self.angle:
            return frame("lead", "again", anchor=anchor)
        if self.natal.has_ascendant:
            return ""
        return frame("lead", "no_time" if self.natal.time_unknown else "wide", anchor=anchor)
