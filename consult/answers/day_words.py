"""The dates, hours and findings of days, in words."""

from datetime import date, datetime, time, timedelta

from django.utils.formats import date_format

from consult.answers.voice import Voice, has, word
from consult.facts import wording
from consult.markdown import escape_markdown
from jyotisha.astro.panchanga import DAY_YOGAS, KARANAS, TITHIS, Panchanga
from jyotisha.astro.zodiac import BODIES, MOON
from jyotisha.judgement import days
from jyotisha.judgement.day_rules import TARAS
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.life import City
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.results import PeriodJudgement
from jyotisha.language.guard import Facts

_YEAR_IS_PLAIN = timedelta(days=120)


def full_date(day: date) -> str:
    return date_format(day, word("days.date.long"))


def _weekday(day: date) -> str:
    return word(f"days.date.weekday.{day.weekday()}")


class DayWords:
    """Remembers each clock time that it gives, for the guard. Without `today`, dates are written in full."""

    def __init__(self, natal: Natal, city: City | None, today: date | None = None, voice: Voice | None = None) -> None:
        self.voice = voice or Voice()
        self.facts = Facts()
        self._natal, self._city, self._today = natal, city, today
        self._almanacs: dict[date, Panchanga] = {}

    def almanac(self, day: date) -> Panchanga:
        if day not in self._almanacs:
            [self._almanacs[day]] = days.almanac(self._natal, day, day, self._city)
        return self._almanacs[day]

    def month_day(self, day: date) -> str:
        if self._today and abs(day - self._today) < _YEAR_IS_PLAIN:
            return date_format(day, word("days.date.short"))
        return full_date(day)

    def day(self, day: date, *, with_year: bool = False, table: str = "near") -> str:
        """With its weekday, or as today or tomorrow."""
        near = f"days.date.{table}.{(day - self._today).days if self._today else None}"
        written = full_date(day) if with_year else self.month_day(day)
        return word(near if has(near) else "days.date.with_weekday", date=written, weekday=_weekday(day))

    def period(self, period: PeriodJudgement) -> str:
        if period.start == period.end:
            return self.day(period.start, table="on")
        return word("days.date.stretch", first=self.month_day(period.start), last=self.month_day(period.end))

    def listed(self, periods: list[PeriodJudgement]) -> str:
        return wording.listed(map(self.period, periods))

    def _clock(self, instant: datetime) -> time:
        local = (instant + timedelta(seconds=30)).astimezone(days.zone_of(self._natal, self._city))
        return time(local.hour, local.minute)

    def rahu_kalam(self, day: date, *, is_named: bool = False) -> str:
        if not (hours := self.almanac(day).rahu_kalam):
            return ""
        start, end = map(self._clock, hours)
        self.facts |= Facts(frozenset({start, end}), frozenset({(start, end)}))
        is_known = self.voice.has_said(word("days.rahu.name"))
        return self.voice.say(
            "days.rahu.again" if is_known else "days.rahu.first",
            day=word("days.rahu.on", day=self.month_day(day)) if is_named else word("days.rahu.that_day"),
            hours=f"{start:%H:%M}–{end:%H:%M}",
            place=escape_markdown(self._city.name) if self._city else word("days.rahu.birthplace"),
        )

    def _part(self, finding: Finding, day: date) -> str:
        """Until or from the minute at which the Moon moves on, where that divides the daylight."""
        if finding.amount == 1:
            return word("days.part.whole")
        almanac = self.almanac(day)
        turn = self._clock((almanac.nakshatra if finding.rule.startswith("tara") else almanac.moon_sign).ends)
        self.facts |= Facts(frozenset({turn}))
        return word("days.part.from" if finding.rule.endswith("_later") else "days.part.until", time=f"{turn:%H:%M}")

    def clause(self, finding: Finding, day: date, act: str) -> str:
        """In everyday words."""
        if finding.rule.startswith("tara_bala"):
            key = f"days.tara.{finding.detail}"
            return word(
                "days.tara.clause",
                part=self._part(finding, day),
                name=word(f"{key}.name"),
                aside=self.voice.say_once("days.tara.aside"),
                means=self.voice.say(f"{key}.means"),
            )
        if finding.rule.startswith("chandra_bala"):
            key = f"days.moon.{_side(finding)}.{finding.house}"
            part = self._part(finding, day)
            return word("days.moon.clause", part=part, place=word(f"{key}.place"), means=word(f"{key}.means"))
        if finding.placements:
            return word(f"days.clause.{finding.rule}.{BODIES[finding.placements[0].body]}")
        kind = word(f"days.kind.{finding.detail}") if finding.rule.startswith("day_star") else ""
        count, unit = f"{finding.amount or 0:g}", word("days.clause.day" if finding.amount == 1 else "days.clause.days")
        return word(f"days.clause.{finding.rule}", kind=kind, act=act, weekday=_weekday(day), count=count, days=unit)

    def ground(self, finding: Finding, day: date, act: str) -> str:
        """In the tradition's terms, with the side that it takes."""
        if finding.rule.startswith("tara_bala"):
            name, place = word(f"days.tara.{finding.detail}.name"), list(TARAS).index(finding.detail) + 1
            ground = word("days.ground.tara", part=self._part(finding, day), place=place, name=name)
        elif finding.placements:
            place = finding.placements[0].house
            body = finding.placements[0].body
            key = "days.ground.moon" if body == MOON else "days.ground.planet"
            ground = word(key, date=full_date(day), planet=wording.body(body), house=wording.house(place))
        else:
            ground = self.clause(finding, day, act)
        if not finding.holds:
            ground = word("days.ground.unsteady", ground=ground)
        return word("days.ground.line", side=word(f"days.ground.{_side(finding)}"), ground=ground)

    def limbs(self, day: date) -> str:
        almanac = self.almanac(day)
        return word(
            "days.ground.almanac",
            day=self.month_day(day),
            tithi=TITHIS[almanac.tithi.number - 1],
            star=wording.nakshatra(almanac.nakshatra.number - 1),
            yoga=DAY_YOGAS[almanac.yoga.number - 1],
            karana=KARANAS[almanac.karana.number - 1],
        )


def _side(finding: Finding) -> str:
    return "helps" if finding.effect > 0 else "hinders"
