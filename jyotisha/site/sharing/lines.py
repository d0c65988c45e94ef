"""Markdown as lines that fit a width. SVG does not wrap text, so this does, by the bundled font's own measures."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from html.parser import HTMLParser
from itertools import groupby
from pathlib import Path

from consult.markdown import render_markdown

FONT = Path(__file__).parent / "font" / "NotoSerifSC-subset.otf"
# A word, a number or one character, with the punctuation that may not be parted from it.
_UNBREAKABLE = re.compile(r"[（「“《(]*(?:[0-9A-Za-zÀ-ſ'’:–-]{1,24}|.)[，。、；：？！）」”》,.;?!)%]{0,3}")

Letter = tuple[str, bool]
"""A character, and whether it is stressed."""


@dataclass(frozen=True)
class Line:
    runs: list[tuple[str, bool]]
    width: float
    ends_paragraph: bool


@cache
def _widths() -> dict[str, float]:
    by_width = json.loads(FONT.with_name("widths.json").read_text("utf-8"))
    return {character: int(width) / 1000 for width, characters in by_width.items() for character in characters}


def _drawable(text: str) -> str:
    """A rare character becomes a box, and a symbol that the font lacks is left out."""
    return "".join(each if each in _widths() else "□" * (unicodedata.category(each)[0] == "L") for each in text)


class _Paragraphs(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[list[Letter]] = [[]]
        self._stress = 0
        self.feed(html)

    def handle_starttag(self, tag: str, attributes: object) -> None:
        self._stress += tag in ("strong", "th", "h1", "h2", "h3", "h4")
        if tag in ("p", "br", "li", "tr", "h1", "h2", "h3", "h4") and len(self.found[-1]) > 2:
            self.found.append([])
        if tag == "li" or (tag in ("td", "th") and self.found[-1]):
            self.handle_data("· " if tag == "li" else " · ")

    def handle_endtag(self, tag: str) -> None:
        self._stress -= tag in ("strong", "th", "h1", "h2", "h3", "h4")

    def handle_data(self, data: str) -> None:
        self.found[-1] += [(each, self._stress > 0) for each in _drawable(data)]


def lines_of(markdown: str, ems: float) -> Iterator[Line]:
    for paragraph in filter(None, _Paragraphs(render_markdown(markdown)).found):
        text, start, used = "".join(letter for letter, _ in paragraph), 0, 0.0
        for piece in _UNBREAKABLE.finditer(text):
            width = sum(map(_widths().__getitem__, piece[0]))
            if used + width > ems and piece[0] != " ":
                yield _line(paragraph[start : piece.start()], used, ends_paragraph=False)
                start, used = piece.start(), 0
            used += width
        yield _line(paragraph[start:], used, ends_paragraph=True)


def _line(letters: list[Letter], width: float, *, ends_paragraph: bool) -> Line:
    runs = groupby(letters, key=lambda letter: letter[1])
    return Line([("".join(each for each, _ in run), stress) for stress, run in runs], width, ends_paragraph)
