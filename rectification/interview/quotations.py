"""A writer's quotation checked against the whole message. The message, not the writer, says whether the event
happened, to whom, and which date is its own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import lru_cache

from jyotisha.language.event_dates import Span, read_event_date
from jyotisha.language.event_dates.mentions import Mention
from jyotisha.language.event_dates.phrases import fold
from jyotisha.language.event_dates.timeline import Timeline
from jyotisha.language.event_stories import Standing, Telling, read_tellings
from jyotisha.language.event_stories.dating import place_tellings
from jyotisha.problems import Problem
from rectification.interview.evidence import Told
from rectification.models import LifeEvent

# A birth before this age is the user's own or a sibling's, whatever the words.
YOUNGEST_PARENT = timedelta(days=12 * 365)


@dataclass(frozen=True)
class Quotation:
    told: Told
    text: str
    """The message that it comes from."""
    telling: Telling
    is_latest: bool
    is_dated_apart: bool
    """The event has no date, and another message gave just that."""

    def event(self, timeline: Timeline) -> LifeEvent | None:
        """Unsaved, and None for what did not happen. A date that cannot be read is left open, to be asked about."""
        told, telling = self.told, self.telling
        if telling.standing == Standing.UNREAL:
            return None
        is_own_child = telling.domain == told.domain == "children"
        about_self = telling.standing == Standing.OWN and (told.about_self or is_own_child)
        date_words = told.date_words if self.is_dated_apart else telling.date_words
        event = LifeEvent(**vars(replace(told, date_words=date_words, about_self=about_self)))
        try:
            event.span = span = self._span(timeline)
        except Problem as problem:
            event.date_problem = problem.code
            return event
        return None if told.domain == "children" and span.end < timeline.born + YOUNGEST_PARENT else event

    def _span(self, timeline: Timeline) -> Span:
        if self.is_dated_apart:
            words = self.told.date_words
            return read_event_date(words, timeline.born, timeline.today, timeline.previous, timeline.asked_year)
        if not self.is_latest:
            # 那年 counted from what was said before that message, not from what was said since.
            timeline = replace(timeline, previous=None, asked_year=None)
        tellings = read_tellings(self.text)
        placed = place_tellings(tellings[: tellings.index(self.telling) + 1], timeline)[self.telling]
        if isinstance(placed, Problem):
            raise placed
        return placed


def find(told: Told, said: Sequence[str]) -> Quotation:
    """`said` holds the messages that may be quoted, newest first."""
    text = _message_with(told.words, said)
    dated_in = _message_with(told.date_words, [text, *said]) if told.date_words else text
    quoted_dates = set(_tellings_at(told.date_words or told.words, text))
    dates = {telling.date for telling in quoted_dates if telling.date}

    def fit(telling: Telling) -> tuple[bool, ...]:
        has_the_date = telling.date in dates
        # A quotation of several clauses means the one of its domain, or else one that the table has no name for.
        is_named = bool(told.domain) and telling.domain == told.domain
        is_unnamed = bool(told.domain) and not (telling.domain or telling.is_aside)
        return is_named, is_unnamed, has_the_date, telling.kind == told.kind, bool(telling.domain), not telling.is_aside

    quoted = _tellings_at(told.words, text)
    if not quoted:
        raise _misquoted()
    telling = max(quoted, key=fit)
    if not telling.domain and telling.is_aside and telling.date:
        # Only the date was quoted, and that belongs to whatever it dates.
        telling = max((each for each in read_tellings(text) if each.date == telling.date), key=fit)
    is_dated_apart = not telling.date and dated_in != text and is_free_date(told.date_words, said, told.domain)
    return Quotation(told, text, telling, text == said[0], is_dated_apart)


def is_free_date(words: str, said: Sequence[str], domain: str) -> bool:
    """Whether quoted date words may date an event of `domain`: they belong to no other, and to nothing unreal."""
    text = _message_with(words, said)
    dates: set[Mention | None] = {telling.date for telling in _tellings_at(words, text) if telling.date}
    if len(dates) > 1:
        dates = {
            each.date for each in _tellings_at(words, text) if each.date_words in words or words in each.date_words
        }
    takers = [telling for telling in read_tellings(text) if telling.date in dates and telling.domain]
    return all(taker.standing == Standing.OWN and taker.domain == domain for taker in takers)


def _message_with(words: str, said: Sequence[str]) -> str:
    for text in said:
        if any(_places(words, text)):
            return text
    raise _misquoted()


def _misquoted() -> Problem:
    return Problem("invalid_quote", "Quote the user's words exactly. Do not convert or complete dates.")


def _tellings_at(words: str, text: str) -> list[Telling]:
    covered = {place for start, end in _places(words, text) for place in range(start, end)}
    return [each for each in read_tellings(text) if not covered.isdisjoint(range(each.start, each.end))]


def _places(words: str, text: str) -> Iterator[tuple[int, int]]:
    """Where the words stand in the text, whatever their width, case, script and spacing."""
    (wanted, _), (letters, places) = _letters(words), _letters(text)
    if wanted:
        yield from ((places[at.start()], places[at.end() - 1] + 1) for at in re.finditer(re.escape(wanted), letters))


@lru_cache(maxsize=256)
def _letters(text: str) -> tuple[str, list[int]]:
    folded, places = fold(text)
    kept = [index for index, letter in enumerate(folded) if letter not in " ;"]
    return "".join(folded[index] for index in kept), [places[index] for index in kept]
