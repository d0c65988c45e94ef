from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import numpy as np
import pytest

from jyotisha.astro.chart import Chart
from jyotisha.astro.zodiac import BODIES, LAGNA, MOON, SIGNS
from jyotisha.judgement import mangal
from tests.support.natals import natals


def state(lagna, mars, jupiter="", moon="", counted_from=LAGNA):
    """Unless they are placed, Jupiter and the Moon stand in the sign after Mars, where they cancel nothing."""
    signs = np.full(10, (SIGNS.index(mars) + 1) % 12)
    for body, sign in {"Lagna": lagna, "Mars": mars, "Jupiter": jupiter, "Moon": moon}.items():
        if sign:
            signs[BODIES.index(body)] = SIGNS.index(sign)
    return ("absent", "standing", *mangal.CANCELLATIONS)[mangal.states(SimpleNamespace(signs=signs), counted_from)]


def test_it_needs_one_of_six_houses():
    houses = [house for house in range(1, 13) if state(SIGNS[(10 - house + 1) % 12], "Aquarius") != "absent"]
    assert houses == [1, 2, 4, 7, 8, 12]


@pytest.mark.parametrize(
    ("expected", "places", "undone_by"),
    [
        ("own_sign", {"lagna": "Libra", "mars": "Aries"}, {"mars": "Taurus"}),
        ("exalted", {"lagna": "Libra", "mars": "Capricorn"}, {"mars": "Libra"}),
        ("jupiter", {"lagna": "Aries", "mars": "Libra", "jupiter": "Gemini"}, {"jupiter": "Cancer"}),
        ("exempt_sign", {"lagna": "Taurus", "mars": "Gemini"}, {"lagna": "Gemini"}),
        ("friendly_ascendant", {"lagna": "Leo", "mars": "Aquarius"}, {"lagna": "Scorpio"}),
        ("moon", {"lagna": "Aries", "mars": "Libra", "moon": "Libra"}, {"moon": "Aries"}),
    ],
)
def test_each_cancellation(expected, places, undone_by):
    assert state(**places) == expected
    assert state(**places | undone_by) == "standing"


def test_a_moon_in_leo_is_no_friendly_ascendant():
    assert state("Aries", "Aquarius", moon="Leo", counted_from=MOON) == "standing"


def test_the_stated_shares_are_those_of_random_charts():
    random = np.random.default_rng(3)
    states = mangal.states(Chart(2433283 + random.integers(0, 25000, (600, 1)) + random.random((600, 12)), 31, 110))
    measured = [(states == mangal.STANDING).mean(), (states >= mangal.CANCELLED).mean()]
    assert measured == pytest.approx(list(mangal.SHARES.values()), abs=0.03)


def test_it_holds_only_when_every_minute_finds_the_same():
    seen = set()
    for natal in natals(24, margins=(30,)):
        if found := mangal.mangal_dosha(natal):
            instants = (natal.first + timedelta(minutes=each) for each in range(0, 61, 30))
            others = [mangal.mangal_dosha(replace(natal, instant=it, first=it, last=it)) for it in instants]
            assert found.holds == all(other == replace(found, holds=True) for other in others)
            seen.add(found.holds)
    assert seen == {True, False}


def test_an_unknown_time_counts_from_the_moon():
    found = [each for each in map(mangal.mangal_dosha, natals(8, margins=(720,))) if each]
    assert {each.placements[1].body for each in found} == {MOON}
