"""Two people together: their Moons, Mars on both sides, what each brings, and the windows that they share."""

from collections.abc import Iterator
from datetime import date
from itertools import product
from statistics import fmean

from jyotisha.astro import ashtakoota
from jyotisha.astro.zodiac import MOON
from jyotisha.judgement import mangal, match_rules
from jyotisha.judgement.engine import SHORTEST_DAYS, judge
from jyotisha.judgement.findings import Finding, Tone, by_weight, tone_of
from jyotisha.judgement.horoscope import marked
from jyotisha.judgement.life import Gender
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import LAST_DATE, ONE_YEAR, Natal
from jyotisha.judgement.results import MatchJudgement, MatterJudgement, Window

RULES = (
    *match_rules.RULES,
    "mangal_both",
    "mangal_own",
    "mangal_other",
    "mangal_open",
    "own_promise",
    "other_promise",
    "traditional_roles",
    "match_open",
)
YEARS_AHEAD = 5

Genders = tuple[Gender | None, Gender | None]
_PROMISE_EFFECTS = {Tone.SUPPORTIVE: 0.3, Tone.MIXED: 0.0, Tone.DEMANDING: -0.3}
# Below the first a match is demanding, and above the second supportive. Zero is half the points.
_BOUNDS = (-0.1, 1.8)
_BUSINESS_BOUNDS = (-0.4, 1.35)
# Cancellations can make a low score workable, but not good.
_LEAST_SUPPORTIVE_POINTS = 22


def groom_first(genders: Genders) -> bool | None:
    """None unless they are a man and a woman."""
    return genders[0] == Gender.MALE if set(genders) == set(Gender) else None


def kootas(own: Natal, other: Natal, genders: Genders = (None, None)) -> ashtakoota.Match:
    first, second = (each.window.chart.longitudes[MOON] for each in (own, other))
    return ashtakoota.match(first, second, groom_first(genders))


def _mars(own: Natal, other: Natal) -> Iterator[Finding]:
    """One person's dosha is met by the other's, even by a cancelled one."""
    states = (set(mangal.states(each.window.chart, mangal.reference(each)).tolist()) for each in (own, other))
    rules = {_mars_rule(*pair) for pair in product(*states)}
    if len(rules) > 1:
        yield Finding("mangal_open", 0.0)
    elif rule := rules.pop():
        yield Finding(rule, 0.0 if rule == "mangal_both" else -0.6)


def _mars_rule(own: int, other: int) -> str:
    if mangal.STANDING not in (own, other):
        return ""
    return "mangal_own" if other == mangal.ABSENT else "mangal_other" if own == mangal.ABSENT else "mangal_both"


def _promise(rule: str, judged: MatterJudgement) -> Finding:
    holds = all(each.holds for each in judged.findings)
    return Finding(rule, _PROMISE_EFFECTS[judged.promise], holds, detail=judged.promise)


def shared_windows(own: tuple[Window, ...], other: tuple[Window, ...]) -> tuple[Window, ...]:
    """Where both are active and neither is under strain, the best first. The reasons are the first person's."""
    shared = []
    for mine, theirs in product(own, other):
        start, end = max(mine.start, theirs.start), min(mine.end, theirs.end)
        if (end - start).days >= SHORTEST_DAYS - 1 and Tone.DEMANDING not in (mine.tone, theirs.tone):
            tone = mine.tone if mine.tone == theirs.tone else Tone.MIXED
            shared.append(Window(start, end, tone, min(mine.activity, theirs.activity), mine.reasons))
    return tuple(sorted(shared, key=lambda window: -window.activity))


def judge_match(
    own: Natal, other: Natal, today: date, genders: Genders = (None, None), is_business: bool = False
) -> MatchJudgement:
    """Business partners are judged without roles, Mars or the parts about intimacy, and by their careers."""
    genders = (None, None) if is_business else genders
    roles = groom_first(genders)
    matter = Matter.CAREER if is_business else Matter.RELATIONSHIP
    start = max(today, own.born, other.born)
    mine, theirs = (judge(each, matter, start, min(start + YEARS_AHEAD * ONE_YEAR, LAST_DATE)) for each in (own, other))
    beyond_moons = [_promise("own_promise", mine), _promise("other_promise", theirs)]
    beyond_moons += [] if is_business else _mars(own, other)
    beyond_moons += [] if roles is None else [Finding("traditional_roles", 0.0)]

    pairs = product(*(ashtakoota.moons(each.window.chart.longitudes[MOON]) for each in (own, other)))
    possible = [list(match_rules.of_moons(one, another, roles, is_business)) for one, another in pairs]
    [own_moon], [other_moon] = (ashtakoota.moons(each.chart.longitudes[MOON]) for each in (own, other))
    of_moons = marked(match_rules.of_moons(own_moon, other_moon, roles, is_business), possible)
    bounds = _BUSINESS_BOUNDS if is_business else _BOUNDS
    effects = [sum(finding.effect for finding in (*each, *beyond_moons)) for each in possible]
    tones = {tone_of(effect, bounds) for effect in effects}
    if len(tones) > 1 and max(effects) - min(effects) > bounds[1] - bounds[0]:
        beyond_moons.append(Finding("match_open", 0.0))
    total = kootas(own, other, genders).total
    tone = tone_of(fmean(effects), bounds)
    if tone == Tone.SUPPORTIVE and not is_business and total.low + total.high < 2 * _LEAST_SUPPORTIVE_POINTS:
        tone = Tone.MIXED
    return MatchJudgement(
        tone=tone,
        points=(total.low, total.high),
        findings=by_weight([*of_moons, *beyond_moons]),
        own=mine.findings,
        other=theirs.findings,
        shared_windows=shared_windows(mine.windows, theirs.windows),
        is_business=is_business,
    )
