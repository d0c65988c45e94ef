"""One search key for all the ways in which a place name is typed."""

import re
import unicodedata
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"

# Letters that Unicode does not split into a base and an accent.
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_SUFFIX = re.compile("(?<=..)(?:自治[县旗州]|地区|新区|[市县区旗镇乡]|shi|xian|qu|zhen|city|county|district)$")


def fold(name: str) -> str:
    """Drop case, width, accents, spaces, punctuation and the difference between traditional and simplified."""
    letters = unicodedata.normalize("NFKD", simplify(name)).casefold().translate(_LETTERS)
    words = re.sub(r"\bsaint\b", "st", letters)
    return "".join(letter for letter in words if letter.isalnum() and unicodedata.category(letter) != "Lm")


def without_suffix(key: str) -> str:
    return _SUFFIX.sub("", key)


def simplify(name: str) -> str:
    return name.translate(_simplified())


@cache
def _simplified() -> dict[int, int]:
    traditional, simplified = (DATA / "simplified.txt").read_text("utf-8").split()
    return str.maketrans(traditional, simplified)
