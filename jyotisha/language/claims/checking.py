"""Whether a tie is true. Each comes down to the signs in which its body would have to stand."""

import re
from datetime import date, timedelta
from typing import Any

import numpy as np

from jyotisha.astro.conditions import ASPECTED_HOUSES, dignities
from jyotisha.astro.zodiac import BODIES
from jyotisha.language.claims.context import Actor
from jyotisha.language.claims.cues import ASPECTS, EXCHANGE, HOSTED, IN, LINKED, MUTUAL, OPPOSITE, RULES, SHINES, WITH
from jyotisha.language.claims.dates import Days
from jyotisha.language.claims.facts import LAGNA, NATAL, TRANSIT
from jyotisha.language.claims.lookup import SLOW, People, Person, joined
from jyotisha.language.claims.sentence import Sentence
from jyotisha.language.claims.stance import PERSONAL
from jyotisha.language.claims.terms import SIGN_RULERS, star_lord
from jyotisha.language.claims.ties import AT_DEGREE, IS, Place, Tie
from jyotisha.language.claims.vocabulary import OCCUPANCIES

_ALL_SIGNS = frozenset(range(12))
_PLANETS = BODIES[1:]
_NODES = ("Rahu", "Ketu")
# By sign and body. The last degree of a sign is nobody's moolatrikona.
_DIGNITIES = [
    dict(zip(BODIES, dignities(np.full(10, 30 * sign + 29.5), 1).tolist(), strict=True)) for sign in range(12)
]
_MARGIN = timedelta(days=64)
_CONTRAST = re.compile(r"而|但|不过|可惜|\b(?:but|while|whereas|however)\b")


def _dignified(body: str, name: str) -> set[int] | None:
    """The signs in which a body has a dignity. None if `name` is not one that the sign decides."""
    names = {"dignified": ("exalted", "own"), "unfallen": ("debilitated",)}.get(name, (name,))
    if names[0] not in ("exalted", "debilitated", "own", "friend", "enemy", "neutral"):
        return None
    found = {sign for sign in _ALL_SIGNS if _DIGNITIES[sign][body] in names}
    return found | {sign for sign in _ALL_SIGNS if "own" in names and SIGN_RULERS[sign] == body}


def _reach(body: str) -> set[int]:
    """How many signs ahead a body aspects."""
    return {house - 1 for house in ASPECTED_HOUSES.get(BODIES.index(body), ())}


def _ruled(body: str) -> set[int]:
    return {sign for sign in _ALL_SIGNS if SIGN_RULERS[sign] == body}


class _Check:
    """One reading of a tie: a person's body in one chart."""

    def __init__(self, tie: Tie, people: People, person: Person, chart: str) -> None:
        self.tie, self.people, self.person, self.chart = tie, people, person, chart
        self.base = NATAL if chart == TRANSIT else chart

    def holds(self, actor: Actor) -> bool:
        if actor.is_house:
            return any(self._house_holds(actor, target) for target in self.tie.targets)
        bodies = self.person.bodies(actor, self.base)
        every = all if self.tie.denied and len(actor.bodies) > 1 else any
        return bool(bodies) and every(
            any(self._body_holds(body, target) for target in self.tie.targets) for body in bodies
        )

    def _says(self, *truths: bool) -> bool:
        """Whether the tie agrees with one of the forms that a fact takes."""
        return (not self.tie.denied) in truths

    def _house_holds(self, actor: Actor, target: Any) -> bool:
        signs = self.person.house_signs(actor.houses, self.base)
        if target in OCCUPANCIES:
            counts = (sum(self.person.signs(body, self.base) == {sign} for body in _PLANETS) for sign in signs)
            return self._says(*(count in OCCUPANCIES[target] for count in counts))
        if isinstance(target, Place) and target.kind == "S":
            return self._says(*(sign in target.options for sign in signs))
        return self._body_holds(LAGNA, target)

    def _body_holds(self, body: str, target: Any) -> bool:
        relation = self.tie.relation
        if relation == AT_DEGREE:
            return not self.person.facts.degrees or self._by_longitude(
                body, lambda longitude: abs(longitude % 30 - target) <= 1.05
            )
        if relation == IS and isinstance(target, Actor):
            return self._says(
                *(body == lord for person in self.people.of(target.owners) for lord in person.bodies(target, self.base))
            )
        if relation == IS:
            return self._is(body, target)
        if isinstance(target, Place) and target.kind == "N":
            if relation == RULES:
                return self._says(*(star_lord(star) == body for star in target.options))
            return self._in_stars(body, set(target.options))
        signs = self._signs_of(target)
        if relation == RULES:
            shared = isinstance(target, Place) and target.kind == "S" and body in _NODES
            return self._says(
                *(SIGN_RULERS[sign] == body or (shared and _DIGNITIES[sign][body] == "own") for sign in signs)
            )
        others = (
            {other for person in self.people.of(target.owners) for other in person.bodies(target, self.base)}
            if isinstance(target, Actor)
            else set()
        )
        if relation == LINKED and not self.tie.denied and (signs & _ruled(body) or body in others):
            return True
        if (
            relation == HOSTED
            and not self.tie.denied
            and self._in_stars(body, {star for star in range(27) if star_lord(star) in others})
        ):
            return True
        if len(others) > 1 and body in others and isinstance(target, Actor) and target.bodies:
            signs = self._signs_of(Actor(tuple(others - {body}), owners=target.owners))
        return bool(signs) and self._stands_in(body, self._wanted(body, signs, others))

    def _signs_of(self, target: Place | Actor) -> set[int]:
        if isinstance(target, Actor):
            people = self.people.of(target.owners)
            if target.is_house:
                return {sign for person in people for sign in person.house_signs(target.houses, self.base)}
            bodies = [(person, body) for person in people for body in person.bodies(target, self.base)]
            signs = {sign for person, body in bodies for sign in person.signs(body, self.base)}
            if self.chart == TRANSIT and self.tie.target_moves:
                moving = {sign for _, body in bodies for sign in _ALL_SIGNS if self._in_sky(body, {sign}, loosely=True)}
                return moving | signs
            return signs
        if target.kind == "S":
            return set(target.options)
        people = [self.person] if target.owners is None else self.people.of(target.owners)
        if not target.origins:
            return {sign for person in people for sign in person.house_signs(target.options, self.base)}
        natal = _Check(Tie((), IN, (), 0), self.people, self.person, self.base)
        return {
            (sign + house - 1) % 12
            for origin in target.origins
            for sign in natal._signs_of(origin)
            for house in target.options
        }

    def _wanted(self, body: str, signs: set[int], others: set[str]) -> set[int]:
        """Where `body` would have to stand, given the signs of its target and the bodies that the target is."""
        relation = self.tie.relation
        aspecting = {(sign - step) % 12 for sign in signs for step in _reach(body)}
        aspected = {(sign + step) % 12 for sign in signs for other in others for step in _reach(other)}
        hosted = {sign for other in others for sign in _ruled(other)}
        opposite = {(sign + 6) % 12 for sign in signs}
        return {
            IN: signs,
            WITH: signs,
            # The guide says that a transit "aspects" the house that it occupies.
            ASPECTS: aspecting | (signs if self.chart == TRANSIT else set()),
            SHINES: aspecting | signs,
            MUTUAL: aspecting | aspected,
            OPPOSITE: opposite,
            HOSTED: hosted | signs,
            EXCHANGE: hosted if signs & _ruled(body) else set(),
            LINKED: signs | aspecting | aspected | hosted | (opposite if others else set()),
        }[relation]

    def _stands_in(self, body: str, wanted: set[int]) -> bool:
        if self.chart == TRANSIT:
            return (
                self._in_sky(body, wanted)
                if not self.tie.denied
                else self._in_sky(body, set(_ALL_SIGNS - wanted), loosely=True)
            )
        return self._says(*(sign in wanted for sign in self.person.signs(body, self.chart)))

    def _days(self, body: str) -> list[Days]:
        """The days to look at for a transit, with room for a stay's start and end to show."""
        margin = _MARGIN if body != "Moon" else timedelta(days=4)
        wholes = [when.whole for timing in self.tie.frame.timings for when in timing.readings]
        return joined((first - margin, last + margin) for first, last in wholes)

    def _in_sky(self, body: str, signs: set[int], *, loosely: bool = False) -> bool:
        if not self.tie.frame.timings:
            return not self.person.facts.sky and bool(self.person.stays(body, signs, (date.min, date.max)))
        return self._on_time(
            [stay for days in self._days(body) for stay in self.person.stays(body, signs, days)],
            loosely or body not in SLOW,
        )

    def _on_time(self, stretches: list[Days], loosely: bool) -> bool:
        return all((timing.loosened() if loosely else timing).fits(stretches) for timing in self.tie.frame.timings)

    def _when(self, body: str, test: Any) -> bool:
        def agrees(opening: float, closing: float) -> bool:
            return bool(test(opening, closing)) != self.tie.denied

        return bool(self.tie.frame.timings) and self._on_time(
            [run for days in self._days(body) for run in self.person.days_when(body, days, agrees)], True
        )

    def _by_longitude(self, body: str, test: Any) -> bool:
        if self.chart == TRANSIT:
            return self._when(body, lambda opening, closing: test(opening) or test(closing))
        return self.chart == NATAL and any(test(degree) for name, degree in self.person.facts.degrees if name == body)

    def _in_stars(self, body: str, stars: set[int]) -> bool:
        if self.chart == TRANSIT:
            return self._by_longitude(body, lambda longitude: int(longitude * 27 / 360) in stars)
        return self._says(*(star in stars for name, star in self.person.facts.nakshatras if name == body))

    def _is(self, body: str, condition: str) -> bool:
        if (signs := _dignified(body, condition)) is not None:
            return self._stands_in(body, signs)
        if condition == "vargottama":
            return self._says(*(sign in self.person.signs(body, "D9") for sign in self.person.signs(body)))
        if condition in ("retrograde", "direct") and self.chart == TRANSIT:
            backwards = condition == "retrograde"
            return self._when(body, lambda opening, closing: ((closing - opening) % 360 > 180) == backwards)
        if condition == "retrograde" and body in _NODES:
            return self._says(True)
        name, value = ("retrograde", False) if condition == "direct" else (condition, True)
        moves = self.chart == TRANSIT and condition in ("combust", "moolatrikona")
        return not moves and (body, name, value != self.tie.denied) in self.person.facts.conditions


def tie_holds(tie: Tie, people: People) -> bool:
    return any(
        _Check(tie, people, person, chart).holds(actor)
        for chart in sorted(tie.frame.charts)
        for actor in tie.actors
        for person in people.of(actor.owners)
    )


def _doctrine(sentence: Sentence, ties: list[Tie]) -> tuple[set[int], bool]:
    """The positions of the ties in "Saturn is exalted in Libra", whoever's chart it is, and whether it is so."""
    outline, text = sentence.outline, sentence.outline.text
    positions, sound = set(), True
    signs = [
        tie for tie in ties if tie.relation == IN and isinstance(tie.targets[0], Place) and tie.targets[0].kind == "S"
    ]
    in_general = (
        not sentence.context.asked
        or sentence.context.lesson
        or (len(signs) > 1 and len({tie.actors for tie in signs}) < len(signs))
    )
    for placed in signs:
        clause, bodies = outline.around(placed.at), placed.actors[0].bodies if placed.actors else ()
        states = [
            tie
            for tie in ties
            if tie.relation == IS
            and tie.actors == placed.actors
            and outline.clause(tie.at) == outline.clause(placed.at)
        ]
        if len(bodies) != 1 or not states or placed.denied or states[0].denied:
            continue
        known = [_dignified(bodies[0], tie.targets[0]) for tie in states if isinstance(tie.targets[0], str)]
        if not known or None in known:
            continue
        true = any(set(placed.targets[0].options) & (each or set()) for each in known)
        sound &= true or bodies[0] in _NODES  # The schools differ about the nodes.
        impersonal = not PERSONAL.search(clause) and not re.search("[CHLDWT]", clause)
        contrasted = _CONTRAST.search(text) and len([tie for tie in ties if tie.actors == placed.actors]) > 2
        if true and impersonal and (contrasted or (in_general and not sentence.stance.personal)):
            positions |= {placed.at, *(tie.at for tie in states)}
    return positions, sound


def ties_hold(sentence: Sentence, ties: list[Tie]) -> bool:
    taught, sound = _doctrine(sentence, ties)
    claimed = (tie for tie in ties if tie.at not in taught and sentence.stance.asserts(tie.at))
    return sound and all(tie_holds(tie, sentence.people) for tie in claimed)
