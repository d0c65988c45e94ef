"""What changed between two texts, sentence by sentence."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from consult.reports.documents import Document, Note
from jyotisha.language.sentences import split_sentences


@dataclass(frozen=True)
class Change:
    heading: str
    pieces: list[tuple[str, str]]
    """Each is "same", "removed" or "added", and its text."""


def compare(old: Document, new: Document) -> list[Change]:
    """Only the sections and notes that differ."""
    before, after = _blocks(old), _blocks(new)
    changes = []
    for key in dict.fromkeys([*after, *before]):
        (old_heading, was), (heading, now) = before.get(key, ("", "")), after.get(key, ("", ""))
        if was != now:
            changes.append(Change(heading or old_heading, _pieces(was, now)))
    return changes


def _blocks(document: Document) -> dict[str, tuple[str, str]]:
    """A heading and a text by key, since two versions may be in different languages."""
    sections = {each.key: (each.heading, each.text or each.remark) for each in document.sections}
    return sections | {note: (str(note.label), "\n".join(document.notes.get(note, []))) for note in Note}


def _pieces(old: str, new: str) -> list[tuple[str, str]]:
    was, now = (split_sentences(text.replace("**", "")) for text in (old, new))
    matcher = SequenceMatcher(None, list(map(str.strip, was)), list(map(str.strip, now)), autojunk=False)
    pieces = []
    for action, start, end, new_start, new_end in matcher.get_opcodes():
        removed, added = "".join(was[start:end]), "".join(now[new_start:new_end])
        pieces += [("same", added)] if action == "equal" else [("removed", removed), ("added", added)]
    return [piece for piece in pieces if piece[1]]
