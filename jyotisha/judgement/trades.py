"""How well the work that a planet rules suits a chart."""

from dataclasses import dataclass

from jyotisha.judgement.findings import Tone
from jyotisha.judgement.horoscope import Horoscope
from jyotisha.judgement.strength import Strength, strength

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
