"""Dates, planets and houses as a reading names them."""

from datetime import date, timedelta

from django.utils.dates import MONTHS

from consult.answers.voice import has, word
from consult.facts import wording
from consult.markdown import escape_markdown
from jyotisha.astro.zodiac import LAGNA
from jyotisha.judgement.matters import Matter

MOST_QUOTED = 30
_LATE_DAY = 24

planet = wording.planet
sign = wording.sign


def ordinal(number: int) -> str:
    return word("names.ordinal", number=number, suffix=wording.ordinal_suffix(number))


def house(number: int, matter: Matter, origin: int = LAGNA) -> str:
    """By what it stands for in that matter, without "your"."""
    if origin != LAGNA:
        return bare_house(number, origin)
    own = f"names.house.{matter}.{number}"
    return word(own if has(own) else f"names.house.{number}")


def bare_house(number: int, origin: int = LAGNA) -> str:
    key = "names.house.bare" if origin == LAGNA else "names.house.counted"
    return word(key, nth=ordinal(number), origin=wording.body(origin))


def month(day: date) -> str:
    return word("names.dates.month", year=day.year, month=_month(day))


def _month(day: date) -> str:
    return word("names.dates.month_alone", number=day.month, name=MONTHS[day.month])


def first_whole_month(start: date, end: date) -> date:
    """A stretch that starts in the last days of a month is named from the next."""
    is_late = start.day > _LATE_DAY and end - start > timedelta(days=31)
    return date(start.year + start.month // 12, start.month % 12 + 1, 1) if is_late else start


def span(start: date, end: date) -> str:
    """To the month: "2027", "the first half of 2027", "April to November 2027"."""
    start = first_whole_month(start, end)
    months = (start.month, end.month)
    if start.year != end.year:
        if months == (1, 12):
            return word("names.dates.years", first=start.year, last=end.year)
        return word("names.dates.between", first=month(start), last=month(end))
    if start.month == end.month:
        return month(start)
    named = {(1, 12): "year", (1, 6): "first_half", (7, 12): "second_half"}.get(months, "months")
    return word(f"names.dates.{named}", year=start.year, first=_month(start), last=_month(end))


def quoted(words: str) -> str:
    """The user's own, which stay text."""
    return word("names.quoted", words=escape_markdown(words[:MOST_QUOTED]))
