"""Finds what a sentence ties each body to, going by what it mentions from left to right."""

from jyotisha.language.claims.bodies import read_bodies
from jyotisha.language.claims.phrases import Phrase, find_phrases
from jyotisha.language.claims.places import read_places
from jyotisha.language.claims.sentence import Sentence
from jyotisha.language.claims.states import describes, read_state
from jyotisha.language.claims.walk import Walk


def find_ties(sentence: Sentence, period_lords: set[int]) -> Walk:
    walk = Walk(sentence, period_lords)
    _read(walk, find_phrases(sentence.outline))
    return walk


def _read(walk: Walk, phrases: list[Phrase]) -> None:
    states = walk.outline.find("GX")
    previous: Phrase | None = None
    for index, phrase in enumerate(phrases):
        start, end = walk.outline.clause(phrase.start)[0], walk.outline.clause(phrase.end - 1)[1]
        following = phrases[index + 1] if index + 1 < len(phrases) and phrases[index + 1].start < end else None
        before = previous if previous and previous.end > start else None
        lead = walk.text[before.end if before else start : phrase.start]
        tail = walk.text[phrase.end : following.start if following else end]
        described = [state for state in states if phrase.members and describes(walk, state, phrase)]
        while states and states[0].at < phrase.start:
            if (state := states.pop(0)) not in described:
                read_state(walk, state)
        states = [state for state in states if state not in described]
        if phrase.members:
            skipped = read_bodies(walk, phrase, lead, tail, before, following, described)
        else:
            skipped = read_places(walk, phrase, lead, tail, before, following)
        previous = previous if skipped else phrase
    for state in states:
        read_state(walk, state)
