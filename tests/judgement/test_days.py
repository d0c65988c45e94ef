from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from itertools import pairwise

import pytest

from jyotisha.astro.panchanga import Limb
from jyotisha.astro.zodiac import MOON, SUN
from jyotisha.judgement import days
from jyotisha.judgement.day_rules import DayRules
from jyotisha.judgement.findings import Tone
from jyotisha.judgement.life import City
from jyotisha.judgement.matters import Matter
from jyotisha.problems import Problem
from tests.support.natals import TODAY, natals

[NATAL] = natals(1)
STAR, SIGN = int(NATAL.chart.nakshatras[MOON]), NATAL.signs[MOON]
FRIDAY = days.almanac(NATAL, TODAY, TODAY, None)[0]
SUNRISE, SUNSET = FRIDAY.daylight
NOON = SUNRISE + (SUNSET - SUNRISE) / 2


def limb(index, ends=SUNSET):
    return Limb(index + 1, ends)


def sun_in(house):
    return {"signs": tuple((SIGN + house - 1) % 12 if body == SUN else 0 for body in range(10))}


def found(rule, **changes):
    findings = DayRules(NATAL, Matter.CAREER).findings(replace(FRIDAY, **changes))
    return next((each for each in findings if each.rule == rule), None)


# The change to a day with which each rule fires, and one with which it does not.
CASES = {
    "tara_bala": ({"nakshatra": limb(3)}, {"nakshatra": limb(3, SUNRISE)}),
    "tara_bala_later": ({"nakshatra": limb(3, NOON)}, {"nakshatra": limb(3)}),
    "chandra_bala": ({"moon_sign": limb(3)}, {"moon_sign": limb(3, SUNRISE)}),
    "chandra_bala_later": ({"moon_sign": limb(11, NOON)}, {"moon_sign": limb(11)}),
    "day_star_suits": ({"nakshatra": limb(3)}, {"nakshatra": limb(4)}),
    "day_star_harsh": ({"nakshatra": limb(18)}, {"nakshatra": limb(2)}),
    "weekday_suits": ({"day": TODAY - timedelta(days=1)}, {}),
    "tithi_full": ({"tithi": limb(14)}, {"tithi": limb(29)}),
    "tithi_empty": ({"tithi": limb(18)}, {"tithi": limb(17)}),
    "tithi_dark": ({"tithi": limb(29)}, {"tithi": limb(14)}),
    "vishti_karana": ({"karana": limb(7)}, {"karana": limb(8)}),
    "harsh_day_yoga": ({"yoga": limb(16)}, {"yoga": limb(15)}),
    "fast_planet_helps": (sun_in(10), sun_in(9)),
    "fast_planet_hinders": (sun_in(8), sun_in(9)),
}


@cache
def weekends():
    return [days.judge_stretch(natal, TODAY, TODAY + timedelta(days=1)) for natal in natals(8)]


@cache
def weeks():
    starts = (TODAY + timedelta(days=23 * index) for index in range(40))
    return [
        days.judge_stretch(natal, start, start + timedelta(days=6), matter=matter)
        for natal, start, matter in zip(natals(40), starts, list(Matter) * 4, strict=True)
    ]


@pytest.mark.parametrize("rule", days.RULES)
def test_each_rule_fires_and_does_not(rule):
    if rule.endswith("_days"):
        counted = [next((each.amount for each in it.findings if each.rule == rule), 0) for it in weekends()]
        assert counted == [sum(f"{day.tone}_days" == rule for day in it.parts) for it in weekends()]
        assert min(counted) == 0 < max(counted)
    else:
        assert found(rule, **CASES[rule][0])
        assert not found(rule, **CASES[rule][1])


def test_taras_run_in_nines_from_the_birth_star():
    helps = [found("tara_bala", nakshatra=limb((STAR + step) % 27)).effect > 0 for step in range(27)]
    assert helps == [False, True, False, True, False, True, False, True, True] * 3


@pytest.mark.parametrize(("tithi", "houses"), [(9, [1, 2, 3, 5, 6, 7, 9, 10, 11]), (20, [1, 3, 6, 7, 10, 11])])
def test_the_moon_helps_in_more_houses_while_it_waxes(tithi, houses):
    moons = [found("chandra_bala", moon_sign=limb((SIGN + step) % 12), tithi=limb(tithi)) for step in range(12)]
    assert [each.house for each in moons if each.effect > 0] == houses


def test_a_star_that_ends_at_noon_shares_the_day_with_the_next():
    star = limb((STAR + 1) % 27, NOON)
    morning, afternoon = (found(rule, nakshatra=star) for rule in ("tara_bala", "tara_bala_later"))
    assert (morning.detail, morning.amount, afternoon.detail, afternoon.amount) == ("sampat", 0.5, "vipat", 0.5)


def test_each_tone_is_common_among_days_and_weeks():
    for periods in (weeks(), [day for week in weeks() for day in week.parts]):
        tones = Counter(period.tone for period in periods)
        assert min(tones[tone] for tone in Tone) >= 0.15 * len(periods)


def test_days_differ_from_each_other_and_between_people():
    assert all(len({day.score for day in week.parts}) >= 5 for week in weeks())
    assert len({days.judge_day(natal, TODAY).score for natal in natals(12)}) >= 9


def test_a_weeks_days_are_as_when_judged_alone():
    week = next(each for each in weeks() if days.hardest_days(each))
    natal = natals(40)[weeks().index(week)]
    alone = {day.start: days.judge_day(natal, day.start, matter=week.matter).score for day in week.parts}
    assert alone == {day.start: day.score for day in week.parts}
    assert days.hardest_days(week)[0].start == min(alone, key=alone.get)


def test_the_best_day_is_the_highest_on_which_something_may_be_started():
    passed_over = 0
    for week in weeks():
        barred = {"day_star_harsh", "tithi_empty", "tithi_dark"}
        good = [day for day in week.parts if day.tone == Tone.SUPPORTIVE]
        free = [day for day in good if not barred & {each.rule for each in day.findings}]
        best = days.best_days(week)[0]
        assert best.score == max(day.score for day in free or week.parts)
        passed_over += best.score < max(day.score for day in week.parts)
    assert passed_over


def test_dates_are_ranked_and_close_ones_tie():
    month = sorted(days.judge_days(NATAL, TODAY, TODAY + timedelta(days=29)), key=lambda day: -day.score)
    close = min(pairwise(month), key=lambda pair: pair[0].score - pair[1].score)
    clear, tied = (days.rank(NATAL, [(day.start, day.end) for day in pair]) for pair in ((month[-1], month[0]), close))
    assert [period.start for period in clear.periods] == [month[0].start, month[-1].start]
    assert (clear.is_tie, tied.is_tie) == (False, True)


def test_the_present_city_replaces_the_birthplace_even_in_a_polar_night():
    vancouver, tromso = City("", 49.3, -123.1, "America/Vancouver"), City("", 69.6, 19, "Europe/Oslo")
    assert days.almanac(NATAL, TODAY, TODAY, vancouver)[0].daylight[0] - SUNRISE > timedelta(hours=15)
    assert days.almanac(NATAL, TODAY, TODAY, tromso)[0].rahu_kalam is None
    assert any(each.rule == "tara_bala" for each in days.judge_day(NATAL, TODAY, tromso).findings)


def test_what_holds_is_found_at_both_ends_of_the_window():
    seen = set()
    for natal in natals(6, margins=(480, 720)):
        ends = [
            days.judge_day(replace(natal, instant=it, first=it, last=it), TODAY) for it in (natal.first, natal.last)
        ]
        for finding in days.judge_day(natal, TODAY).findings:
            assert not finding.holds or all(finding in end.findings for end in ends)
            seen.add((natal.time_unknown, finding.holds))
    assert seen == {(False, False), (False, True), (True, True)}


@pytest.mark.parametrize("day", [date(1950, 1, 1), date(2060, 1, 1)])
def test_a_day_before_the_birth_or_past_the_ephemeris_is_refused(day):
    with pytest.raises(Problem, match="from the birth"):
        days.judge_day(NATAL, day)
