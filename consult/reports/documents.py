"""The text of a report: a body of sections, and notes beside it."""

import hashlib
import json
from typing import Any

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy
from pydantic import BaseModel

BODY = "body"


class SectionState(TextChoices):
    SELECTED = "selected", pgettext_lazy("report", "Selected")
    UNSELECTED = "unselected", pgettext_lazy("report", "Not selected")
    PENDING = "pending", pgettext_lazy("report", "Pending")
    CONFLICT = "conflict", pgettext_lazy("report", "In conflict")


class Note(TextChoices):
    ASSUMPTIONS = "assumptions", pgettext_lazy("report", "What this rests on")
    OPEN_QUESTIONS = "open_questions", pgettext_lazy("report", "Still open")


class Section(BaseModel):
    """Only `text` comes from a writer. `remark` is the server's account of a state other than selected."""

    key: str
    heading: str
    state: SectionState
    writable: bool = True
    remark: str = ""
    text: str = ""


class Document(BaseModel):
    sections: list[Section] = []
    notes: dict[str, list[str]] = {}

    @property
    def texts(self) -> dict[str, str]:
        return {section.key: section.text for section in self.sections}

    @property
    def titled_notes(self) -> list[tuple[str, list[str]]]:
        return [(str(note.label), self.notes[note]) for note in Note if self.notes.get(note)]

    def contains(self, quotation: str) -> bool:
        return bool(quotation.strip()) and any(quotation in section.text for section in self.sections)


def digest(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()
