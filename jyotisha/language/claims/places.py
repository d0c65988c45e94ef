"""Finds the body to which a house, sign or nakshatra is tied. Under an unknown verb, it is *in* that place."""

import re
from dataclasses import replace

from jyotisha.language.claims import cues
from jyotisha.language.claims.context import Actor
from jyotisha.language.claims.cues import ASPECTS, IN, LINKED, NOTHING, RULES, WITH
from jyotisha.language.claims.facts import NATAL
from jyotisha.language.claims.outline import any_of
from jyotisha.language.claims.phrases import Phrase
from jyotisha.language.claims.stance import denies
from jyotisha.language.claims.ties import Subject
from jyotisha.language.claims.titles import COPULA
from jyotisha.language.claims.vocabulary import YOGA_BODIES
from jyotisha.language.claims.walk import CONTINUING, Walk

_ATTRIBUTE = re.compile(r"\)?(?:[里中内上]?的(?:那一?颗|这一?颗|一颗)?|[ -]?)(?:[CG]的?|[CG] )?")
# A nakshatra that is someone's from birth is their Moon's.
_OF_THE_BIRTH = re.compile(
    r"你[^,]{0,4}(?:生来|天生|出生|生[于在])|(?:C|本命|你的)星?宿|\byou (?:were born|came into the world)"
    r"|\byour (?:birth |janma |C )?(?:star|nakshatra)"
)
_BARE_LEAD = re.compile(
    any_of(
        r"也就是 即 正是 就是 是 这是 也是 恰是 以及 还有 和 你 您 的 W C X 星座 宫位 星宿 月宿 位置"
        r" \( your the and also that which is i.e of sign house nakshatra"
    )
)
_BARE_TAIL = re.compile(r"(?:[ .)X里中]|星宿|月宿|nakshatra|G|\([^()]*\)?|of [a-z ]+|too|as well)*")
_TOPIC_LEAD = re.compile(
    any_of(
        r"你 您 妳 的 W C G 而 则 这 那么 同时 另外 此外 其中 加上 何况 连 整个 至于 对 对于"
        r" \( your the and but while so also a an as for with both then meanwhile 's"
    )
)


def read_places(
    walk: Walk, phrase: Phrase, lead: str, tail: str, before: Phrase | None, following: Phrase | None
) -> bool:
    is_echo = all(term.kind == "T" for term in phrase.places)
    if is_echo and not (
        walk.place
        and (
            cues.to_place(lead, "", "H")
            or following
            or (walk.text.isascii() and walk.in_clause(walk.subject, phrase.start) and len(lead) < 12)
        )
    ):
        return True
    if is_echo and walk.place:
        phrase = replace(phrase, places=[replace(walk.place, at=phrase.start)])
    phrase.places = [term for term in phrase.places if term.kind != "T"]
    kind, own = phrase.places[0].kind, walk.in_clause(walk.subject, phrase.start)
    said = cues.to_place(lead, tail, kind)
    next_who = following if following and following.members else None
    is_rising = (
        [term.kind for term in phrase.places] in (["H", "S"], ["S", "H"])
        and "的" not in tail
        and (1,) in [term.value[0] for term in phrase.places if term.kind == "H"]
    )
    if next_who and next_who.members[0].terms[0].value == () and tail in ("", "的") and not own:
        walk.be_topic(phrase)
        walk.topic = walk.place = phrase.places[-1]
        return True
    after_who = walk.text[next_who.end : next_who.end + 2] if next_who else ""
    unplaced = own and walk.subject and not walk.subject.is_tied and "的" not in tail and not walk.text.isascii()
    if (
        next_who
        and _ATTRIBUTE.fullmatch(tail)
        and not is_rising
        and not unplaced
        and not is_echo
        and not re.match("[ 的]?P", after_who)
    ):
        relative = said == RULES or (
            said == ASPECTS
            and not own
            and bool(walk.outline.rest(next_who.end - 1).strip("。 ."))
            and not re.search("[和与跟]", lead)
        )
        walk.waiting.append((phrase, said if relative and said else IN, True))
        walk.cusp(phrase)
        walk.place = phrase.places[-1]
        return True
    tied = None
    if own and walk.subject:
        located = (
            walk.object
            and walk.in_clause(walk.object, phrase.start)
            and re.fullmatch(r"所在的|\(| ?\(?(?:(?:placed|sitting|which is) )?in (?:the |your )?", lead)
        )
        again = before and before.places and not located and not re.fullmatch(r"[、和与及]|以及", lead)
        subject = walk.object if located and walk.object else walk.subject
        listed = re.fullmatch(r"[、和与及或]|以及|还是| or (?:your |the )?", lead) and not (before and before.places)
        default = (
            NOTHING
            if (listed and not cues.between_bodies(tail))
            or (again and re.fullmatch("[、和与及]", lead) and not walk.subject.is_tied)
            else LINKED
            if again or (subject.is_loose and lead.strip(" 's") not in ("是", "is"))
            else walk.last_relation
            if before and before.places
            else IN
        )
        if subject.is_loose and not subject.groups[0] and said is None:
            default = NOTHING
        tied = walk.tie_places(
            subject, phrase, default if said is None else said, denied=denies(lead), fixed=bool(located), lead=lead
        )
    elif (
        next_who
        and not is_rising
        and not (
            said
            and cues.between_bodies(tail, walk.outline.rest(next_who.end - 1)[:6]) in (WITH, cues.OPPOSITE)
            and walk.subject
        )
    ):
        rest = walk.outline.rest(next_who.end - 1)
        relation = (
            NOTHING if cues.LISTING.search(lead) and not cues.OCCUPIES.search(tail) else cues.from_place(tail, rest)
        )
        if said in (RULES, ASPECTS) and tail.startswith("的"):
            relation = said
        if relation == LINKED and kind != "H":
            relation = IN
        if before and before.places:
            walk.cusp(phrase, before)
        if relation and not (
            is_echo and relation == IN and said != IN and not re.search("[有坐住落是]|sits|is|have", tail)
        ):
            walk.waiting.append((phrase, relation, False))
        walk.be_topic(phrase)
    else:
        tied = _alone(walk, phrase, lead, tail, said, before)
    if tied != IN and not (tied and walk.last_frame.charts != {NATAL}):
        walk.cusp(phrase)
    walk.place = next((term for term in reversed(phrase.places) if term.kind == "H"), phrase.places[-1])
    return False


def _alone(walk: Walk, phrase: Phrase, lead: str, tail: str, said: str | None, before: Phrase | None) -> str | None:
    """A place in a clause that names no body."""
    kind = phrase.places[0].kind
    if before and before.places:
        if walk.subject and walk.subject.is_tied and not walk.topic_is_latest:
            return walk.tie_places(
                walk.subject, phrase, walk.last_relation if said is None else said, denied=denies(lead), lead=lead
            )
        walk.cusp(phrase, before, denied=denies(lead))
        return None
    bare = _BARE_LEAD.fullmatch(lead) and _BARE_TAIL.fullmatch(tail)
    if (
        walk.topic_is_latest
        and walk.topic
        and kind != walk.topic.kind
        and (bare or said == IN or COPULA.search(lead))
        and (walk.topic.at >= 0 or CONTINUING.match(lead))
    ):
        walk.cusp(phrase, Phrase(0, 0, places=[walk.topic]), denied=denies(lead))
        return None
    subject = walk.carried(lead, phrase.start)
    if (
        not subject
        and (yogas := [term for term in walk.outline.find("Y", 0, phrase.start) if term.value in YOGA_BODIES])
        and said == IN
    ):
        subject = Subject([(Actor(YOGA_BODIES[yogas[-1].value], owners=walk.sentence.owners.latest),)])
    if not subject and kind == "N" and _OF_THE_BIRTH.search(walk.text) and not cues.LISTING.search(lead):
        moon = Subject([(Actor(("Moon",), owners=walk.sentence.owners.latest),)])
        return walk.tie_places(moon, phrase, IN, denied=denies(lead))
    rising = (len(phrase.places) > 1 and not lead.strip() and phrase.places[0].value == ((1,),) and kind == "H") or (
        re.search("rising|ascendant|上升", phrase.places[-1].written) and len(phrase.places) > 1 and said is None
    )
    if bare and subject and not rising and not walk.topic_is_latest:
        subject = (
            walk.object if walk.object and walk.object.is_tied and walk.object.end > phrase.start - 12 else subject
        )
        if subject.is_tied:
            return walk.tie_places(
                subject,
                phrase,
                walk.last_relation,
                frame=walk.last_frame if "C" not in lead and walk.last_relation != RULES else None,
            )
        if (
            not subject.is_loose
            and not cues.LISTING.search(walk.text, 0, phrase.start)
            and not re.search("and|[和及有]", lead)
        ):
            return walk.tie_places(subject, phrase, IN)
    is_topic = (
        _TOPIC_LEAD.fullmatch(cues.undescribed(cues.COUNTED_FROM.sub("", lead)))
        and not (re.search("对", lead) and said)
    ) or rising
    start, end = walk.outline.clause(phrase.end - 1)
    next_is_who = re.match(r", ?(?:你有|you have |[你的C]|the |your )*[BL]", walk.text[end:])
    if (
        said
        and next_is_who
        and _BARE_TAIL.fullmatch(tail)
        and not (subject and subject.at >= 0)
        and not cues.LISTING.search(lead)
    ):
        walk.waiting.append((phrase, said, False))
    elif subject and not is_topic and not cues.LISTING.search(lead) and said != NOTHING:
        if walk.object and walk.object.end == start - 1 and re.match(" (?:which|who|in|the (?:ruler|lord)) ", lead):
            subject = walk.object
        weak = (subject.is_loose and not subject.is_tied and walk.text[max(subject.at, 0)] != "R") or (
            subject.is_tied and len(lead) > 6
        )
        return walk.tie_places(subject, phrase, said or (LINKED if weak else IN), denied=denies(lead), lead=lead)
    walk.be_topic(phrase)
    return None
