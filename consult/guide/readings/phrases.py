"""The written texts, in the active language."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from django.utils.translation import get_language

_FIRST_LETTER = re.compile(r"^(\**)([a-z])")


@cache
def load(name: str) -> dict[str, Any]:
    return tomllib.loads((files("consult.guide.readings") / "texts" / f"{name}.toml").read_text(encoding="utf-8"))


def _in_chinese() -> bool:
    return get_language() == "zh-hans"


def phrase(file: str, table: str, key: object, /, **values: object) -> str:
    return load(file)[table][str(key)]["zh" if _in_chinese() else "en"].format(**values)


def frame(table: str, key: str, /, **values: object) -> str:
    """A sentence that states a fact."""
    return _FIRST_LETTER.sub(lambda match: match[1] + match[2].upper(), phrase("frames", table, key, **values))


def theme(house: int) -> str:
    return phrase("general", "house", house)


def paragraph(*sentences: str) -> str:
    return ("" if _in_chinese() else " ").join(filter(None, sentences))


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
