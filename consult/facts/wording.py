"""The engine's numbers as words of the active language."""

from collections.abc import Iterable, Sequence
from datetime import date

from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import pgettext

from jyotisha.accounts.charts.vocabulary import BODY_NAMES, NAKSHATRA_NAMES, SIGN_NAMES
from jyotisha.astro.zodiac import LAGNA, MOON, NAKSHATRAS, SUN


def body(index: int) -> str:
    name = str(BODY_NAMES[index])
    return name.lower() if index == LAGNA else name


def planet(index: int) -> str:
    """As the subject of a sentence: "the Moon", but "Mars"."""
    return pgettext("luminary", "the %s") % body(index) if index in (SUN, MOON) else body(index)


def sign(index: int) -> str:
    return str(SIGN_NAMES[index])


def nakshatra(index: int) -> str:
    """A translated name keeps the Sanskrit beside it: Magha's Chinese name is also the word for a nakshatra."""
    name, sanskrit = str(NAKSHATRA_NAMES[index]), NAKSHATRAS[index]
    return name if name == sanskrit else aside(name, sanskrit)


def ordinal_suffix(number: int) -> str:
    """In English, for 1 to 12."""
    return {1: "st", 2: "nd", 3: "rd"}.get(number, "th")


def house(number: int) -> str:
    # Chinese has no suffix. xgettext:no-python-format
    return pgettext("fact", "%(number)d%(suffix)s house") % {"number": number, "suffix": ordinal_suffix(number)}


def dasha(lords: Sequence[int]) -> str:
    if len(lords) == 1:
        return pgettext("fact", "the {major} major period").format(major=body(lords[0]))
    words = pgettext("fact", "the {minor} sub-period of the {major} major period")
    return words.format(major=body(lords[0]), minor=body(lords[1]))


def short_dasha(lords: Sequence[int]) -> str:
    levels = (
        pgettext("fact", "%s mahadasha"),
        pgettext("fact", "%s antardasha"),
        pgettext("fact", "%s pratyantardasha"),
    )
    return levels[len(lords) - 1] % "-".join(map(body, lords))


def month(day: date) -> str:
    return date_format(day, "YEAR_MONTH_FORMAT")


def months(start: date, end: date) -> str:
    if start.year == end.year:
        first, last = (date_format(day, pgettext("date format of a month", "F")) for day in (start, end))
        words = (
            pgettext("fact", "from {start} to {end} {year}") if first != last else pgettext("fact", "in {end} {year}")
        )
        return words.format(start=first, end=last, year=end.year)
    return pgettext("fact", "from {start} to {end}").format(start=month(start), end=month(end))


def days(start: date, end: date) -> str:
    return pgettext("fact", "{start} to {end}").format(start=start, end=end)


def aside(text: str, remark: str) -> str:
    return pgettext("fact", "{text} ({remark})").format(text=text, remark=remark) if remark else text


def labelled(label: str, text: str) -> str:
    return pgettext("fact", "{label}: {text}").format(label=capfirst(label), text=text)


def commas(items: Iterable[object]) -> str:
    return pgettext("between the items of a list", ", ").join(map(str, items))


def listed(items: Iterable[str]) -> str:
    *rest, last = items
    return pgettext("fact", "{some} and {last}").format(some=commas(rest), last=last) if rest else last


def clauses(items: Iterable[str]) -> str:
    return pgettext("between clauses", "; ").join(items)
