"""A matter's promise and its windows."""

from datetime import date
from functools import lru_cache, partial

from jyotisha.judgement import seasons
from jyotisha.judgement.findings import Finding, Tone, by_weight, tone_of
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.mangal import mangal_dosha
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.months import Calendar, calendar_of
from jyotisha.judgement.natal import CACHE_SIZE, Natal
from jyotisha.judgement.results import MatterJudgement, Window
from jyotisha.judgement.rules import findings_in
from jyotisha.judgement.running import Days, seasons_on

MOST_WINDOWS = 8
SHORTEST_DAYS = 28
EASE_BOUNDS = (-0.7, 0.7)
# Keeps a handful of findings that happen to agree from giving a strong verdict.
_DOUBT = 2


def judge(natal: Natal, matter: Matter, start: date, end: date) -> MatterJudgement:
    promise, findings = promise_of(natal, matter)
    windows = windows_of(natal, matter, start, end)
    return MatterJudgement(matter, promise, findings, start, end, windows, natal.origin, natal.grain)


@lru_cache(maxsize=CACHE_SIZE)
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
    return stretches(natal, matter, whole[:MOST_WINDOWS])


def peak_of(calendar: Calendar, start: date, end: date) -> int:
    """A month of which only a few days are asked about is passed over."""
    first, last = calendar.index(start), calendar.index(end)
    first += first < last and start.day > 15
    last -= first < last and end.day < 15
    return calendar.peak(first, last)


def stretches(natal: Natal, matter: Matter, spans: list[Days]) -> tuple[Window, ...]:
    """Any stretches, each judged as a window is: by its most active month."""
    calendar = calendar_of(natal, matter)
    peaks = [peak_of(calendar, *span) for span in spans]
    days = [min(max(calendar.middle(peak), start), end) for peak, (start, end) in zip(peaks, spans, strict=True)]
    windows = []
    for span, peak, season in zip(spans, peaks, seasons_on(natal, days), strict=True):
        reasons = seasons.findings_on(natal, matter, season)
        # The houses that time health are those of illness, so its windows are times for care.
        tone = tone_of(seasons.ease(reasons) - (matter == Matter.HEALTH), EASE_BOUNDS)
        month = calendar.first_day(peak) if calendar.grain == 1 else None
        windows.append(Window(*span, tone, round(calendar.lift(peak), 2), by_weight(reasons), month))
    return tuple(windows)


def likeliest_stretch(natal: Natal, matter: Matter, start: date, end: date) -> Window:
    """For a time without a window: its most active month, and the months on either side that are as active."""
    calendar = calendar_of(natal, matter)
    first = last = peak = peak_of(calendar, start, end)
    while last < min(calendar.index(end), peak + 5) and calendar.lift(last + 1) > 0.8 * calendar.lift(peak):
        last += 1
    while first > max(calendar.index(start), last - 5) and calendar.lift(first - 1) > 0.8 * calendar.lift(peak):
        first -= 1
    return stretches(natal, matter, [(max(start, calendar.first_day(first)), min(end, calendar.last_day(last)))])[0]
