"""A message as the rules see it, and the words that they look for."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from opencc import OpenCC

from jyotisha.language.numerals import normalise

# A space ends a clause in Chinese, which is often typed without punctuation, but not beside a number.
_CLAUSE = re.compile(r"(?:[^,。!?;… .]|\.(?! |$)|(?<![一-鿿]) | (?![一-鿿]))+[?]?")
_SIMPLIFIER = OpenCC("t2s")


@cache
def words(group: str) -> dict[str, re.Pattern[str]]:
    return {
        name: re.compile(f"{chinese}|(?<![a-z])(?:{english})(?![a-z])")
        for name, (chinese, english) in _groups()[group].items()
    }


def found(group: str, text: str) -> list[str]:
    """The group's entries that occur in folded text, in the group's order."""
    return [name for name, pattern in words(group).items() if pattern.search(text)]


def has(grammar: str, text: str) -> bool:
    return bool(words("grammar")[grammar].search(text))


def is_put(turn: str, text: str) -> bool:
    return bool(words("turn_of_phrase")[turn].search(text))


def asks(clause: str) -> bool:
    return has("asks", clause) or bool(found("form", clause))


@dataclass(frozen=True)
class Message:
    typed: str

    @cached_property
    def shown(self) -> str:
        """On one line, without invisible characters."""
        lines = unicodedata.normalize("NFKC", self.typed).strip().splitlines()
        plain = ", ".join(" ".join(line.split()) for line in lines if line.strip())
        return "".join(character for character in plain if character.isprintable())

    @cached_property
    def text(self) -> str:
        """Folded: simplified, lower case and half width."""
        return normalise(_SIMPLIFIER.convert(self.shown))

    @cached_property
    def clauses(self) -> list[re.Match[str]]:
        return [clause for clause in _CLAUSE.finditer(self.text) if any(map(str.isalnum, clause[0]))]

    @cached_property
    def kept(self) -> str:
        """Without what the user sets aside, as in 感情先不看."""
        return words("grammar")["set_aside"].sub("", self.text)

    @cached_property
    def point(self) -> str:
        """The clauses that ask, without the background around them. All of the text if none does."""
        asking = [clause for clause in map(str.strip, _CLAUSE.findall(self.kept)) if asks(clause)]
        return ", ".join(asking[-2:]) or self.kept

    @cached_property
    def dangers(self) -> list[str]:
        """The kinds of danger that the text names in plain words."""
        return found("danger", words("danger_excused")["told"].sub(" ", self.text))

    def quote(self, start: int, end: int) -> str:
        """A stretch of `text` in the user's own spelling."""
        return (self.shown if len(self.shown) == len(self.text) else self.text)[start:end].strip()


@cache
def _groups() -> dict[str, dict[str, list[str]]]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return {name: group for path in files for name, group in tomllib.loads(path.read_text("utf-8")).items()}
