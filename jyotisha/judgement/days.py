"""Days, and stretches too short for the dashas and the slow planets to tell apart."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta, tzinfo
from statistics import fmean

from jyotisha.astro.panchanga import LAST_DATE, Panchanga, panchangas
from jyotisha.judgement import day_rules
from jyotisha.judgement.findings import Finding, Tone, by_weight, tone_of
from jyotisha.judgement.life import City
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.results import Judgement, PeriodJudgement
from jyotisha.language.births import load_zone
from jyotisha.problems import Problem

RULES = (*day_rules.RULES, "supportive_days", "demanding_days")
SHORT_DAYS = 27
"""In this many days the Moon has been through every nakshatra, so a longer period is judged by other things."""
MOST_DAYS = 93

# The mean of a day's effects among random people and days, and the scores between which a period is mixed.
_ORDINARY = 0.27
_BOUNDS = (-0.62, 0.45)
_TIE = 0.35
_BARS_A_START = ("day_star_harsh", "tithi_empty", "tithi_dark")


def is_short(start: date, end: date) -> bool:
    return (end - start).days + 1 < SHORT_DAYS


def zone_of(natal: Natal, city: City | None) -> tzinfo:
    return load_zone(city.zone) if city else natal.zone


def almanac(natal: Natal, start: date, end: date, city: City | None) -> list[Panchanga]:
    """In the present city, else at the birthplace."""
    if not natal.born <= start <= end <= LAST_DATE:
        raise Problem("date_out_of_range", f"Days can be judged from the birth to {LAST_DATE}.")
    if (end - start).days >= MOST_DAYS:
        raise Problem("period_too_long", f"At most {MOST_DAYS} days are judged one by one.")
    days = [start + timedelta(days=each) for each in range((end - start).days + 1)]
    place = city or natal
    return panchangas(days, place.latitude, place.longitude, zone_of(natal, city), natal.conventions)


def judge_days(
    natal: Natal, start: date, end: date, city: City | None = None, matter: Matter = Matter.GENERAL
) -> list[PeriodJudgement]:
    """Each day from `start` to `end`, in order."""
    rules = day_rules.DayRules(natal, matter)
    return [judge_almanac(rules, day, matter) for day in almanac(natal, start, end, city)]


def judge_almanac(rules: day_rules.DayRules, day: Panchanga, matter: Matter) -> PeriodJudgement:
    findings = rules.findings(day)
    score = round(sum(each.effect for each in findings) - _ORDINARY, 2)
    return PeriodJudgement(matter, day.day, day.day, tone_of(score, _BOUNDS), score, findings)


def judge_day(natal: Natal, day: date, city: City | None = None, matter: Matter = Matter.GENERAL) -> PeriodJudgement:
    return judge_days(natal, day, day, city, matter)[0]


def _merit(day: PeriodJudgement) -> tuple[bool, float]:
    """A good day on which the tradition starts nothing comes after the other good days."""
    is_barred = any(finding.rule in _BARS_A_START for finding in day.findings)
    return day.tone == Tone.SUPPORTIVE and not is_barred, day.score


def _throughout(days: Sequence[PeriodJudgement]) -> tuple[Finding, ...]:
    """How many days have each tone, and the fast planet where it stays put."""
    found = [each for each in days[0].findings if each.rule.startswith("fast_planet")]
    found = [each for each in found if all(each in day.findings for day in days)]
    for tone, direction in ((Tone.SUPPORTIVE, 1), (Tone.DEMANDING, -1)):
        if count := sum(day.tone == tone for day in days):
            holds = all(each.holds for day in days for each in day.findings)
            found.append(Finding(f"{tone}_days", direction * 2 * count / len(days), holds, amount=count))
    return by_weight(found)


def judge_stretch(
    natal: Natal, start: date, end: date, city: City | None = None, matter: Matter = Matter.GENERAL
) -> PeriodJudgement:
    """A single day as it is; several with their days as `parts`, from the best to the hardest."""
    days = judge_days(natal, start, end, city, matter)
    if len(days) == 1:
        return days[0]
    # A mean of more days strays less far from the ordinary.
    score = round(fmean(day.score for day in days) * len(days) ** 0.4, 2)
    return PeriodJudgement(
        matter,
        start,
        end,
        tone_of(score, _BOUNDS),
        score,
        _throughout(days),
        parts=tuple(sorted(days, key=_merit, reverse=True)),
    )


def rank(
    natal: Natal, spans: Iterable[tuple[date, date]], city: City | None = None, matter: Matter = Matter.GENERAL
) -> Judgement:
    judged = (judge_stretch(natal, *span, city, matter) for span in dict.fromkeys(spans))
    periods = tuple(sorted(judged, key=lambda period: -period.score))
    return Judgement(periods=periods, is_tie=len(periods) > 1 and periods[0].score - periods[1].score < _TIE)


def best_days(stretch: PeriodJudgement, count: int = 3) -> list[PeriodJudgement]:
    """Its supportive days, the best first; failing those, the one that is least hard."""
    days = stretch.parts or (stretch,)
    return [day for day in days[:count] if day.tone == Tone.SUPPORTIVE] or [days[0]]


def hardest_days(stretch: PeriodJudgement, count: int = 2) -> list[PeriodJudgement]:
    """Its demanding days, the hardest first, and never its best one."""
    return [day for day in stretch.parts[:0:-1][:count] if day.tone == Tone.DEMANDING]
