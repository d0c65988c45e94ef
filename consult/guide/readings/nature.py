"""What the birth chart itself says about a topic."""

from consult.facts import wording
from consult.facts.topics import Topic
from consult.guide.readings.phrases import frame, paragraph, paragraphs, phrase
from consult.guide.readings.reading import Section
from consult.guide.readings.view import View
from jyotisha.astro.zodiac import LAGNA, MOON

_DIGNITIES = {"exalted": "exalted", "moolatrikona": "own", "own": "own", "debilitated": "debilitated"}
_MOST_INFLUENCES = 2


def _dignity(view: View, planet: int) -> str:
    return _DIGNITIES.get(str(view.natal.chart.dignities()[planet]), "")


def _strength(view: View, planet: int) -> str:
    if not (dignity := _dignity(view, planet)):
        return ""
    meaning = view.text("strength", "weak" if dignity == "debilitated" else "strong")
    return paragraph(frame("dignity", dignity, planet=wording.planet(planet)), meaning)


def _house(view: View) -> str:
    anchor_sign, sign = wording.sign(view.natal.signs[view.anchor]), wording.sign(view.sign)
    place = ""
    if view.house != 1:
        key = "house" if view.anchor == LAGNA else "counted"
        place = frame("nature", key, area=view.area, house=wording.house(view.house), sign=sign)
    anchor = frame("nature", "anchor", anchor=wording.body(view.anchor), sign=anchor_sign)
    return paragraph(anchor, place, view.text("sign", view.sign))


def _lord(view: View) -> str:
    if view.lord not in view.planets:
        return ""
    sign = view.natal.signs[view.lord]
    house = view.house_of(sign)
    fact = frame(
        "nature",
        "lord" if view.anchor == LAGNA else "lord_counted",
        house=wording.house(view.house),
        planet=wording.planet(view.lord),
        sign=wording.sign(sign),
        own=wording.sign(view.sign),
        lord_house=wording.house(house),
        theme=view.theme_of(view.lord),
    )
    return paragraph(fact, view.text("lord_in", house), _strength(view, view.lord))


def _influences(view: View) -> str:
    """The planets in the house, then those that aspect it, slowest first."""
    signs = view.natal.signs
    aspecting = [body for body in reversed(view.planets) if view.aspects_from(body, signs[body])]
    sentences = []
    for index, body in enumerate([*view.occupants, *aspecting][:_MOST_INFLUENCES]):
        key = "aspect" if body in aspecting else "occupant"
        values = {"planet": wording.planet(body), "sign": wording.sign(signs[body]), "own": wording.sign(view.sign)}
        sentences += [frame("nature", f"{key}_too" if index else key, **values), view.about("planet", body)]
    return paragraph(*sentences)


def groundwork(view: View) -> Section:
    caveat = view.only_between("ascendant", view.natal.sign_spans(view.anchor))
    text = paragraphs(_house(view), _lord(view), _influences(view), caveat)
    return Section("nature", view.text("words", "heading"), text, view.anchor_moves)


def _sign_text(view: View, sign: int, used: set[int]) -> str:
    text = frame("deeper", "same") if sign in used else view.text("sign", sign)
    used.add(sign)
    return text


def _division(view: View, used: set[int]) -> str:
    division = view.factors.division
    spans = view.natal.sign_spans(LAGNA, division)
    sign = view.natal.own_span(spans).value
    view.basis.add_division(division)
    return paragraph(
        frame("deeper", "varga", varga=view.text("words", "varga"), division=division, sign=wording.sign(sign)),
        _sign_text(view, sign, used),
        view.only_between("varga", spans) or frame("deeper", "holds"),
    )


def _significator(view: View, used: set[int]) -> str:
    planet = view.factors.significator
    if planet not in view.planets or planet == view.lord:
        return ""
    sign = view.natal.signs[planet]
    values = {"meaning": view.text("words", "significator"), "planet": wording.planet(planet)}
    # A second verdict on strength would repeat the lord's, or contradict it.
    strength = "" if _dignity(view, view.lord) else _strength(view, planet)
    fact = frame("deeper", "significator", sign=wording.sign(sign), **values)
    return paragraph(fact, _sign_text(view, sign, used), strength)


def _inner_life(view: View) -> Section:
    natal = view.natal
    sentences, moves = [], False
    for key, spans, name in (
        ("moon", natal.sign_spans(MOON), wording.sign),
        ("nakshatra", natal.nakshatra_spans(), wording.nakshatra),
    ):
        if len(spans) == 1 or not natal.time_unknown:
            value = natal.own_span(spans).value
            fact = frame("deeper", key, name=name(value))
            sentences += [fact, phrase(Topic.GENERAL, key, value), view.only_between("moon", spans)]
            moves |= len(spans) > 1
    return Section("deeper", frame("heading", "inner"), paragraph(*sentences), moves)


def deeper(view: View) -> Section:
    """The divisional chart goes with the ascendant; a reading from another body turns to the significator."""
    if view.topic == Topic.GENERAL:
        return _inner_life(view)
    used = {view.sign}
    if view.anchor != LAGNA:
        return Section("deeper", frame("heading", "deeper"), _significator(view, used))
    moves = not view.natal.sign_holds(LAGNA, view.factors.division)
    return Section("deeper", frame("heading", "deeper"), _division(view, used), moves)
