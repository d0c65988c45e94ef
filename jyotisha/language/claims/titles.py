"""Works out who a phrase names, and ties a body to the lordship that it is called by."""

import re
from dataclasses import replace

from jyotisha.language.claims import cues
from jyotisha.language.claims.context import Actor
from jyotisha.language.claims.frames import Frame
from jyotisha.language.claims.outline import Term
from jyotisha.language.claims.phrases import Member, Phrase
from jyotisha.language.claims.stance import denies
from jyotisha.language.claims.ties import IS, Subject, Tie
from jyotisha.language.claims.walk import Walk

COPULA = re.compile(
    r"(?:[是为兼当任]|\b(?:is|are|as|being|be|becomes?)\b|^ ?(?:and |also )?(?=your|the))(?:着|了|你|您|的|C"
    r"|W|'s| |also|both|your|the|none other than)*$"
)


def _actors(walk: Walk, member: Member) -> list[tuple[Actor, ...]]:
    head, owners = member.head, walk.sentence.owners.at(member.terms[0].at)
    if head.kind == "B":
        return [(Actor(head.value, owners=owners),)]
    if head.kind == "L":
        return [(lord,) for lord in walk.lords(head, owners)]
    known = [
        group
        for subject in ([walk.subject, walk.object] if walk.subject else walk.earlier)
        if subject
        for group in subject.groups
    ]
    return known if head.value > 1 and known else [sum(known, ())]


def subject_of(walk: Walk, phrase: Phrase, described: list[Term]) -> Subject:
    subject = Subject([], phrase.start, phrase.end)
    for member in phrase.members:
        groups = _actors(walk, member)
        subject.groups += groups
        first = member.terms[0].at
        if len(member.terms) == 1 and not described:
            continue
        frame = walk.frames.of(phrase.start, first, (), None, fixed=True)
        for title in member.terms:
            if title.kind == "L" and title is not member.head and groups:
                _titled(walk, groups[0], title, frame)
        for state in described:
            if member is next(each for each in phrase.members if each.terms[-1].at > state.at):
                walk.ties += [Tie(group, IS, (state.value,), state.at, frame) for group in groups]
    if all(member.head.kind == "R" for member in phrase.members) and (
        known := walk.subject or next(iter(walk.earlier), None)
    ):
        subject.charts = known.charts
    if any(term.at in walk.period_lords for member in phrase.members for term in member.terms):
        subject.groups, subject.is_loose = [sum(subject.groups, ())], True
    return subject


def _titled(walk: Walk, actors: tuple[Actor, ...], title: Term, frame: Frame, *, denied: bool = False) -> None:
    owners = walk.sentence.owners.named_at(title.at) or (actors[0].owners if actors else ())
    charts = frame.at_rest()
    walk.ties += [Tie(actors, IS, (lord,), title.at, charts, denied) for lord in walk.lords(title, owners)]


def read_title(walk: Walk, phrase: Phrase, lead: str, own: Subject | None) -> bool:
    """水星是你的2宫主, and the other way round."""
    if not COPULA.search(cues.undescribed(lead)) or walk.waiting:
        return False
    titles = [term for member in phrase.members for term in member.terms]
    is_predicate = not re.match("的|'s|所", walk.text[phrase.end :]) and not re.search(
        r"[作身]为|\bas\b|^ ?(?:and )?(?:your|the) $", lead if not own else ""
    )
    bare = not own and not walk.outline.rest(phrase.end - 1).strip(" .)")
    if not own and titles[0].value == ():
        return False
    if cues.LISTING.search(walk.text, max(0, phrase.start - 40), phrase.start) and not own:
        return False
    if (
        all(term.kind == "L" for term in titles)
        and (is_predicate or (bare and " " in lead))
        and (subject := own or walk.carried(lead, phrase.start))
    ):
        frame = walk.frames.of(subject.at, phrase.start, (), None, fixed=True)
        pairs = (
            zip(subject.groups, titles, strict=True)
            if len(subject.groups) == len(titles)
            else ((sum(subject.groups, ()), title) for title in titles)
        )
        for group, title in pairs:
            _titled(walk, group, title, frame, denied=denies(lead))
        subject.is_tied = True
        return True
    if own and is_predicate and walk.text[own.end - 1] == "L" and titles[0].kind == "B" and len(titles[0].value) == 1:
        named = subject_of(walk, phrase, [])
        frame = walk.frames.of(own.at, phrase.start, (), None, fixed=True)
        charts = frame.at_rest()
        walk.ties += [Tie(sum(named.groups, ()), IS, lords, phrase.start, charts, denies(lead)) for lords in own.groups]
        walk.subjects.remove(own)
        walk.take(replace(named, is_tied=True))
        return True
    return False
