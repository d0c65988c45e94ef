"""One side of a person or a life that a single planet stands for: patience, a temper, friends, an inheritance."""

from consult.answers import names
from consult.answers.portraits import leading_planet
from consult.answers.readings import Paragraphs, bold
from consult.answers.topic import Topic
from consult.answers.verdicts import Lean, Verdict
from consult.answers.voice import Voice, has, word
from consult.questions.question import Aim, Form, Question
from jyotisha.astro.zodiac import BODIES
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.periods import tone_of_lord
from jyotisha.judgement.strength import strength

_OF_PEOPLE = (Aim.FRIENDS, Aim.SIBLINGS, Aim.PARTNERSHIP)


def is_asked(question: Question, topic: Topic) -> bool:
    return topic.way.is_trait and question.form != Form.WHEN and not question.spans


class Trait:
    def __init__(self, question: Question, topic: Topic, natal: Natal, voice: Voice) -> None:
        self._aim, self._house, self._voice = topic.aim, topic.way.house, voice
        self._wants_advice = question.form == Form.ADVICE
        self._chart = horoscopes(natal, FACTORS[Matter.GENERAL].divisions).own
        self._planet = self._chart.lord(self._house) if topic.way.planet is None else topic.way.planet
        self._strength, self._tone = strength(self._chart, self._planet), tone_of_lord(natal, self._planet)
        self._place = self._chart.house(self._planet)
        self._names = {"planet": names.planet(self._planet), "place": self._house_name(self._place)}

    def verdict(self) -> Verdict:
        return Verdict(word(f"aims.{self._aim}.counsel") if self._wants_advice else self._finding(), Lean.MIDDLING)

    def grounds(self) -> str:
        values = {"about": word(f"traits.{self._aim}.about"), "force": word(f"traits.force.{self._tone}")}
        if self._house:
            return word("traits.ground.house", house=self._house_name(self._house), **values, **self._names)
        return word("traits.ground.planet", **values, **self._names)

    def paragraphs(self) -> Paragraphs:
        helping = [word("traits.helping", cause=each) for each in self._causes(self._strength.helping)[:1]]
        hindering = [word("traits.hindering", cause=each) for each in self._causes(self._strength.hindering)[:1]]
        causes = hindering + helping if self._strength.is_weak else helping + hindering
        return [
            [bold(self.verdict().text), self._finding() if self._wants_advice else ""],
            [self.grounds(), *causes, self._company() if self._aim in _OF_PEOPLE else self._sphere()],
            [self._voice.say_once(f"aims.{self._aim}.{name}") for name in ("todo", "limit")],
        ]

    def why(self) -> Paragraphs:
        sides = {"helping": self._strength.helping, "hindering": self._strength.hindering}
        points = [
            word(f"traits.why.{side}", causes=word("names.semicolon").join(self._causes(causes)))
            for side, causes in sides.items()
            if causes
        ]
        opening = self._voice.say("follow_ups.why.opening", verdict=self.verdict().text)
        return [[opening, self.grounds()], ["\n".join(points)], [self._voice.say("traits.why.method")]]

    def _finding(self) -> str:
        return word(f"traits.{self._aim}.{self._tone}", where=word(f"traits.helpers.{self._place}"))

    def _causes(self, causes: tuple[str, ...]) -> list[str]:
        states = (word(f"rules.state.{cause}", **self._names) for cause in causes)
        return [word("traits.cause", state=state, **self._names) for state in states]

    def _sphere(self) -> str:
        key = "traits.shows.planet" if not self._house else f"traits.shows.{self._aim}"
        return word(key, sphere=word(f"traits.sphere.{self._place}"), **self._names) if has(key) else ""

    def _company(self) -> str:
        """What those people are like, by the planet with the most say in their house."""
        leader = leading_planet(self._chart, self._house)
        return word(
            f"traits.company.{'occupant' if self._chart.house(leader) == self._house else 'ruler'}",
            house=self._house_name(self._house),
            planet=names.planet(leader),
            like=word(f"traits.company.{BODIES[leader]}"),
        )

    def _house_name(self, house: int) -> str:
        return names.bare_house(house, self._chart.origin)
