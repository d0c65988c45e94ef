"""The calendar year that a question asks about."""

import re
from datetime import date

from jyotisha.language.numerals import CHINESE_DIGIT, NUMBER, normalise, read_number

_NOT_A_YEAR = r"(?! ?(?:元|块|万|分|个|米|字|名|人|%|dollars?|yuan|euros?|pounds?|points?|words?|usd|rmb))"
_FULL = re.compile(
    rf"(?<![0-9$¥€£])(?<![0-9][.:])((?:19|20|21)[0-9]{{2}})(?![0-9]|s\b| ?年代){_NOT_A_YEAR}"
    rf"|((?:一九|二[〇零一]){CHINESE_DIGIT}{{2}})"
)
# "27年" is as often a length of time as a year, so it counts only before a word that follows a year.
_SHORT = re.compile(r"(?<![0-9])([0-9]{2}) ?年(?=的?(?:运|運|流年|事业|感情|财|財|健康|学业|怎|如何|会|[上下]半年))")
_COUNTED = re.compile(rf"(?<![0-9])({NUMBER}) ?(?:年[以之]?([前后])|years? (ago|from now))|\bin ({NUMBER}) years?\b")
_SHIFTS = {
    "大前年": -3, "前年": -2, "去年": -1, "今年": 0, "本年": 0, "明年": 1, "来年": 1, "后年": 2, "大后年": 3,
    "year before last": -2, "last year": -1, "this year": 0, "next year": 1, "year after next": 2,
}  # fmt: skip
# The look-arounds keep out 以前年轻, 以后年纪, 未来年份 and "the next year".
_RELATIVE = re.compile(rf"(?<![以之从目未])(?<!the (?=next|last))({'|'.join(_SHIFTS)})(?![轻輕纪龄齡薪s])")
_BORN_AFTER = re.compile(r" ?年?(?:[0-9 ./月日号-]{0,9})(?:出生|生的|生人|生[,。]|生$)")
_BORN_BEFORE = re.compile(r"(?:生于|出生在|生日是?|born (?:in|on)?[a-z0-9 ,]{0,16}?) ?$")


def year_named(text: str, today: date) -> int | None:
    """The last year that `text` names, other than a year of birth: the question usually follows its background."""
    text = normalise(text)
    found = [
        *((match, _number(match[1] or match[2])) for match in _FULL.finditer(text)),
        *((match, _nearest(int(match[1]), today)) for match in _SHORT.finditer(text)),
        *((match, today.year + _SHIFTS[match[1]]) for match in _RELATIVE.finditer(text)),
        *((match, _counted(match, today)) for match in _COUNTED.finditer(text)),
    ]
    asked = [(match.start(), year) for match, year in found if year and not _is_birth(match)]
    return max(asked)[1] if asked else None


def _number(text: str) -> int:
    return read_number(text) or 0


def _nearest(two_digits: int, today: date) -> int:
    return min((1900 + two_digits, 2000 + two_digits), key=lambda year: abs(year - today.year))


def _counted(match: re.Match[str], today: date) -> int | None:
    count = _number(match[1] or match[4])
    if not 0 < count < 100:  # 2030年前 is "before 2030"
        return None
    return today.year + (-count if (match[2] or match[3]) in ("前", "ago") else count)


def _is_birth(match: re.Match[str]) -> bool:
    before = match.string[max(0, match.start() - 30) : match.start()]
    return bool(_BORN_AFTER.match(match.string, match.end()) or _BORN_BEFORE.search(before))
