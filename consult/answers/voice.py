"""The written texts. A key such as `when.opening` names a table in `texts/when.toml`, which has `zh` and `en`.

Each is a string, or a list of ways to say the same thing.
"""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from django.utils.translation import get_language

from consult.answers.situation import Situation

TEXTS = Path(__file__).with_name("texts")


def is_chinese() -> bool:
    return (get_language() or "").startswith("zh")


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((TEXTS / f"{name}.toml").read_text("utf-8"))


def _wordings(key: str) -> list[str]:
    return _found(key, is_chinese())


@lru_cache(maxsize=8192)
def _found(key: str, in_chinese: bool) -> list[str]:
    name, *path = key.split(".")
    table = _file(name)
    for step in path:
        table = table.get(step, {})
    found = table.get("zh" if in_chinese else "en", [])
    return [found] if isinstance(found, str) else found


def has(key: str) -> bool:
    return bool(_wordings(key))


def word(key: str, **values: object) -> str:
    """A name or a phrase, which is the same every time."""
    return _wordings(key)[0].format(**values)


def paragraph(sentences: Iterable[str]) -> str:
    return ("" if is_chinese() else " ").join(each[0].upper() + each[1:] for each in sentences if each)


def paragraphs(*parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map(paragraph, parts)))


def markdown_table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


class Voice:
    """Says each thing in words that the conversation has not heard yet, while there are any."""

    def __init__(self, heard: str = "") -> None:
        self._heard = heard.casefold()

    @classmethod
    def of(cls, situation: Situation) -> "Voice":
        return cls("\n".join(exchange.text for exchange in situation.earlier))

    def has_said(self, text: str) -> bool:
        return text.casefold() in self._heard

    def hear(self, text: str) -> None:
        self._heard += f"\n{text.casefold()}"

    def say(self, key: str, **values: object) -> str:
        wordings = [wording.format(**values) for wording in _wordings(key)]
        chosen = min(wordings, key=lambda wording: self._heard.count(wording.casefold()))
        self.hear(chosen)
        return chosen

    def say_once(self, key: str, **values: object) -> str:
        """Nothing, when there is no such text or each of its wordings has been heard."""
        fresh = any(not self.has_said(wording.format(**values)) for wording in _wordings(key))
        return self.say(key, **values) if fresh else ""
