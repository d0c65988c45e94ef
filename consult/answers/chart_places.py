"""Lookups of where things stand: the ascendant, a planet, a house, a divisional chart."""

from consult.answers.chart_lookup import (
    Lookup,
    area,
    ascendant_change,
    change,
    minutes_of,
    needs_a_time,
    planets_named,
    themes_of,
)
from consult.answers.voice import has, markdown_table, word
from consult.facts import wording
from jyotisha.accounts.charts.vocabulary import DIVISION_NAMES, DIVISION_SUBJECTS
from jyotisha.astro.vargas import DIVISIONS
from jyotisha.astro.zodiac import BODIES, LAGNA, MOON, PLANETS, SEVEN_PLANETS, STARRY_PLANETS, SUN
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.strength import DIGNIFIED


def _sign_change(natal: Natal, body: int) -> str:
    what = word("facts.change.sign", planet=wording.planet(body))
    return change(natal, what, natal.sign_spans(body), wording.sign)


def ascendant(natal: Natal) -> Lookup:
    if natal.time_unknown:
        return needs_a_time("facts.rising.unknown", _moon_sign(natal))
    sign, lord = natal.signs[LAGNA], int(natal.chart.house_lords()[0])
    place = int(natal.chart.houses()[lord])
    ruler = word("facts.rising.lord", planet=wording.planet(lord), house=wording.house(place), area=area(place))
    details = [word(f"general.sign.{sign}"), ruler]
    return Lookup(word("facts.rising.fact", sign=wording.sign(sign)), details, note=ascendant_change(natal))


def _moon_sign(natal: Natal) -> str:
    return word("facts.zodiac.moon", sign=wording.sign(natal.signs[MOON])) if natal.sign_holds(MOON) else ""


def states_of(natal: Natal, body: int) -> list[str]:
    """Whatever is not certain is left out."""
    chart, minutes = natal.chart, natal.window.chart
    states = [str(chart.dignities()[body]).replace("moolatrikona", "own")]
    states += ["combust"] if minutes.combust[body].all() else []
    if body in STARRY_PLANETS and natal.holds(minutes.retrograde[body]):
        states.append("retrograde" if chart.retrograde[body] else "direct")
    return states


def planet(natal: Natal, body: int) -> Lookup:
    name, sign, note = wording.body(body), natal.signs[body], _sign_change(natal, body)
    minutes = minutes_of(natal, natal.sign_spans(body))
    if natal.time_unknown and note:
        return Lookup(word("facts.planet.either", planet=name), note=note, facts=minutes)
    states, house = states_of(natal, body), int(natal.chart.houses()[body])
    fact = word(
        "facts.planet.unplaced" if natal.time_unknown else "facts.planet.placed",
        planet=name,
        sign=wording.sign(sign),
        house=wording.house(house),
        state=word("facts.planet.comma").join(word(f"facts.state.{state}") for state in states),
    )
    means = word("facts.stands_for.sentence", planet=wording.planet(body), theme=themes_of([body]))
    details = [
        word(f"general.moon.{sign}") if body == MOON else means,
        "" if natal.time_unknown else word(f"facts.in_house.{BODIES[body]}", area=area(house)),
        *(word(key) for state in states if has(key := f"facts.state_means.{state}")),
    ]
    stars = natal.nakshatra_spans(body)
    closing = [
        word("facts.planet.star", planet=name, star=wording.nakshatra(stars[0].value)) if len(stars) == 1 else "",
        word("facts.unknown.houses") if natal.time_unknown else _rulership(natal, body),
    ]
    return Lookup(fact, details, closing=closing, note=note or ascendant_change(natal), facts=minutes)


def _rulership(natal: Natal, body: int) -> str:
    houses = [wording.house(house) for house, lord in enumerate(natal.chart.house_lords(), 1) if lord == body]
    return word("facts.planet.rules", planet=wording.planet(body), houses=wording.listed(houses)) if houses else ""


def house(natal: Natal, number: int) -> Lookup:
    if natal.time_unknown:
        return needs_a_time("facts.unknown.houses")
    houses, name = natal.chart.houses().tolist(), wording.house(number)
    occupants = [body for body in PLANETS if houses[body] == number]
    lord = int(natal.chart.house_lords()[number - 1])
    fact = word(
        "facts.house.occupied" if occupants else "facts.house.empty",
        house=name,
        sign=wording.sign((natal.signs[LAGNA] + number - 1) % 12),
        planets=planets_named(occupants) if occupants else "",
    )
    details = [word(f"facts.in_house.{BODIES[body]}", area=area(number)) for body in occupants[:2]]
    return Lookup(
        fact,
        [
            *(details or [word("facts.house.empty_means")]),
            word("facts.house.lord", planet=wording.planet(lord), house=name, place=wording.house(houses[lord])),
            word(
                "facts.house.at_home" if houses[lord] == number else "facts.house.link",
                area=area(number),
                other=area(houses[lord]),
            ),
        ],
        note=ascendant_change(natal),
    )


def _table(natal: Natal, division: int) -> str:
    signs, houses = natal.chart.varga(division).tolist(), natal.chart.houses(division).tolist()
    head = word("facts.house.head").split("|")
    rows = [[wording.body(body), wording.sign(signs[body]), wording.house(houses[body])] for body in PLANETS]
    if natal.time_unknown:
        head = head[:2]
        rows = [
            [wording.body(body), word("facts.house.or").join(wording.sign(it.value) for it in natal.sign_spans(body))]
            for body in PLANETS
        ]
    return markdown_table(head, rows)


def whole(natal: Natal) -> Lookup:
    fact = word(
        "facts.house.all_unknown" if natal.time_unknown else "facts.house.all", sign=wording.sign(natal.signs[LAGNA])
    )
    return Lookup(fact, listing=_table(natal, 1), note=ascendant_change(natal))


def division_name(number: int) -> str:
    return word("facts.division.name", name=DIVISION_NAMES[number], number=number)


def division(natal: Natal, number: int) -> Lookup:
    if number not in DIVISIONS:
        return Lookup(word("facts.division.none", number=number, known=wording.commas(f"D{it}" for it in DIVISIONS)))
    if number == 1:
        return whole(natal)
    if natal.time_unknown:
        return needs_a_time("facts.unknown.division")
    name, dignities = division_name(number), natal.chart.dignities(number)
    strong = [
        word(
            "facts.division.strong",
            name=name,
            planet=wording.planet(body),
            state=word(f"facts.state.{dignities[body]}"),
            theme=themes_of([body]),
        )
        for body in SEVEN_PLANETS
        if dignities[body] in DIGNIFIED and natal.sign_holds(body, number)
    ]
    return Lookup(
        word("facts.division.fact", name=name, sign=wording.sign(int(natal.chart.varga(number)[LAGNA]))),
        [word("facts.division.use", subject=DIVISION_SUBJECTS[number]), *strong[:1]],
        _table(natal, number),
        note=ascendant_change(natal, number),
        facts=minutes_of(natal, natal.sign_spans(LAGNA, number)),
    )


def birth_star(natal: Natal) -> Lookup:
    note = change(natal, word("facts.change.star"), natal.nakshatra_spans(), wording.nakshatra)
    if natal.time_unknown and note:
        return Lookup(word("facts.birth_star.either"), note=note)
    star = int(natal.chart.nakshatras[MOON])
    return Lookup(word("facts.birth_star.fact", star=wording.nakshatra(star)), [word(f"facts.star.{star}")], note=note)


def zodiac(natal: Natal) -> Lookup:
    if natal.time_unknown and not natal.sign_holds(SUN):
        return planet(natal, SUN)
    western = int((natal.chart.longitudes[SUN] + natal.chart.ayanamsa) // 30) % 12
    key = "facts.zodiac.same" if western == natal.signs[SUN] else "facts.zodiac.differs"
    fact, minutes = word(key, sign=wording.sign(natal.signs[SUN])), minutes_of(natal, natal.sign_spans(SUN))
    return Lookup(fact, [_moon_sign(natal)], note=_sign_change(natal, SUN), facts=minutes)


def retrograde(natal: Natal) -> Lookup:
    if not (bodies := [body for body in STARRY_PLANETS if natal.chart.retrograde[body]]):
        return Lookup(word("facts.retrograde.none"), [word("facts.retrograde.nodes")])
    details = [word("facts.state_means.retrograde"), word("facts.retrograde.where", themes=themes_of(bodies))]
    return Lookup(word("facts.retrograde.some", planets=planets_named(bodies)), details)


def dignity(natal: Natal) -> Lookup:
    states = {body: str(natal.chart.dignities()[body]) for body in SEVEN_PLANETS if natal.sign_holds(body)}
    sides = {
        side: bodies
        for side, wanted in (("strong", DIGNIFIED), ("weak", ("debilitated",)))
        if (bodies := [body for body, state in states.items() if state in wanted])
    }
    if not sides:
        return Lookup(word("facts.dignity.none"), [word("facts.dignity.even")])
    items = (
        word("facts.dignity.item", planet=wording.planet(body), state=word(f"facts.state.{states[body]}"))
        for bodies in sides.values()
        for body in bodies
    )
    details = [word(f"facts.dignity.{side}", themes=themes_of(bodies)) for side, bodies in sides.items()]
    return Lookup(word("facts.dignity.some", items=word("facts.planet.comma").join(items)), details)
