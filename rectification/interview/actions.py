"""What a user can do during the interview."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from billing import ledger
from consult import actions as consultation
from consult.models import Conversation, Message, Turn
from consult.turns import allowance
from consult.turns.opening import Submission, clean_text, open_turn, require_idle
from jyotisha.language.event_dates import Span
from jyotisha.problems import Problem
from rectification import cases, charging, transcript
from rectification.access import afresh, case_in_progress, locked, profile_locked, require_status
from rectification.focus import Asks, Focus
from rectification.interview import evidence, family, replies, wording
from rectification.interview.buttons import buttons_for
from rectification.models import RECTIFICATION, Case, LifeEvent, Scoring
from rectification.vocabulary import name_dates, name_event

MAX_TURNS = 100
CHART_QUESTION = "chart_question"
"""The menu of a reply that offers to pause and ask what was typed."""

Recorder = Callable[[Case], list[LifeEvent]]


def take_message(conversation: Conversation, key: str, text: str) -> bool:
    """A case that is not paused takes what is sent in its conversation."""
    case = case_in_progress(conversation)
    return bool(case and not case.paused and tell(case, key, text))


def tell(case: Case, key: str, text: str) -> Turn:
    text, focus = clean_text(text), case.focus
    if case.status == Case.Status.CHECKING:
        return _open_without_writer(case, key, "", text, Case.Status.CHECKING, lambda case: "")
    if focus and focus.asks == Asks.FAMILY and (answers := family.answers_in(focus, text)):
        return _answer_family(case, key, "", text, focus, answers)
    return _open(case, key, "", text, lambda case: [])


def press(case: Case, key: str, question_id: str, value: str, text: str = "") -> Turn:
    """Answer the pending question with one of its buttons, and whatever was typed beside it."""
    key, focus = f"{key}:{question_id}:{value}", case.focus
    if repeated := case.turns.filter(request__button=key).first():
        return repeated
    label = dict(buttons_for(focus)).get(value, "") if focus and focus.id == question_id else ""
    if focus and label and focus.asks == Asks.FAMILY:
        return _answer_family(case, key, label, "", focus, [value])

    def record(case: Case) -> list[LifeEvent]:
        _require_pending(case, focus if label else None)
        assert focus
        return _record_press(case, focus, value)

    return _open(case, key, label or "…", clean_text(text), record)


def _require_pending(case: Case, focus: Focus | None) -> None:
    if not focus or case.focus != focus:
        raise Problem("stale_question", _("That question has already been dealt with."))


def _answer_family(case: Case, key: str, label: str, typed: str, focus: Focus, answers: list[str]) -> Turn:
    def answer(case: Case) -> str:
        _require_pending(case, focus)
        return family.take(case, focus, answers)

    with profile_locked(case):
        return _open_without_writer(case, key, label, typed, Case.Status.OPEN, answer)


def _record_press(case: Case, focus: Focus, value: str) -> list[LifeEvent]:
    if value in list(replies.ShortAnswer):
        return replies.take_answer(case, focus, replies.ShortAnswer(value))
    if focus.question:
        evidence.add_choice(case, focus.question, value)
        return []
    if focus.asks == Asks.MONTH:
        return replies.take_date(case, focus, f"{value}月")
    return replies.take_domain(case, focus, "" if value == "other" else value)


def add_by_form(case: Case, key: str, told: evidence.Told) -> Turn:
    span = _read_form_dates(case, told)
    told = _with_words(told)
    label = f"{name_dates(span.start, span.end)} · {told.words}"
    return _open(case, key, label, "", lambda case: [evidence.add_event(case, told)])


def steer(case: Case, key: str, *, stop: bool) -> Turn:
    """Stop asking and show the result, or go on. Either also repeats a comparison that failed."""

    def record(case: Case) -> list[LifeEvent]:
        case.stopped = stop
        return []

    label = _("Stop here and show the result") if stop else _("Carry on")
    return _open(case, key, label, "", record, always_allowed=stop)


def typed_in(turn: Turn) -> str:
    return turn.question.text[turn.request["typed_from"] :].strip() if turn.question else ""


def _open(case: Case, key: str, label: str, typed: str, record: Recorder, *, always_allowed: bool = False) -> Turn:
    """`label` is what a button or the form said. `record` stores that in the transaction that accepts the message."""

    def admit(case: Case, turn: Turn) -> dict[str, object]:
        before = case.scorings.filter(status=Scoring.Status.DONE).values_list("pk", flat=True).last()
        events = record(case)
        evidence.commit(case)
        if not (always_allowed and not case.delivered):
            _require_room(case)
            if not case.reservation_id:
                ledger.require_enough(ledger.balance(case.conversation.owner), case.price)
        charging.choose_writer(case, turn)
        asked = {"focus": case.focus.id if case.focus else "", "unread": bool(typed)}
        return {"scoring_before": before, "events": [event.pk for event in events], **asked}

    return _open_turn(case, key, label, typed, Case.Status.OPEN, admit)


def _open_without_writer(
    case: Case, key: str, label: str, typed: str, status: Case.Status, answer: Callable[[Case], str]
) -> Turn:
    """A turn that scores nothing and needs no balance. `answer` gives its reply, if that is known at once."""

    def admit(case: Case, turn: Turn) -> dict[str, object]:
        assert turn.reply
        _require_room(case)
        allowance.use_guide(turn)
        turn.reply.text = answer(case)
        turn.reply.save(update_fields=["text"])
        return {"without_writer": True}

    return _open_turn(case, key, label, typed, status, admit)


def _open_turn(
    seen: Case, key: str, label: str, typed: str, status: Case.Status, admit: Callable[[Case, Turn], dict[str, object]]
) -> Turn:
    """Every refusal is made inside, so that a message which speaks of danger gets care first."""

    def admit_to_case(turn: Turn) -> None:
        case = afresh(seen, seen.conversation, own_changes=1)
        require_status(case, status)
        Message.objects.filter(pk__in=[turn.question_id, turn.reply_id]).update(aside=case.aside)
        if case.paused:
            case.paused = False
            case.save(update_fields=["paused"])
        turn.request |= admit(case, turn)
        turn.save(update_fields=["request"])

    request = {"typed_from": len(label), "button": key if label else ""}
    submission = Submission(key, f"{label}\n{typed}".strip(), request, RECTIFICATION, label=label)
    return open_turn(seen.conversation, submission, admit_to_case)


def _require_room(case: Case) -> None:
    if case.turns.count() > MAX_TURNS:
        message = _("A rectification has up to %(limit)d turns. You can still see the result, adopt it or end here.")
        raise Problem("too_many_turns", message % {"limit": MAX_TURNS})


def ask_instead(case: Case, reply_id: int, shown_price: int | None) -> None:
    """Pause, and put the chart question that this reply met to the consultation."""
    turn = case.turns.filter(reply=reply_id, reply__menu=CHART_QUESTION).first()
    if not (turn and case.source):
        raise Problem("stale_question", _("That question has already been dealt with."))
    consultation.ask(case.source, f"instead-{turn.pk}", typed_in(turn), price=shown_price)
    cases.pause(case)


def correct_event(case: Case, event_id: int, told: evidence.Told | None, *, about_self: bool | None = None) -> None:
    """Replace an event, or with None remove it. Either rescores. Whose it is changes only if that is given."""
    with locked(case) as case:
        require_status(case, Case.Status.OPEN)
        require_idle(case.conversation)
        if not (event := case.events.filter(pk=event_id).first()):
            return
        if told:
            _read_form_dates(case, told)
            told = replace(_with_words(told), about_self=event.about_self if about_self is None else about_self)
            evidence.add_event(case, told, replacing=event)
        else:
            event.delete()
        _rescore(case, dropping_question=bool(case.focus and case.focus.event_id == event_id))


def remove_answer(case: Case, choice_id: int) -> None:
    with locked(case) as case:
        require_status(case, Case.Status.OPEN)
        require_idle(case.conversation)
        # It stays as a skip, so that the question is not asked again.
        case.choices.filter(pk=choice_id).update(picked="skip")
        _rescore(case, dropping_question=False)


def _rescore(case: Case, *, dropping_question: bool) -> None:
    if dropping_question:
        case.focus = None
    evidence.commit(case)
    transcript.redraw(case)


def _read_form_dates(case: Case, told: evidence.Told) -> Span:
    try:
        return evidence.read_dates(case, told.date_words)
    except Problem as problem:
        advice = _("Give a year, and a month if you can, such as September 2015.")
        raise Problem(problem.code, f"{wording.date_problem(problem.code)} {advice}".strip()) from problem


def _with_words(told: evidence.Told) -> evidence.Told:
    return replace(told, words=told.words or name_event(told.domain, told.kind))
