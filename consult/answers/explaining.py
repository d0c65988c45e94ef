"""The grounds of an answer already given, and its basis line by line."""

from collections.abc import Iterable

from consult.answers import names
from consult.answers.readings import Paragraphs
from consult.answers.reasons import Reasons, fact
from consult.answers.topic import Topic
from consult.answers.verdicts import LIVELY, Verdict, dates_of, findings_of
from consult.answers.voice import Voice, word
from consult.questions.ways import Kind
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.results import Judgement, Window
from jyotisha.judgement.seasons import ACTIVITY_RULES

_MOST_OF_A_KIND = 2


def lines(findings: Iterable[Finding], matter: Matter, origin: int) -> list[str]:
    """`*` marks what changes within the birth window."""
    return [f"{_side(each)} {fact(each, matter, origin)}{'' if each.holds else '*'}" for each in findings]


def _side(finding: Finding) -> str:
    return "−" if finding.effect < 0 else "+" if finding.effect else "·"


def _point(key: str, findings: Iterable[Finding], matter: Matter, origin: int, then: str = "") -> str:
    """One item of a list. A planet is named once in it, for its weightiest part."""
    distinct: dict[object, Finding] = {}
    for each in findings:
        distinct.setdefault((each.placements[0].body, bool(each.level)) if each.placements else each.rule, each)
    facts = [fact(each, matter, origin) for each in distinct.values()][:_MOST_OF_A_KIND]
    return word(f"follow_ups.why.{key}", then=then, facts=word("names.semicolon").join(facts)) if facts else ""


def _timing(topic: Topic, verdict: Verdict, origin: int) -> list[str]:
    if not (stretch := verdict.stretch):
        return []
    active = verdict.window or stretch
    stirring = [each for each in findings_of(active) if each.rule in ACTIVITY_RULES and each.placements]
    if any(each.rule == "double_transit" and each.detail == "house" for each in stirring):
        stirring = [each for each in stirring if each.rule != "saturn_transit"]
    easing = [each for each in verdict.reasons if each.rule not in ACTIVITY_RULES]
    # A transit's bindus only shade it, and would read as a second verdict on the same planet.
    easing = [each for each in easing if not each.rule.endswith("_bindus")]
    then, then_active = (word("rules.then.dated", span=dates_of(each)) for each in (stretch, active))
    if topic.kind != Kind.EVENT and not isinstance(active, Window):
        activity = ""
    elif isinstance(active, Window) or active.activity >= LIVELY:
        activity = _point("active", sorted(stirring, key=_depth), topic.matter, origin, then_active)
    else:
        activity = word("follow_ups.why.quiet", then=then_active)
    return [
        activity,
        _point("eases", (each for each in easing if each.effect > 0), topic.matter, origin, then),
        _point("strains", (each for each in easing if each.effect < 0), topic.matter, origin, then),
    ]


def grounds_of(topic: Topic, judgement: Judgement, verdict: Verdict, ground: str, voice: Voice) -> Paragraphs:
    found = judgement.matters[0]
    matter, origin, findings = topic.matter, found.origin, list(filter(topic.concerns, found.findings))
    points = [
        *_timing(topic, verdict, origin),
        _point("helping", (each for each in findings if each.effect > 0), matter, origin),
        _point("hindering", (each for each in findings if each.effect < 0), matter, origin),
    ]
    house = names.house(FACTORS[matter].house, matter, origin)
    method = word(f"follow_ups.why.{'method' if verdict.stretch else 'method_by_birth'}", house=house)
    promise = word(f"{matter}.promise.{found.promise}")
    return [
        [voice.say("follow_ups.why.opening", verdict=verdict.text), *verdict.dates, ground, method],
        ["\n".join(f"- {point}" for point in points if point)],
        [voice.say_once("follow_ups.why.tally", promise=promise), voice.say_once("follow_ups.why.tradition")],
    ]


def _depth(finding: Finding) -> tuple[bool, int]:
    """Periods in the birth chart, then the double transit, then the rest."""
    in_birth_chart = bool(finding.level) and finding.placements[0].division == 1
    is_plain = finding.rule == "double_transit" and finding.detail != "shared"
    return not finding.holds, 0 if in_birth_chart else 1 if is_plain else 3 if finding.detail == "shared" else 2


def other_side(topic: Topic, judgement: Judgement, verdict: Verdict, voice: Voice) -> Paragraphs:
    """For someone who disagrees: the findings that the answer left out."""
    found = judgement.matters[0]
    reasons = Reasons(voice, topic, found.origin, verdict, describes=True)
    reasons.forget_dates()
    pool = (*found.findings, *verdict.reasons)
    unheard = [
        reasons.strongest(pool, helping=True, lead="birth_chart"),
        reasons.strongest(pool, helping=False, lead="against"),
    ]
    opening = voice.say("follow_ups.disagrees.opening" if any(unheard) else "follow_ups.disagrees.nothing_new")
    return [[opening], unheard, [voice.say("follow_ups.disagrees.closing")]]
