"""How well a planet can give what it stands for."""

from dataclasses import dataclass
from functools import lru_cache

from jyotisha.astro.yogas import DUSTHANAS, KENDRAS, TRIKONAS
from jyotisha.astro.zodiac import JUPITER, KETU, MARS, MERCURY, MOON, OWNER, RAHU, SATURN, SUN, VENUS
from jyotisha.judgement.horoscope import NAVAMSHA, Horoscope

DIGNIFIED = ("exalted", "moolatrikona", "own")
UPACHAYAS = (3, 6, 10, 11)
BEST_DIRECTION = {SUN: 10, MARS: 10, MOON: 4, VENUS: 4, MERCURY: 1, JUPITER: 1, SATURN: 7}

_DIGNITY = {"exalted": 2, "moolatrikona": 1.6, "own": 1.5, "friend": 0.5, "enemy": -0.6, "debilitated": -2}
_STRONG, _WEAK = 1.0, -0.5


@dataclass(frozen=True)
class Strength:
    value: float
    cause: str
    """What weighs most in the direction of the whole."""
    helping: tuple[str, ...] = ()
    hindering: tuple[str, ...] = ()
    """All of the causes on each side, the weightiest first."""

    @property
    def is_strong(self) -> bool:
        return self.value >= _STRONG

    @property
    def is_weak(self) -> bool:
        return self.value <= _WEAK


def fall_is_cancelled(chart: Horoscope, planet: int) -> bool:
    return chart.is_timed and planet in chart.yogas.get("neecha_bhanga", ())


@lru_cache(maxsize=1024)
def strength(chart: Horoscope, planet: int) -> Strength:
    parts = _node_parts(chart, planet) if planet in (RAHU, KETU) else _parts(chart, planet)
    value = sum(parts.values())
    cause = max(parts, key=lambda cause: parts[cause] * (1 if value >= 0 else -1))
    by_weight = sorted(parts, key=lambda cause: -abs(parts[cause]))
    helping, hindering = (tuple(each for each in by_weight if parts[each] * side > 0) for side in (1, -1))
    return Strength(value, cause, helping, hindering)


def _parts(chart: Horoscope, planet: int) -> dict[str, float]:
    dignity, house = chart.dignities[1][planet], chart.house(planet)
    parts = {
        dignity: _DIGNITY.get(dignity, 0) * (0.3 if fall_is_cancelled(chart, planet) else 1),
        "combust": -0.9 * (chart.combust[planet] and planet != MOON),
        "bright" if chart.moon_light > 0 else "dark": 0.8 * chart.moon_light * (planet == MOON),
        "with_node": -0.6 * bool({RAHU, KETU} & set(chart.companions(planet))),
        "good_house": 0.6 * (house in (*KENDRAS, *TRIKONAS, 11) and planet != chart.origin),
        "hard_house": -0.8 * (house in DUSTHANAS and not (house == 6 and planet in (SUN, MARS, SATURN))),
    }
    if chart.is_timed:
        in_navamsha = chart.dignities[NAVAMSHA][planet]
        parts["direction"] = 0.7 * (house == BEST_DIRECTION[planet])
        parts["navamsha_dignified"] = 0.7 * (in_navamsha in DIGNIFIED)
        parts["navamsha_debilitated"] = -0.7 * (in_navamsha == "debilitated")
        # Shadbala counts the dignity and the direction again, so it tips a balance and seldom decides alone.
        grade = chart.shadbala[planet - SUN]
        parts["shadbala_ample" if grade > 0 else "shadbala_short"] = 0.5 * grade
    return parts


def _node_parts(chart: Horoscope, node: int) -> dict[str, float]:
    """A node has no light of its own: it does well where effort pays, and otherwise follows the lord of its sign."""
    house = chart.house(node)
    host = strength(chart, int(OWNER[chart.signs[1][node]])).value / 2
    return {
        "good_house": 1.0 * (house in UPACHAYAS),
        "hard_house": -1.0 * (house in (8, 12)),
        "strong_host" if host >= 0 else "weak_host": host,
    }
