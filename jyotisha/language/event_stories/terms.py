"""The words of a message that name a kind of event."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
LISTS: dict[str, str] = {name: f"(?:{words})" for name, words in _TABLE.pop("lists").items()}


@dataclass(frozen=True)
class Term:
    start: int
    end: int
    domain: str
    kind: str


def _compiled(pattern: str) -> re.Pattern[str]:
    whole = re.sub(r"\{([a-z]+)\}", lambda name: LISTS[name[1]], pattern).replace("~", "[^,。;.!?# ]")
    return re.compile(f"(?<![a-z])(?:{whole})(?![a-z])" if pattern.isascii() else whole)


_PATTERNS = [
    (_compiled(pattern), domain, "" if kind == "unlisted" else kind)
    for domain, kinds in _TABLE.items()
    for kind, patterns in kinds.items()
    for pattern in patterns
]


def find_terms(story: str) -> list[Term]:
    """In order and not overlapping. `story` is folded text with its dates masked."""
    found = [
        Term(*match.span(), domain, kind) for pattern, domain, kind in _PATTERNS for match in pattern.finditer(story)
    ]
    terms: list[Term] = []
    for term in sorted(found, key=lambda term: (term.start, -term.end)):
        if not terms or terms[-1].end <= term.start:
            terms.append(term)
    return terms
