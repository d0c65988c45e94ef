"""Two people together: their Moons, Mars on both sides, what each brings, and the windows that they share."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import product
from statistics import fmean

from jyotisha.astro import ashtakoota
from jyotisha.astro.zodiac import MOON
from jyotisha.judgement import match_rules
from jyotisha.judgement.engine import judge
from jyotisha.judgement.findings import Finding, Tone
from jyotisha.judgement.life import Gender
from jyotisha.judgement.mangal import mangal_dosha
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import LAST_DATE, ONE_YEAR, Natal
from jyotisha.judgement.results import MatchJudgement, MatterJudgement, Window

RULES = (
    *match_rules.RULES,
    "mangal_both",
    "mangal_own",
    "mangal_other",
    "own_promise",
    "other_promise",
    "traditional_roles",
    "match_open",
)
YEARS_AHEAD = 5

Genders = tuple[Gender | None, Gender | None]
_PROMISE_EFFECTS = {Tone.SUPPORTIVE: 0.3, Tone.MIXED: 0.0, Tone.DEMANDING: -0.3}
# Below the first a match is demanding, and above the second supportive. Zero is half the points.
_BOUNDS = (-0.1, 1.7)
_BUSINESS_BOUNDS = (-0.5, 1.3)
_SHORTEST_WINDOW_DAYS = 27


def groom_first(genders: Genders) -> bool | None:
    """None unless they are a man and a woman."""
    return genders[0] == Gender.MALE if set(genders) == set(Gender) else None


def kootas(own: Natal, other: Natal, genders: Genders = (None, None)) -> ashtakoota.Match:
    return ashtakoota.match(*(each.window.chart.longitudes[MOON] for each in (own, other)), groom_first(genders))


def _tone(effect: float, is_business: bool) -> Tone:
    low, high = _BUSINESS_BOUNDS if is_business else _BOUNDS
    return Tone.SUPPORTIVE if effect > high else Tone.DEMANDING if effect < low else Tone.MIXED


def _mars(own: Natal, other: Natal) -> Iterator[Finding]:
    """One person's dosha is met by the other's, even by a cancelled one."""
    doshas = [mangal_dosha(own), mangal_dosha(other)]
    standing = [bool(each and each.effect) for each in doshas]
    holds = all(each.holds for each in doshas if each)
    if any(standing) and all(doshas):
        yield Finding("mangal_both", 0.0, holds)
    elif any(standing):
        yield Finding("mangal_own" if standing[0] else "mangal_other", -0.6, holds)


def _promise(rule: str, judged: MatterJudgement) -> Finding:
    holds = all(each.holds for each in judged.findings)
    return Finding(rule, _PROMISE_EFFECTS[judged.promise], holds, detail=judged.promise)


def shared_windows(own: tuple[Window, ...], other: tuple[Window, ...]) -> tuple[Window, ...]:
    """Where both are active and neither is under strain, the best first. The reasons are the first person's."""
    shared = []
    for mine, theirs in product(own, other):
        start, end = max(mine.start, theirs.start), min(mine.end, theirs.end)
        if (end - start).days >= _SHORTEST_WINDOW_DAYS and Tone.DEMANDING not in (mine.tone, theirs.tone):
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
    possible = [list(match_rules.of_moons(*pair, roles, is_business)) for pair in pairs]
    [own_moon], [other_moon] = (ashtakoota.moons(each.chart.longitudes[MOON]) for each in (own, other))
    of_moons = [
        replace(finding, holds=all(finding in each for each in possible))
        for finding in match_rules.of_moons(own_moon, other_moon, roles, is_business)
    ]
    effects = [sum(finding.effect for finding in (*each, *beyond_moons)) for each in possible]
    if {Tone.SUPPORTIVE, Tone.DEMANDING} <= {_tone(effect, is_business) for effect in effects}:
        beyond_moons.append(Finding("match_open", 0.0))
    total = kootas(own, other, genders).total
    return MatchJudgement(
        tone=_tone(fmean(effects), is_business),
        points=(total.low, total.high),
        findings=tuple(sorted((*of_moons, *beyond_moons), key=lambda finding: -abs(finding.effect))),
        own=mine.findings,
        other=theirs.findings,
        shared_windows=shared_windows(mine.windows, theirs.windows),
        is_business=is_business,
    )
