"""The gate between a model and the user: no time, range, percentage or placement passes unless it is a fact."""

from jyotisha.language.guard.editor import Editor
from jyotisha.language.guard.facts import Facts, facts_from_json
from jyotisha.language.guard.gate import Gate, admits, keep

__all__ = ["Editor", "Facts", "Gate", "admits", "facts_from_json", "keep"]
