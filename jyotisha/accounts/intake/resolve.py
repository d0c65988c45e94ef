"""From what the form says to real instants, asking wherever it could mean more than one thing."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from django.utils.timezone import now
from django.utils.translation import gettext as _

from jyotisha.accounts.intake import questions
from jyotisha.accounts.intake.periods import SHICHEN, WHOLE_DAY, Period
from jyotisha.accounts.intake.questions import Question
from jyotisha.accounts.intake.sites import Site, fits_its_zone, repairs
from jyotisha.accounts.intake.windows import DAY, MINUTE, Window, around, by_clock, by_sun, hull, whole_minute
from jyotisha.accounts.intake.wording import span, summer_shift
from jyotisha.accounts.models import BirthRevision
from jyotisha.accounts.revisions import ReportedBirth
from jyotisha.astro.sun import sunrise, sunset
from jyotisha.language.zones.names import load_zone, stated_clock
from jyotisha.language.zones.rules import local_mean_time
from jyotisha.problems import Problem

Kind = BirthRevision.TimeKind

_TWILIGHT = timedelta(minutes=45)
_XINJIANG = ("Asia/Urumqi", "Asia/Kashgar")


@dataclass(frozen=True)
class Details:
    days: tuple[date, ...]  # every reading of the typed date
    kind: str
    clock: timedelta | None  # since midnight
    margin: timedelta
    period: Period | None
    source: str  # of the period: clock, sun or unsure
    site: Site
    stated_zone: str = ""  # named beside the time, as in 北京时间14:20


@dataclass
class Review:
    """The questions so far with their answers. Once all are answered, there is a birth."""

    asked: list[tuple[Question, str | None]] = field(default_factory=list)
    birth: ReportedBirth | None = None
    given_day: date | None = None
    summer_time: bool = False  # whether the time was read off a clock while summer time applied


class _Unanswered(Exception):
    pass


def resolve(details: Details, typed: Mapping[str, str]) -> Review:
    """`typed` holds the answers. Raises a translated `Problem` for a time that never was."""
    resolver = _Resolver(details, typed)
    with suppress(_Unanswered):
        resolver.review.birth = resolver.birth()
    return resolver.review


class _Resolver:
    def __init__(self, details: Details, typed: Mapping[str, str]) -> None:
        self.details, self.typed = details, typed
        self.review = Review()
        self.zone = details.site.zone
        self.fixed_offset: timedelta | None = None

    @property
    def clock(self) -> tzinfo:
        return load_zone(self.zone) if self.fixed_offset is None else timezone(self.fixed_offset)

    def birth(self) -> ReportedBirth:
        details = self.details
        day = details.days[0]
        if len(details.days) > 1:
            day = date.fromisoformat(self._ask(questions.which_date(details.days)))
        self.review.given_day = day
        shown = datetime.combine(day, time.min) + (DAY / 2 if details.clock is None else details.clock)
        site = self._checked(details.site, shown)
        self.details = replace(details, site=site)
        self._choose_clock(site, shown)
        if details.kind in (Kind.SUNRISE, Kind.SUNSET):
            instant, window = self._from_sun(day)
        elif details.clock is not None:
            instant, window = self._from_clock(day, details.clock)
        else:
            instant, window = self._from_period(day, details.period or WHOLE_DAY)
        if window.start > now():
            raise Problem("out_of_range", _("That time has not come yet at the place of birth."))
        return ReportedBirth(
            instant,
            *window,
            details.kind,
            site.latitude,
            site.longitude,
            site.labels,
            self.zone,
            self.fixed_offset,
            dict(self.typed),
        )

    def _ask(self, question: Question) -> str:
        answer = self.typed.get(question.name)
        self.review.asked.append((question, answer))
        if answer not in question.options:
            raise _Unanswered
        return answer

    def _checked(self, site: Site, shown: datetime) -> Site:
        if not site.by_hand or fits_its_zone(site, shown):
            return site
        meant = repairs(site, shown)
        return meant.get(self._ask(questions.misfit(site, meant, shown)), site)

    def _choose_clock(self, site: Site, shown: datetime) -> None:
        self.zone = site.zone
        if self.details.stated_zone:
            try:
                clock = stated_clock(self.details.stated_zone, load_zone(site.zone), shown)
            except Problem as problem:
                raise Problem(problem.code, _(problem.message)) from problem
            if not isinstance(clock, ZoneInfo) or clock.key.startswith("UTC"):
                self.fixed_offset = clock.utcoffset(shown)
                return
            self.zone = clock.key
        elif site.zone in _XINJIANG:
            self.zone = self._ask(questions.xinjiang())
        self.fixed_offset = local_mean_time(shown.replace(tzinfo=self.clock), site.longitude)

    def _from_sun(self, day: date) -> tuple[datetime, Window]:
        crossing = sunrise if self.details.kind == Kind.SUNRISE else sunset
        try:
            instant = crossing(day, self.details.site.latitude, self.details.site.longitude, self.clock)
        except Problem as problem:
            raise Problem(problem.code, _(problem.message)) from problem
        instant = whole_minute(instant - MINUTE / 2)
        return instant, around(instant, _TWILIGHT)

    def _from_clock(self, day: date, since_midnight: timedelta) -> tuple[datetime, Window]:
        margin = self.details.margin

        def shown(day: date) -> datetime:
            return datetime.combine(day, time.min) + since_midnight // MINUTE * MINUTE

        # A record gives its own date. A memory of 00:20 "on the 3rd" may well mean the night of the 3rd.
        if self.details.kind == Kind.REMEMBERED:
            day = self._night(day, lambda day: around(shown(day), margin))
        instants = self._instants(shown(day))
        return instants[0], hull(*(around(instant, margin) for instant in instants))

    def _instants(self, shown: datetime) -> list[datetime]:
        """When the clock showed this: once, or twice if it was put back and the user cannot say which."""
        before, after = (shown.replace(tzinfo=self.clock, fold=fold).utcoffset() or timedelta() for fold in (0, 1))
        folds = [0]
        if before < after:
            self.fixed_offset = {"before": before, "after": after}[self._ask(questions.skipped(before, after))]
        elif before > after:
            folds = {"first": [0], "second": [1], "unsure": [0, 1]}[self._ask(questions.repeated(before, after))]
        else:
            self._allow_standard_time(shown.replace(tzinfo=self.clock))
        return [whole_minute(shown.replace(tzinfo=self.clock, fold=fold)) for fold in folds]

    def _from_period(self, day: date, period: Period) -> tuple[datetime, Window]:
        if self.details.source != "sun":
            midnight = datetime.combine(day, time.min, self.clock)
            self._allow_standard_time(*(midnight + timedelta(hours=h) for h in (period.first_hour, period.end_hour)))

        def shown(day: date) -> Window:
            start, end = (each.astimezone(self.clock).replace(tzinfo=None) for each in self._window(day, period))
            return Window(start, end)

        window = self._window(self._night(day, shown), period)
        # The minute that stands for the window stays on the given date if any of the window does.
        whole_day = by_clock(day, WHOLE_DAY, self.clock) or window
        on_the_day = Window(max(window.start, whole_day.start), min(window.end, whole_day.end))
        return (on_the_day if on_the_day.start <= on_the_day.end else window).middle, window

    def _window(self, day: date, period: Period) -> Window:
        windows = [by_clock(day, period, self.clock)] if self.details.source != "sun" else []
        if self.details.source != "clock":
            windows.append(by_sun(day, period, self.details.site.longitude, self.clock))
        if not any(windows):
            raise Problem("nonexistent_time", _("The clocks there skipped that whole stretch. Check the date."))
        return hull(*filter(None, windows))

    def _night(self, day: date, shown: Callable[[date], Window]) -> date:
        """The day to count from. It is asked if the window, as `shown` by the clock, leaves the given date."""
        start, end = shown(day)
        # 子时 is midnight by name, even where the sun puts all of it after the clock's.
        if start.date() < day or self.details.period is SHICHEN["zi"]:
            days = {"start": day, "end": day + DAY}
        elif end.date() > day:
            days = {"start": day - DAY, "end": day}
        else:
            return day
        spans = {side: span(*shown(each)) for side, each in days.items()}
        return days[self._ask(questions.which_night(day, spans))]

    def _allow_standard_time(self, *moments: datetime) -> None:
        for moment in moments:
            if shift := summer_shift(moment, self.clock):
                self.review.summer_time = True
                if self.typed.get("standard_time"):
                    self.fixed_offset = (moment.utcoffset() or timedelta()) - shift
                return
