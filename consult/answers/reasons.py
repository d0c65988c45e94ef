"""Findings as sentences: what stands in the chart, and what the tradition takes it to mean."""

from collections.abc import Iterable
from typing import Any

from consult.answers import names
from consult.answers.verdicts import Verdict, dates_of
from consult.answers.voice import Voice, has, paragraph, word
from consult.facts import wording
from jyotisha.accounts.charts.vocabulary import DIVISION_NAMES, YOGA_NAMES
from jyotisha.astro.zodiac import BODIES, LAGNA
from jyotisha.judgement.findings import TRANSIT, Finding
from jyotisha.judgement.matters import FACTORS, Matter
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


def _first(*keys: str) -> str:
    return next((key for key in keys if has(key)), "")


def values_of(finding: Finding, matter: Matter, origin: int) -> dict[str, Any]:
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
    if has(state := f"rules.state.{finding.detail}"):
        values["state"] = word(state, **values)
    return values


def fact(finding: Finding, matter: Matter, origin: int = LAGNA) -> str:
    """The clause that states what a finding rests on."""
    rule = "yoga" if finding.rule.endswith("_yoga") else finding.rule
    rule = "period_link" if rule in _PERIOD_RULES[:3] else rule
    in_division = "_in_division" if rule == "period_link" and finding.placements[0].division > 1 else ""
    key = _first(f"rules.fact.{rule}.{finding.detail}{in_division}", f"rules.fact.{rule}")
    return word(key, **values_of(finding, matter, origin))


def meaning_key(finding: Finding, matter: Matter) -> str:
    """The text that says what a finding means for this matter."""
    place = finding.placements[0] if finding.placements else None
    body, side = BODIES[place.body] if place else "", "helps" if finding.effect >= 0 else "hinders"
    is_main = finding.house == FACTORS[matter].house
    keys = [f"{matter}.means.{finding.rule}", f"rules.means.{finding.rule}.{finding.detail}"]
    if place and is_main and finding.rule in _LORDS_PLACE:
        keys.append(f"{matter}.lord_in.{place.house}")
    if is_main and finding.rule in _ON_THE_HOUSE:
        keys.append(f"{matter}.planet.{body}")
    if finding.rule in _SLOW_FROM_MOON and matter == Matter.GENERAL:
        keys.append(f"transits.{body}.{finding.amount:g}")
    return _first(*keys, f"rules.means.{finding.rule}", f"{matter}.{'season_' if _is_of_time(finding) else ''}{side}")


class Reasons:
    """Words one answer's reasons. It passes over what the conversation has already been told."""

    def __init__(self, voice: Voice, matter: Matter, origin: int, verdict: Verdict, *, is_named: bool = True) -> None:
        """`is_named` says that the verdict has just been given."""
        self._voice, self._matter, self._origin, self._stretch = voice, matter, origin, verdict.stretch
        self._last_dates = dates_of(verdict.stretch) if verdict.stretch and is_named and verdict.names_one else ""
        self._used: set[tuple[object, ...]] = set()
        self.given: list[Finding] = []

    def sentence(self, finding: Finding, lead: str = "") -> str:
        key = meaning_key(finding, self._matter)
        meaning = self._voice.say_once(key, **values_of(finding, self._matter, self._origin)) if key else ""
        self._used.add(_subject(finding))
        return _sentence(lead + self._then(finding) + self._fact(finding), meaning)

    def _fact(self, finding: Finding) -> str:
        self.given.append(finding)
        stated = fact(finding, self._matter, self._origin)
        self._voice.hear(stated)
        return stated

    def _then(self, finding: Finding) -> str:
        """When a period or transit runs: its own months, if it covers only part of the stretch."""
        if not (self._stretch and _is_of_time(finding)):
            return ""
        start, end = self._stretch.start, self._stretch.end
        first, last = (max(start, finding.during[0]), min(end, finding.during[1])) if finding.during else (start, end)
        dates = names.span(first, last) if last - first < _MOST_OF * (end - start) else dates_of(self._stretch)
        is_same, self._last_dates = dates == self._last_dates, dates
        return self._voice.say("rules.then.that") if is_same else word("rules.then.dated", span=dates)

    def strongest(self, findings: Iterable[Finding], *, helping: bool, lead: str = "") -> str:
        """The weightiest on that side which is still news, preferring what holds across the birth window."""
        side = [each for each in findings if (each.effect > 0 if helping else each.effect < 0) and self._is_news(each)]
        best = max(side, key=lambda finding: (finding.holds, abs(finding.effect)), default=None)
        return self.sentence(best, self._voice.say(f"rules.lead.{lead}") if lead else "") if best else ""

    def _is_news(self, finding: Finding) -> bool:
        if finding.rule in ACTIVITY_RULES or _subject(finding) in self._used or finding in self.given:
            return False
        if finding.rule.endswith("_yoga") and (finding.amount or 0) > _COMMON_YOGA:
            return False
        return not self._voice.has_said(fact(finding, self._matter, self._origin))

    def activity(self, findings: Iterable[Finding]) -> str:
        """Why the matter is active: the running period's link to it, and the transits over it."""
        findings = list(findings)
        links = [each for each in findings if each.rule in _PERIOD_RULES]
        transits = [each for each in findings if each.rule in ("double_transit", "jupiter_transit", "saturn_transit")]
        link = min(links, key=_link_order, default=None)
        transit = min(transits, key=_transit_order, default=None)
        said = []
        if link:
            stated = self._then(link) + self._fact(link)
            said.append(_sentence(stated, self._voice.say_once(f"{self._matter}.active")))
        if transit and (not link or transit.rule != "saturn_transit"):
            stated = self._then(transit) + self._fact(transit)
            said.append(_sentence(stated, self._voice.say_once(f"rules.means.{transit.rule}")))
        return paragraph(said)

    def theme(self, findings: Iterable[Finding]) -> str:
        """What the running sub-period is like in this matter."""
        running = [each for each in findings if each.level == 2 and each.placements]
        if not running:
            return ""
        lord = max(running, key=lambda finding: abs(finding.effect)).placements[0].body
        return self._voice.say_once(f"{self._matter}.period.{BODIES[lord]}")


def _sentence(stated: str, meaning: str) -> str:
    return word("rules.sentence.full" if meaning else "rules.sentence.bare", fact=stated, means=meaning)


def _is_of_time(finding: Finding) -> bool:
    return bool(finding.level) or any(place.division == TRANSIT for place in finding.placements)


def _subject(finding: Finding) -> tuple[object, ...]:
    """Two findings about one planet's condition would be one reason told twice."""
    first = finding.placements[0] if finding.placements else None
    return (first.body, first.division, finding.effect > 0) if first else (finding.rule,)


def _link_order(finding: Finding) -> tuple[object, ...]:
    in_birth_chart = finding.placements[0].division == 1 and finding.rule != "significator_period"
    return not finding.holds, not in_birth_chart, (2, 3, 1).index(finding.level), -finding.effect


def _transit_order(finding: Finding) -> tuple[object, ...]:
    is_plain = finding.rule == "double_transit" and finding.detail == "house"
    return not finding.holds, not is_plain, finding.rule == "saturn_transit", finding.rule != "jupiter_transit"
