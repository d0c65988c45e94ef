"""What the running periods and the transits say of a matter on one day: why it is active, and how easy it is."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from jyotisha.astro.transits import SADE_SATI_PHASES
from jyotisha.astro.zodiac import JUPITER, KETU, MARS, MERCURY, MOON, RAHU, SATURN, SUN, VENUS
from jyotisha.judgement import activity
from jyotisha.judgement.activity import ASPECTS, NARAYANA, POINT, POINTS, TRANSITS, VIMSHOTTARI
from jyotisha.judgement.findings import TRANSIT, Finding, Placement
from jyotisha.judgement.horoscope import Horoscope, horoscopes
from jyotisha.judgement.matters import FACTORS, Factors, Matter
from jyotisha.judgement.months import targets
from jyotisha.judgement.natal import CACHE_SIZE, Natal
from jyotisha.judgement.rules.weights import fire
from jyotisha.judgement.running import Season
from jyotisha.judgement.strength import UPACHAYAS, strength

ACTIVITY_RULES = (*(rule.value for rule in activity.Rule), "double_transit", "significator_period")
"""These say why a matter is active. The other findings of a stretch of time say how easy it is."""

# Gochara: the houses from the natal Moon in which a transit does well, and those in which it does worst.
GOOD_FROM_MOON = {
    JUPITER: (2, 5, 7, 9, 11),
    SATURN: (3, 6, 11),
    SUN: (3, 6, 10, 11),
    MARS: (3, 6, 11),
    MERCURY: (2, 4, 6, 8, 10, 11),
    VENUS: (1, 2, 3, 4, 5, 8, 9, 11, 12),
}
BAD_FROM_MOON = {
    JUPITER: (3, 4, 6, 8, 12),
    SATURN: (4, 8),
    SUN: (1, 4, 8, 12),
    MARS: (1, 4, 7, 8, 12),
    MERCURY: (1, 7, 12),
    VENUS: (6, 7, 10),
}
# Venus does well in nine houses and Mercury in six, so they say less by it.
FAST_PLANETS = {SUN: 1.0, MARS: 1.2, MERCURY: 0.5, VENUS: 0.5}
_LEVEL_WEIGHTS = (0.5, 1.0, 0.7)


def findings_on(natal: Natal, matter: Matter, season: Season) -> list[Finding]:
    found = _of_periods(natal, matter, season.lords) + _of_the_rest(natal, matter, season)
    return [season.dated(finding) for finding in found]


# The samples of a period mostly fall in the same few seasons.
@lru_cache(maxsize=CACHE_SIZE)
def _of_periods(natal: Natal, matter: Matter, lords: tuple[int, ...]) -> list[Finding]:
    factors = FACTORS[matter]
    return horoscopes(natal, factors.divisions).find(partial(_active_periods, factors, lords))


@lru_cache(maxsize=CACHE_SIZE)
def _of_the_rest(natal: Natal, matter: Matter, season: Season) -> list[Finding]:
    factors = FACTORS[matter]
    return horoscopes(natal, factors.divisions).find_in_birth_chart(partial(_in_birth_chart, factors, season))


def ease(findings: Iterable[Finding]) -> float:
    return sum(finding.effect for finding in findings if finding.rule not in ACTIVITY_RULES)


def _in_birth_chart(factors: Factors, season: Season, chart: Horoscope) -> Iterator[Finding]:
    sky = {body: Placement(body, sign, chart.house_of_sign(sign), TRANSIT) for body, sign in season.sky.items()}
    yield from _active_signs(factors, chart, season)
    yield from _active_transits(factors, chart, sky)
    yield from _ease_of_periods(chart, season.lords)
    yield from _ease_of_slow_transits(factors, chart, sky)
    yield from _ease_of_fast_transits(factors, chart, sky)


def _active_periods(factors: Factors, lords: tuple[int, ...], chart: Horoscope) -> Iterator[Finding]:
    houses = sorted(factors.houses, key=lambda house: house != factors.house)
    for division in (1, *factors.divisions) if chart.is_timed else (1,):
        owned = {chart.lord(house, division): house for house in reversed(houses)}
        for level, (rule, lord) in enumerate(zip(VIMSHOTTARI, lords, strict=False), 1):
            stands_in = chart.house(lord, division)
            for link, house in (("owns", owned.get(lord)), ("occupies", stands_in)):
                if house in houses:
                    place = chart.place(lord, division)
                    yield Finding(rule.value, _worth(POINTS[rule]), True, (place,), house, link, level=level)
    if lords[1:2] == factors.significators[:1]:
        place = chart.place(lords[1])
        yield Finding("significator_period", _worth(activity.SIGNIFICATOR_POINTS), placements=(place,), level=2)


def _active_signs(factors: Factors, chart: Horoscope, season: Season) -> Iterator[Finding]:
    for rule, sign in zip(NARAYANA, season.narayana, strict=False):
        house = chart.house_of_sign(sign)
        links = {"house": house in factors.houses, "arudha": sign in (chart.arudhas[n - 1] for n in factors.arudhas)}
        for link in filter(links.__getitem__, links):
            yield Finding(rule.value, _worth(POINTS[rule]), season.narayana_holds, house=house, detail=link)


def _active_transits(factors: Factors, chart: Horoscope, sky: dict[int, Placement]) -> Iterator[Finding]:
    def touches(rule: activity.Rule, sign: int) -> bool:
        return (sign - sky[TRANSITS[rule]].sign) % 12 + 1 in ASPECTS[rule]

    for rule, planet in TRANSITS.items():
        touched = [house for house in factors.houses if touches(rule, chart.sign_of_house(house))]
        if touched:
            house = factors.house if factors.house in touched else touched[0]
            yield Finding(rule.value, _worth(POINTS[rule]), placements=(sky[planet],), house=house)
    house_sign, lord_sign = targets(chart, factors)
    if all(touches(rule, house_sign) or touches(rule, lord_sign) for rule in TRANSITS):
        house = chart.house_of_sign(house_sign)
        on_house, on_lord = (all(touches(rule, sign) for rule in TRANSITS) for sign in (house_sign, lord_sign))
        detail = "house" if on_house else "lord" if on_lord else "shared"
        places = (sky[JUPITER], sky[SATURN], chart.place(chart.lord(house)))
        yield Finding("double_transit", _worth(activity.DOUBLE_TRANSIT_POINTS), True, places, house, detail)


def _worth(points: int) -> float:
    return round(POINT * points, 2)


def _ease_of_periods(chart: Horoscope, lords: tuple[int, ...]) -> Iterator[Finding]:
    for level, (lord, times) in enumerate(zip(lords, _LEVEL_WEIGHTS, strict=False), 1):
        found, place = strength(chart, lord), chart.place(lord)
        if found.is_strong or found.is_weak:
            rule = "period_lord_strong" if found.is_strong else "period_lord_weak"
            yield fire(rule, place, detail=found.cause, level=level, times=times)
        if level == 2 and chart.is_timed and chart.natures[lord] in ("yogakaraka", "benefic"):
            yield fire("period_lord_friendly", place, detail=chart.natures[lord], level=level)
    if len(lords) > 1 and chart.count(lords[0], chart.signs[1][lords[1]]) in (6, 8):
        yield fire("period_lords_at_odds", chart.place(lords[1]), chart.place(lords[0]), level=2)


def _ease_of_slow_transits(factors: Factors, chart: Horoscope, sky: dict[int, Placement]) -> Iterator[Finding]:
    jupiter, saturn = (chart.count(MOON, sky[planet].sign) for planet in (JUPITER, SATURN))
    if chart.origin != SUN:
        if jupiter in GOOD_FROM_MOON[JUPITER] + BAD_FROM_MOON[JUPITER]:
            rule = "jupiter_favourable" if jupiter in GOOD_FROM_MOON[JUPITER] else "jupiter_unfavourable"
            yield fire(rule, sky[JUPITER], amount=jupiter)
        if saturn in SADE_SATI_PHASES:
            phase = SADE_SATI_PHASES[saturn]
            yield fire("sade_sati", sky[SATURN], detail=phase, amount=saturn, times=1.3 if phase == "peak" else 1)
        elif saturn in GOOD_FROM_MOON[SATURN] + BAD_FROM_MOON[SATURN]:
            rule = "saturn_favourable" if saturn in GOOD_FROM_MOON[SATURN] else "saturn_pressing"
            yield fire(rule, sky[SATURN], amount=saturn)
    for node in (RAHU, KETU):
        if sky[node].house == factors.house:
            yield fire("node_on_house", sky[node], house=factors.house)
    for planet, few, many in ((JUPITER, 3, 6), (SATURN, 1, 5)) if chart.is_timed else ():
        bindus = chart.own_bindus(planet, sky[planet].sign)
        if not few < bindus < many:
            yield fire("transit_many_bindus" if bindus >= many else "transit_few_bindus", sky[planet], amount=bindus)


def _ease_of_fast_transits(factors: Factors, chart: Horoscope, sky: dict[int, Placement]) -> Iterator[Finding]:
    for planet in sorted(FAST_PLANETS.keys() & sky.keys()):
        count, place = chart.count(MOON, sky[planet].sign), sky[planet]
        if chart.origin != SUN and count in GOOD_FROM_MOON[planet] + BAD_FROM_MOON[planet]:
            rule = "fast_planet_favourable" if count in GOOD_FROM_MOON[planet] else "fast_planet_unfavourable"
            yield fire(rule, place, amount=count, times=FAST_PLANETS[planet])
        if place.house in factors.judged:
            helps = planet in (MERCURY, VENUS) or place.house in UPACHAYAS
            yield fire("benefic_crossing" if helps else "malefic_crossing", place, house=place.house)
