from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import numpy as np
import pytest

from jyotisha.astro.zodiac import LAGNA
from jyotisha.benchmarks.judgement import random_births
from jyotisha.judgement.engine import judge, promise_of
from jyotisha.judgement.findings import TRANSIT, Tone
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.months import scored_points
from jyotisha.judgement.natal import LAST_DATE, Natal
from jyotisha.judgement.periods import judge_period, rank_periods
from jyotisha.judgement.running import seasons_on
from jyotisha.judgement.seasons import findings_on
from rectification.scoring import Window
from rectification.scoring.activity import DAY_ZERO, Charts
from rectification.scoring.months import COLUMN
from rectification.scoring.rules import MATTERS

BIRTHS = random_births(60, seed=21)
CASES = [(natal, list(Matter)[number % len(Matter)]) for number, natal in enumerate(BIRTHS)]


def decade(natal, age=25):
    return date(natal.born.year + age, 1, 1), date(natal.born.year + age + 9, 12, 31)


def essence(findings):
    return {replace(each, holds=True, during=None) for each in findings}


@pytest.mark.parametrize(("margin", "count"), [(5, 20), (30, 10)])
def test_a_finding_that_holds_is_found_at_every_minute_of_its_window(margin, count):
    unsettled = 0
    for natal, matter in zip(random_births(count, margin, seed=margin), [*Matter] * 2, strict=False):
        day = decade(natal)[0]

        def found(birth, day=day, matter=matter):
            return [*promise_of(birth, matter)[1], *findings_on(birth, matter, *seasons_on(birth, [day]))]

        holding = essence(each for each in found(natal) if each.holds)
        unsettled += len(found(natal)) - len(holding)
        for minute in range(-margin, margin + 1):
            exact = Natal.around(natal.instant + timedelta(minutes=minute), 0, natal.latitude, natal.longitude, UTC)
            assert holding <= essence(found(exact))
    assert unsettled


def test_each_promise_is_common_in_every_matter():
    births = random_births(120, seed=22)
    for matter in Matter:
        shares = Counter(promise_of(natal, matter)[0] for natal in births)
        assert min(shares[tone] for tone in Tone) >= 0.15 * len(births), matter


def test_windows_last_one_to_eighteen_months_inside_what_was_asked_and_never_overlap():
    for natal, matter in CASES:
        start, end = (day + timedelta(days=40) for day in decade(natal))
        windows = sorted(judge(natal, matter, start, end).windows, key=lambda window: window.start)
        assert windows
        assert all(
            start <= each.start and each.end <= end and 27 <= (each.end - each.start).days < 550 for each in windows
        )
        assert all(one.end < other.start for one, other in pairwise(windows))
        assert all(each.reasons for each in windows)


def test_a_window_keeps_its_dates_whichever_years_are_asked_about():
    for natal, matter in CASES:
        start, end = decade(natal)
        best = judge(natal, matter, start, end).windows[0]
        around = max(start, best.start - timedelta(days=200)), min(end, best.end + timedelta(days=300))
        assert judge(natal, matter, *around).windows[0] == best


def test_windows_respect_age():
    natal = Natal.around(datetime(1950, 3, 4, 5, 6, tzinfo=UTC), 5, 30, 104, UTC)
    assert not judge(natal, Matter.CAREER, *decade(natal, 70)).windows
    assert not judge(natal, Matter.CHILDREN, *decade(natal, 55)).windows
    assert not judge(natal, Matter.RELATIONSHIP, *decade(natal, 2)).windows
    assert judge(natal, Matter.HEALTH, *decade(natal, 70)).windows


def test_dates_are_no_finer_than_the_birth_window_allows():
    grains = set()
    for margin in (30, 60, 720):
        for natal in random_births(8, margin, seed=23):
            found = judge(natal, Matter.CAREER, *decade(natal))
            grains.add(found.grain)
            assert found.grain >= min(natal.drift_months, 6) * 0.7
            assert all(
                (each.start.month - 1) % found.grain == 0 == each.end.month % found.grain for each in found.windows
            )
    assert grains >= {3, 6}


def test_without_a_birth_time_only_what_holds_all_day_is_used():
    for natal in random_births(6, 720, seed=24):
        found = judge(natal, Matter.CAREER, *decade(natal))
        assert found.origin != LAGNA
        assert all(each.holds for each in found.findings)
        assert not any(reason.level for window in found.windows for reason in window.reasons)


def test_the_last_months_of_the_ephemeris_can_be_judged():
    natal = Natal.around(datetime(2020, 3, 4, 5, 6, tzinfo=UTC), 5, 30, 104, UTC)
    assert all(each.end <= LAST_DATE for each in judge(natal, Matter.CAREER, date(2050, 1, 1), LAST_DATE).windows)
    assert judge_period(natal, Matter.CAREER, date(2053, 1, 1), LAST_DATE).findings


@pytest.mark.parametrize(("domain", "matter"), MATTERS.items())
def test_a_reading_and_a_rectification_find_the_same_activity(domain, matter):
    natal, factors = random_births(1, 0, seed=25)[0], FACTORS[matter]
    jd = np.floor(natal.noon(decade(natal)[0])) + np.arange(0, 7000, 50)
    window = Window(start=natal.first, end=natal.last, latitude=natal.latitude, longitude=natal.longitude)
    scored = Charts(window).points(jd - DAY_ZERO)[:, 0, COLUMN[domain]]
    read = scored_points(natal, horoscopes(natal, factors.divisions).own, factors, jd)
    # The scan looks periods up by the day, so a day on a period's edge can differ.
    assert np.mean(scored == read) > 0.95
    assert np.ptp(read) > 0


def test_a_month_and_a_year_are_judged_by_what_suits_their_length():
    def used(start, end):
        findings = [each for natal in BIRTHS[:5] for each in judge_period(natal, Matter.GENERAL, start, end).findings]
        moving = {at.body for each in findings for at in each.placements if at.division == TRANSIT}
        return max(each.level for each in findings), min(moving) < 5

    assert used(date(2027, 3, 1), date(2027, 3, 31)) == (3, True)
    assert used(date(2027, 1, 1), date(2027, 12, 31)) == (2, False)


def test_periods_are_ranked_and_a_small_difference_is_a_tie():
    years = [(date(year, 1, 1), date(year, 12, 31)) for year in (2027, 2028)]
    ranked = [rank_periods(natal, Matter.GENERAL, years) for natal in BIRTHS[:30]]
    gaps = [(each.is_tie, each.periods[0].score - each.periods[1].score) for each in ranked]
    assert 0 <= max(gap for is_tie, gap in gaps if is_tie) < min(gap for is_tie, gap in gaps if not is_tie)


def test_the_year_of_the_best_window_is_never_ranked_far_below_another():
    for natal in BIRTHS[:15]:
        start = decade(natal)[0]
        years = [(date(start.year + n, 1, 1), date(start.year + n, 12, 31)) for n in range(3)]
        for best in judge(natal, Matter.CAREER, start, years[-1][1]).windows[:1]:
            periods = rank_periods(natal, Matter.CAREER, years).periods
            own = max(each.score for each in periods if best.start.year <= each.start.year <= best.end.year)
            assert periods[0].score - own < 0.5
