"""What a user can do during the interview."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from billing import ledger
from consult import live
from consult.models import Conversation, Turn
from consult.turns.opening import Submission, clean_text, open_turn, require_idle
from jyotisha.language.event_dates import Span
from jyotisha.problems import Problem
from rectification.access import case_of, locked, require_status
from rectification.focus import Asks, Focus
from rectification.interview import evidence, replies, wording
from rectification.interview.buttons import buttons_for
from rectification.models import Case, LifeEvent, Scoring
from rectification.vocabulary import name_dates, name_event

MAX_TURNS = 100
MAX_UNCHARGED_TURNS = 5

Recorder = Callable[[Case], list[LifeEvent]]


def tell(conversation: Conversation, key: str, text: str) -> Turn:
    return _open(conversation, key, "", clean_text(text), lambda case: [])


def press(conversation: Conversation, key: str, question_id: str, value: str, text: str = "") -> Turn:
    """Answer the pending question with one of its buttons, and whatever was typed beside it."""
    stale = Problem("stale_question", _("That question has already been dealt with."))
    key = f"{key}:{question_id}:{value}"
    if repeated := conversation.turns.filter(request__button=key).first():
        return repeated
    focus = case_of(conversation).focus
    label = dict(buttons_for(focus)).get(value) if focus and focus.id == question_id else None
    if not (focus and label):
        raise stale

    def record(case: Case) -> list[LifeEvent]:
        if case.focus != focus:
            raise stale
        return _record_press(case, focus, value)

    return _open(conversation, key, label, clean_text(text), record)


def _record_press(case: Case, focus: Focus, value: str) -> list[LifeEvent]:
    if value in list(replies.ShortAnswer):
        return replies.take_answer(case, focus, replies.ShortAnswer(value))
    if focus.question:
        evidence.add_choice(case, focus.question, value)
        return []
    if focus.asks == Asks.MONTH:
        return replies.take_date(case, focus, f"{value}月")
    return replies.take_domain(case, focus, "" if value == "other" else value)


def add_by_form(conversation: Conversation, key: str, told: evidence.Told) -> Turn:
    span = _read_form_dates(case_of(conversation), told)
    told = _with_words(told)
    label = f"{name_dates(span.start, span.end)} · {told.words}"
    return _open(conversation, key, label, "", lambda case: [evidence.add_event(case, told)])


def steer(conversation: Conversation, key: str, *, stop: bool) -> Turn:
    """Stop asking and show the result, or go on. Either also repeats a comparison that failed."""

    def record(case: Case) -> list[LifeEvent]:
        case.stopped = stop
        return []

    label = _("Stop here and show the result") if stop else _("Carry on")
    return _open(conversation, key, label, "", record, always_allowed=stop)


def _open(
    conversation: Conversation, key: str, label: str, typed: str, record: Recorder, *, always_allowed: bool = False
) -> Turn:
    """`label` is what a button or the form said. `record` stores that in the transaction that accepts the message."""

    def admit(turn: Turn) -> None:
        case = case_of(conversation)
        require_status(case, Case.Status.OPEN)
        before = case.scorings.filter(status=Scoring.Status.DONE).values_list("pk", flat=True).last()
        events = record(case)
        evidence.commit(case)
        if not (always_allowed and not case.delivered):
            _require_room(case)
        turn.request |= {"scoring_before": before, "events": [event.pk for event in events]}
        turn.save(update_fields=["request"])

    request = {"typed_from": len(label), "button": key if label else ""}
    return open_turn(conversation, Submission(key, f"{label}\n{typed}".strip(), request), admit)


def _require_room(case: Case) -> None:
    turns = case.conversation.turns.count()
    if turns > MAX_TURNS:
        message = _("A rectification has up to %(limit)d turns. You can still see the result, adopt it or end here.")
        raise Problem("too_many_turns", message % {"limit": MAX_TURNS})
    if case.reservation_id:
        return
    if turns > MAX_UNCHARGED_TURNS:
        raise Problem("evidence_needed", _("To go on, add a dated event with the form in the list of events."))
    ledger.require_enough(ledger.balance(case.conversation.owner), case.price)


def correct_event(conversation: Conversation, event_id: int, told: evidence.Told | None) -> None:
    """Replace an event, or with None remove it. Either rescores."""
    with locked(conversation) as case:
        require_status(case, Case.Status.OPEN)
        require_idle(conversation)
        if not (event := case.events.filter(pk=event_id).first()):
            return
        if told:
            _read_form_dates(case, told)
            evidence.add_event(case, _with_words(told), replacing=event)
        else:
            event.delete()
        _rescore(case, dropping_question=bool(case.focus and case.focus.event_id == event_id))


def remove_answer(conversation: Conversation, choice_id: int) -> None:
    with locked(conversation) as case:
        require_status(case, Case.Status.OPEN)
        require_idle(conversation)
        # It stays as a skip, so that the question is not asked again.
        case.choices.filter(pk=choice_id).update(picked="skip")
        _rescore(case, dropping_question=False)


def _rescore(case: Case, *, dropping_question: bool) -> None:
    if dropping_question:
        case.focus = None
    evidence.commit(case)
    live.touch(case.conversation, *case.conversation.messages.filter(card="delivery"))


def _read_form_dates(case: Case, told: evidence.Told) -> Span:
    try:
        return evidence.read_dates(case, told.date_words)
    except Problem as problem:
        advice = _("Give a year, and a month if you can, such as September 2015.")
        raise Problem(problem.code, f"{wording.date_problem(problem.code)} {advice}".strip()) from problem


def _with_words(told: evidence.Told) -> evidence.Told:
    return replace(told, words=told.words or name_event(told.domain, told.kind))
