"""Finds what a sentence ties each body to, going by what it mentions from left to right."""

import re

from jyotisha.language.claims import cues
from jyotisha.language.claims.bodies import read_bodies
from jyotisha.language.claims.phrases import Phrase, find_phrases
from jyotisha.language.claims.places import read_places
from jyotisha.language.claims.sentence import Sentence
from jyotisha.language.claims.stance import PERSONAL, denies
from jyotisha.language.claims.states import describes, read_state
from jyotisha.language.claims.walk import Walk

_EXPLAINS = re.compile(
    r"[则也就]?(?:代表|象征|关乎|[掌主]?管|负责|主)| (?:stands for|represents|covers|signifies|is about)"
)


def find_ties(sentence: Sentence, period_lords: set[int]) -> Walk:
    walk = Walk(sentence, period_lords)
    phrases = find_phrases(sentence.outline)
    _read(walk, phrases)
    _tie_leftovers(walk, phrases)
    return walk


def _tie_leftovers(walk: Walk, phrases: list[Phrase]) -> None:
    """A place of the user's and a body that are both left over belong together, however the sentence is built."""
    outline = walk.outline
    free = [each for each in walk.subjects if not (each.is_tied or each.is_loose) and each.at >= 0]
    if not free or cues.LISTING.search(walk.text) or re.search(r"[?]|\b(?:or|like)\b", walk.text):
        return
    for phrase in (each for each in phrases if each.places and each.places[0].kind in "HS"):
        subject = min(free, key=lambda each: abs(each.at - phrase.start))
        lead, tail = outline.lead_up(phrase.start), outline.rest(phrase.end - 1)
        clause = outline.around(subject.at)
        is_used = any(phrase.start <= tie.at < phrase.end for tie in walk.ties)
        is_explained = _EXPLAINS.match(tail) or _EXPLAINS.match(walk.text, subject.end) or "P" in clause
        is_apart = ";" in walk.text[min(subject.at, phrase.start) : max(subject.at, phrase.start)]
        is_apart |= outline.lead_up(subject.at).startswith("and ")
        if is_used or is_explained or is_apart or not PERSONAL.search(lead) or re.search("[BLHS]", lead + tail):
            continue
        said = cues.to_place(lead, tail, phrase.places[0].kind)
        relation = said or cues.from_place(outline.lead_up(subject.at), outline.rest(subject.end - 1))
        walk.tie_places(subject, phrase, relation, denied=denies(outline.lead_up(subject.at)))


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
