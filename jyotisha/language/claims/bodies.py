"""Reads a phrase that names bodies: a new subject, an object, or the owner of a place just before it."""

import re
from dataclasses import replace

from jyotisha.language.claims import cues
from jyotisha.language.claims.cues import ASPECTS, IN, LINKED, RULES
from jyotisha.language.claims.outline import Term
from jyotisha.language.claims.pairs import tie_bodies, tie_members, tie_pronoun
from jyotisha.language.claims.phrases import Phrase
from jyotisha.language.claims.places import read_places
from jyotisha.language.claims.stance import denies
from jyotisha.language.claims.ties import Subject
from jyotisha.language.claims.titles import read_title, subject_of
from jyotisha.language.claims.walk import Walk

_DUMMY = re.compile(
    r"(?:'s| is| was| may be| can be| would be| will be) (?!(?:also |now |currently |still |not "
    r"|\w+ly )?(?:in|[GHSLC]|placed|with|your|the (?:[HL]|lord|ruler)|\w+ing|\w+ed by|conj|at)\b)"
    r"| (?:helps|takes|means|seems|pays|depends|all|comes)\b"
)


def read_bodies(
    walk: Walk,
    phrase: Phrase,
    lead: str,
    tail: str,
    before: Phrase | None,
    following: Phrase | None,
    described: list[Term],
) -> bool:
    """Returns whether the phrase is no more than a word in the clause, like the "its" of "casts its gaze"."""
    head = phrase.members[0].head
    own = walk.subject if walk.in_clause(walk.subject, phrase.start) else None
    if head.kind == "R" and len(phrase.members) == 1:
        if own or (walk.subject and not following and not walk.waiting and cues.between_bodies(lead)):
            return tie_pronoun(walk, walk.subject, head, lead, tail)
        is_buried = lead.isascii() and re.search(r"\b(?:you|i|we|to)\b", lead) and not following
        if is_buried or ((tail == "的" or (head.written, tail) == ("its", " ")) and following and following.places):
            return True
        if head.written == "it" and _DUMMY.match(walk.text, phrase.end):
            return True
        if (
            walk.topic_is_latest
            and walk.topic
            and not before
            and not (following and following.places and following.places[0].kind == "H")
            and "G" not in tail
        ):
            return read_places(
                walk,
                Phrase(phrase.start, phrase.end, places=[replace(walk.topic, at=head.at)]),
                lead,
                tail,
                None,
                following,
            )
    is_kind = head.kind == "B" and len(head.value) > 1
    if (
        is_kind
        and not walk.waiting
        and not (following and following.places and not own and cues.LOCATIVE.search(tail))
        and not cues.between_bodies(lead, tail)
        and not cues.OCCUPIES.search(lead + tail)
    ):
        return True
    if read_title(walk, phrase, lead, own):
        return False
    named = subject_of(walk, phrase, described)
    named.is_loose |= not named.groups[0]
    placed_here = False
    for place, relation, fixed in walk.waiting:
        words = walk.text[place.end : phrase.start]
        near = (
            replace(named, groups=named.groups[:1])
            if fixed and not re.match("的B[和与、]B[。,]", walk.text[place.end :])
            else named
        )
        walk.tie_places(
            near,
            place,
            relation,
            denied=denies(words) and not fixed,
            fixed=fixed or not place.start < phrase.start - 2,
            lead=words,
        )
        named.is_tied, placed_here = True, placed_here or not fixed
        lead = _lead_before(walk, place) if fixed else lead
    walk.waiting = []
    if placed_here and not own:
        if walk.last_relation != IN and walk.text.isascii():
            walk.object = named
            walk.subjects.append(named)
        else:
            walk.take(named)
        return False
    other = own or (walk.carried(lead, phrase.start) if not named.is_tied or lead.strip() else None)
    if not other and walk.earlier and not walk.topic_is_latest and not following and len(named.groups) == 1:
        other = (
            walk.earlier[-1]
            if re.match("[^你]{0,3}(?:身[边旁]|旁边|同[住宫行]|一起|[与和跟被受])|(?:beside|alongside) R", lead)
            else None
        )
    if other and tie_bodies(walk, other, named, lead, tail, following, elided=not own):
        walk.object = named
        return False
    if not following and not named.is_tied and _dangles(walk, named, lead, tail):
        return False
    walk.take(named)
    tie_members(walk, phrase, named, lead, tail, following)
    return False


def _lead_before(walk: Walk, place: Phrase) -> str:
    start = walk.outline.clause(place.start)[0]
    return re.split("[BLRHS]", walk.text[start : place.start])[-1]


def _dangles(walk: Walk, named: Subject, lead: str, tail: str) -> bool:
    """A body with no place of its own may still be tied to the last one: 又有木星照着, "ruled by Venus"."""
    place = walk.topic if walk.topic_is_latest and walk.topic else walk.place
    words, lead = f"{lead} {tail[:8]}", cues.undescribed(lead)
    if not place or named.is_loose or walk.text[named.at] == "R" or re.search("[GY]", tail):
        return False
    if re.search(r"\b(?:ruled|owned|governed) by|(?:主星|守护星|主人)[就正]?[是为]|(?:ruler|lord) is", lead) or (
        re.search("[由归]$", lead) and cues.RULE.search(lead + tail)
    ):
        relation = RULES
    elif (
        cues.OCCUPIES.search(lead)
        or re.match(f"[也正就还都稳]{{0,3}}(?:{cues.OCCUPIES.pattern})(?:$|其|着$)", tail)
        or (walk.topic_is_latest and re.search(r"(?:有|\bha(?:ve|s) (?:the )?)$", lead) and not tail.strip(" ."))
    ):
        relation = IN
    elif cues.ASPECT.search(words) and (cues.PASSIVE.search(lead) or (walk.topic_is_latest and place.at >= 0)):
        relation = ASPECTS
    elif (
        walk.topic_is_latest
        and place.at >= 0
        and not (lead + tail).strip(" .。")
        and place.kind == "H"
        and walk.text[: named.at].rstrip().endswith((":", "|"))
    ):
        relation = LINKED
    else:
        return False
    walk.tie_places(
        named,
        Phrase(named.end, named.end, places=[replace(place, at=named.end - 1)]),
        relation,
        denied=denies(lead),
        fixed=True,
    )
    if relation == IN or (not walk.topic_is_latest and not walk.subject):
        walk.take(named)
    else:
        walk.object = named
        walk.subjects.append(named)
    return True
