"""A section of a reading: who words it, and whether it can be called settled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from django.utils.functional import Promise
from django.utils.translation import gettext as _

from consult.answers.voice import paragraph
from consult.facts import stability, wording
from consult.facts.basis import Basis
from consult.facts.whole_chart import whole_chart
from consult.reports.astrology.study import Study
from consult.reports.documents import Section, SectionState
from jyotisha.astro.zodiac import MOON
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import Natal
from jyotisha.language.claims import Outline, periods_hold, placements_hold
from jyotisha.language.visible import visible_text


class RestsOn(Enum):
    NOTHING = auto()
    HOUSES = auto()
    DIVISION = auto()
    DATES = auto()
    PERIODS = auto()
    """Dates that only the dashas give."""
    PAST = auto()


@dataclass(frozen=True)
class Part:
    key: str
    """Stored with every report, so never renamed."""
    heading: str | Promise
    write: Callable[[Study], str] | None
    """None for the section on what the reader told us, which needs their words too."""
    rests_on: RestsOn
    matter: Matter | None = None
    """Where it is not the report's own."""

    @property
    def name(self) -> str:
        return self.key.rpartition("_")[2]

    def section(self, study: Study, contradicted: dict[str, str]) -> Section:
        state, writable, remark = SectionState.SELECTED, True, ""
        if self.rests_on == RestsOn.PAST and not study.remembered_from:
            state, writable = SectionState.UNSELECTED, False
        elif self._needs_a_time(study):
            state, writable = SectionState.PENDING, False
            remark = _("This part cannot be read until the birth time is known more exactly.")
        elif changes := self._changes(study):
            state = SectionState.PENDING
            remark = _("This depends on the exact birth time: %s.") % wording.clauses(changes)
        if writable and not self.matter and (fact := contradicted.get(self.name)):
            conflict = _("You told us “%s”, but the sidereal chart says otherwise. This part follows the chart.")
            state, remark = SectionState.CONFLICT, paragraph([conflict % fact, remark])
        return Section(key=self.key, heading=str(self.heading), state=state, writable=writable, remark=remark)

    def _needs_a_time(self, study: Study) -> bool:
        if self.rests_on == RestsOn.DIVISION:
            return not study.chart.is_timed and study.matter != Matter.GENERAL
        return self.rests_on == RestsOn.PERIODS and not study.natal.has_dashas

    def _changes(self, study: Study) -> list[str]:
        """What this part rests on that changes within the birth window, and when."""
        natal, moon = study.natal, stability.moon_points(study.natal)[0]
        if self.rests_on == RestsOn.NOTHING:
            return []
        if self.rests_on == RestsOn.DIVISION:
            points = [stability.ascendant(natal, study.factors.division)] if study.chart.is_timed else [moon]
        else:
            points = [stability.ascendant(natal)] if study.chart.is_timed else []
            points += [moon] if natal.origin == MOON or self.rests_on != RestsOn.HOUSES else []
        dated = self.rests_on in (RestsOn.DATES, RestsOn.PERIODS, RestsOn.PAST) and natal.has_dashas
        points += [stability.running_dasha(natal, study.today)] if dated and self.rests_on != RestsOn.PAST else []
        changes = [stability.change(point, Basis(natal, study.today)) for point in points if not point.holds]
        return [*changes, stability.drift(natal)] if dated and natal.drift_months > 1 else changes


def contradictions(natal: Natal, stated_facts: Sequence[str], today: date) -> dict[str, str]:
    """Stated facts that give a placement or period which the chart lacks, by the part that they bear on."""
    if natal.time_unknown or not stated_facts:
        return {}
    chart = whole_chart(natal, today).chart
    assert chart
    found = {}
    for fact in stated_facts:
        outline = Outline(visible_text(fact), today)
        if not placements_hold(outline, chart, frozenset()):
            found["nature"] = fact
        if not periods_hold(outline, chart):
            found["timing"] = fact
    return found
