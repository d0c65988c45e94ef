"""What suits a chart: the work that a planet rules, and a quarter of the compass."""

from dataclasses import dataclass

from jyotisha.judgement.findings import Tone
from jyotisha.judgement.horoscope import Horoscope
from jyotisha.judgement.strength import Strength, strength

# Those of the fire, earth, air and water signs.
_DIRECTIONS = ("east", "south", "west", "north")
_TIE_POINTS = {"occupies": 2, "rules": 2, "aspects": 1, "joins_lord": 1, "none": 0}


@dataclass(frozen=True)
class Aptitude:
    tie: str
    """The planet's closest tie to the house."""
    strength: Strength

    @property
    def points(self) -> int:
        return _TIE_POINTS[self.tie] + self.strength.is_strong - self.strength.is_weak

    @property
    def tone(self) -> Tone:
        if self.points >= 2 or _TIE_POINTS[self.tie] == 2:
            return Tone.SUPPORTIVE
        return Tone.MIXED if self.points >= 0 else Tone.DEMANDING


def aptitude(chart: Horoscope, planet: int, house: int) -> Aptitude:
    ties = {
        "occupies": chart.occupants(house),
        "rules": [chart.lord(house)],
        "aspects": chart.aspecting(house),
        "joins_lord": chart.companions(chart.lord(house)),
    }
    return Aptitude(next((tie for tie, planets in ties.items() if planet in planets), "none"), strength(chart, planet))


def best_directions(chart: Horoscope) -> list[str]:
    """By the bindus of each one's three signs, the most first. The chart must be timed."""
    totals = [sum(chart.house_bindus(chart.house_of_sign(sign)) for sign in range(first, 12, 4)) for first in range(4)]
    return sorted(_DIRECTIONS, key=lambda name: -totals[_DIRECTIONS.index(name)])
