"""Findings as sentences: what stands in the chart, and what the tradition takes it to mean."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache, partial
from typing import Any

from django.utils.translation import get_language

from consult.answers import names
from consult.answers.topic import Topic
from consult.answers.verdicts import Verdict, dates_of
from consult.answers.voice import Voice, has, word
from consult.facts import wording
from consult.questions.ways import OF_A_PARENTS_HEALTH
from jyotisha.accounts.charts.vocabulary import DIVISION_NAMES, YOGA_NAMES
from jyotisha.astro.zodiac import BODIES, LAGNA
from jyotisha.judgement.findings import TRANSIT, Finding
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.results import PeriodJudgement, Window
from jyotisha.judgement.seasons import ACTIVITY_RULES

_LORDS_PLACE = ("lord_in_house", "lord_well_placed", "lord_in_third", "lord_in_hard_house")
_ON_THE_HOUSE = (
    *("benefic_in_house", "malefic_in_house", "malefic_in_growth_house"),
    *("jupiter_aspects_house", "benefic_aspects_house", "malefic_aspects_house"),
)
_SLOW_FROM_MOON = ("jupiter_favourable", "jupiter_unfavourable", "saturn_favourable", "saturn_pressing")
_PERIOD_RULES = ("mahadasha", "antardasha", "pratyantardasha", "significator_period")
# A yoga that most charts have is no reason to give to one person.
_COMMON_YOGA = 0.5
_MOST_OF = 0.7
_PAST = {"is": "was", "are": "were", "reaches": "reached", "reach": "reached", "push": "pushed"}
_TRANSITING = re.compile(rf"(transiting \w+ (?:both )?)({'|'.join(_PAST)})\b")
_ADVICE = re.compile(r"(?:，(?:别|先|不妨|要(?!靠)|适合)|, so (?!that|you|things))[^。.]*[。.]$")
_OF_ANY_TIME = ("This ", "Tradition ", "The tradition ", "The hardest ")
_LONG = timedelta(days=150)
# In the order in which a report tells them.
TRANSIT_RULES = ("double_transit", "jupiter_transit", "saturn_transit")


def _first(*keys: str) -> str:
    return next((key for key in keys if has(key)), "")


def values_of(finding: Finding, matter: Matter, origin: int, *, is_known: bool = False) -> dict[str, Any]:
    """`is_known` says that its planet has been introduced, as the house's lord or as the period's."""
    values: dict[str, Any] = {"area": word(f"{matter}.words.area"), "amount": f"{finding.amount or 0:g}"}
    if finding.house:
        values["house"] = names.house(finding.house, matter, origin)
        values["number"] = names.bare_house(finding.house, origin)
    for role, place in zip(("planet", "other", "third"), finding.placements, strict=False):
        values[role] = names.planet(place.body)
    for place in finding.placements[:1]:
        values |= {"place": names.bare_house(place.house, origin), "sign": names.sign(place.sign)}
        values["name"] = wording.body(place.body)
        if place.division > 1:
            values["division"] = word("names.division", name=DIVISION_NAMES[place.division], number=place.division)
        elif place.division == TRANSIT and finding.amount:
            values["count"] = names.ordinal(int(finding.amount))
        if has(role := f"{matter}.signifies.{BODIES[place.body]}"):
            values["role"] = word(role)
    if finding.level:
        values["level"] = word(f"names.level.{finding.level}")
    if finding.rule.endswith("_yoga"):
        share = finding.amount or 0
        values["yoga"] = YOGA_NAMES[finding.rule.removesuffix("_yoga")]
        values["share"] = word("names.share.most") if share >= 0.6 else word("names.share.one_in", n=round(1 / share))
    familiar = "known" if is_known else "new"
    if finding.placements and finding.house:
        values["lord"] = word(f"rules.lord.{familiar}", **values)
    if finding.level:
        values["period_lord"] = word(f"rules.period_lord.{familiar}", **values)
    if has(state := f"rules.state.{finding.detail}"):
        values["state"] = word(state, **values)
    return values


def fact(finding: Finding, matter: Matter, origin: int = LAGNA, *, is_known: bool = False) -> str:
    """The clause that states what a finding rests on."""
    return _fact(finding.bare, matter, origin, is_known, get_language())


@lru_cache(maxsize=8192)
def _fact(finding: Finding, matter: Matter, origin: int, is_known: bool, language: str) -> str:
    """Charts share most of their findings. `language` only keeps the translations apart."""
    rule = "yoga" if finding.rule.endswith("_yoga") else finding.rule
    rule = "period_link" if rule in _PERIOD_RULES[:3] else rule
    in_division = "_in_division" if rule == "period_link" and finding.placements[0].division > 1 else ""
    key = _first(f"rules.fact.{rule}.{finding.detail}{in_division}", f"rules.fact.{rule}")
    return word(key, **values_of(finding, matter, origin, is_known=is_known))


def meaning_key(finding: Finding, matter: Matter) -> str:
    return next(iter(meaning_keys(finding, matter)), "")


def meaning_keys(finding: Finding, matter: Matter, *, describes: bool = True, is_narrow: bool = False) -> list[str]:
    """The text that says what a finding means for this matter, and then any that may stand in for it.

    Without `describes`, a text that portrays the person is used only where it plainly helps or hinders, and never for
    a narrow question: where one meets a partner says nothing of a quarrel.
    """
    place = finding.placements[0] if finding.placements else None
    body, side = BODIES[place.body] if place else "", "helps" if finding.effect >= 0 else "hinders"
    is_main = finding.house == FACTORS[matter].house and (describes or not is_narrow)
    side = f"season_{side}" if _is_of_time(finding) else side
    if finding.rule.endswith("_yoga") and not _speaks_of(finding, matter):
        return [f"{matter}.{side}"]
    keys = [f"{matter}.means.{finding.rule}"]
    if matter == Matter.GENERAL or finding.rule != "sade_sati":
        keys.append(f"rules.means.{finding.rule}.{finding.detail}")
    if place and is_main and finding.rule in _LORDS_PLACE and (describes or finding.effect > 0):
        keys.append(f"{matter}.lord_in.{place.house}")
    if is_main and finding.rule in _ON_THE_HOUSE and (describes or body not in ("Sun", "Moon")):
        keys.append(f"{matter}.planet.{body}")
    if finding.rule in _SLOW_FROM_MOON and matter == Matter.GENERAL:
        keys.append(f"transits.{body}.{finding.amount:g}")
    if own := _first(*keys, f"rules.means.{finding.rule}"):
        return [own]
    # What a companion does to a lord is in the companion's nature.
    acting = finding.placements[1:2] if finding.rule in ("lord_helped", "lord_afflicted") else finding.placements[:1]
    return list(filter(has, [*(f"effects.{matter}.{BODIES[each.body]}.{side}" for each in acting), f"{matter}.{side}"]))


def _speaks_of(yoga: Finding, matter: Matter) -> bool:
    """Whether what a yoga is known for is to the point."""
    is_listed = yoga.rule.removesuffix("_yoga") in FACTORS[matter].yogas
    return is_listed and matter not in (Matter.PROPERTY, Matter.CHILDREN, Matter.HEALTH)


class Reasons:
    """Words one answer's reasons. It passes over what the conversation has already been told."""

    def __init__(
        self,
        voice: Voice,
        topic: Topic,
        origin: int,
        verdict: Verdict,
        *,
        describes: bool = False,
        is_past: bool = False,
    ) -> None:
        self._voice, self._topic, self._matter, self._origin = voice, topic, topic.matter, origin
        self._verdict, self._describes, self._is_past = verdict, describes, is_past
        named = verdict.window or verdict.stretch
        self._last_dates = dates_of(named) if named and verdict.names_one else ""
        self._used: set[tuple[object, ...]] = set()
        self._introduced: set[tuple[int, int]] = set()
        self.given: list[Finding] = []

    def forget_dates(self) -> None:
        """For an answer that has not just named them."""
        self._last_dates = ""

    def hear_dates(self, stretch: PeriodJudgement) -> None:
        self._last_dates = dates_of(stretch)

    def pass_over(self, planet: int) -> None:
        """For a planet that the answer has already been drawn from."""
        self._used |= {(planet, 1, True), (planet, 1, False)}

    def sentence(self, finding: Finding, lead: str = "", stretch: PeriodJudgement | None = None) -> str:
        keys = meaning_keys(finding, self._matter, describes=self._describes, is_narrow=self._topic.is_narrow)
        if self._topic.aim in OF_A_PARENTS_HEALTH:  # The matter's own texts speak of the bond with them.
            keys = [f"aims.parents_health.means.{'helps' if finding.effect >= 0 else 'hinders'}"]
        values = values_of(finding, self._matter, self._origin)
        meaning = next(filter(None, (self._voice.say_once(key, **values) for key in keys)), "")
        is_dated = _is_of_time(finding) and not self._is_known(finding)
        then = self._then(finding, stretch or self._verdict.stretch) if is_dated else ""
        return _sentence(lead + then + self._fact(finding), self._timed(meaning) if _is_of_time(finding) else meaning)

    def _timed(self, meaning: str) -> str:
        """Of a time that is over, it says what such times are like, and advises nothing."""
        if not (self._is_past and meaning):
            return meaning
        meaning = _ADVICE.sub(word("names.stop"), meaning)
        if meaning.startswith(_OF_ANY_TIME):
            return meaning
        return self._voice.say("rules.sentence.at_such_a_time", means=meaning[0].lower() + meaning[1:])

    def _is_known(self, finding: Finding) -> bool:
        return _role(finding) in self._introduced and finding.rule.startswith(("lord_", "period_lord_"))

    def _fact(self, finding: Finding) -> str:
        stated = fact(finding, self._matter, self._origin, is_known=self._is_known(finding))
        self.given.append(finding)
        self._used.add(_subject(finding))
        if finding.level or finding.rule.startswith("lord_"):
            self._introduced.add(_role(finding))
        self._voice.hear(stated)
        return in_the_past(stated) if self._is_past else stated

    def _then(self, finding: Finding, stretch: Window | PeriodJudgement | None) -> str:
        """When a period or transit runs: its own months, if it covers only part of a long stretch."""
        if not stretch:
            return ""
        start, end = stretch.start, stretch.end
        first, last = (max(start, finding.during[0]), min(end, finding.during[1])) if finding.during else (start, end)
        is_part = isinstance(stretch, PeriodJudgement) and end - start >= _LONG and not _covers(finding, stretch)
        dates = names.span(first, last) if is_part else dates_of(stretch)
        is_same, self._last_dates = dates == self._last_dates, dates
        return self._voice.say("rules.then.that") if is_same else word("rules.then.dated", span=dates)

    def strongest(self, findings: Iterable[Finding], *, helping: bool, lead: str = "") -> str:
        """The weightiest on that side which is still news, preferring what holds across the birth window."""
        side = [each for each in findings if (each.effect > 0 if helping else each.effect < 0)]
        best = next(filter(self._is_news, sorted(side, key=self._merit, reverse=True)), None)
        if not best:
            return ""
        is_led = lead and not (lead == "birth_chart" and best.rule.startswith("division_"))
        return self.sentence(best, self._voice.say(f"rules.lead.{lead}") if is_led else "")

    def at_present(self, period: PeriodJudgement) -> str:
        """What weighs most on the time before the one that the verdict names."""
        worst = min(filter(self._is_news, period.findings), key=lambda finding: finding.effect, default=None)
        return (
            self.sentence(worst, self._voice.say("rules.lead.at_present"), period) if worst and worst.effect < 0 else ""
        )

    def _merit(self, finding: Finding) -> tuple[bool, float]:
        """A yoga is seldom the plainest way to say it, and one planet on both sides reads as a contradiction."""
        is_aside = finding.rule.endswith("_yoga") and self._matter != Matter.GENERAL
        is_about_face = bool(finding.placements) and (finding.placements[0].body, 1, finding.effect < 0) in self._used
        return finding.holds, abs(finding.effect) * (0.7 if is_aside else 1) * (0.3 if is_about_face else 1)

    def _is_news(self, finding: Finding) -> bool:
        if finding.rule in ACTIVITY_RULES or _subject(finding) in self._used or not self._topic.concerns(finding):
            return False
        if finding.rule.endswith("_yoga") and (finding.amount or 0) > _COMMON_YOGA:
            return False
        return not self._voice.has_said(fact(finding, self._matter, self._origin))

    def activity(self, stretch: Window | PeriodJudgement, findings: Iterable[Finding]) -> str:
        """Why the matter is active: the running period's link to it, and the transits over it."""
        findings = list(findings)
        links = [each for each in findings if each.rule in _PERIOD_RULES]
        is_long = stretch.end - stretch.start >= _LONG
        link = min(links, key=partial(_link_order, self._matter, is_long), default=None)
        transit = min((each for each in findings if each.rule in TRANSIT_RULES), key=_transit_order, default=None)
        if link and transit and (transit.rule == "saturn_transit" or transit.detail == "shared"):
            transit = None
        if link and link.during and is_long and not _covers(link, stretch):
            stretch = replace(stretch, start=max(stretch.start, link.during[0]), end=min(stretch.end, link.during[1]))
            transit = transit if transit and _covers(transit, stretch) else None
        chosen = [each for each in (link, transit) if each]
        if not chosen:
            return ""
        then, clauses = self._then(replace(chosen[0], during=None), stretch), [self._fact(each) for each in chosen]
        stated = word("rules.sentence.both", first=clauses[0], second=clauses[1]) if clauses[1:] else clauses[0]
        is_double = transit is not None and transit.rule == "double_transit"
        # What came about in the past may have been a loss.
        double = "rules.means.double_transit_past" if self._is_past else "rules.means.double_transit"
        return _sentence(then + stated, self._voice.say_once(double if is_double else f"{self._matter}.active"))

    def theme(self, findings: Iterable[Finding]) -> str:
        """What the running sub-period is like in this matter."""
        running = [each for each in findings if each.level == 2 and each.placements]
        if not running:
            return ""
        lord = max(running, key=lambda finding: abs(finding.effect)).placements[0].body
        return self._timed(self._voice.say_once(f"{self._matter}.period.{BODIES[lord]}"))


def in_the_past(clause: str) -> str:
    """Only English has tenses. Periods and transits go into the past, and the birth chart stays as it is."""
    clause = clause.replace("you are in", "you were in").replace("sub-period pulls", "sub-period pulled")
    return _TRANSITING.sub(lambda found: found[1] + _PAST[found[2]], clause)


def _sentence(stated: str, meaning: str) -> str:
    # After several clauses, one more comma would hide where the chart ends and its meaning begins.
    joint = "bare" if not meaning else "long" if stated.count("，") > 1 else "full"
    return word(f"rules.sentence.{joint}", fact=stated, means=meaning)


def _covers(finding: Finding, stretch: Window | PeriodJudgement) -> bool:
    first, last = finding.during or (stretch.start, stretch.end)
    return min(last, stretch.end) - max(first, stretch.start) >= _MOST_OF * (stretch.end - stretch.start)


def _is_of_time(finding: Finding) -> bool:
    return bool(finding.level) or any(place.division == TRANSIT for place in finding.placements)


def _role(finding: Finding) -> tuple[int, int]:
    """A planet as the lord of a house, or of a period (0)."""
    return finding.placements[0].body if finding.placements else LAGNA, 0 if finding.level else finding.house or 0


def _subject(finding: Finding) -> tuple[object, ...]:
    """Two findings about one planet's condition would be one reason told twice."""
    first = finding.placements[0] if finding.placements else None
    if first and first.division == TRANSIT:
        return first.body, TRANSIT, first.sign
    return (first.body, first.division, finding.effect > 0) if first else (finding.rule,)


def _link_order(matter: Matter, is_long: bool, finding: Finding) -> tuple[object, ...]:
    """A pratyantardasha is too short to account for a long stretch."""
    factors, division = FACTORS[matter], finding.placements[0].division
    plainness = 2 if finding.rule == "significator_period" else (1, factors.division, None, division).index(division)
    level = (2, 3, 1).index(finding.level)
    return not finding.holds, is_long and finding.level == 3, plainness, level, finding.house != factors.house


def _transit_order(finding: Finding) -> tuple[object, ...]:
    kind = finding.detail if finding.rule == "double_transit" else finding.rule
    return not finding.holds, ("house", "jupiter_transit", "lord", "saturn_transit", "shared").index(kind)
