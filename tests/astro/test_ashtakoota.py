from itertools import product

import numpy as np
import pytest

from jyotisha.astro.ashtakoota import MOST_POINTS, Points, match
from jyotisha.astro.zodiac import NAKSHATRAS

PADAS = (np.arange(108) + 0.5) * 360 / 108


def middle(nakshatra):
    return (NAKSHATRAS.index(nakshatra) + 0.55) * 360 / 27


def points(first, second):
    return {part: score.low for part, score in match(first, second).parts.items()}


def test_the_same_moon_loses_only_nadi():
    for moon in PADAS:
        assert points(moon, moon) == MOST_POINTS | {"nadi": 0}
        assert match(moon, moon).total == Points(28, 28)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        # Aries and Virgo: sixth and eighth, Mars and Mercury, horse and buffalo, both deva, both of the first nadi.
        ("Ashwini", "Hasta", [0.5, 1, 1.5, 0, 0.5, 6, 0, 0]),
        # Taurus and Scorpio: opposite, Venus and Mars, serpent and deer, manushya and deva.
        ("Rohini", "Anuradha", [0.5, 1, 1.5, 2, 3, 5.5, 7, 8]),
        # Leo and Sagittarius: a trine, the Sun and Jupiter, rat and dog, both rakshasa, nine stars apart.
        ("Magha", "Mula", [1, 0, 3, 1, 5, 6, 0, 8]),
    ],
)
def test_pairs_worked_through_from_the_rules(first, second, expected):
    assert list(points(middle(first), middle(second)).values()) == expected


@pytest.mark.parametrize(
    "pair",
    [
        ("Shatabhisha", "Swati"),
        ("Bharani", "Dhanishta"),
        ("Pushya", "Shravana"),
        ("Rohini", "Uttara Ashadha"),
        ("Ardra", "Jyeshtha"),
        ("Ashlesha", "Magha"),
        ("Uttara Phalguni", "Chitra"),
    ],
)
def test_sworn_enemies_get_no_yoni_points(pair):
    assert points(*map(middle, pair))["yoni"] == 0


def test_order_does_not_matter_and_no_part_exceeds_its_share():
    for first, second in product(PADAS[::3], PADAS[1::5]):
        result = match(first, second)
        assert result == match(second, first)
        assert all(0 <= result.parts[part].low <= most for part, most in MOST_POINTS.items())
        assert result.total.low == sum(part.low for part in result.parts.values())


def test_vashya_changes_in_the_middle_of_sagittarius():
    assert [points(moon, 5)["vashya"] for moon in (254.9, 255.1)] == [1, 2]


def test_a_moon_that_crosses_a_boundary_gives_a_range_only_where_it_matters():
    result = match([13.2, 13.4], middle("Hasta"))
    assert result.parts["nadi"] == Points(0, 8)
    assert result.parts["bhakoot"].settled
    totals = sorted(match(moon, middle("Hasta")).total.low for moon in (13.2, 13.4))
    assert result.total == Points(*totals)


def test_the_roles_decide_varna_and_gana_and_nothing_else():
    rohini, anuradha = middle("Rohini"), middle("Anuradha")
    as_groom, as_bride = (match(anuradha, rohini, groom_first).parts for groom_first in (True, False))
    differing = {
        part: (as_groom[part].low, as_bride[part].low) for part in MOST_POINTS if as_groom[part] != as_bride[part]
    }
    assert differing == {"varna": (1, 0), "gana": (6, 5)}
    assert match(rohini, anuradha, groom_first=False).parts == as_groom
