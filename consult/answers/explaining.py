"""The grounds of an answer already given, and its basis line by line."""

from collections.abc import Iterable

from consult.answers import names
from consult.answers.readings import Paragraphs
from consult.answers.reasons import Reasons, fact
from consult.answers.topic import Topic
from consult.answers.verdicts import Verdict, dates_of
from consult.answers.voice import Voice, word
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.results import Judgement
from jyotisha.judgement.seasons import ACTIVITY_RULES

_MOST_OF_A_KIND = 3


def lines(findings: Iterable[Finding], matter: Matter, origin: int) -> list[str]:
    """`*` marks what changes within the birth window."""
    return [
        f"{'−' if each.effect < 0 else '+' if each.effect else '·'} {fact(each, matter, origin)}{'' if each.holds else '*'}"
        for each in findings
    ]


def _listed(key: str, findings: Iterable[Finding], matter: Matter, origin: int, **values: object) -> str:
    facts = list(dict.fromkeys(fact(each, matter, origin) for each in findings if not each.rule.startswith("narayana")))
    if not facts:
        return ""
    return word(f"follow_ups.why.{key}", facts=word("names.semicolon").join(facts[:_MOST_OF_A_KIND]), **values)


def grounds_of(topic: Topic, judgement: Judgement, verdict: Verdict, ground: str, voice: Voice) -> Paragraphs:
    found, timed = judgement.matters[0], verdict.reasons
    matter, origin = topic.matter, found.origin
    timing = []
    if verdict.stretch:
        span = dates_of(verdict.stretch)
        stirring = sorted((each for each in timed if each.rule in ACTIVITY_RULES), key=_depth)
        easing = [each for each in timed if each.rule not in ACTIVITY_RULES]
        is_active = verdict.stretch.activity >= 1 and matter != Matter.GENERAL
        timing = [
            _listed("active", stirring if is_active else (), matter, origin, span=span),
            "" if is_active or matter == Matter.GENERAL else word("follow_ups.why.quiet", span=span),
            _listed("eases", (each for each in easing if each.effect > 0), matter, origin, span=span),
            _listed("strains", (each for each in easing if each.effect < 0), matter, origin, span=span),
        ]
    helping, hindering = ([each for each in found.findings if each.effect * side > 0] for side in (1, -1))
    house = names.house(FACTORS[matter].house, matter, origin)
    promise = word(f"{matter}.promise.{found.promise}")
    return [
        [voice.say("follow_ups.why.opening", verdict=verdict.text), *verdict.dates, ground],
        timing,
        [
            word("follow_ups.why.tally", house=house, helping=len(helping), hindering=len(hindering), promise=promise),
            _listed("helping", helping[:2], matter, origin),
            _listed("hindering", hindering[:2], matter, origin),
            voice.say_once("follow_ups.why.tradition"),
        ],
    ]


def _depth(finding: Finding) -> tuple[bool, int]:
    """Periods in the birth chart, then the double transit, then the rest."""
    in_birth_chart = bool(finding.level) and finding.placements[0].division == 1
    return not finding.holds, 0 if in_birth_chart else 1 if finding.rule == "double_transit" else 2


def other_side(topic: Topic, judgement: Judgement, verdict: Verdict, voice: Voice) -> Paragraphs:
    """For someone who disagrees: the findings that the answer left out."""
    found = judgement.matters[0]
    reasons = Reasons(voice, topic.matter, found.origin, verdict, is_named=False)
    pool = (*found.findings, *verdict.reasons)
    unheard = [
        reasons.strongest(pool, helping=True, lead="birth_chart"),
        reasons.strongest(pool, helping=False, lead="against"),
    ]
    opening = voice.say("follow_ups.disagrees.opening" if any(unheard) else "follow_ups.disagrees.nothing_new")
    return [[opening], unheard, [voice.say("follow_ups.disagrees.closing")]]
