"""Why a stretch of time is active, easy or hard. Its dates must have just been named."""

import re

from consult.answers import names
from consult.answers.reasons import TRANSIT_RULES, fact, meaning_key, values_of
from consult.answers.verdicts import findings_of
from consult.answers.voice import word
from consult.reports.astrology.study import Study
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.results import PeriodJudgement, Window
from jyotisha.judgement.seasons import ACTIVITY_RULES

Stretch = Window | PeriodJudgement

# In the order in which a reader would find them telling.
_PERIODS = ("antardasha", "significator_period", "mahadasha", "pratyantardasha")
# Too vague or too brief to describe months.
_SLIGHT = (
    *("transit_many_bindus", "transit_few_bindus", "fast_planet_favourable", "fast_planet_unfavourable"),
    *("benefic_crossing", "malefic_crossing"),
)
_PRESENT_TENSE = re.compile(r"\b(you|transiting \w+) (?:are|is) ")
_MOST_OF = 0.7


def _sentence(study: Study, stretch: Stretch, finding: Finding, key: str) -> str:
    """With its own months if it covers only part of the stretch."""
    start, end = stretch.start, stretch.end
    first, last = (max(start, finding.during[0]), min(end, finding.during[1])) if finding.during else (start, end)
    span = names.span(first, last)
    if last - first < _MOST_OF * (end - start) and span != names.span(start, end):
        when = word("report.grounds.between" if " to " in span else "report.grounds.within", span=span)
    else:
        when = study.say("grounds.then")
    stated = fact(finding, study.matter, study.natal.origin)
    if end < study.today:
        stated = _PRESENT_TENSE.sub(lambda found: f"{found[1]} {'were' if found[1] == 'you' else 'was'} ", stated)
    return study.say(f"grounds.{key}", when=when, fact=stated)


def activity(study: Study, stretch: Stretch, most: int = 2) -> list[str]:
    """The period that points at the matter, and the transit over it."""
    chosen = []
    for rules in (_PERIODS, TRANSIT_RULES):
        found = [each for rule in rules for each in findings_of(stretch) if each.rule == rule]
        chosen += sorted(found, key=lambda each: (not each.holds, each.placements[0].division > 1))[:1]
    return [_sentence(study, stretch, each, "plain") for each in chosen[:most]]


def ease(study: Study, stretch: Stretch) -> list[str]:
    """The weightiest help and the weightiest hindrance, those that the report has not told yet first."""

    def order(finding: Finding) -> tuple[object, ...]:
        is_told = study.voice.has_said(fact(finding, study.matter, study.natal.origin))
        return finding.level == 3, is_told, not finding.holds, -abs(finding.effect)

    telling = [each for each in findings_of(stretch) if each.rule not in (*ACTIVITY_RULES, *_SLIGHT)]
    said = []
    for side, sign in (("helps", 1), ("hinders", -1)):
        if best := min((each for each in telling if each.effect * sign > 0), key=order, default=None):
            key, values = meaning_key(best, study.matter), values_of(best, study.matter, study.natal.origin)
            said.append(_sentence(study, stretch, best, side))
            said.append(study.voice.say_once(key, **values) if key and stretch.end >= study.today else "")
    return said
