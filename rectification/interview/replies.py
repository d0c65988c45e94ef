"""Short replies, such as "9月" or "yes", understood against the pending question. Callers hold the case's lock."""

from contextlib import suppress
from enum import StrEnum

from jyotisha.language.event_dates import Span
from jyotisha.problems import Problem
from rectification.focus import Asks, Focus
from rectification.interview.evidence import Told, add_choice, add_event, read_dates, save_event
from rectification.models import Case, LifeEvent
from rectification.scoring import Period
from rectification.vocabulary import name_event


class ShortAnswer(StrEnum):
    YES = "yes"
    NO = "no"
    DONT_REMEMBER = "dont_remember"
    SKIP = "skip"
    DECLINE_TOPIC = "decline_topic"


_AS_CHOICE = {ShortAnswer.NO: "none", ShortAnswer.DONT_REMEMBER: "unsure"}


def event_asked_about(case: Case, focus: Focus) -> LifeEvent | None:
    return case.events.filter(pk=focus.event_id).first() if focus.event_id else None


def take_answer(case: Case, focus: Focus, answer: ShortAnswer) -> list[LifeEvent]:
    """Returns the events that the answer changed."""
    event = event_asked_about(case, focus)
    if answer == ShortAnswer.YES:
        return _take_yes(case, focus, event)
    if focus.question and not _is_answered(case, focus):
        add_choice(case, focus.question, _AS_CHOICE.get(answer, "skip"))
    if answer == ShortAnswer.DECLINE_TOPIC and focus.domain:
        case.declined_domains = sorted({*case.declined_domains, focus.domain})
    if event and focus.asks == Asks.CONFIRMATION and answer != ShortAnswer.NO:
        # Only a "no" leads on to asking for the year.
        event.date_problem = ""
        event.save()
    return []


def _take_yes(case: Case, focus: Focus, event: LifeEvent | None) -> list[LifeEvent]:
    if event and focus.proposed:
        event.span = Span(*focus.proposed)
        return [save_event(case, event)]
    if focus.asks == Asks.EVENTS and focus.domain:
        return [add_event(case, _told_by(focus, name_event(focus.domain, focus.target_kind), ""))]
    if not _is_answered(case, focus):
        case.focus = focus.model_copy(update={"needs_detail": True, "wording": ""})
    return []


def take_domain(case: Case, focus: Focus, domain: str) -> list[LifeEvent]:
    """An empty domain says that the event was someone else's, or of no kind that is scored."""
    event = event_asked_about(case, focus)
    if not event:
        return []
    event.domain, event.about_self = domain, bool(domain)
    return [save_event(case, event)]


def take_date(case: Case, focus: Focus | None, words: str) -> list[LifeEvent]:
    """A date with no event of its own belongs to whatever was asked."""
    event = event_asked_about(case, focus) if focus else None
    if event:
        return [date_event(case, event, words)]
    if focus and (index := _period_pointed_at(case, focus, words)) is not None and focus.question:
        add_choice(case, focus.question, str(index))
        return []
    told = _told_by(focus, words, words) if focus else Told(words, words)
    return [add_event(case, told, year_implied(case, focus, words))]


def _period_pointed_at(case: Case, focus: Focus, words: str) -> int | None:
    """The offered period that words such as "the one in 2011" name, by dates that are no more exact than it is."""
    if not focus.question or _is_answered(case, focus):
        return None
    with suppress(Problem):
        dates = Period(**vars(read_dates(case, words)))
        touched = [index for index, period in enumerate(focus.question.periods) if period.overlaps(dates)]
        if len(touched) == 1 and dates.contains(focus.question.periods[touched[0]]):
            return touched[0]
    return None


def date_event(case: Case, event: LifeEvent, words: str) -> LifeEvent:
    try:
        span = read_dates(case, words, event.start.year if event.start else None)
    except Problem as problem:
        if event.span:
            return event
        # The question comes again, with the cause.
        event.date_problem = problem.code
        case.asked = [asked for asked in case.asked if asked != f"date-{event.pk}"] + [f"date-{event.pk}-unread"]
    else:
        if event.date_problem == "needs_year" and is_whole_year(span):
            with suppress(Problem):
                span = read_dates(case, event.date_words, span.start.year)
        event.span = span
    return save_event(case, event)


def is_whole_year(span: Span) -> bool:
    return span.start.year == span.end.year and (span.end - span.start).days >= 364


def year_implied(case: Case, focus: Focus | None, words: str) -> int | None:
    """The year of a bare month: that of the event asked about, or the only one that the offered periods allow."""
    if focus and (event := event_asked_about(case, focus)) and event.start:
        return event.start.year
    if not (focus and focus.question):
        return None
    choice = case.choices.filter(question_id=focus.id).first()
    picked = choice.answer.period if choice else None
    years = set()
    for period in [picked] if picked else focus.question.periods:
        for year in range(period.start.year, period.end.year + 1):
            with suppress(Problem):
                span = read_dates(case, words, year)
                if period.contains(Period(start=span.start, end=span.end)):
                    years.add(year)
    return years.pop() if len(years) == 1 else None


def answer_by_events(case: Case, focus: Focus | None, events: list[LifeEvent]) -> None:
    """An event inside an offered period is that period's answer: it was prompted, and must be weighed as such."""
    if not (focus and focus.question) or _is_answered(case, focus):
        return
    told = [Period(start=e.start, end=e.end) for e in events if e.is_scored and e.domain == focus.domain]
    for index, period in enumerate(focus.question.periods):
        if any(period.contains(dates) for dates in told):
            anchor = case.anchor_start, case.anchor_end
            add_choice(case, focus.question, str(index))
            case.anchor_start, case.anchor_end = anchor
            return


def _is_answered(case: Case, focus: Focus) -> bool:
    return case.choices.filter(question_id=focus.id).exists()


def _told_by(focus: Focus, words: str, date_words: str) -> Told:
    return Told(words, date_words, focus.domain, focus.target_kind or "")
