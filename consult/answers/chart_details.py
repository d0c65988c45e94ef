"""Lookups of one particular: a degree, a pada, aspects, conjunctions, karakas, and what the ascendant decides."""

from consult.answers.chart_lookup import Lookup, area, ascendant_change, needs_a_time, planets_named, themes_of
from consult.answers.voice import word
from consult.facts import wording
from jyotisha.astro.conditions import ASPECTED_HOUSES
from jyotisha.astro.zodiac import BODIES, LAGNA, PLANETS, SEVEN_PLANETS, house_of
from jyotisha.judgement.natal import Natal

_KARAKAS = {0: "soul", 1: "career", 6: "spouse"}


def degree(natal: Natal, body: int) -> Lookup:
    spread = natal.window.chart.longitudes[body]
    moves = abs(float((spread[-1] - spread[0] + 180) % 360 - 180))
    if natal.time_unknown and (body == LAGNA or moves > 2):
        return needs_a_time("facts.degree.unknown")
    degrees, minutes = divmod(int(natal.chart.longitudes[body] % 30 * 60), 60)
    place = {"planet": wording.body(body), "sign": wording.sign(natal.signs[body])}
    fact = word("facts.degree.fact", degrees=degrees, minutes=minutes, **place)
    return Lookup(fact, note=word("facts.degree.moves") if moves > 0.5 else "")


def pada(natal: Natal, body: int) -> Lookup:
    holds = natal.holds(natal.window.chart.padas[body])
    if natal.time_unknown and not holds:
        return needs_a_time("facts.degree.unknown")
    star, number = wording.nakshatra(int(natal.chart.nakshatras[body])), int(natal.chart.padas[body])
    fact = word("facts.pada.fact", planet=wording.body(body), star=star, number=number)
    return Lookup(fact, [word("facts.pada.means")], note="" if holds else word("facts.depends"))


def aspects_of(natal: Natal, body: int) -> Lookup:
    if body not in ASPECTED_HOUSES:
        return Lookup(word("facts.aspects.nodes"))
    if natal.time_unknown:
        return needs_a_time("facts.unknown.houses")
    houses = [house for house, is_aspected in enumerate(natal.chart.aspects()[body], 1) if is_aspected]
    fact = word("facts.aspects.of", planet=wording.body(body), houses=wording.listed(map(wording.house, houses)))
    means = word("facts.aspects.means", themes=themes_of([body]), areas=word("facts.rank.also").join(map(area, houses)))
    return Lookup(fact, [means], note=ascendant_change(natal))


def aspects_on(natal: Natal, house: int) -> Lookup:
    if natal.time_unknown:
        return needs_a_time("facts.unknown.houses")
    aspects, name = natal.chart.aspects()[:, house - 1], wording.house(house)
    bodies = [body for body in PLANETS if aspects[body]]
    if not bodies:
        return Lookup(word("facts.aspects.none", house=name), note=ascendant_change(natal))
    fact = word("facts.aspects.on", house=name, planets=planets_named(bodies))
    means = word("facts.aspects.means", themes=themes_of(bodies), areas=area(house))
    return Lookup(fact, [means], note=ascendant_change(natal))


def aspects_between(natal: Natal, one: int, other: int) -> Lookup:
    holds = natal.sign_holds(one) and natal.sign_holds(other)
    if natal.time_unknown and not holds:
        return needs_a_time("facts.degree.unknown")
    if natal.signs[one] == natal.signs[other]:
        return conjunctions(natal, one)
    casting = [
        word("facts.aspects.between", planet=wording.body(body), other=wording.body(target))
        for body, target in ((one, other), (other, one))
        if house_of(natal.signs[target], natal.signs[body]) in ASPECTED_HOUSES.get(body, ())
    ]
    first, *rest = casting or [word("facts.aspects.apart", planet=wording.body(one), other=wording.body(other))]
    return Lookup(first, rest, note="" if holds else word("facts.depends"))


def conjunctions(natal: Natal, body: int | None) -> Lookup:
    """Of one planet, or of all. A planet that changes sign within the birth window is left out, and named."""
    steady = [each for each in PLANETS if natal.sign_holds(each)]
    signs = range(12) if body is None else [natal.signs[body]] * (body in steady)
    groups = [group for sign in signs if (group := [each for each in steady if natal.signs[each] == sign])[1:]]
    unsteady = [each for each in PLANETS if each not in steady]
    note = word("facts.conjunctions.unsure", planets=planets_named(unsteady)) if unsteady else ""
    if not groups:
        key = "none" if body is None else "alone" if body in steady else "unknown"
        return Lookup(word(f"facts.conjunctions.{key}", planet=wording.body(body or LAGNA)), note=note)
    first, *rest = (
        word("facts.conjunctions.group", planets=planets_named(group), sign=wording.sign(natal.signs[group[0]]))
        for group in groups
    )
    return Lookup(first, [*rest, word("facts.conjunctions.means", themes=themes_of(groups[0]))], note=note)


def karakas(natal: Natal, rank: int) -> Lookup:
    body, holds = int(natal.chart.karakas[rank]), natal.holds(natal.window.chart.karakas[rank])
    if natal.time_unknown and not holds:
        return needs_a_time("facts.degree.unknown")
    key = f"facts.karakas.{_KARAKAS[rank]}"
    fact, means = word(f"{key}.fact", planet=wording.planet(body)), word(f"{key}.means", themes=themes_of([body]))
    place = word("facts.karakas.place", planet=wording.planet(body), house=wording.house(natal.chart.houses()[body]))
    return Lookup(
        fact,
        [means, place * (not natal.time_unknown and natal.sign_holds(LAGNA))],
        note="" if holds else word("facts.depends"),
    )


def natures(natal: Natal, asked: int | None, *, helping: bool) -> Lookup:
    if natal.time_unknown:
        return needs_a_time("facts.unknown.houses")
    sides = {
        side: [body for body in SEVEN_PLANETS if natal.chart.natures[body] in names]
        for side, names in (("helping", ("yogakaraka", "benefic")), ("hindering", ("malefic",)))
    }
    if asked:
        side = next((side for side, bodies in sides.items() if asked in bodies), "neutral")
        fact = word(f"facts.natures.one.{side if asked in SEVEN_PLANETS else 'node'}", planet=wording.planet(asked))
        return Lookup(fact, [word("facts.natures.why")], note=ascendant_change(natal))
    first, *rest = (
        word(f"facts.natures.{side}", planets=planets_named(sides[side]), themes=themes_of(sides[side]))
        for side in sorted(sides, reverse=not helping)
    )
    return Lookup(first, [*rest, word("facts.natures.why")], note=ascendant_change(natal))


def empty_houses(natal: Natal) -> Lookup:
    if natal.time_unknown:
        return needs_a_time("facts.unknown.houses")
    empty = sorted(set(range(1, 13)) - set(natal.chart.houses()[PLANETS].tolist()))
    fact = word("facts.house.empties", houses=wording.commas(empty))
    return Lookup(fact, [word("facts.house.empty_means")], note=ascendant_change(natal))


def chart_ruler(natal: Natal) -> Lookup:
    if natal.time_unknown:
        return needs_a_time("facts.unknown.houses")
    lord = int(natal.chart.house_lords()[0])
    place = int(natal.chart.houses()[lord])
    fact = word("facts.rising.ruler", planet=wording.planet(lord), house=wording.house(place))
    return Lookup(fact, [word(f"facts.in_house.{BODIES[lord]}", area=area(place))], note=ascendant_change(natal))
