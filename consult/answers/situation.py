"""What an answer is made from, and what it is."""

from dataclasses import dataclass, field
from datetime import date

from consult.questions.question import Question
from jyotisha.judgement.life import Life
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.results import Judgement
from jyotisha.language.guard import Facts


@dataclass(frozen=True)
class Person:
    natal: Natal
    life: Life = field(default_factory=Life)
    name: str = ""
    """Already escaped for Markdown."""


@dataclass(frozen=True)
class Exchange:
    """An earlier question and its answer, from the same birth details."""

    question: Question
    judgement: Judgement | None = None
    text: str = ""
    """Only ever used to avoid saying the same thing again."""
    was_reading: bool = False


@dataclass(frozen=True)
class Situation:
    person: Person
    today: date
    earlier: tuple[Exchange, ...] = ()
    """The oldest first."""
    is_self: bool = True
    partner: Person | None = None
    """Whom a match is with, once that is known."""
    has_others: bool = False
    """Whether the account has other profiles."""
    price: int | None = None
    """Of a reading, where there is one to quote."""


@dataclass(frozen=True)
class FollowUp:
    """A button that sends `text`, whose meaning is known to be `question`."""

    text: str
    question: Question


@dataclass(frozen=True)
class Answer:
    text: str
    judgement: Judgement | None = None
    is_reading: bool = False
    """Whether it is a new reading, and so paid for."""
    follow_ups: tuple[FollowUp, ...] = ()
    menu: str = ""
    """One of `consult.menus.Menu`, in place of follow-ups."""
    offer: str = ""
    """The reason for which a rectification is to be offered."""
    facts: Facts = field(default_factory=Facts)
    """Clock times and figures that it states beyond the chart, for the guard."""
    note: str = ""
    """What the answer owes to the minute of birth, if anything. `text` includes it."""
    appendix: str = ""
    """Facts of other charts than the person's own. The server states them after either writer's text."""
