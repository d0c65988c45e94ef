"""The matters of life, and what stands for each.

The rectification scores from `houses`, `divisions`, `arudhas` and `usual_ages`, so a change to one of those needs a new
`activity.VERSION`. A change to anything else here, or to a rule, needs a new VERSION.
"""

from dataclasses import dataclass
from enum import StrEnum

from jyotisha.astro.zodiac import JUPITER, MARS, MERCURY, MOON, RAHU, SATURN, SUN, VENUS

VERSION = "2"


class Matter(StrEnum):
    CAREER = "career"
    WEALTH = "wealth"
    PROPERTY = "property"
    RELATIONSHIP = "relationship"
    CHILDREN = "children"
    STUDY = "study"
    RELOCATION = "relocation"
    HEALTH = "health"
    PARENTS = "parents"
    GENERAL = "general"


@dataclass(frozen=True, eq=False)
class Factors:
    judged: tuple[int, ...]
    """The houses that its promise is read from, the main one first."""
    significators: tuple[int, ...]
    houses: tuple[int, ...]
    """Those whose periods and transits make it active, in D1 and in each of `divisions`."""
    divisions: tuple[int, ...]
    """The last is the one that is read: D2 has only two signs."""
    ages: tuple[int, int]
    """Outside these it has no windows."""
    usual_ages: dict[int, float]
    """{age: memorable events a year}, joined by straight lines. These are estimates."""
    bounds: tuple[float, float]
    """The balance of findings below which it is demanding, and above which it is supportive."""
    arudhas: tuple[int, ...] = ()
    """By house; the upapada (UL) is the arudha of the twelfth."""
    yogas: tuple[str, ...] = ()
    """Those that bear on it wherever they stand. Others do when its lord or its house takes part."""

    @property
    def house(self) -> int:
        return self.judged[0]

    @property
    def all_houses(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys([*self.judged, *self.houses]))

    @property
    def division(self) -> int:
        return self.divisions[-1]


_GREAT_PERSON = ("ruchaka", "bhadra", "hamsa", "malavya", "shasha")

FACTORS = {
    Matter.CAREER: Factors(
        judged=(10,),
        significators=(SATURN, SUN),
        houses=(10,),
        divisions=(10,),
        arudhas=(10,),
        ages=(17, 68),
        usual_ages={0: 0.001, 15: 0.003, 22: 0.25, 38: 0.22, 55: 0.1, 65: 0.06, 75: 0.01},
        yogas=(*_GREAT_PERSON, "raja", "viparita_raja", "adhi", "gaja_kesari"),
        bounds=(0.22, 0.45),
    ),
    Matter.WEALTH: Factors(
        judged=(2, 11),
        significators=(JUPITER,),
        houses=(2, 11),
        divisions=(2, 11),
        ages=(17, 100),
        usual_ages={0: 0.001, 16: 0.005, 24: 0.15, 45: 0.15, 70: 0.06},
        yogas=("dhana", "chandra_mangala", "sunapha", "durudhara", "kemadruma", "gaja_kesari"),
        bounds=(0.12, 0.33),
    ),
    Matter.PROPERTY: Factors(
        judged=(4,),
        significators=(MARS, VENUS),
        houses=(4,),
        divisions=(4,),
        ages=(20, 90),
        usual_ages={0: 0.001, 20: 0.01, 28: 0.1, 45: 0.1, 70: 0.03},
        yogas=("malavya", "ruchaka"),
        bounds=(0.04, 0.32),
    ),
    Matter.RELATIONSHIP: Factors(
        judged=(7,),
        significators=(VENUS,),
        houses=(7,),
        divisions=(9,),
        arudhas=(7, 12),
        ages=(18, 90),
        usual_ages={0: 0.001, 14: 0.002, 20: 0.18, 32: 0.18, 42: 0.06, 60: 0.02},
        yogas=("malavya",),
        bounds=(-0.02, 0.23),
    ),
    Matter.CHILDREN: Factors(
        judged=(5,),
        significators=(JUPITER,),
        houses=(5,),
        divisions=(7,),
        ages=(20, 47),
        usual_ages={0: 0.0005, 17: 0.001, 24: 0.1, 34: 0.1, 42: 0.03, 50: 0.002},
        yogas=("hamsa", "guru_chandala"),
        bounds=(-0.00, 0.25),
    ),
    Matter.STUDY: Factors(
        judged=(5, 9),
        significators=(MERCURY, JUPITER),
        houses=(4, 5, 9),
        divisions=(24,),
        ages=(5, 90),
        usual_ages={0: 0.005, 5: 0.02, 6: 0.15, 14: 0.2, 17: 0.35, 23: 0.35, 27: 0.08, 35: 0.02, 60: 0.005},
        yogas=("bhadra", "hamsa", "budha_aditya", "gaja_kesari", "guru_chandala"),
        bounds=(0.03, 0.25),
    ),
    Matter.RELOCATION: Factors(
        judged=(12, 9),
        significators=(RAHU,),
        houses=(4, 12),
        divisions=(4,),
        ages=(0, 100),
        usual_ages={0: 0.04, 15: 0.05, 18: 0.2, 32: 0.2, 42: 0.1, 60: 0.04},
        bounds=(0.10, 0.28),
    ),
    Matter.HEALTH: Factors(
        judged=(1,),
        significators=(SUN, MOON),
        houses=(6, 8, 12),
        divisions=(30,),
        ages=(0, 100),
        usual_ages={0: 0.04, 15: 0.04, 20: 0.07, 40: 0.08, 70: 0.16},
        yogas=("ruchaka", "kemadruma", "anapha"),
        bounds=(0.04, 0.29),
    ),
    Matter.PARENTS: Factors(
        judged=(4, 9),
        significators=(MOON, SUN),
        houses=(4, 9),
        divisions=(12,),
        ages=(0, 100),
        usual_ages={0: 0.1},
        bounds=(0.03, 0.26),
    ),
    Matter.GENERAL: Factors(
        judged=(1, 9),
        significators=(MOON, SUN),
        houses=(1, 5, 9),
        divisions=(9,),
        ages=(0, 100),
        usual_ages={0: 0.1},
        yogas=(
            *_GREAT_PERSON,
            *("raja", "gaja_kesari", "adhi", "sunapha", "anapha", "durudhara", "kemadruma"),
            *("viparita_raja", "neecha_bhanga", "parivartana", "kala_sarpa"),
        ),
        bounds=(0.14, 0.33),
    ),
}
