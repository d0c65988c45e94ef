"""Everything that the engine makes of one matter, as far as a report goes."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property

from consult.answers import names
from consult.answers.judging import add_months, ahead
from consult.answers.voice import Voice, has, word
from jyotisha.judgement.engine import judge, promise_of
from jyotisha.judgement.findings import Finding, Tone, by_weight
from jyotisha.judgement.horoscope import Horoscope, horoscopes
from jyotisha.judgement.life import Life, Status
from jyotisha.judgement.matters import FACTORS, Factors, Matter
from jyotisha.judgement.natal import LAST_DATE, Natal
from jyotisha.judgement.periods import judge_period
from jyotisha.judgement.results import MatterJudgement, PeriodJudgement, Window
from jyotisha.judgement.rules import findings_in

YEARS_AHEAD = 5
_YEARS_BACK = 15
_YOUNGEST_MEMORY = 8
_SHORTEST_PART = timedelta(days=75)


@dataclass(frozen=True)
class Study:
    natal: Natal
    matter: Matter
    today: date
    is_of_a_year: bool = False
    life: Life = field(default_factory=Life)
    voice: Voice = field(default_factory=Voice)
    """Shared by the sections of one text, so that they do not repeat each other."""
    counted_from: int | None = None
    """The body to count houses from, for a second reading of the birth chart."""

    @property
    def factors(self) -> Factors:
        return FACTORS[self.matter]

    @property
    def area(self) -> str:
        return word(f"{self.matter}.words.area")

    @property
    def end(self) -> date:
        last = ahead(self.today, 12)[1] if self.is_of_a_year else date(self.today.year + YEARS_AHEAD, 12, 31)
        return min(last, LAST_DATE)

    @property
    def is_of_age(self) -> bool:
        """Whether the matter can have windows in the years ahead."""
        youngest, oldest = self.factors.ages
        return self.natal.age(self.end) >= youngest and self.natal.age(self.today) < oldest

    @property
    def is_of_a_marriage(self) -> bool:
        """The usual texts for relationships speak of meeting people."""
        return self.matter == Matter.RELATIONSHIP and self.life.status == Status.MARRIED

    @cached_property
    def chart(self) -> Horoscope:
        own = horoscopes(self.natal, self.factors.divisions).own
        return own if self.counted_from is None else replace(own, origin=self.counted_from)

    @property
    def promise(self) -> Tone:
        return promise_of(self.natal, self.matter)[0]

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        if self.counted_from is None:
            return promise_of(self.natal, self.matter)[1]
        return by_weight(findings_in(self.matter, self.chart))

    @cached_property
    def judgement(self) -> MatterJudgement:
        return judge(self.natal, self.matter, self.today, self.end)

    @property
    def remembered_from(self) -> date | None:
        """The start of the past that is worth comparing, if there is a year of it."""
        first = max(
            add_months(self.natal.born, 12 * max(self.factors.ages[0], _YOUNGEST_MEMORY)),
            add_months(self.today, -12 * _YEARS_BACK),
        )
        return first if first <= add_months(self.today, -12) else None

    @cached_property
    def past_windows(self) -> tuple[Window, ...]:
        if not self.remembered_from:
            return ()
        return judge(self.natal, self.matter, self.remembered_from, self.today.replace(day=1) - timedelta(1)).windows

    @cached_property
    def parts(self) -> list[PeriodJudgement]:
        """The calendar years ahead or, of a single year, its quarters. A remnant of the first is left out."""
        months = 3 if self.is_of_a_year else 12
        first = add_months(self.today, self.today.day > 15) if self.is_of_a_year else date(self.today.year, 1, 1)
        starts = (add_months(first, months * step) for step in range(4 if self.is_of_a_year else YEARS_AHEAD + 1))
        spans = [(max(start, self.today), min(add_months(start, months) - timedelta(1), self.end)) for start in starts]
        return [self.period(*span) for span in spans if span[1] - span[0] >= _SHORTEST_PART]

    def period(self, start: date, end: date) -> PeriodJudgement:
        return judge_period(self.natal, self.matter, start, end)

    def about(self, matter: Matter) -> "Study":
        return self if matter == self.matter else replace(self, matter=matter)

    def house(self, number: int) -> str:
        return names.house(number, self.matter, self.chart.origin)

    def counsel(self, window: Window) -> str:
        """What such a window is for."""
        table = f"{self.matter}.married" if self.is_of_a_marriage else self.matter
        return self.voice.say_once(f"report_matters.{table}.window.{window.tone}")

    def todo(self) -> str:
        married = "report_matters.relationship.married.todo"
        return self.voice.say(married if self.is_of_a_marriage else f"{self.matter}.asked.todo")

    def say(self, key: str, **values: object) -> str:
        """A text of `report.toml`: the matter's own, if it has one."""
        own = f"report.{self.matter}.{key}"
        return self.voice.say(own if has(own) else f"report.{key}", area=self.area, **values)
