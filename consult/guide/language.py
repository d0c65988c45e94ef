"""Which language a message is written in."""

import re
import unicodedata

_HAN = re.compile(r"[\u3400-\u9fff]")
_WORD = re.compile(r"[a-z]+(?:['’][a-z]+)?", re.IGNORECASE)


def language_of(text: str, so_far: str = "") -> str:
    """A Django language code. A lone word such as "ok", a year or an emoji keeps the language used `so_far`."""
    text = unicodedata.normalize("NFKC", text)
    characters, words = len(_HAN.findall(text)), len(_WORD.findall(text))
    if characters:
        # Chinese borrows English terms, and English quotes Chinese names.
        return "zh-hans" if 2 * characters > words else "en"
    if words > 1:
        return "en"
    return so_far or ("en" if words else "zh-hans")
