"""Holds the periods that a sentence mentions to their real dates."""

import re

from jyotisha.language.claims.dating import Dating
from jyotisha.language.claims.lookup import Person
from jyotisha.language.claims.mentions import YEARS, Mention, stretches_of
from jyotisha.language.claims.sentence import Sentence
from jyotisha.language.claims.stance import PERSONAL, denies
from jyotisha.language.claims.timing import (
    Timing,
)
from jyotisha.language.numerals import NUMBER, read_number

_USUALLY = re.compile(r"往往|通常|容易|\b(?:tends?|often|usually)\b")
_LENGTH = re.compile(
    r"(?:长达|为期|一?共有?|总共|整整|持续|要走|P[是有]|(?:lasts?|runs?"
    rf"|spans?)(?: for)?(?: a full)? )({NUMBER})(?:年| years)|({NUMBER})(?:年的B|-year)"
)


def _length_holds(sentence: Sentence, mention: Mention, person: Person) -> bool:
    lords = mention.stretch.lords
    said = _LENGTH.search(sentence.outline.around(mention.start))
    if (
        not said
        or len(lords) != 1
        or lords[0][0] != 1
        or re.search("[还再已]|more|another", sentence.outline.around(mention.start))
    ):
        return True
    return read_number(said[1] or said[2]) in {YEARS[body] for body in person.bodies(lords[0][1]) & set(YEARS)}


def _is_true(dating: Dating, timings: list[Timing], person: Person) -> bool:
    outline, today = dating.outline, person.facts.today
    stretches = stretches_of(dating.mention.stretch, person)
    if timings:
        denied = not dating.change and denies(dating.before)
        return all(timing.fits(stretches, person.facts.drift) for timing in timings) != denied
    if stretches:
        return not today or dating.holds_undated(stretches, person, today)
    in_general = person.facts.born or _LENGTH.search(outline.text) or _USUALLY.search(dating.after)
    return bool(in_general) and not PERSONAL.search(outline.around(dating.mention.start))


def check_periods(sentence: Sentence, mentions: list[Mention]) -> bool:
    """Also notes in `sentence.taken` which dates belong to a period."""
    holds = True
    for mention in mentions:
        dating = Dating(sentence, mention, mentions)
        own = dict(dating.own_dates())
        timings = list(own.values()) or list(filter(None, [dating.inherited(sentence.taken)]))
        if not mention.is_echo or any(timing.role in ("start", "end", "span") for timing in timings):
            sentence.taken |= {day.at for day in own}
        holds &= _length_holds(sentence, mention, sentence.people.user)
        if sentence.stance.asserts(mention.start) and (timings or not mention.is_echo):
            holds &= any(_is_true(dating, timings, person) for person in sentence.people.of(mention.owners))
    return holds
