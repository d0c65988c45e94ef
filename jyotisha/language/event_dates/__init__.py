"""When a life event happened, from the user's own words. Whatever could be misread is asked about instead."""

from dataclasses import replace
from datetime import date

from jyotisha.language.calendars import Span
from jyotisha.language.event_dates.mentions import Mention, find_mentions
from jyotisha.language.event_dates.parts import SEVERAL_DATES, VAGUE, Anchor, Parts
from jyotisha.language.event_dates.phrases import fold
from jyotisha.language.event_dates.timeline import Timeline

__all__ = ["Span", "read_event_date"]

_MOST_MENTIONS = 3
# Said in passing beside a real date: 2015年结婚，那年很忙; "I moved in 2015 and still live there today".
_ASIDES = (Parts(Anchor("previous")), Parts(Anchor("today", unit="day")))


def read_event_date(text: str, born: date, today: date, previous: Span | None = None, year: int | None = None) -> Span:
    """The days on which the one event of `text` may have happened, within the life so far.

    `year` is the year of a pending question, which a bare month answers. 那年 and "two years later" count from the
    `previous` event or, without one, from `year`. Raises a `Problem` when the user must be asked: `no_date`,
    `needs_year`, `ambiguous_date`, `invalid_date`, `before_birth` or `in_future`.
    """
    timeline = Timeline(born, today, previous, year)
    mentions = find_mentions(fold(text)[0])
    mentions = [mention for mention in mentions if not _is_aside(mention)] or mentions
    if not mentions:
        raise VAGUE.problem()
    if len(mentions) > _MOST_MENTIONS:
        raise SEVERAL_DATES.problem()
    spans = {mention: timeline.place(mention) for mention in mentions}
    # An age beside a date only confirms it.
    dated = {span for mention, span in spans.items() if not mention.is_age} or set(spans.values())
    span = dated.pop()
    if dated or any(other.end < span.start or span.end < other.start for other in spans.values()):
        raise SEVERAL_DATES.problem()
    return span


def _is_aside(mention: Mention) -> bool:
    return mention.last is None and replace(mention.first, doubt=None) in _ASIDES
