"""Ties two bodies to each other."""

import re
from dataclasses import replace
from typing import Any

from jyotisha.language.claims import cues
from jyotisha.language.claims.cues import ASPECTS, IN, LINKED, RULES, WITH
from jyotisha.language.claims.facts import NATAL, TRANSIT
from jyotisha.language.claims.outline import Term
from jyotisha.language.claims.phrases import Phrase
from jyotisha.language.claims.stance import PERSONAL, denies
from jyotisha.language.claims.ties import Place, Subject
from jyotisha.language.claims.walk import Walk

_EACH = re.compile(
    r"[都均各]|分别|各自|[是为]|代表|象征|的(?!组合|结合)|\b(?:both|each|all"
    r"|are (?!in|s[ie]t|placed|found|lo)|signif\w+|represent|rule)\b"
)


def tie_pronoun(walk: Walk, own: Subject | None, head: Term, lead: str, tail: str) -> bool:
    """In "Jupiter aspects it", "it" is the last place or the last other body."""
    relation = cues.between_bodies(lead, tail[:9]) or (RULES if cues.RULE.search(lead[-10:]) else None)
    if not own or not relation or head.written == "its" or tail[:1] in ("的", "G"):
        return True
    others = [subject for subject in [*walk.earlier, *walk.subjects] if subject is not own]
    targets: list[Any] = [actor for subject in others[-1:] for group in subject.groups for actor in group]
    if walk.place:
        targets.append(Place(walk.place.kind, sum(walk.place.value, ()), walk.counted_from(walk.place.at)))
    if targets:
        walk.add(own, relation, tuple(targets), head.at, denied=denies(lead))
    return False


def tie_bodies(
    walk: Walk, subject: Subject, named: Subject, lead: str, tail: str, following: Phrase | None, *, elided: bool
) -> bool:
    """Whether the second of two bodies is the first one's object, and not a new subject."""
    has_place = bool(following and following.places and cues.to_place(tail, "", "H") in (IN, None))
    with_word = re.search(r"[和与跟同被受]|得到|有", lead)
    lead = cues.undescribed(lead)
    said = cues.between_bodies(lead, tail if with_word or not (elided or following) or re.match("的|'s", tail) else "")
    if (
        not said
        and re.search("[和与跟](?:你的?)?$", lead)
        and not following
        and not cues.VAGUE.search(tail)
        and not re.search("[比像样似同是]|相反", tail)
    ):
        said = WITH if tail.strip("。") and not cues.LISTING.search(walk.text, 0, named.at) else None
    if said == WITH and has_place and subject.is_tied and re.fullmatch(" ?with (?:the |your )?", lead):
        return False
    if elided and (
        not said
        or not lead.strip()
        or (named.is_tied and tail.strip(" .") and not with_word and not walk.text.isascii())
    ):
        return False
    if named.is_loose or (subject.is_loose and walk.text[subject.at] != "R" and subject.at >= 0):
        return False
    if not said:
        qualities = re.match("的|'s", walk.text[subject.end :]) or re.match("的|'s", tail)
        if has_place and (subject.is_tied or not lead.strip()):
            return False
        if (
            qualities
            or subject.is_loose
            or re.fullmatch("[、和与及]", lead)
            or cues.SIGNIFIES.search(lead + tail[:6])
            or cues.LISTING.search(lead)
            or re.search("[比像是为]|\\b(?:like|as|is|or|from|to)\\b", lead)
        ):
            return not has_place
    passive = said == ASPECTS and cues.PASSIVE.search(lead)
    moves = walk.frames.prefix(named.at) == TRANSIT
    for group in named.groups:
        if passive or (moves and subject.charts != {TRANSIT} and walk.frames.prefix(max(subject.at, 0)) != TRANSIT):
            for target in subject.groups:
                walk.add(replace(named, groups=[group]), said or LINKED, target, named.end, denied=denies(lead))
        elif said == ASPECTS and re.search("[和与跟]", lead):
            walk.add(subject, cues.MUTUAL, group, named.at, denied=denies(lead + tail[:3]), target_moves=moves)
        else:
            walk.add(subject, said or LINKED, group, named.at, denied=denies(lead + tail[:3]), target_moves=moves)
    return True


def tie_members(walk: Walk, phrase: Phrase, named: Subject, lead: str, tail: str, following: Phrase | None) -> None:
    """水星和土星挤在同一个宫里, "the conjunction of Mars and Rahu"."""
    if len(named.groups) < 2 or (named.is_loose and phrase.members[0].head.kind != "R"):
        return
    if following and (
        following.members or cues.to_place(tail, "", "H") not in (IN, None) or cues.LOCATIVE.search(tail)
    ):
        return
    words = re.sub(
        r"\bwith\b", "", f"{lead[-20:] if 'conj' in lead else ''} {tail[:12] if not tail.isascii() else tail[:48]}"
    )
    relation = cues.between_bodies(words)
    if (
        not relation
        and re.match(r"[^,]{0,5}[落坐住待][在于]| (?:sit|stand|lie|rest)\b", tail)
        and not _EACH.search(tail)
        and not re.search("[GHS]", tail)
    ):
        relation = WITH
    # Under an unknown verb, two of the user's own planets that share a predicate are together.
    is_theirs = (
        PERSONAL.search(lead)
        or re.search("盘[里中]|your chart", tail)
        or (not lead.strip() and PERSONAL.search(walk.text, phrase.end + len(tail)))
    )
    acts = (
        _EACH.search(tail)
        or cues.VAGUE.search(tail)
        or cues.LISTING.search(lead + tail)
        or re.search("[GHSYPC]|都|both", tail)
    )
    if not relation and is_theirs and tail.strip(" .。?") and not acts and len(named.groups) == 2:
        relation = WITH
    if relation:
        first = replace(named, groups=named.groups[:1])
        for group in named.groups[1:]:
            moves = walk.frames.prefix(phrase.members[-1].terms[0].at) != NATAL
            walk.add(
                first,
                cues.MUTUAL if relation == ASPECTS else relation,
                group,
                phrase.end + len(tail) - 1,
                denied=denies(tail[:8]),
                target_moves=moves,
            )
