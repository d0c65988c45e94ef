"""The template of a chart reading: the engine supplies its facts, and the built-in guide can write it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext as _

from consult.facts import wording
from consult.facts.card import build_card
from consult.facts.natal import Natal, natal_of
from consult.facts.topics import FACTORS, Topic
from consult.reports.astrology.parts import ANGLES, Part, contradictions, reading
from consult.reports.chain.requests import METHODS
from consult.reports.documents import Document, Section
from consult.reports.models import Inputs
from consult.reports.schemas import Check, Finding, Written, WrittenSection
from jyotisha.accounts.charts import vocabulary
from jyotisha.accounts.charts.drawing import chart_svg
from jyotisha.accounts.models import BirthRevision
from jyotisha.astro.zodiac import BODIES
from jyotisha.language.guard import Facts, Gate
from jyotisha.language.sentences import drop_sentences


@lru_cache(maxsize=64)
def _facts(birth: BirthRevision, natal: Natal, topics: tuple[Topic, ...], today: date) -> Facts:
    """`natal` only keys the cache."""
    cards = [build_card(birth, topic, today).facts for topic in topics]
    return reduce(or_, [*cards, *(reading(birth, topic, today, angle).facts for topic in topics for angle in ANGLES)])


@dataclass(frozen=True)
class ReadingTemplate:
    key: str
    title: str | Promise
    description: str | Promise
    parts: tuple[Part, ...]

    @property
    def guidance(self) -> str:
        return METHODS.current.text("astrology")

    @property
    def topics(self) -> tuple[Topic, ...]:
        """The main one first."""
        return tuple(dict.fromkeys(part.topic for part in self.parts))

    def outline(self, birth: BirthRevision, stated_facts: Sequence[str], today: date) -> list[Section]:
        contradicted = contradictions(birth, stated_facts, today)
        return [part.section(birth, today, contradicted if part.topic == self.topics[0] else {}) for part in self.parts]

    def evidence(self, birth: BirthRevision, today: date) -> str:
        blocks = [block for topic in self.topics for block in f"\n{build_card(birth, topic, today).text}".split("\n# ")]
        notes = [
            f"Traditional notes for {part.key}\n{text}" for part in self.parts if (text := part.text(birth, today))
        ]
        return "\n".join(f"# {block}" for block in dict.fromkeys([*blocks, *notes]) if block)

    def gate(self, inputs: Inputs, text: str) -> tuple[str, list[str]]:
        gate, dropped = Gate(_facts(inputs.birth, natal_of(inputs.birth), self.topics, inputs.as_of)), []

        def unsupported(sentence: str) -> bool:
            if refused := not gate.admits(sentence):
                dropped.append(sentence.strip())
            return refused

        return drop_sentences(text, unsupported).strip(), dropped

    def checks(self, inputs: Inputs, document: Document) -> list[Check]:
        """Only the summary and the advice may do without naming anything in the chart."""
        names = [wording.body(body).lower() for body in range(len(BODIES))]
        reasoned = {part.key for part in self.parts if part.name not in ("lead", "advice")}
        problem = _("“%s” does not say which part of the chart it rests on.")
        findings = [
            Finding(place="body", quote="", problem=problem % each.heading)
            for each in document.sections
            if each.key in reasoned and each.text and not any(name in each.text.lower() for name in names)
        ]
        return [Check(name=_("The reading names its grounds in the chart"), findings=findings)]

    def compose(self, inputs: Inputs, keys: Sequence[str], base: Document) -> Written:
        sections = [
            WrittenSection(key=part.key, text=_another_text(part, inputs, base.texts[part.key]), contradicts_fact=None)
            for part in self.parts
            if part.key in keys
        ]
        notes = [_("It is composed by fixed rules from the calculated chart, sidereal and with whole-sign houses.")]
        texts = base.texts | {section.key: section.text for section in sections}
        turned = [
            part.heading
            for part in self.parts
            if texts.get(part.key) not in (None, "", part.text(inputs.birth, inputs.as_of))
        ]
        if turned:
            notes.append(
                _("Read from another angle, counting the houses from a different body: %s.") % wording.commas(turned)
            )
        if inputs.facts or inputs.instruction:
            notes.append(_("Your own words are kept with the report, but these rules cannot tailor the text to them."))
        return Written(sections=sections, assumptions=notes, open_questions=[])

    def appendix(self, inputs: Inputs) -> dict[str, Any]:
        natal, topic = natal_of(inputs.birth), self.topics[0]
        # A drawing needs an ascendant, which an unknown time does not give.
        figures = [
            {"title": f"D{division} {vocabulary.DIVISION_NAMES[division]}", "svg": chart_svg(natal.chart, division)}
            for division in (() if natal.time_unknown else (1, FACTORS[topic].division))
        ]
        return {"figures": figures, "tables": build_card(inputs.birth, topic, inputs.as_of).sections}


def _another_text(part: Part, inputs: Inputs, present: str) -> str:
    """The usual reading for an empty section, and otherwise the next angle's."""
    texts = [text for text in dict.fromkeys(part.text(inputs.birth, inputs.as_of, angle) for angle in ANGLES) if text]
    return texts[(texts.index(present) + 1) % len(texts)] if present in texts else texts[0]
