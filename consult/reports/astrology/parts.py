"""A section of a reading: what the built-in guide says there, and whether that can be called settled."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from django.utils.functional import Promise
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from consult.facts import stability, wording
from consult.facts.basis import Basis
from consult.facts.natal import ONE_YEAR, Natal, natal_of
from consult.facts.topics import FACTORS, Topic
from consult.guide import readings
from consult.guide.readings.phrases import frame, paragraph, phrase
from consult.reports.documents import Section, SectionState
from jyotisha.accounts.models import BirthRevision
from jyotisha.astro.vargas import DIVISIONS
from jyotisha.astro.zodiac import JUPITER, KETU, RAHU, SATURN
from jyotisha.language.claims import Outline, periods_hold, placements_hold
from jyotisha.language.guard.visible import visible_text

# The guide counts houses from the ascendant, the Moon and the Sun in turn.
ANGLES = range(3)
_DATED = ("lead", "timing", "past")


@lru_cache(maxsize=256)
def _reading(
    birth: BirthRevision, natal: Natal, topic: Topic, today: date, angle: int, language: str
) -> readings.Reading:
    """`natal` and `language` only key the cache."""
    return readings.compose(birth, topic, today, angle=angle)


def reading(birth: BirthRevision, topic: Topic, today: date, angle: int = 0) -> readings.Reading:
    return _reading(birth, natal_of(birth), topic, today, angle, get_language())


@dataclass(frozen=True)
class Part:
    topic: Topic
    name: str
    """The key of a section of the guide's reading."""
    heading: str | Promise

    @property
    def key(self) -> str:
        return f"{self.topic}_{self.name}"

    def text(self, birth: BirthRevision, today: date, angle: int = 0) -> str:
        source = self._source(birth, today, 0 if self.name == "lead" else angle)  # Other angles have no summary.
        text = source.text if source else ""
        # A document cannot be answered, so the guide's invitations to reply go.
        for invitation in (frame("past", "invite"), phrase(Topic.GENERAL, "words", "closing")):
            text = text.replace(invitation, "").strip()
        return text

    def section(self, birth: BirthRevision, today: date, contradicted: dict[str, str]) -> Section:
        natal, source = natal_of(birth), self._source(birth, today)
        state, writable, remark = SectionState.SELECTED, True, ""
        if source is None and natal.has_dashas:
            state, writable = SectionState.UNSELECTED, False
        elif source is None:
            state, writable = SectionState.PENDING, False
            remark = _("This part cannot be read until the birth time is known more exactly.")
        elif source.depends_on_minute and (changes := self._changes(natal, max(today, natal.born))):
            state = SectionState.PENDING
            remark = _("This depends on the exact birth time: %s.") % wording.clauses(changes)
        if writable and (fact := contradicted.get(self.name)):
            conflict = _("You told us “%s”, but the sidereal chart says otherwise. This part follows the chart.")
            state, remark = SectionState.CONFLICT, paragraph(conflict % fact, remark)
        return Section(key=self.key, heading=str(self.heading), state=state, writable=writable, remark=remark)

    def _source(self, birth: BirthRevision, today: date, angle: int = 0) -> readings.Section | None:
        sections = reading(birth, self.topic, today, angle).sections
        return next((section for section in sections if section.key == self.name), None)

    def _changes(self, natal: Natal, today: date) -> list[str]:
        """What this part rests on that changes within the birth window, and when."""
        moon = stability.moon_points(natal)
        if self.name == "deeper":
            points = moon if self.topic == Topic.GENERAL else [stability.ascendant(natal, FACTORS[self.topic].division)]
        else:
            points = [stability.ascendant(natal), *moon[:1]]
        dated = self.name in _DATED and natal.has_dashas
        points += [stability.running_dasha(natal, today)] if dated else []
        changes = [stability.change(point, Basis(natal, today)) for point in points if not point.holds]
        return [*changes, stability.drift(natal)] if dated and natal.drift_months > 1 else changes


def contradictions(birth: BirthRevision, stated_facts: Sequence[str], today: date) -> dict[str, str]:
    """Stated facts that give a placement or period which the chart lacks, by the part that they bear on."""
    natal = natal_of(birth)
    if natal.time_unknown or not stated_facts:
        return {}
    today = max(today, natal.born)
    basis = Basis(natal, today)
    for division in DIVISIONS:
        basis.add_division(division)
    for level in (1, 2):
        basis.add_dashas(natal.dashas(level, natal.born, today + 60 * ONE_YEAR))
    for planet in (JUPITER, SATURN, RAHU, KETU):
        basis.add_transits(natal.transits(planet, natal.born, today + 10 * ONE_YEAR))
    chart = basis.facts.chart
    assert chart
    found = {}
    for fact in stated_facts:
        outline = Outline(visible_text(fact), today)
        if not placements_hold(outline, chart, frozenset()):
            found["nature"] = fact
        if not periods_hold(outline, chart):
            found["timing"] = fact
    return found
