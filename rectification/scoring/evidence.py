"""What a scoring is given. Bad input raises `Problem` as soon as a model is built."""

from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from typing import Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, field_validator, model_validator

from jyotisha.astro.conventions import STANDARD, Conventions
from jyotisha.problems import Problem

MAX_EVENTS = 60
MAX_QUESTIONS = 12
LONGEST_DAY = timedelta(hours=25)
MINUTE = timedelta(minutes=1)
# No clock is further from UTC than this, which bounds the local date of an instant.
WIDEST_OFFSET = timedelta(hours=15)
EARLIEST_BIRTH = datetime(1900, 1, 1, tzinfo=UTC) - WIDEST_OFFSET


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Domain(StrEnum):
    EDUCATION = "education"
    RELOCATION = "relocation"
    RELATIONSHIP = "relationship"
    CAREER = "career"
    FINANCE = "finance"
    HEALTH = "health"
    CHILDREN = "children"


class Window(Frozen):
    """The minutes from `start` to `end`, both included. They are kept in UTC, so clock changes cannot matter."""

    start: AwareDatetime
    end: AwareDatetime
    latitude: float
    longitude: float
    conventions: Conventions = STANDARD

    @field_validator("start", "end")
    @classmethod
    def _in_utc(cls, instant: datetime) -> datetime:
        if instant < EARLIEST_BIRTH:
            raise Problem("birth_out_of_range", "The window must not begin before 1900.")
        if instant.year == date.max.year:
            raise Problem("birth_out_of_range", "The window lies in the future.")
        return instant.astimezone(UTC)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.end < self.start:
            raise Problem("reversed_window", "The window ends before it starts.")
        if self.end - self.start > LONGEST_DAY:
            raise Problem("window_too_long", "The window is longer than one whole day.")
        if not -90 < self.latitude < 90:
            raise Problem("invalid_coordinates", f"Latitude must lie between -90 and 90, not {self.latitude}.")
        if not -180 <= self.longitude <= 180:
            raise Problem("invalid_coordinates", f"Longitude must lie between -180 and 180, not {self.longitude}.")
        return self

    @property
    def minutes(self) -> int:
        return (self.end - self.start) // MINUTE + 1

    def instant(self, index: int) -> datetime:
        return self.start + index * MINUTE


class Period(Frozen):
    """The days from `start` to `end`, both included."""

    start: date
    end: date

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.end < self.start:
            raise Problem("reversed_dates", f"The dates {self.start} to {self.end} end before they start.")
        return self

    def overlaps(self, other: "Period") -> bool:
        return self.start <= other.end and other.start <= self.end

    def contains(self, other: "Period") -> bool:
        return self.start <= other.start and other.end <= self.end


class Event(Period):
    """Something that happened on one day of the period."""

    id: str
    domain: Domain

    @field_validator("domain", mode="before")
    @classmethod
    def _known_domain(cls, name: object) -> Domain:
        try:
            return Domain(str(name).strip().lower())
        except ValueError:
            raise Problem("invalid_domain", f"Unknown domain {name!r:.40}; use one of {', '.join(Domain)}.") from None


class Question(Frozen):
    """Did something of this domain happen in one of these periods? They are whole months or years, in order."""

    id: str
    domain: Domain
    periods: tuple[Period, ...] = Field(min_length=1)


class Answer(Frozen):
    """`choice` is an index into the question's periods, or one of the three other replies."""

    question: Question
    choice: int | Literal["none", "unsure", "skip"]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if isinstance(self.choice, int) and not 0 <= self.choice < len(self.question.periods):
            raise Problem("invalid_choice", f"The question has no period number {self.choice}.")
        return self

    @property
    def period(self) -> Period | None:
        return self.question.periods[self.choice] if isinstance(self.choice, int) else None


class Evidence(Frozen):
    window: Window
    events: tuple[Event, ...] = ()
    answers: tuple[Answer, ...] = ()
    today: date
    declined: tuple[Domain, ...] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.events) > MAX_EVENTS:
            raise Problem("too_many_events", f"At most {MAX_EVENTS} events can be scored, not {len(self.events)}.")
        born = (self.window.start - WIDEST_OFFSET).date()
        if born > self.today:
            raise Problem("birth_out_of_range", "The window lies in the future.")
        dated: list[tuple[Domain, Period]] = [(event.domain, event) for event in self.events]
        dated += [(a.question.domain, period) for a in self.answers for period in a.question.periods]
        for domain, period in dated:
            if period.end < born:
                raise Problem("event_before_birth", f"The {domain} date {period.end} is before the birth.")
            if period.start > self.today:
                raise Problem("event_in_future", f"The {domain} date {period.start} is in the future.")
        return self
