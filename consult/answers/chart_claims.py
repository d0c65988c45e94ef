"""A yes or no to what someone puts to a planet or the ascendant."""

from consult.answers.chart_places import states_of
from consult.answers.voice import word
from jyotisha.astro.zodiac import LAGNA, SEVEN_PLANETS, STARRY_PLANETS
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.strength import strength


def verdict_on_claim(natal: Natal, body: int, claim: str) -> str:
    """Nothing where it could change within the birth window, which the facts that follow then explain."""
    kind, _, number = claim.partition(" ")
    needs_ascendant = kind in ("house", "strong") or body == LAGNA
    if not natal.sign_holds(body) or (needs_ascendant and (natal.time_unknown or not natal.sign_holds(LAGNA))):
        return ""
    if kind == "sign":
        return _yes_or_no(natal.signs[body] == int(number))
    if kind == "house":
        return _yes_or_no(natal.chart.houses()[body] == int(number))
    if kind == "strong":
        force = strength(horoscopes(natal, FACTORS[Matter.GENERAL].divisions).own, body)
        return word(f"facts.claim.{'strong' if force.is_strong else 'weak' if force.is_weak else 'even'}")
    minutes = natal.window.chart
    if kind == "retrograde":
        is_known = body in STARRY_PLANETS and natal.holds(minutes.retrograde[body])
    else:
        is_known = body in SEVEN_PLANETS and (kind != "combust" or natal.holds(minutes.combust[body]))
    return _yes_or_no(kind in states_of(natal, body)) if is_known else ""


def _yes_or_no(is_so: bool) -> str:
    return word("facts.claim.yes" if is_so else "facts.claim.no")
