"""The dates of a message placed in order, each counted from the one before it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from jyotisha.language.calendars import Span
from jyotisha.language.event_dates.mentions import Mention
from jyotisha.language.event_dates.parts import NEEDS_ANCHOR, VAGUE
from jyotisha.language.event_dates.phrases import fold
from jyotisha.language.event_dates.timeline import Timeline
from jyotisha.language.event_stories.tellings import Standing, Telling
from jyotisha.problems import Problem

_UNIVERSITY = re.compile("大学|本科|[一二三]本|985|211|college|\\buni")


def milestones_in(kind: str, words: str) -> list[str]:
    """The names under which later dates may count from an event."""
    return [kind, "university"] if kind == "enrolled" and _UNIVERSITY.search(fold(words)[0]) else [kind]


def place_tellings(tellings: Sequence[Telling], timeline: Timeline) -> dict[Telling, Span | Problem]:
    """Each telling's days, or why they must be asked for."""
    placed: dict[Telling, Span | Problem] = {}
    by_date: dict[Mention, Span | Problem] = {}
    last: Telling | None = None
    for telling in tellings:
        if telling.date and telling.date not in by_date:
            try:
                by_date[telling.date] = _place(telling, telling.date, timeline, last)
            except Problem as problem:
                by_date[telling.date] = problem
        outcome = placed[telling] = by_date[telling.date] if telling.date else VAGUE.problem()
        if isinstance(outcome, Span):
            timeline, last = replace(timeline, previous=outcome), telling
            if telling.standing == Standing.OWN:
                reached = dict.fromkeys(milestones_in(telling.kind, telling.words), outcome)
                timeline = replace(timeline, milestones={**timeline.milestones, **reached})
        elif telling.domain and not telling.is_aside:
            # 第二年 now counts from an event whose date nobody knows.
            timeline, last = replace(timeline, previous=None, asked_year=None), None
    return placed


def _place(telling: Telling, date: Mention, timeline: Timeline, last: Telling | None) -> Span:
    if telling.counts_from in timeline.milestones and telling.counts_from and date.first.doubt == NEEDS_ANCHOR:
        from_that_event = replace(timeline, previous=timeline.milestones[telling.counts_from])
        return from_that_event.place(replace(date, first=replace(date.first, doubt=None)))
    previous = timeline.previous
    runs_on = last and last.sentence == telling.sentence and telling.words.startswith(telling.date_words)
    if date.origin is None and runs_on and previous and previous.start.year == previous.end.year:
        # 2015年3月入职，9月就被辞退了
        span = replace(timeline, asked_year=previous.start.year).place(date)
        if span.start >= previous.start:
            return span
    return timeline.place(date)
