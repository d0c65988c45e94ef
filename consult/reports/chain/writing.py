"""From a writer's answer to a candidate's text."""

from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from consult.reports.documents import Document, Note, Section, SectionState, digest
from consult.reports.models import Candidate, Inputs, Job
from consult.reports.schemas import Written, WrittenSection
from consult.reports.stops import Stop
from consult.reports.template import TEMPLATES


def compose(job: Job) -> str:
    """The built-in guide's answer, in the form that a model's takes."""
    chain = job.candidate.chain
    template = TEMPLATES[chain.inputs.template]
    return template.compose(chain.inputs, job.request["message"]["write"], _start(job.candidate)).model_dump_json()


def text_fields(job: Job) -> dict[str, Any]:
    """The candidate's fields, from the job's output. Sections that were not asked for are ignored."""
    try:
        written = Written.from_output(job.output)
    except ValidationError as error:
        raise Stop.INVALID_TEXT.problem() from error
    candidate, asked = job.candidate, job.request["message"]["write"]
    inputs, start = candidate.chain.inputs, _start(candidate)
    planned = {section.key: section for section in inputs.outline}
    removed: dict[str, list[str]] = {}

    def gated(place: str, text: str) -> str:
        kept, dropped = TEMPLATES[inputs.template].gate(inputs, text)
        if dropped:
            removed.setdefault(place, []).extend(dropped)
        return kept

    new = {
        each.key: _section(planned[each.key], each, gated(each.key, each.text), inputs)
        for each in written.sections
        if each.key in asked
    }
    document = Document(
        sections=[new.get(section.key, section) for section in start.sections],
        notes={note: [kept for text in getattr(written, note) if (kept := gated(note, text))] for note in Note.values},
    )
    if not any(document.texts.values()):
        raise Stop.INVALID_TEXT.problem()
    if candidate.chain.edit and document == candidate.chain.base_document:
        raise Stop.NO_CHANGE.problem()
    content = document.model_dump(mode="json")
    return {"content": content, "text_hash": digest(content), "removed": removed, "writer": job.writer}


def _start(candidate: Candidate) -> Document:
    """A repair starts from its parent's text, an edit from the adopted one, and a draft from the bare outline."""
    chain = candidate.chain
    if candidate.parent:
        return candidate.parent.document
    if chain.edit:
        return chain.base_document
    return Document(sections=[each for each in chain.inputs.outline if each.state != SectionState.UNSELECTED])


def _section(planned: Section, written: WrittenSection, text: str, inputs: Inputs) -> Section:
    section = planned.model_copy(update={"text": text})
    if fact := dict(enumerate(inputs.facts, 1)).get(written.contradicts_fact or 0):
        conflict = _("This part disagrees with what you told us: “%s”. Trust your own experience.") % fact
        section.state, section.remark = SectionState.CONFLICT, f"{conflict} {planned.remark}".strip()
    return section
