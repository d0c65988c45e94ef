from collections import Counter
from datetime import date
from functools import cache
from itertools import product

import pytest

from jyotisha.astro.ashtakoota import moons
from jyotisha.judgement import match, match_rules
from jyotisha.judgement.engine import promise_of
from jyotisha.judgement.findings import Tone
from jyotisha.judgement.life import Gender
from jyotisha.judgement.mangal import mangal_dosha
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.results import Window
from tests.support.natals import TODAY, natals

COUPLE = (Gender.FEMALE, Gender.MALE)


def doshas(first, second, is_business=False):
    [own], [other] = moons(first), moons(second)
    return {
        each.rule: each.detail for each in match_rules.of_moons(own, other, None, is_business) if each.rule != "koota"
    }


def rules(found):
    return {each.rule for each in found.findings}


@cache
def pairs():
    people = natals(20)
    return {pair: match.judge_match(*pair, TODAY, COUPLE) for pair in product(people[:10], people[10:])}


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (5, 95, {}),  # Ashwini and Pushya
        (5, 75, {"nadi_dosha": ""}),  # Ashwini and Ardra
        (5, 5, {"nadi_dosha": ""}),
        (1, 12, {"nadi_dosha_cancelled": "same_star"}),
        (70, 85, {"nadi_dosha_cancelled": "same_sign"}),  # Ardra and Punarvasu, in Gemini
        (70, 165, {"nadi_dosha_cancelled": "same_lord"}),  # Gemini and Virgo
        (5, 45, {"bhakoot_dosha": ""}),  # Aries and Taurus
        (5, 220, {"bhakoot_dosha_cancelled": "same_lord"}),  # Aries and Scorpio
        (5, 140, {"bhakoot_dosha_cancelled": "friendly_lords"}),  # Aries and Leo
        (5, 205, {"gana_dosha": ""}),  # Ashwini and Vishakha
        (100, 115, {"gana_dosha_cancelled": "same_lord"}),  # Pushya and Ashlesha, in Cancer
    ],
)
def test_the_doshas_of_two_moons_and_their_cancellations(first, second, expected):
    assert doshas(first, second) == doshas(second, first) == expected


def test_business_partners_are_not_judged_as_a_couple():
    assert doshas(5, 75, is_business=True) == {}
    pair = next(pair for pair, found in pairs().items() if "mangal_own" in rules(found))
    found = match.judge_match(*pair, TODAY, COUPLE, is_business=True)
    assert not rules(found) & {"mangal_own", "traditional_roles"}
    assert {each.detail for each in found.findings if each.rule == "koota"} == set(match_rules.BUSINESS_PARTS)
    assert found.own == promise_of(pair[0], Matter.CAREER)[1]


def test_one_persons_mangal_dosha_is_met_by_the_others():
    seen = set()
    for pair, found in pairs().items():
        own, other = (each and each.rule for each in map(mangal_dosha, pair))
        expected = {
            "mangal_own": own == "mangal_dosha" and not other,
            "mangal_other": other == "mangal_dosha" and not own,
            "mangal_both": "mangal_dosha" in (own, other) and bool(own and other),
        }
        assert {rule: rule in rules(found) for rule in expected} == expected
        seen |= set(expected.items())
    assert len(seen) == 6


def test_each_side_brings_its_own_promise():
    for pair, found in pairs().items():
        details = {each.rule: each.detail for each in found.findings}
        own, other = (promise_of(natal, Matter.RELATIONSHIP) for natal in pair)
        assert ((details["own_promise"], found.own), (details["other_promise"], found.other)) == (own, other)


@pytest.mark.parametrize(
    ("genders", "has_roles"), [(COUPLE, True), ((Gender.MALE, Gender.MALE), False), ((Gender.FEMALE, None), False)]
)
def test_the_roles_need_a_man_and_a_woman_and_follow_them(genders, has_roles):
    own, other = natals(20)[:2]
    found = match.judge_match(own, other, TODAY, genders)
    assert ("traditional_roles" in rules(found)) == has_roles
    assert match.judge_match(other, own, TODAY, genders[::-1]).points == found.points


@pytest.mark.parametrize(("rule", "margin"), [("match_open", 720), ("mangal_open", 60)])
def test_loose_birth_times_may_leave_an_answer_open(rule, margin):
    people = natals(6, margins=(margin,))
    loose = [match.judge_match(own, other, TODAY) for own, other in product(people[:2], people[2:])]
    assert {rule in rules(found) for found in loose} == {True, False}
    assert not any(rule in rules(found) for found in pairs().values())
    for found in loose:
        is_settled = all(each.holds for each in found.findings if each.rule == "koota")
        assert found.points[0] == found.points[1] or not is_settled


def test_each_tone_is_common_and_a_low_score_is_never_supportive():
    tones = Counter(found.tone for found in pairs().values())
    assert min(tones[tone] for tone in Tone) >= 15
    assert min(found.points[0] for found in pairs().values() if found.tone == Tone.SUPPORTIVE) >= 22
    assert set().union(*map(rules, pairs().values())) == set(match.RULES) - {"match_open", "mangal_open"}


def test_a_shared_window_is_an_overlap_of_a_month_without_strain():
    def window(first, last, tone=Tone.SUPPORTIVE):
        return Window(date(2028, first, 1), date(2028, last, 28), tone, 2, ())

    assert match.shared_windows((window(1, 6),), (window(5, 9, Tone.MIXED),)) == (window(5, 6, Tone.MIXED),)
    assert not match.shared_windows((window(1, 4),), (window(5, 9),))
    assert not match.shared_windows((window(1, 6),), (window(5, 9, Tone.DEMANDING),))
