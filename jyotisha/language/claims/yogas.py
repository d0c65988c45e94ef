"""Checks the yogas and doshas that a sentence gives somebody."""

import re

from jyotisha.language.claims.lookup import Person
from jyotisha.language.claims.outline import Term
from jyotisha.language.claims.sentence import Sentence
from jyotisha.language.claims.stance import PERSONAL, denies

_GREAT = ("ruchaka", "bhadra", "hamsa", "malavya", "shasha")
_HELD = re.compile(
    r"[有带成具备现藏坐拥属]|\b(?:ha(?:s|ve)|form\w*|carr\w+|present|creat\w+|mak\w+|giv\w+|holds?|shows?|are|there)\b"
)
_ONLY_NAMED = re.compile(
    r"[问说提听担][到起过心]?的?$|关于|至于|别被|不[必用要]|\b(?:ask\w*|mention\w*|heard|worr\w+|about)\b"
)
_ABSENT = re.compile(
    r"[)]?(?:在你.{0,4})?(?:并?不|没有?|并?未)(?:成立|成格|存在|形成|出现|构成)"
    r"| (?:is|are|does)(?: not|n't) (?:present|form|appl|in your|there)| is absent"
)
_CANCELLED = re.compile(r"化解|抵消|取消|解除|豁免|\b(?:cancel|neutrali[sz]|offset)")


def _has(person: Person, key: str, value: bool) -> bool:
    if key == "mahapurusha":
        return (any if value else all)((each, value) in person.facts.yogas for each in _GREAT)
    return (key, value) in person.facts.yogas


def _holds(sentence: Sentence, term: Term) -> bool:
    outline = sentence.outline
    lead_up, rest = outline.lead_up(term.at), outline.rest(term.at)
    clause = lead_up + rest
    so_far = outline.text[: term.at]
    listed = re.match(r" ?[|:]|\(.*\) ?[|:]", outline.text[term.at + 1 :]) and not sentence.context.lesson
    given = (
        PERSONAL.search(clause) or re.search("[BLHW]", so_far + rest) or (lead_up and _HELD.search(lead_up)) or listed
    )
    given = (
        given
        or (lead_up.strip() and PERSONAL.search(so_far))
        or re.search("[给让使为]你|\\b(?:gives|makes|in) your?\\b", outline.text)
    )
    given = given or bool(lead_up.strip() and sentence.stance.personal and not rest.strip("Y(). "))
    if not sentence.stance.asserts(term.at) or not given or _ONLY_NAMED.search(lead_up):
        return True
    people = sentence.people.of(sentence.owners.at(term.at))
    present = not (denies(re.sub("Y.{0,3}$", "", lead_up) + "Y" * (not lead_up.isascii())) or _ABSENT.match(rest))
    if present and term.value == "mangal_dosha" and (cancelled := _CANCELLED.search(outline.text, term.at)):
        is_cancelled = not denies(outline.lead_up(cancelled.start()))
        could = re.search("可以|能|会|can|may", outline.lead_up(cancelled.start()))
        if not could and not any(_has(person, "mangal_dosha_cancelled", is_cancelled) for person in people):
            return False
    every = all if re.search("都|均|both", lead_up) else any
    return bool(people) and every(_has(person, term.value, present) for person in people)


def yogas_hold(sentence: Sentence) -> bool:
    terms = sentence.outline.find("Y")
    # In 象狮格（Gaja Kesari） the second name only repeats the first.
    return all(
        _holds(sentence, term) for index, term in enumerate(terms) if not index or terms[index - 1].value != term.value
    )
