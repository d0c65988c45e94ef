"""What an answer owes to the minute of birth. Nothing is said where it owes nothing."""

from collections.abc import Iterable

from consult.answers import names
from consult.answers.voice import Voice
from jyotisha.astro.zodiac import LAGNA
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.natal import Natal


def window_note(natal: Natal, given: Iterable[Finding], voice: Voice, *, is_dated: bool) -> str:
    if natal.origin != LAGNA:
        key = "unknown" if natal.time_unknown else "loose"
        return voice.say_once(f"follow_ups.note.{key}", planet=names.planet(natal.origin))
    # A dignity does not depend on the ascendant, though the house that comes with it does.
    by_house = (each for each in given if not (each.holds or each.rule.endswith(("_dignified", "_debilitated"))))
    unsettled = [place.division for each in by_house for place in each.placements[:1]]
    for division in (1, *(each for each in unsettled if each > 1)):
        spans = natal.sign_spans(LAGNA, division)
        if len(spans) > 1:
            edge = natal.nearest_change(spans)
            key = "ascendant" if division == 1 else "division"
            return voice.say_once(f"follow_ups.note.{key}", minute=f"{natal.clock(edge):%H:%M}", number=division)
    if is_dated and natal.grain > 1:
        return voice.say_once("follow_ups.note.drift", months=natal.drift_months)
    return ""
