"""The template of a chart reading: the engine judges, and the built-in guide can word it."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext as _

from consult.answers import names
from consult.answers.voice import word
from consult.facts import wording
from consult.facts.whole_chart import whole_chart
from consult.reports.astrology import evidence, personal, times
from consult.reports.astrology.birth_chart import on_side, stated
from consult.reports.astrology.parts import Part, contradictions
from consult.reports.astrology.study import Study
from consult.reports.chain.requests import METHODS
from consult.reports.documents import Document, Section
from consult.reports.models import Inputs
from consult.reports.schemas import Check, Finding, Written, WrittenSection
from consult.timeline import render_timeline
from jyotisha.accounts.charts import vocabulary
from jyotisha.accounts.charts.drawing import chart_svg
from jyotisha.accounts.charts.natal import natal_of
from jyotisha.accounts.models import BirthRevision
from jyotisha.astro.zodiac import BODIES, LAGNA, MOON, SUN
from jyotisha.judgement.matters import Matter
from jyotisha.language.guard import Gate
from jyotisha.language.sentences import drop_sentences

logger = logging.getLogger(__name__)

# The sections that always have something in the chart to name.
_GROUNDED = ("nature", "deeper", "jupiter", "saturn")


@dataclass(frozen=True)
class ReadingTemplate:
    key: str
    title: str | Promise
    description: str | Promise
    matter: Matter
    parts: tuple[Part, ...]
    is_of_a_year: bool = False

    @property
    def guidance(self) -> str:
        return METHODS.current.text("astrology")

    def study(self, birth: BirthRevision, today: date) -> Study:
        natal = natal_of(birth)
        # The birthplace's date may be a day ahead of the server's.
        return Study(natal, self.matter, max(today, natal.born), self.is_of_a_year)

    def outline(self, birth: BirthRevision, stated_facts: Sequence[str], today: date) -> list[Section]:
        study = self.study(birth, today)
        contradicted = contradictions(study.natal, stated_facts, study.today)
        return [part.section(study.about(part.matter or self.matter), contradicted) for part in self.parts]

    def evidence(self, birth: BirthRevision, today: date) -> str:
        others = times.AREAS if self.is_of_a_year else [part.matter for part in self.parts if part.matter]
        return evidence.evidence(self.study(birth, today), others)

    def gate(self, inputs: Inputs, text: str) -> tuple[str, list[str]]:
        asked = "\n".join([*inputs.facts, inputs.instruction])
        is_of_another = not inputs.birth.profile.is_self
        gate, dropped = (
            Gate(whole_chart(natal_of(inputs.birth), inputs.as_of, asked=asked, third_person=is_of_another)),
            [],
        )

        def unsupported(sentence: str) -> bool:
            if refused := not gate.admits(sentence):
                dropped.append(sentence.strip())
            return refused

        return drop_sentences(text, unsupported).strip(), dropped

    def checks(self, inputs: Inputs, document: Document) -> list[Check]:
        study = self.study(inputs.birth, inputs.as_of)
        parts = {part.key: part for part in self.parts}
        bodies = [wording.body(body).lower() for body in range(len(BODIES))]
        ungrounded, incomplete = [], []
        for each in document.sections:
            part, text = parts[each.key], each.text.lower()
            is_reasoned = part.name in _GROUNDED or (part.name == "timing" and study.natal.has_dashas)
            if text and is_reasoned and not any(name in text for name in bodies):
                ungrounded.append(_("“%s” does not say which part of the chart it rests on.") % each.heading)
            if text and (missing := [name for name in _must_name(part, study) if name.lower() not in text]):
                problem = _("“%(section)s” leaves out %(missing)s.")
                incomplete.append(problem % {"section": each.heading, "missing": wording.commas(missing)})
        return [
            _check(_("The reading names its grounds in the chart"), ungrounded),
            _check(_("Every finding's planet and every year is covered"), incomplete),
        ]

    def compose(self, inputs: Inputs, keys: Sequence[str], base: Document) -> Written:
        usual = self._kept(inputs, None)
        readings = [
            usual,
            *(self._kept(inputs, body) for body in self._other_angles(inputs) if any(base.texts.values())),
        ]
        texts = base.texts | {key: _next_text([each[key] for each in readings], base.texts[key]) for key in keys}
        sections = [WrittenSection(key=key, text=texts[key], contradicts_fact=None) for key in keys]
        notes = [_("It is composed by fixed rules from the calculated chart, sidereal and with whole-sign houses.")]
        natal = natal_of(inputs.birth)
        if natal.origin != LAGNA:
            why = "unknown" if natal.time_unknown else "loose"
            notes.append(word(f"follow_ups.note.{why}", planet=names.planet(natal.origin)))
        turned = [
            part.heading
            for part in self.parts
            if part.key in usual and texts[part.key] in {each[part.key] for each in readings} - {usual[part.key]}
        ]
        if turned:
            notes.append(
                _("Read from another angle, counting the houses from a different body: %s.") % wording.commas(turned)
            )
        return Written(sections=sections, assumptions=notes, open_questions=[])

    def texts(self, inputs: Inputs, counted_from: int | None = None) -> dict[str, str]:
        """The built-in guide's wording of each section that is to be written, before the guard sees it."""
        words = list(filter(None, [*inputs.facts, inputs.instruction]))
        study = replace(self.study(inputs.birth, inputs.as_of), life=inputs.reader | personal.life_in(words))
        turned = replace(study, counted_from=counted_from)
        writable = {section.key for section in inputs.outline if section.writable}
        return {
            part.key: part.write((turned if part.name == "nature" else study).about(part.matter or self.matter))
            if part.write
            else personal.told(study, words, lambda quotation: not self.gate(inputs, quotation)[1])
            for part in self.parts
            if part.key in writable
        }

    def _kept(self, inputs: Inputs, counted_from: int | None) -> dict[str, str]:
        """The rules would write a refused sentence every time, so it is left out and does not cost the whole report."""
        gated = {key: self.gate(inputs, text) for key, text in self.texts(inputs, counted_from).items()}
        if refused := [key for key, (_text, dropped) in gated.items() if dropped]:
            logger.warning("guide_sentence_dropped", extra={"inputs": inputs.pk, "sections": " ".join(refused)})
        return {key: text for key, (text, _dropped) in gated.items()}

    def _other_angles(self, inputs: Inputs) -> list[int]:
        natal = natal_of(inputs.birth)
        return [body for body in (MOON, SUN) if body != natal.origin and natal.sign_holds(body)]

    def appendix(self, inputs: Inputs) -> dict[str, Any]:
        study = self.study(inputs.birth, inputs.as_of)
        written = {section.key for section in inputs.outline if section.writable}
        key_of = {part.name: part.key for part in self.parts if part.key in written and not part.matter}
        # A drawing needs an ascendant, which an unknown time does not give.
        figures = [
            {
                "title": f"D{division} {vocabulary.DIVISION_NAMES[division]}",
                "svg": chart_svg(study.natal.chart, division),
                "section": key_of.get(name, ""),
            }
            for division, name in ((1, "nature"), (study.factors.division, "deeper"))
            if not study.natal.time_unknown
        ]
        # A text from before there were windows names other dates than the timeline would.
        has_windows = any(section.key.endswith(("_years", "_quarters")) for section in inputs.outline)
        if has_windows and (timeline := render_timeline(study.judgement, study.today)):
            section = key_of.get("quarters") or key_of.get("timing") or key_of.get("years", "")
            figures.append({"html": timeline, "section": section})
        return {"figures": figures, "tables": evidence.tables(study)}


def _must_name(part: Part, study: Study) -> list[str]:
    if part.name == "years":
        return [str(year.start.year) for year in study.parts]
    if part.name not in ("strengths", "strains"):
        return []
    findings = [each for each in on_side(study, helping=part.name == "strengths") if each.placements]
    planets = ((wording.body(each.placements[0].body), stated(study, each)) for each in findings)
    return list(dict.fromkeys(name for name, fact in planets if name in fact))


def _check(name: str, problems: Iterable[str]) -> Check:
    return Check(name=name, findings=[Finding(place="body", quote="", problem=problem) for problem in problems])


def _next_text(readings: list[str], present: str) -> str:
    """The usual reading for an empty section, and otherwise the next angle's."""
    texts = list(dict.fromkeys(readings))
    return texts[(texts.index(present) + 1) % len(texts)] if present in texts else texts[0]
