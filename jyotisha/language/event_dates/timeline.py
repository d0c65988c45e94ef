"""Date words placed on one person's timeline."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from jyotisha.language import calendars, messages
from jyotisha.language.calendars import Span
from jyotisha.language.event_dates.mentions import Mention
from jyotisha.language.event_dates.parts import NEEDS_ANCHOR, NEEDS_YEAR, TWO_READINGS, VAGUE, Anchor, Days, Parts
from jyotisha.problems import Problem


@dataclass(frozen=True)
class Timeline:
    born: date
    today: date
    previous: Span | None
    asked_year: int | None
    milestones: Mapping[str, Span] = field(default_factory=dict)
    """The dates of events that others are counted from, by kind."""

    def place(self, mention: Mention) -> Span:
        """The lived days that a mention names."""
        return self.clip(self.range(mention.first, mention.last) if mention.last else self.span(mention.first))

    def span(self, parts: Parts) -> Span:
        if parts.doubt:
            raise parts.doubt.problem()
        if parts.calendar == "either":
            raise TWO_READINGS.problem()
        anchor = parts.anchor
        if anchor is None:
            if self.asked_year is None:
                raise NEEDS_YEAR.problem()
            return self._in_year(self.asked_year, parts)
        if anchor.unit != "year":
            return self._short_shift(anchor, parts)
        if anchor.origin in ("university", "child_born"):
            return self._since_milestone(anchor, parts)
        if anchor.origin == "latest":
            return self._latest(parts)
        if anchor.origin == "following":
            return self._following(parts)
        if anchor.origin in ("age", "nominal_age"):
            return self._at_age(anchor, parts)
        return self._in_year(self._year(anchor, parts), parts)

    def range(self, first: Parts, last: Parts) -> Span:
        """From one date to another. An end that lacks its year or month borrows it from the other."""
        if first.anchor is None and last.anchor:
            end = self.span(last)
            start = self.span(replace(first, anchor=last.anchor))
            if start.start > end.end:
                start = self._in_year(start.start.year - 1, first)
        else:
            start = self.span(first)
            end = self._range_end(first, start, last)
        if end.end < start.start:
            raise Problem("invalid_date", messages.BACKWARD_RANGE)
        return Span(start.start, end.end)

    def clip(self, span: Span) -> Span:
        """The part of a span that has been lived."""
        if span.end < self.born:
            raise _before_birth()
        if span.start > self.today:
            raise _in_future()
        return Span(max(span.start, self.born), min(span.end, self.today))

    def _range_end(self, first: Parts, start: Span, last: Parts) -> Span:
        if last.anchor:
            return replace(self, previous=Span(start.start, start.start)).span(last)
        whole = replace(last, anchor=first.anchor, months=last.months or first.months)
        whole = replace(whole, calendar=last.calendar if last.calendar == "lunar" else first.calendar or last.calendar)
        end = self.span(whole)
        wraps = end.end < start.start and last.months and last.months != first.months and whole.calendar != "lunar"
        return self._in_year(end.start.year + 1, whole) if wraps else end

    def _year(self, anchor: Anchor, parts: Parts) -> int:
        if anchor.origin in ("calendar", "landmark"):
            return anchor.count
        if anchor.origin == "century":
            return calendars.full_year(anchor.count, self.today)
        if anchor.origin == "previous":
            if self.previous is None and self.asked_year is not None:
                return self.asked_year + anchor.count
            return self._previous_within("%Y").start.year + anchor.count
        year = self.today.year + anchor.count
        in_winter = parts.months and parts.months.season and parts.months.first == 12
        if in_winter and anchor.count == 0 and self.today.month < 11:
            return year - 1
        # Early in the year, people differ on whether the old winter or lunar year is already last year's.
        if in_winter and self.today.month <= 2:
            raise TWO_READINGS.problem()
        if parts.calendar == "lunar" and calendars.lunar_year_of(self.today) != self.today.year:
            raise TWO_READINGS.problem()
        return year

    def _previous_within(self, period: str) -> Span:
        """The previous event, provided that it all lies in one period, given as a date format."""
        if self.previous is None or format(self.previous.start, period) != format(self.previous.end, period):
            raise NEEDS_ANCHOR.problem()
        return self.previous

    def _short_shift(self, anchor: Anchor, parts: Parts) -> Span:
        monthly = anchor.unit == "month"
        if parts.months or parts.calendar == "lunar" or (parts.days and not monthly):
            raise VAGUE.problem()
        origin = self.today if anchor.origin == "today" else self._previous_within("%Y%m" if monthly else "%Y%j").start
        self._check_year(origin.year + anchor.count // {"month": 12, "week": 52, "day": 365}[anchor.unit])
        if monthly:
            return _days_of(_month(origin.year, origin.month + anchor.count), parts.days)
        if anchor.unit == "week":
            monday = origin + timedelta(weeks=anchor.count, days=-origin.weekday())
            return Span(monday, monday + timedelta(6))
        return Span(origin + timedelta(anchor.count), origin + timedelta(anchor.count))

    def _since_milestone(self, anchor: Anchor, parts: Parts) -> Span:
        """A year at university, or of a child's age, once the enrolment or the birth has been told."""
        began = self.milestones.get(anchor.origin)
        if anchor.origin == "child_born":
            if not began or parts.months:
                raise VAGUE.problem()
            first, last = (_month(day.year + anchor.count, day.month) for day in (began.start, began.end))
            return Span(first.start, _month(last.end.year + 1, last.end.month).end)
        if not began or parts.months or began.start.year != began.end.year:
            raise NEEDS_ANCHOR.problem()
        year = began.start.year + anchor.count
        return Span(date(year, 9, 1), date(year + 1, 8, 31))

    def _latest(self, parts: Parts) -> Span:
        for back in range(3):
            span = self._in_year(self.today.year - back, parts)
            if span.end < self.today:
                break
        return span

    def _following(self, parts: Parts) -> Span:
        ended = self._previous_within("%Y").end
        span = self._in_year(ended.year, parts)
        return span if span.start > ended else self._in_year(ended.year + 1, parts)

    def _at_age(self, anchor: Anchor, parts: Parts) -> Span:
        if anchor.origin == "nominal_age":
            # One is 1 at birth and a year older at each lunar New Year.
            year = self._check_year(calendars.lunar_year_of(self.born) + anchor.count - 1)
            whole = calendars.lunar_year(year)
        else:
            year = self._check_year(self.born.year + anchor.count)
            whole = Span(self._birthday(year), self._birthday(year + 1) - timedelta(1))
        if parts.months is None:
            return whole
        # "The March of the year I was 25" is clear only if that calendar year's March came after the birthday.
        part = self._in_year(year, parts)
        if part.start < whole.start:
            raise TWO_READINGS.problem()
        return part

    def _birthday(self, year: int) -> date:
        month = calendars.gregorian_month(year, self.born.month)
        return month.start.replace(day=min(self.born.day, month.end.day))

    def _in_year(self, year: int, parts: Parts) -> Span:
        self._check_year(year)
        months, lunar = parts.months, parts.calendar == "lunar"
        if parts.term:
            return Span(*[calendars.solar_term(year, parts.term)] * 2)
        if parts.days and (months is None or months.first != months.last):
            raise VAGUE.problem()
        if lunar and months and months.season:
            raise TWO_READINGS.problem()
        if months is None:
            return calendars.lunar_year(year) if lunar else Span(date(year, 1, 1), date(year, 12, 31))
        if lunar:
            first, last = (calendars.lunar_month(year, month, months.leap) for month in (months.first, months.last))
        else:
            first, last = calendars.gregorian_month(year, months.first), _month(year, months.last)
        return _days_of(Span(first.start, last.end), parts.days)

    def _check_year(self, year: int) -> int:
        """Keep years far outside the life away from the calendars, which cannot all handle them."""
        if year < self.born.year - 2:
            raise _before_birth()
        if year > self.today.year + 10:
            raise _in_future()
        return year


def _month(year: int, month: int) -> Span:
    """A Gregorian month, counting on past December or back before January."""
    years, index = divmod(month - 1, 12)
    return calendars.gregorian_month(year + years, index + 1)


def _days_of(month: Span, days: Days | None) -> Span:
    if days is None:
        return month
    return Span(*(month.end if day is None else calendars.day_of(month, day) for day in (days.first, days.last)))


def _before_birth() -> Problem:
    return Problem("before_birth", messages.BEFORE_BIRTH)


def _in_future() -> Problem:
    return Problem("in_future", messages.AFTER_TODAY)
