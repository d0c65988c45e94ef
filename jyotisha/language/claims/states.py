"""Ties a dignity, a condition or a degree to its body."""

import re

from jyotisha.language.claims import cues
from jyotisha.language.claims.context import Actor
from jyotisha.language.claims.cues import ASPECTS, LINKED, NOTHING, RULES
from jyotisha.language.claims.outline import Term
from jyotisha.language.claims.phrases import Phrase
from jyotisha.language.claims.stance import denies
from jyotisha.language.claims.ties import AT_DEGREE, IS, Tie
from jyotisha.language.claims.timing import NOW
from jyotisha.language.claims.vocabulary import OCCUPANCIES
from jyotisha.language.claims.walk import Walk


def describes(walk: Walk, state: Term, phrase: Phrase) -> bool:
    """落陷的金星, 灵魂星是土星, "your exalted Jupiter"."""
    named = [term for member in phrase.members for term in member.terms if term.at > state.at]
    gap = walk.text[state.at + 1 : named[0].at] if named else "-"
    return state.kind == "G" and bool(
        re.fullmatch(
            "(?:状态)?的(?:C|[HS]的?)?|的?[就正]?[是为](?:你的)?| is (?:the |your )?| (?:C )?"
            + "|" * (not walk.outline.find("BL", state.at - 2, state.at)),
            gap,
        )
    )


def read_state(walk: Walk, term: Term) -> None:
    lead = re.split("[BLRHSNG]", walk.outline.lead_up(term.at))[-1]
    tail = walk.outline.rest(term.at)
    if term.value in OCCUPANCIES or (
        term.kind == "X" and walk.topic_is_latest and walk.topic and walk.topic.value == ((1,),)
    ):
        houses = walk.outline.find("H", *walk.outline.clause(term.at)) or list(filter(None, [walk.topic]))
        if houses and houses[0].kind == "H" and (term.kind == "G" or "S" in walk.outline.around(term.at)):
            actor = Actor(houses=houses[0].value[0], owners=walk.sentence.owners.latest, is_house=True)
            frame = walk.frames.of(-1, term.at, (), None, fixed=True)
            walk.ties.append(
                Tie((actor,), IS if term.kind == "G" else AT_DEGREE, (term.value,), term.at, frame, denies(lead))
            )
        return
    own = walk.in_clause(walk.subject, term.at)
    if re.match(r"的?(?:行星|星体|意思|含义|说法)| planets?| means", tail) or (
        not own and not lead.strip() and re.match("[并不也是指意代往通常]| is| does", tail)
    ):
        return
    subject = (
        walk.object
        if walk.object and walk.object.end > term.at - 2
        else walk.subject
        if own
        else walk.carried(lead or "正", term.at)
    )
    if not subject or (subject.is_loose and not subject.groups[0] and not own):
        return
    if term.kind == "X":
        apart = re.search(
            r"[距差隔离]|以内|之内|within|apart|orb|away| from| of (?:the |your )?B|转[弯变]|turn", lead + tail[:12]
        )
        if not apart and float(term.value) <= 30:
            walk.add(subject, AT_DEGREE, (term.value,), term.at, frame=walk.last_frame if subject.is_tied else None)
    elif not (term.value == "own" and cues.to_place(lead, "", "H") in (ASPECTS, RULES, LINKED, NOTHING)):
        listed_denial = walk.text[term.at - 2 : term.at] in ("G或", "G和", "G、") or lead in (" or ", " nor ")
        denied = denies(
            walk.outline.lead_up(term.at).replace("G", "") if listed_denial else lead + "G" * (not lead.isascii())
        )
        same_time = (
            subject.is_tied
            and subject.charts == walk.last_frame.charts
            and not re.search("[CD]", walk.outline.around(term.at))
            and not NOW.search(lead)
        )
        walk.add(
            subject,
            IS,
            (term.value,),
            term.at,
            denied=denied,
            frame=walk.last_frame if same_time and not walk.last_frame.timings else None,
        )
