"""What a writer, a model or the built-in guide, may record of a typed message. Callers hold the case's lock."""

from collections.abc import Sequence

from pydantic import Field

from jyotisha.language.numerals import normalise
from jyotisha.llm.tools import Arguments
from jyotisha.problems import Problem
from rectification.focus import Focus
from rectification.interview import evidence, replies
from rectification.models import Case, LifeEvent
from rectification.scoring import MAX_EVENTS
from rectification.vocabulary import DOMAINS, KINDS

_KIND_LIST = "; ".join(f"{domain}: {' '.join(kinds)}" for domain, kinds in KINDS.items())


class ToldEvent(Arguments):
    words: str = Field(min_length=1, description="The user's words for this one event, verbatim")
    date_words: str | None = Field(None, description="The user's words for when, verbatim")
    domain: str | None = Field(None, description=f"{', '.join(DOMAINS)}; omit if unclear")
    kind: str | None = Field(None, description=f"Omit if none fits. {_KIND_LIST}")
    about_self: bool = Field(True, description="False if it happened to someone else")
    corrects: int | None = Field(None, description="The number of a listed event that this replaces")


class Batch(Arguments):
    events: list[ToldEvent] = Field([], max_length=MAX_EVENTS)
    answer: replies.ShortAnswer | None = Field(None, description="A short answer to the pending question")
    answer_date_words: str | None = Field(None, description="A bare date that answers it, verbatim")


def store(case: Case, focus: Focus | None, batch: Batch, said: Sequence[str]) -> list[LifeEvent]:
    """`said` holds the user's messages that may be quoted, newest first. Returns the events that changed."""
    events = []
    if batch.answer_date_words:
        events += replies.take_date(case, focus, _quote(batch.answer_date_words, said))
    for each in batch.events:
        words = _quote(each.words, said)
        date_words = _quote(each.date_words or words, said)
        told = evidence.Told(words, date_words, each.domain or "", each.kind or "", each.about_self)
        year = replies.year_implied(case, focus, date_words) if focus and focus.domain == told.domain else None
        events.append(evidence.add_event(case, told, year, case.events.filter(pk=each.corrects or 0).first()))
    replies.answer_by_events(case, focus, events)
    if batch.answer and focus and not (events and batch.answer == replies.ShortAnswer.YES):
        events += replies.take_answer(case, focus, batch.answer)
    evidence.commit(case)
    return events


def _quote(words: str, said: Sequence[str]) -> str:
    if not any(_compact(words) in _compact(message) for message in said):
        raise Problem("invalid_quote", "Quote the user's words exactly. Do not convert or complete dates.")
    return words


def _compact(text: str) -> str:
    return "".join(normalise(text).split())
