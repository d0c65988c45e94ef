"""Takes birth details out of text that is to be shared. In doubt, a sentence goes."""

import re
import unicodedata
from collections.abc import Iterable

from jyotisha.accounts.models import BirthRevision
from jyotisha.language.sentences import split_sentences

_CLOCK = (
    r"\d:\d\d|(?<![\d.])\d{1,2}\s*(?:点|[ap]\.?m\b)"
    r"|[二三四五六七八九十两]点[半钟零一二三四五]|[子丑寅卯辰巳午未申酉戌亥]时"
)
_DATED_BIRTH = r"(?:出生|生于|生日|生的|[农阴]历|\bborn\b|birthday|birth date)"
_FIGURE = r"\d|[一二三四五六七八九十正冬腊]月"
_DEGREES = r"\d\s*(?:°|度|degrees)"


def without_births(text: str, births: Iterable[BirthRevision], *, keeps_hours: bool = False) -> str:
    """`keeps_hours` is for the reading of a day, whose hours are the day's own unless a sentence speaks of birth."""
    marks = [_DEGREES, *(mark for birth in births for mark in _marks_of(birth))] + [_CLOCK] * (not keeps_hours)
    telling = re.compile("|".join(dict.fromkeys(marks)), re.IGNORECASE)

    def tells(sentence: str) -> bool:
        plain = unicodedata.normalize("NFKC", sentence)
        speaks_of_birth = re.search(_DATED_BIRTH, plain.replace("出生地", ""), re.IGNORECASE)
        return bool(telling.search(plain) or (speaks_of_birth and re.search(_FIGURE, plain)))

    return "".join(re.sub(r"[^\n]", "", each) if tells(each) else each for each in split_sentences(text))


def _marks_of(birth: BirthRevision) -> list[str]:
    year = birth.local_time.year
    towns = (re.split(r"[,，·\s]", label)[0].removesuffix("市") for label in birth.place_labels.values())
    return [
        rf"(?<!\d)(?:{year}(?!\d)|{year % 100:02}年)",
        birth.clock(birth.instant),
        *map(re.escape, filter(None, towns)),
    ]
