"""Why a stretch of time is active, easy or hard. Its dates must have just been named."""

from consult.answers import names
from consult.answers.reasons import fact, meaning_key, values_of
from consult.answers.voice import word
from consult.reports.astrology.study import Study
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.results import PeriodJudgement, Window
from jyotisha.judgement.seasons import ACTIVITY_RULES

Stretch = Window | PeriodJudgement

# Each in the order in which a reader would find them telling.
_PERIODS = ("antardasha", "significator_period", "mahadasha", "pratyantardasha")
_TRANSITS = ("double_transit", "jupiter_transit", "saturn_transit")
_VAGUE = ("transit_many_bindus", "transit_few_bindus")
_MOST_OF = 0.7


def _findings(stretch: Stretch) -> tuple[Finding, ...]:
    return stretch.reasons if isinstance(stretch, Window) else stretch.findings


def _clause(study: Study, stretch: Stretch, finding: Finding) -> str:
    """With its own months if it covers only part of the stretch."""
    start, end = stretch.start, stretch.end
    first, last = (max(start, finding.during[0]), min(end, finding.during[1])) if finding.during else (start, end)
    stated = fact(finding, study.matter, study.natal.origin)
    if last - first < _MOST_OF * (end - start):
        return word("report.grounds.dated", span=names.span(first, last), fact=stated)
    return word("report.grounds.then", fact=stated)


def activity(study: Study, stretch: Stretch, most: int = 2) -> list[str]:
    """The period that points at the matter, and the transit over it."""
    chosen = []
    for rules in (_PERIODS, _TRANSITS):
        found = [each for rule in rules for each in _findings(stretch) if each.rule == rule]
        chosen += sorted(found, key=lambda each: (not each.holds, each.placements[0].division > 1))[:1]
    return [_clause(study, stretch, each) + word("names.stop") for each in chosen[:most]]


def ease(study: Study, stretch: Stretch, *, is_over: bool = False) -> list[str]:
    """The weightiest help and the weightiest hindrance, those that the report has not told yet first."""

    def order(finding: Finding) -> tuple[object, ...]:
        is_told = study.voice.has_said(fact(finding, study.matter, study.natal.origin))
        return finding.rule in _VAGUE or finding.level == 3, is_told, not finding.holds, -abs(finding.effect)

    said = []
    for side, sign in (("helps", 1), ("hinders", -1)):
        found = [each for each in _findings(stretch) if each.effect * sign > 0 and each.rule not in ACTIVITY_RULES]
        if best := min(found, key=order, default=None):
            key, values = meaning_key(best, study.matter), values_of(best, study.matter, study.natal.origin)
            said.append(study.say(f"grounds.{side}", clause=_clause(study, stretch, best)))
            said.append(study.voice.say_once(key, **values) if key and not is_over else "")
    return said
