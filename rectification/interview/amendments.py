"""Which listed event a typed correction or removal means. When that is unclear, none is touched."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from jyotisha.language.event_clauses import tells_only_a_date
from jyotisha.language.event_dates import Span
from jyotisha.language.event_dates.phrases import find_phrases, fold
from jyotisha.language.event_dates.timeline import Timeline
from jyotisha.language.event_replies import asks_removal, disagrees, means_the_latest, overlap, plainly_corrects
from jyotisha.language.event_stories import Telling, read_tellings
from jyotisha.problems import Problem
from rectification.interview.evidence import are_alike
from rectification.models import LifeEvent

# A bare 不对 or "actually" may only lead in another event, so it corrects none that is further off than this.
NEAR_YEARS = 3
MAX_CLAUSES = 6


def corrected_by(
    told: LifeEvent, telling: Telling, text: str, events: Sequence[LifeEvent], timeline: Timeline
) -> LifeEvent | None:
    """The event that 不对，结婚是2019年 tells again with its right date."""
    words = _words_around(telling, text)
    is_plain = plainly_corrects(words)
    if not (telling.date and (is_plain or disagrees(words))):
        return None
    alike = [event for event in events if event.about_self == told.about_self and are_alike(event, told)]
    if wrong := _dates_taken_back(words, timeline):
        return _only([event for event in alike if _falls_in(event, wrong)])
    near = [event for event in alike if _years_apart(event, told) <= NEAR_YEARS]
    return min(alike if is_plain else near, key=lambda event: (_years_apart(event, told), -event.pk), default=None)


def redated_by(text: str, events: Sequence[LifeEvent], timeline: Timeline) -> LifeEvent | None:
    """The event that 说错了，是2019年 gives another date: the one with the wrong date, else the latest."""
    if not (plainly_corrects(text) or (disagrees(text) and not tells_only_a_date(text))):
        return None
    if wrong := _dates_taken_back(text, timeline):
        return _only([event for event in events if _falls_in(event, wrong)])
    return events[-1] if events else None


def split_removal(text: str) -> tuple[str, str]:
    """The words that ask to remove an event, and those after them, which may tell another."""
    ends = [match.end() for match in re.finditer("[，,。;；!！\n]|$", text)][:MAX_CLAUSES]
    for end in ends:
        # 删掉吧，车祸那条 names its event afterwards.
        if asks_removal(text[:end]) and any(each.domain or each.date for each in read_tellings(text[:end])):
            return text[:end], text[end:]
    return text, ""


def named_by(text: str, events: Sequence[LifeEvent], timeline: Timeline) -> LifeEvent | None:
    """The one event that a request such as 车祸那条删掉 names, by its kind, its date, its words or being the latest."""
    named = next((telling for telling in read_tellings(text) if telling.domain), None)
    dates = _dates_in(text, timeline)[:1]
    fitting = [event for event in events if not dates or _falls_in(event, dates)]
    if named:
        fitting = [event for event in fitting if event.domain == named.domain]
        fitting = [event for event in fitting if named.kind in _kinds_of(event)] or [e for e in fitting if not e.kind]
    elif not dates:
        return _by_words(text, events) or (events[-1] if events and means_the_latest(text) else None)
    return fitting[-1] if fitting and means_the_latest(text) else _only(fitting)


def _kinds_of(event: LifeEvent) -> set[str]:
    return {event.kind, *(telling.kind for telling in read_tellings(event.words))}


def _by_words(text: str, events: Sequence[LifeEvent]) -> LifeEvent | None:
    """The one event whose words or label share a word with the text: 成都那条, 工作那条."""
    return _only([event for event in events if _words(text) & _words(f"{event.words} {event.name}")])


def _words(text: str) -> set[str]:
    folded = fold(text)[0]
    pairs = {
        folded[at : at + 2] for at in range(len(folded) - 1) if all("一" <= c <= "鿿" for c in folded[at : at + 2])
    }
    english = {word for word in folded.split() if len(word) > 4 and word.isascii() and word.isalpha()}
    return {pair for pair in pairs if not set(pair) & set("的了我那这是一个年月")} | english


def _words_around(telling: Telling, text: str) -> str:
    """The telling with its neighbours, up to the next event on either side."""
    others = [each for each in read_tellings(text) if each.domain]
    start = max((each.end for each in others if each.end <= telling.start), default=0)
    end = min((each.start for each in others if each.start >= telling.end), default=len(text))
    return text[start:end]


def _dates_taken_back(text: str, timeline: Timeline) -> list[Span]:
    """2018 in 不是2018年，是2019年."""
    dates = [telling.date for telling in read_tellings(text) if telling.date]
    if not dates or dates[-1].last:
        return []
    with suppress(Problem):
        right = timeline.place(dates[-1])
        return [span for span in _dates_in(text, timeline) if span != right]
    return []


def _dates_in(text: str, timeline: Timeline) -> list[Span]:
    spans = []
    for phrase in find_phrases(fold(text)[0]):
        with suppress(Problem):
            spans.append(timeline.clip(timeline.span(phrase.parts)))
    return spans


def _falls_in(event: LifeEvent, spans: Sequence[Span]) -> bool:
    return any(event.span and overlap(event.span, span) for span in spans)


def _years_apart(one: LifeEvent, other: LifeEvent) -> int:
    starts: list[date] = [event.start for event in (one, other) if event.start]
    return abs(starts[0].year - starts[1].year) if len(starts) == 2 else 0


def _only(events: Sequence[LifeEvent]) -> LifeEvent | None:
    return events[0] if len(events) == 1 else None
