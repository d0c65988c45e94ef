"""The rules that the reference charts do not cover, on charts laid out for the purpose."""

import numpy as np
import pytest

from jyotisha.astro import conditions, yogas
from jyotisha.astro.lords import Rulership
from jyotisha.astro.narayana import Narayana
from jyotisha.astro.zodiac import BODIES, OWNER, SIGNS, sign_of

PLAIN = {
    "Lagna": 15, "Sun": 75, "Moon": 315, "Mars": 345, "Mercury": 45,
    "Jupiter": 195, "Venus": 135, "Saturn": 105, "Rahu": 165,
}  # fmt: skip


def laid_out(**places):
    """Longitudes, where a sign's name stands for its middle."""
    degrees = {body: SIGNS.index(at) * 30 + 15 if isinstance(at, str) else at for body, at in (PLAIN | places).items()}
    return np.array([*degrees.values(), (degrees["Rahu"] + 180) % 360], dtype=float)


def named(mask):
    return " ".join(BODIES[body] for body in np.flatnonzero(mask))


@pytest.mark.parametrize(
    ("body", "longitude", "dignity"),
    [
        ("Sun", 29.9, "exalted"),
        ("Sun", 180, "debilitated"),
        ("Sun", 139.9, "moolatrikona"),
        ("Sun", 140, "own"),
        ("Mercury", 178, "exalted"),
        ("Mercury", 100, "enemy"),
        ("Moon", 70, "friend"),
        ("Mars", 40, "neutral"),
        ("Rahu", 310, "own"),
        ("Rahu", 250, "debilitated"),
        ("Lagna", 10, ""),
    ],
)
def test_dignities(body, longitude, dignity):
    assert conditions.dignities(laid_out(**{body: longitude}), 1)[BODIES.index(body)] == dignity


def test_a_divisional_chart_has_its_own_dignities_and_no_moolatrikona():
    assert [conditions.dignities(laid_out(Sun=at), 9)[1] for at in (121, 135)] == ["exalted", "own"]


@pytest.mark.parametrize(
    ("places", "backwards", "combust"),
    [
        ({"Sun": 355, "Mars": 11, "Moon": 342}, False, "Mars"),
        ({"Mercury": 88, "Venus": 66, "Rahu": 75, "Lagna": 75}, False, "Mercury Venus"),
        ({"Mercury": 88, "Venus": 66}, True, ""),
    ],
)
def test_combustion(places, backwards, combust):
    assert named(conditions.combust(laid_out(**places), np.full(10, backwards))) == combust


def test_aspects_count_round_the_chart():
    aspected = [(np.flatnonzero(row) + 1).tolist() for row in conditions.aspects(np.full(10, 11))]
    assert aspected == [[], [5], [5], [2, 5, 6], [5], [3, 5, 7], [5], [1, 5, 8], [], []]


def test_the_six_classical_yogakarakas_and_no_others():
    found = {SIGNS[sign]: named(conditions.functional_natures(sign) == "yogakaraka") for sign in range(12)}
    assert {sign: planet for sign, planet in found.items() if planet} == {
        "Taurus": "Saturn", "Cancer": "Mars", "Leo": "Mars",
        "Libra": "Saturn", "Capricorn": "Venus", "Aquarius": "Venus",
    }  # fmt: skip


def test_functional_natures_for_aries():
    natures = conditions.functional_natures(0)
    assert named(natures == "benefic") == "Sun Mars Jupiter"
    assert named(natures == "malefic") == "Mercury Saturn"


YOGA_CASES = [
    ("ruchaka", {"Mars": "Capricorn"}, "Mars", {"Mars": "Scorpio"}),
    ("bhadra", {"Lagna": "Pisces", "Mercury": "Gemini"}, "Mercury", {"Lagna": "Aries"}),
    ("hamsa", {"Jupiter": "Cancer"}, "Jupiter", {"Jupiter": "Capricorn"}),
    ("malavya", {"Venus": "Libra"}, "Venus", {"Venus": "Taurus"}),
    ("shasha", {"Saturn": "Libra"}, "Saturn", {"Saturn": "Aries"}),
    ("gaja_kesari", {"Jupiter": "Taurus"}, "Moon Jupiter", {"Jupiter": "Gemini"}),
    ("budha_aditya", {"Mercury": 60}, "Sun Mercury", {"Mercury": 59.9}),
    ("chandra_mangala", {"Mars": "Aquarius"}, "Moon Mars", {"Mars": "Leo"}),
    ("guru_chandala", {"Jupiter": "Virgo"}, "Jupiter Rahu", {"Jupiter": "Pisces"}),
    ("sunapha", {}, "Moon Mars", {"Mars": "Aries", "Sun": "Pisces"}),
    ("anapha", {"Mars": "Capricorn"}, "Moon Mars", {"Venus": "Pisces"}),
    ("durudhara", {"Venus": "Capricorn"}, "Moon Mars Venus", {"Mars": "Aries"}),
    ("kemadruma", {"Mars": "Aries", "Mercury": "Gemini", "Venus": "Gemini"}, "Moon", {"Venus": "Leo"}),
    ("adhi", {"Mercury": "Cancer", "Jupiter": "Virgo"}, "Moon Mercury Jupiter Venus", {"Venus": "Gemini"}),
    ("raja", {"Sun": "Aquarius", "Venus": "Gemini"}, "Sun Moon", {"Sun": "Taurus"}),
    ("raja", {"Sun": "Libra", "Jupiter": "Taurus"}, "Sun Venus", {"Sun": "Gemini"}),
    ("dhana", {"Venus": "Aries"}, "Jupiter Venus", {"Venus": "Taurus"}),
    ("viparita_raja", {"Mercury": "Pisces"}, "Mercury", {"Mercury": "Aries"}),
    ("neecha_bhanga", {"Sun": "Libra"}, "Sun", {"Saturn": "Gemini", "Venus": "Gemini"}),
    ("parivartana", {"Sun": "Taurus", "Saturn": "Gemini"}, "Sun Venus", {"Sun": "Leo"}),
    ("kala_sarpa", {"Jupiter": "Aries", "Venus": 120, "Rahu": 310}, "Rahu Ketu", {"Venus": 131}),
]  # fmt: skip


def yoga(name, places):
    longitudes = laid_out(**places)
    return named(yogas.find(longitudes, OWNER[(sign_of(longitudes)[0] + np.arange(12)) % 12])[name])


@pytest.mark.parametrize(("name", "places", "planets", "spoiler"), YOGA_CASES)
def test_a_yoga_forms_and_one_change_undoes_it(name, places, planets, spoiler):
    assert yoga(name, places) == planets
    assert yoga(name, places | spoiler) == ""


@pytest.mark.parametrize(
    ("places", "start"),
    [
        ({"Moon": "Aries", "Mars": "Leo", "Venus": "Cancer"}, [4, 5, 6]),
        ({"Moon": "Aries", "Mars": "Virgo"}, [5, 4, 3]),
        ({"Moon": "Aries", "Mars": "Virgo", "Saturn": "Aries"}, [5, 6, 7]),
        ({"Moon": "Aries", "Mars": "Leo", "Saturn": "Aries", "Rahu": "Libra"}, [4, 3, 2]),
    ],
    ids=["odd sign forwards", "even sign backwards", "Saturn forces forwards", "Ketu reverses even with Saturn"],
)
def test_narayana_antardashas_start_from_the_lord_of_the_stronger_sign(places, start):
    narayana = Narayana(np.array(0.0), Rulership(laid_out(Jupiter="Gemini", **places)))
    libra = narayana.signs.tolist().index(6)
    assert narayana.antardashas[libra, :3].tolist() == start
