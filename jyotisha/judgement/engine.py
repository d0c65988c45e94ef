"""A matter's promise and its windows."""

from datetime import date
from functools import lru_cache, partial

from jyotisha.judgement import seasons
from jyotisha.judgement.findings import Finding, Tone, by_weight, tone_of
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.mangal import mangal_dosha
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.months import Calendar, calendar_of
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.results import MatterJudgement, Window
from jyotisha.judgement.rules import findings_in

MOST_WINDOWS = 8
SHORTEST_DAYS = 28
EASE_BOUNDS = (-0.5, 0.6)
# Keeps a handful of findings that happen to agree from giving a strong verdict.
_DOUBT = 2


def judge(natal: Natal, matter: Matter, start: date, end: date) -> MatterJudgement:
    promise, findings = promise_of(natal, matter)
    windows = windows_of(natal, matter, start, end)
    return MatterJudgement(matter, promise, findings, start, end, windows, natal.origin, natal.grain)


@lru_cache(maxsize=256)
def promise_of(natal: Natal, matter: Matter) -> tuple[Tone, tuple[Finding, ...]]:
    findings = horoscopes(natal, FACTORS[matter].divisions).find(partial(findings_in, matter))
    if matter == Matter.RELATIONSHIP and (dosha := mangal_dosha(natal)):
        findings.append(dosha)
    if natal.time_unknown:
        findings = [finding for finding in findings if finding.holds]
    return tone_of(balance(findings), FACTORS[matter].bounds), by_weight(findings)


def balance(findings: list[Finding] | tuple[Finding, ...]) -> float:
    """From -1, when everything hinders, to 1."""
    return sum(finding.weight for finding in findings) / (sum(abs(finding.weight) for finding in findings) + _DOUBT)


def windows_of(natal: Natal, matter: Matter, start: date, end: date) -> tuple[Window, ...]:
    calendar = calendar_of(natal, matter)
    first, last = calendar.index(start), calendar.index(end)
    touching = (hill for hill in calendar.hills if hill.first <= last and first <= hill.last)
    cut = [(max(start, calendar.first_day(hill.first)), min(end, calendar.last_day(hill.last))) for hill in touching]
    whole = [(opens, closes) for opens, closes in cut if (closes - opens).days >= SHORTEST_DAYS - 1]
    whole.sort(key=lambda span: (-calendar.rank(peak_of(calendar, *span)), span))
    return tuple(stretch(natal, matter, *span) for span in whole[:MOST_WINDOWS])


def peak_of(calendar: Calendar, start: date, end: date) -> int:
    """A month of which only a few days are asked about is passed over."""
    first, last = calendar.index(start), calendar.index(end)
    first += first < last and start.day > 15
    last -= first < last and end.day < 15
    return calendar.peak(first, last)


def stretch(natal: Natal, matter: Matter, start: date, end: date) -> Window:
    """Any stretch, judged as a window is: by its most active month."""
    calendar = calendar_of(natal, matter)
    peak = peak_of(calendar, start, end)
    middle = peak - peak % calendar.grain + calendar.grain // 2
    day = min(max(calendar.first_day(middle).replace(day=15), start, natal.born), end)
    reasons = seasons.findings_on(natal, matter, day)
    # The houses that time health are those of illness, so its windows are times for care.
    ease = seasons.ease(reasons) - (matter == Matter.HEALTH)
    return Window(
        start,
        end,
        tone_of(ease, EASE_BOUNDS),
        round(calendar.lift(peak), 2),
        by_weight(seasons.dated(natal, reason, day) for reason in reasons),
        calendar.first_day(peak) if calendar.grain == 1 else None,
    )
