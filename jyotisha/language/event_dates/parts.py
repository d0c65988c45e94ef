"""What date words say, before anyone knows whose life they are about."""

from dataclasses import dataclass
from typing import Literal

from jyotisha.language import messages
from jyotisha.problems import Problem

Unit = Literal["year", "month", "week", "day"]
Origin = Literal[
    "calendar",
    "landmark",
    "century",
    "today",
    "previous",
    "age",
    "nominal_age",
    "latest",
    "following",
    "university",
    "child_born",
]


@dataclass(frozen=True)
class Anchor:
    """`count` units from an origin: 2016 is 2016 calendar years, and 上个月 is -1 months from today."""

    origin: Origin
    count: int = 0
    unit: Unit = "year"


@dataclass(frozen=True)
class Months:
    """A run of months in a year. A season has `season` set; winter runs on to month 14."""

    first: int
    last: int
    leap: bool = False
    season: bool = False

    def holds(self, other: "Months") -> bool:
        return self.first <= other.first and other.last <= self.last


@dataclass(frozen=True)
class Days:
    """A run of days in a month; None stands for its last day."""

    first: int | None
    last: int | None


@dataclass(frozen=True)
class Doubt:
    """A reason to ask the user."""

    code: str
    message: str

    def problem(self) -> Problem:
        return Problem(self.code, self.message)


VAGUE = Doubt("no_date", messages.NO_DATE)
OPEN_ENDED = Doubt("no_date", messages.OPEN_ENDED)
NEEDS_YEAR = Doubt("needs_year", messages.NEEDS_YEAR)
NEEDS_ANCHOR = Doubt("needs_year", messages.NEEDS_ANCHOR)
TWO_READINGS = Doubt("ambiguous_date", messages.SEVERAL_READINGS)
SEVERAL_DATES = Doubt("ambiguous_date", messages.SEVERAL_DATES)


@dataclass(frozen=True)
class Parts:
    """The slots of one date. Neighbouring words fill different slots: 去年, 农历, 八月, 十五."""

    anchor: Anchor | None = None
    months: Months | None = None
    days: Days | None = None
    term: str | None = None
    calendar: Literal["lunar", "gregorian", "either"] | None = None
    doubt: Doubt | None = None

    def clashes(self, other: "Parts") -> bool:
        """Whether both fill one slot. Later words may narrow or repeat earlier ones: 夏天7月, 10月1日国庆节."""
        return bool(
            (self.anchor and other.anchor)
            or (self.months and other.months and (other.anchor or not self.months.holds(other.months)))
            or (self.days and other.days and self.days != other.days)
        )

    def __or__(self, other: "Parts") -> "Parts":
        stated = [calendar for calendar in (self.calendar, other.calendar) if calendar not in (None, "either")]
        return Parts(
            self.anchor or other.anchor,
            other.months or self.months,
            self.days or other.days,
            self.term or other.term,
            stated[0] if stated else self.calendar or other.calendar,
            self.doubt or other.doubt or (TWO_READINGS if len(set(stated)) > 1 else None),
        )


def year(number: int) -> Parts:
    return Parts(Anchor("calendar", number))


def months(first: int, last: int | None = None) -> Parts:
    return Parts(months=Months(first, last or first))


def day(number: int) -> Parts:
    return Parts(days=Days(number, number))
