"""Simulated people, for measuring the rectification engine."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Literal, Protocol

import numpy as np

from rectification.scoring import Domain, Event, Period, Question, Window
from rectification.scoring.activity import Charts, activity_of
from rectification.scoring.months import COLUMN, EPOCH, YEAR, day_number, usual_rates

TODAY = date(2026, 12, 25)
FIRST_BIRTH = datetime(1960, 1, 1, tzinfo=UTC)
BIRTH_YEARS = 40
# People volunteer events from this age on.
TOLD_FROM_AGE = 15
FORGOTTEN = MISDATED = 0.1

Choice = int | Literal["none", "unsure", "skip"]


class Person(Protocol):
    memories: list[Event]

    def choose(self, question: Question) -> Choice: ...


def random_window(random: np.random.Generator, hours: int) -> Window:
    start = FIRST_BIRTH + timedelta(minutes=int(random.integers(round(BIRTH_YEARS * YEAR * 1440))))
    return Window(
        start=start,
        end=start + timedelta(hours=hours, minutes=-1),
        latitude=random.uniform(-40, 55),
        longitude=random.uniform(-180, 180),
    )


def live(random: np.random.Generator, window: Window, born: datetime | None) -> list[tuple[Domain, date]]:
    """A life's events in random order, drawn day by day: by the rules for the chart of `born`, or by age alone."""
    days = np.arange(day_number(window.end.date()) + 1, day_number(TODAY))
    rates = usual_rates((days - days[0]) / YEAR) / YEAR
    if born:
        chart = Charts(window.model_copy(update={"start": born, "end": born}))
        active = rates * activity_of(chart.points(days + 0.5)[:, 0, : len(Domain)])
        rates = active * rates.sum(axis=0) / active.sum(axis=0)
    happened = random.permutation(np.argwhere(random.random(rates.shape) < rates))
    return [(list(COLUMN)[column], EPOCH + timedelta(days=int(days[day]))) for day, column in happened]


def month_of(day: date) -> Period:
    following = (day.replace(day=28) + timedelta(days=4)).replace(day=1)
    return Period(start=day.replace(day=1), end=following - timedelta(days=1))


def remember(random: np.random.Generator, window: Window, life: list[tuple[Domain, date]]) -> list[Event]:
    """Each event's month. One in five is forgotten, or misdated by three months to two years."""
    memories = []
    for number, (domain, day) in enumerate(life):
        luck = random.random()
        if luck < MISDATED:
            day += timedelta(days=int(random.choice([-1, 1]) * random.integers(90, 731)))
        if luck < 1 - FORGOTTEN and window.end.date() < day <= TODAY:
            memories.append(Event(id=str(number), domain=domain, **month_of(day).model_dump()))
    return memories


def tellable(window: Window, memories: list[Event]) -> list[Event]:
    return [event for event in memories if (event.start - window.start.date()).days > TOLD_FROM_AGE * YEAR]


@dataclass
class Truthful:
    """Answers from memory."""

    memories: list[Event]

    def choose(self, question: Question) -> Choice:
        recalled = (event for event in self.memories if event.domain == question.domain)
        return next((n for e in recalled for n, period in enumerate(question.periods) if period.overlaps(e)), "none")


@dataclass
class Guessing:
    """Picks any period or "none"; or, if `agreeable`, always some period."""

    memories: list[Event]
    random: np.random.Generator
    agreeable: bool

    def choose(self, question: Question) -> Choice:
        index = int(self.random.integers(len(question.periods) + (not self.agreeable)))
        return index if index < len(question.periods) else "none"
