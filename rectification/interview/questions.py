"""Which question comes next, and when to stop asking."""

from collections.abc import Iterator
from contextlib import suppress

from jyotisha.problems import Problem
from rectification.focus import Asks, Focus
from rectification.interview.evidence import read_dates
from rectification.interview.replies import is_whole_year
from rectification.models import Case, LifeEvent
from rectification.scoring import MAX_QUESTIONS, Result

FIRST = Focus(id="events-1", asks=Asks.EVENTS)
SECOND = Focus(id="events-2", asks=Asks.EVENTS)
EVENTS_WANTED = 3
MONTHS_ASKED = 2


def ask(case: Case, focus: Focus) -> None:
    if focus.id not in case.asked and focus.asks != Asks.FAMILY:
        case.asked = [*case.asked, focus.id]
    case.focus, case.delivered = focus, False
    case.save_progress()


def can_ask_more(case: Case) -> bool:
    return case.questions_asked < MAX_QUESTIONS


def advance(case: Case, result: Result | None) -> None:
    """Move on to the next question or to the delivery. Without a result there may be neither."""
    if (pending := case.focus) and pending.question and not case.choices.filter(question_id=pending.id).exists():
        # A choice counts once it is answered. Until then it may be repeated, or give way to a better one.
        case.asked = [asked for asked in case.asked if asked != pending.id]
    focus = next(_worth_asking(case, result), None) if can_ask_more(case) and not case.stopped else None
    if focus:
        ask(case, focus)
    else:
        case.focus, case.delivered = None, result is not None
        case.save_progress()


def _worth_asking(case: Case, result: Result | None) -> Iterator[Focus]:
    events = list(case.events.filter(about_self=True))
    askable = [event for event in events if event.domain not in case.declined_domains]
    about_events = [focus for event in askable for focus in _gaps_in(case, event)]
    if sum(asked.startswith(Asks.MONTH) for asked in case.asked) < MONTHS_ASKED:
        about_events += [_about(e, Asks.MONTH) for e in askable if e.is_scored and e.span and is_whole_year(e.span)]
    if events and sum(event.is_scored for event in events) < EVENTS_WANTED and not case.choices.exists():
        about_events.append(SECOND)
    yield from (focus for focus in about_events if focus.id not in case.asked)
    if result and result.next_question and not result.settled:
        question = result.next_question
        yield Focus(id=question.id, asks=Asks.CHOICE, domain=question.domain, question=question)


def _gaps_in(case: Case, event: LifeEvent) -> Iterator[Focus]:
    if event.date_problem == "needs_year" and case.anchor and f"date-{event.pk}-unread" not in case.asked:
        with suppress(Problem):
            guess = read_dates(case, event.date_words, case.anchor.start.year)
            yield _about(event, Asks.CONFIRMATION).model_copy(update={"proposed": (guess.start, guess.end)})
    if event.date_problem:
        yield _about(event, Asks.DATE)
    elif event.span and not event.domain:
        yield _about(event, Asks.DOMAIN)


def _about(event: LifeEvent, asks: Asks) -> Focus:
    return Focus(id=f"{asks}-{event.pk}", asks=asks, domain=event.domain, event_id=event.pk)
