"""What the chain needs to know about a kind of document. Another kind is another `Template`, registered here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Protocol

from django.utils.functional import Promise

from consult.reports.documents import Document, Section
from consult.reports.models import Inputs
from consult.reports.schemas import Check, Written
from jyotisha.accounts.models import BirthRevision

TOLD = "told"
"""The key of a section that answers what the reader told us. It is left out when they told nothing."""


@dataclass(frozen=True)
class Wishes:
    """What a user asks for. `disputed` names the sections which, they say, contradict their facts."""

    sections: Sequence[str]
    facts: Sequence[str] = ()
    disputed: Sequence[str] = ()
    instruction: str = ""


class Template(Protocol):
    """Its methods are called in the document's language."""

    @property
    def key(self) -> str: ...

    @property
    def title(self) -> str | Promise: ...

    @property
    def description(self) -> str | Promise: ...

    @property
    def guidance(self) -> str:
        """The rules of the subject, for writer and reviewer alike."""

    def outline(self, birth: BirthRevision, stated_facts: Sequence[str], today: date) -> list[Section]:
        """Every section, in the state that it would have if it were asked for."""

    def evidence(self, birth: BirthRevision, today: date) -> str:
        """The facts that a model may use."""

    def gate(self, inputs: Inputs, text: str) -> tuple[str, list[str]]:
        """`text` without the sentences that the facts do not support, and those sentences."""

    def checks(self, inputs: Inputs, document: Document) -> list[Check]:
        """Deterministic checks beyond the chain's own."""

    def compose(self, inputs: Inputs, keys: Sequence[str], base: Document) -> Written:
        """Write these sections without a model, and differently from `base` where possible."""

    def appendix(self, inputs: Inputs) -> dict[str, Any]:
        """`tables` (as on a fact card) and `figures` (title and svg, or html), after the text or their `section`."""


TEMPLATES: dict[str, Template] = {}


def register(*templates: Template) -> None:
    TEMPLATES.update({template.key: template for template in templates})
