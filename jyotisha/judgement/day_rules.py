"""What one day's panchanga means for one person and one matter."""

from collections.abc import Iterator

from jyotisha.astro.panchanga import DAY_YOGAS, KARANAS, Limb, Panchanga
from jyotisha.astro.zodiac import JUPITER, MARS, MERCURY, MOON, SUN, VENUS, house_of
from jyotisha.judgement.findings import TRANSIT, Finding, Placement, by_weight
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.seasons import BAD_FROM_MOON, GOOD_FROM_MOON

RULES = (
    "tara_bala",
    "tara_bala_later",
    "chandra_bala",
    "chandra_bala_later",
    "day_star_suits",
    "day_star_harsh",
    "weekday_suits",
    "tithi_full",
    "tithi_empty",
    "tithi_dark",
    "vishti_karana",
    "harsh_day_yoga",
    "fast_planet_helps",
    "fast_planet_hinders",
)

# Counted in nines from the birth star to the day's.
TARAS = {
    "janma": -0.3, "sampat": 1.0, "vipat": -0.9, "kshema": 0.8, "pratyari": -0.8,
    "sadhana": 1.0, "naidhana": -1.1, "mitra": 0.7, "parama_mitra": 0.8,
}  # fmt: skip
# By the Moon's house from the natal Moon. The 2nd, 5th and 9th help only while it waxes.
_CHANDRA = {1: 0.6, 3: 0.8, 4: -0.8, 6: 0.7, 7: 0.7, 8: -1.3, 10: 0.8, 11: 1.0, 12: -0.8}
_BY_PHASE = 0.35

_STARS_BY_KIND = {
    "fixed": (3, 11, 20, 25),
    "movable": (6, 14, 21, 22, 23),
    "swift": (0, 7, 12),
    "soft": (4, 13, 16, 26),
    "fierce": (1, 9, 10, 19, 24),
    "sharp": (5, 8, 17, 18),
    "mixed": (2, 15),
}
STAR_KINDS = {star: kind for kind, stars in _STARS_BY_KIND.items() for star in stars}
# The kinds of nakshatra and the lords of the weekdays that suit a matter, and the fast planet that carries it.
_SUITS = {
    Matter.CAREER: (("fixed", "swift"), (SUN, MERCURY, JUPITER), SUN),
    Matter.WEALTH: (("swift", "movable"), (MERCURY, JUPITER, VENUS), MERCURY),
    Matter.PROPERTY: (("fixed", "soft"), (MOON, JUPITER, VENUS), MARS),
    Matter.RELATIONSHIP: (("soft", "fixed"), (MOON, JUPITER, VENUS), VENUS),
    Matter.CHILDREN: (("soft", "fixed"), (MOON, JUPITER), VENUS),
    Matter.STUDY: (("swift", "movable", "soft"), (MERCURY, JUPITER), MERCURY),
    Matter.RELOCATION: (("movable", "swift"), (MOON, MERCURY, VENUS), MERCURY),
    Matter.HEALTH: (("swift", "movable"), (SUN, MOON, JUPITER), SUN),
    Matter.PARENTS: (("soft", "fixed"), (SUN, MOON), SUN),
    Matter.GENERAL: (("fixed", "swift", "soft"), (), SUN),
}
_LEAST_SHARE = 0.2


def _shares(day: Panchanga, limb: Limb) -> Iterator[tuple[int, str, float]]:
    """The index that runs at sunrise and the next, each with its rule's ending and its share of the daylight."""
    share = 1.0
    if day.daylight:
        sunrise, sunset = day.daylight
        share = (limb.ends - sunrise) / (sunset - sunrise)
    if share > 1 - _LEAST_SHARE:
        yield limb.number - 1, "", 1.0
    elif share < _LEAST_SHARE:
        yield limb.number, "_later", 1.0
    else:
        yield limb.number - 1, "", share
        yield limb.number, "_later", 1 - share


def star_of(day: Panchanga) -> int:
    """The nakshatra that has most of the daylight."""
    return max(_shares(day, day.nakshatra), key=lambda each: each[2])[0] % 27


class DayRules:
    """A transit's house is counted from the natal Moon, and `amount` is the share of the daylight that it covers."""

    def __init__(self, natal: Natal, matter: Matter) -> None:
        self._natal = natal
        self._kinds, self._weekdays, self._planet = _SUITS[matter]
        self._star, self._sign = int(natal.chart.nakshatras[MOON]), natal.signs[MOON]
        self._star_holds, self._sign_holds = len(natal.nakshatra_spans()) == 1, natal.sign_holds(MOON)

    def findings(self, day: Panchanga) -> tuple[Finding, ...]:
        """The weightiest first. Without a birth time, only what holds all day."""
        found = [*self._taras(day), *self._chandra(day), *self._passage(day), *self._almanac(day)]
        return by_weight(each for each in found if each.holds or not self._natal.time_unknown)

    def _taras(self, day: Panchanga) -> Iterator[Finding]:
        for star, ending, share in _shares(day, day.nakshatra):
            tara = list(TARAS)[(star - self._star) % 9]
            yield Finding(f"tara_bala{ending}", TARAS[tara] * share, self._star_holds, detail=tara, amount=share)

    def _chandra(self, day: Panchanga) -> Iterator[Finding]:
        for sign, ending, share in _shares(day, day.moon_sign):
            moon = self._transit(MOON, sign % 12)
            effect = _CHANDRA.get(moon.house, _BY_PHASE if day.is_waxing else -_BY_PHASE)
            yield Finding(f"chandra_bala{ending}", effect * share, self._sign_holds, (moon,), moon.house, amount=share)

    def _passage(self, day: Panchanga) -> Iterator[Finding]:
        planet = self._transit(self._planet, day.signs[self._planet])
        if planet.house in GOOD_FROM_MOON[self._planet]:
            yield Finding("fast_planet_helps", 0.3, self._sign_holds, (planet,), planet.house)
        if planet.house in BAD_FROM_MOON[self._planet]:
            yield Finding("fast_planet_hinders", -0.3, self._sign_holds, (planet,), planet.house)

    def _almanac(self, day: Panchanga) -> Iterator[Finding]:
        """What is the same for everyone."""
        kind, tithi = STAR_KINDS[star_of(day)], day.tithi.number
        yoga = DAY_YOGAS[day.yoga.number - 1]
        rules = {
            Finding("day_star_suits", 0.5, detail=kind): kind in self._kinds,
            Finding("day_star_harsh", -0.45, detail=kind): kind in ("fierce", "sharp"),
            Finding("weekday_suits", 0.3, amount=day.weekday_lord): day.weekday_lord in self._weekdays,
            Finding("tithi_full", 0.3, amount=tithi): tithi % 5 == 0 and tithi != 30,
            Finding("tithi_empty", -0.5, amount=tithi): tithi % 5 == 4,
            Finding("tithi_dark", -0.7, amount=tithi): tithi == 30,
            Finding("vishti_karana", -0.3): KARANAS[day.karana.number - 1] == "Vishti",
            Finding("harsh_day_yoga", -0.4, detail=yoga): yoga in ("Vyatipata", "Vaidhriti"),
        }
        return (finding for finding, fires in rules.items() if fires)

    def _transit(self, planet: int, sign: int) -> Placement:
        return Placement(planet, sign, int(house_of(sign, self._sign)), TRANSIT)
