"""A month, a year or longer, each judged by what suits its length. `days` judges what is shorter."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from jyotisha.judgement import seasons
from jyotisha.judgement.engine import peak_of
from jyotisha.judgement.findings import Finding, Tone, by_weight, tone_of
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.months import calendar_of
from jyotisha.judgement.natal import Dasha, Natal
from jyotisha.judgement.results import Judgement, PeriodJudgement
from jyotisha.judgement.running import seasons_on
from jyotisha.judgement.strength import strength

MONTH_SCALE_DAYS = 95
TIE = 0.2
_SAMPLES = 12
# A finding that covers less of the period than this does not describe it.
_LEAST_SHARE = 0.25
_MONTH_BOUNDS = (-0.9, 0.9)
_YEAR_BOUNDS = (-0.55, 0.55)


def judge_period(natal: Natal, matter: Matter, start: date, end: date) -> PeriodJudgement:
    """Each finding's effect is scaled by the share of the period that it covers."""
    is_month = (end - start).days < MONTH_SCALE_DAYS
    count = 3 if is_month else _SAMPLES
    days = [start + timedelta(days=int((end - start).days * (step + 0.5) / count)) for step in range(count)]
    seen: dict[Finding, list[Finding]] = defaultdict(list)
    for season in seasons_on(natal, days, 3 if is_month else 2, fast=is_month):
        for finding in seasons.findings_on(natal, matter, season):
            seen[finding.bare].append(finding)
    findings = [
        replace(
            sightings[len(sightings) // 2],
            effect=round(finding.effect * len(sightings) / count, 2),
            holds=all(each.holds for each in sightings),
        )
        for finding, sightings in seen.items()
        if len(sightings) / count >= _LEAST_SHARE
    ]
    calendar = calendar_of(natal, matter)
    peak = peak_of(calendar, start, end)
    ease, lift = seasons.ease(findings), calendar.lift(peak)
    if matter == Matter.HEALTH:
        ease -= float(np.log(lift) - (0 if is_month else 0.8)) / 2
    # What is done on purpose wants an active time above all; health and luck want an easy one.
    score = ease / 2 if matter in (Matter.GENERAL, Matter.HEALTH) else calendar.rank(peak) + ease / 8
    tone = tone_of(ease, _MONTH_BOUNDS if is_month else _YEAR_BOUNDS)
    return PeriodJudgement(matter, start, end, tone, round(score, 2), by_weight(findings), round(lift, 2))


def rank_periods(natal: Natal, matter: Matter, spans: Iterable[tuple[date, date]]) -> Judgement:
    periods = sorted((judge_period(natal, matter, *span) for span in spans), key=lambda period: -period.score)
    return Judgement(periods=tuple(periods), is_tie=len(periods) > 1 and periods[0].score - periods[1].score < TIE)


def tone_of_lord(natal: Natal, lord: int) -> Tone:
    found = strength(horoscopes(natal, FACTORS[Matter.GENERAL].divisions).own, lord)
    return Tone.SUPPORTIVE if found.is_strong else Tone.DEMANDING if found.is_weak else Tone.MIXED


def judge_dasha(natal: Natal, dasha: Dasha, start: date, end: date) -> PeriodJudgement:
    """A dasha's tone is its lord's. A mahadasha's parts are its antardashas between the two dates, the best first."""
    inner = natal.dashas(2, start, end) if len(dasha.lords) == 1 else []
    spans = [(max(each.start, start), min(each.end, end)) for each in inner]
    parts = rank_periods(natal, Matter.GENERAL, (span for span in spans if (span[1] - span[0]).days > MONTH_SCALE_DAYS))
    whole = judge_period(natal, Matter.GENERAL, start, end)
    return replace(whole, tone=tone_of_lord(natal, dasha.lords[-1]), parts=parts.periods)
