"""What is known part of the way through a sentence: its subject, its last place and the ties found so far."""

import re
from dataclasses import replace
from typing import Any

from jyotisha.language.claims.context import Actor
from jyotisha.language.claims.cues import ASPECTS, IN, RULES
from jyotisha.language.claims.facts import LAGNA, TRANSIT
from jyotisha.language.claims.frames import Frame, Frames
from jyotisha.language.claims.outline import Term
from jyotisha.language.claims.phrases import Phrase, origins
from jyotisha.language.claims.sentence import Sentence
from jyotisha.language.claims.terms import SIGN_RULERS, star_lord
from jyotisha.language.claims.ties import Place, Subject, Tie
from jyotisha.language.claims.vocabulary import BODIES

CONTINUING = re.compile(
    r"这[位颗]|同时|而?且|并且?|此外|另外|加上|再加|何况|不仅|[还又也更就却正恰偏]|[落坐位处照管掌飞守主]"
    r"|在C|到了C|C[里中]|D|目前|现在|(?:and|also|placed|sitting|located|positioned|ruling|being|from)\b"
)
_ITS_GAZE = re.compile("的(?:目光|视线|相位|V)|'s (?:gaze|aspect)")


class Walk:
    """`period_lords` are the positions of the bodies that only name a period."""

    def __init__(self, sentence: Sentence, period_lords: set[int]) -> None:
        self.ties: list[Tie] = []
        self.subjects: list[Subject] = []
        self.sentence, self.outline, self.text = sentence, sentence.outline, sentence.outline.text
        self.frames, self.period_lords = Frames(sentence), period_lords
        self.origins = origins(self.outline)
        context = sentence.context
        self.topic, self.place = context.topic, context.place
        self.earlier = (
            [Subject(context.subjects, charts=frozenset({TRANSIT}) if context.in_transit else None)]
            if context.subjects
            else []
        )
        self.subject: Subject | None = None
        self.object: Subject | None = None
        self.waiting: list[tuple[Phrase, str, bool]] = []
        self.last_relation, self.last_frame = IN, Frame()
        self.topic_is_latest = bool(context.topic)

    def in_clause(self, subject: Subject | None, at: int) -> bool:
        return bool(subject and subject.end > self.outline.clause(at)[0])

    def carried(self, lead: str, at: int) -> Subject | None:
        """The subject of a clause that names none."""
        if self.subject or self.outline.find("BL", at + 1, self.outline.clause(self.outline.clause(at)[1] + 1)[1]):
            return self.subject
        opening = self.text[:at].lstrip()
        labelled = re.fullmatch(
            r"(?:位置|落[点宫座]|所在.{0,2}|星座|宫位|状态|星宿|position|placement|sign|house|dignity): ?", opening
        )
        if (
            self.earlier
            and not self.topic_is_latest
            and (labelled or (CONTINUING.match(lead.lstrip()) and CONTINUING.match(opening)))
        ):
            self.take(replace(self.earlier[-1]))
        return self.subject

    def take(self, subject: Subject) -> None:
        self.subject, self.object, self.topic_is_latest = subject, None, False
        self.subjects.append(subject)

    def be_topic(self, phrase: Phrase) -> None:
        self.topic = next((term for term in phrase.places if term.kind == "H"), phrase.places[0])
        self.topic_is_latest = True

    def cusp(self, phrase: Phrase, before: Phrase | None = None, *, denied: bool = False) -> None:
        """第10宫是金牛座, "Leo rising"."""
        places = [*(before.places if before else []), *phrase.places]
        houses = [term for term in places if term.kind == "H"]
        between = self.text[before.end : phrase.start] if before and before.end else ""
        if (
            len({term.value for term in houses}) != 1
            or len(houses[0].value) > 1
            or re.search("[和与、比像]|\\b(?:and|like|than)\\b", between)
        ):
            return
        actor = Actor(houses=houses[0].value[0], owners=self.sentence.owners.at(max(houses[0].at, 0)), is_house=True)
        others = [term for term in places if term.kind == "S" or (term.kind == "N" and actor.houses == (1,))]
        for kind in {term.kind for term in others} if not self.origins else ():
            options = tuple(option for term in others if term.kind == kind for option in term.value[0])
            frame = self.frames.of(min(places[0].at, phrase.start), others[-1].at, (), None, fixed=True)
            charts = frame.at_rest()
            self.ties.append(
                Tie((actor,), IN, (Place(kind, options),), max(term.at for term in places), charts, denied)
            )

    def counted_from(self, at: int) -> tuple[Actor, ...]:
        start, end = self.outline.clause(at)
        near = [term for term in self.origins if start <= term.at < end + 24 * self.text.startswith(", count", end)]
        opening = [
            term
            for term in self.origins
            if term.at < start and not self.outline.find("H", *self.outline.clause(term.at))
        ]
        owners = self.sentence.owners
        if len(self.outline.find("H", start, end)) > 1 and self.text.isascii():
            near = [term for term in near if term.at > at and not self.outline.find("H", at + 1, term.at)]
        for term in (sorted(near, key=lambda term: abs(term.at - at)) or opening[::-1])[:1]:
            whose = owners.named_at(term.at) or owners.latest
            if term.kind == "R":
                return sum(self.subject.groups, ()) if self.subject else ()
            return (
                Actor(term.value, owners=whose)
                if term.kind == "B"
                else Actor(houses=term.value[0], owners=whose, is_house=True),
            )
        earlier = [Actor(term.value) for term in self.origins if term.kind == "B"] or list(
            filter(None, [self.sentence.context.origin])
        )
        return (Actor((LAGNA,), owners=owners.latest), *earlier) if earlier else ()

    def tie_places(
        self,
        subject: Subject,
        phrase: Phrase,
        relation: str,
        *,
        denied: bool = False,
        fixed: bool = False,
        lead: str = "",
        frame: Frame | None = None,
    ) -> str:
        if not relation:
            return relation
        if relation == IN and subject.at >= 0 and not subject.is_tied and _ITS_GAZE.match(self.text, subject.end):
            relation = ASPECTS
        for kind in dict.fromkeys(term.kind for term in phrase.places):
            terms = [term for term in phrase.places if term.kind == kind]
            at = terms[0].at
            whose = self.sentence.owners.named_at(phrase.start) if self.sentence.people.others else None
            counted = self.counted_from(at) if kind == "H" else ()
            places = [
                Place(kind, options, counted, whose)
                for options in dict.fromkeys(each for term in terms for each in term.value)
            ]
            in_turn = len(places) == len(subject.groups) > 1 and (
                relation == IN or re.search("分别|respectively", self.outline.around(at))
            )
            for index, place in enumerate(places):
                one = replace(subject, groups=[subject.groups[index]]) if in_turn else subject
                self.add(one, relation, (place,), at, denied=denied, fixed=fixed, frame=frame)
                subject.charts = one.charts
        subject.is_tied, self.last_relation = True, relation
        return relation

    def add(
        self,
        subject: Subject,
        relation: str,
        targets: tuple[Any, ...],
        at: int,
        *,
        denied: bool = False,
        fixed: bool = False,
        target_moves: bool = False,
        frame: Frame | None = None,
    ) -> None:
        bodies = tuple(body for group in subject.groups for actor in group for body in actor.bodies)
        frame = frame or self.frames.of(subject.at, at, bodies, subject.charts, fixed=fixed)
        if relation == RULES:
            frame = frame.at_rest()
        else:
            subject.charts = frame.charts
        self.last_frame, subject.is_tied = frame, True
        self.ties += [Tie(group, relation, targets, at, frame, denied, target_moves) for group in subject.groups]

    def lords(self, term: Term, owners: tuple[str, ...]) -> list[Actor]:
        """A bare 宫主星 or "its lord" is that of the last place."""
        place = self.topic if self.topic_is_latest and self.topic else self.place
        if term.value or (place and place.kind == "H"):
            near = [each for each in self.origins if each.kind == "B" and (each.at < term.at or self.text.isascii())]
            origins = (
                (near[-1].value[0], *[LAGNA] * (self.outline.clause(near[-1].at) != self.outline.clause(term.at)))
                if near
                else (LAGNA,)
            )
            return [Actor(houses=houses, owners=owners, origins=origins) for houses in term.value or place.value[-1:]]  # type: ignore[union-attr]
        if place and place.kind == "N":
            return [Actor((star_lord(place.value[-1][0]),), owners=owners)]
        if place and place.kind == "S":
            return [Actor(tuple(SIGN_RULERS[sign] for sign in place.value[-1]), owners=owners)]
        return [Actor(tuple(BODIES), owners=owners)]
