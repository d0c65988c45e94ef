"""A typed message whose turn died before recording it is read again, by the built-in guide."""

import time
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.utils import timezone, translation

from consult.models import Message, Turn
from consult.turns import allowance
from consult.turns.opening import Submission, open_turn
from jyotisha.llm import embeddings
from jyotisha.problems import Problem
from rectification.access import case_of, require_status
from rectification.models import RECTIFICATION, Case

DEATHS = ("interrupted", "internal_error")
GIVEN_UP = timedelta(days=1)
AT_ONCE = 20


def mark_read(turn: Turn) -> None:
    Turn.objects.filter(pk=turn.pk).update(request=turn.request | {"unread": False})


def awaits_reading(turn: Turn) -> bool:
    return turn.failure in DEATHS and bool(turn.request.get("unread"))


def read_lost_messages() -> int:
    """Returns how many were taken up. It waits for them, since their turns would end with this process."""
    died = Turn.objects.filter(status=Turn.Status.FAILED, lease_expires_at__gt=timezone.now() - GIVEN_UP)
    lost = died.filter(kind=RECTIFICATION, failure__in=DEATHS, request__unread=True, question__folded=False)
    lost = lost.filter(conversation__cases__status=Case.Status.OPEN, conversation__cases__paused=False)
    if not (turns := list(lost.select_related("question").order_by("pk")[:AT_ONCE])):
        return 0
    with suppress(Problem):  # Without it, the guide still reads dates and asks what they were.
        embeddings.wait_until_ready()
    started = [again.pk for turn in turns if (again := _read_again(turn))]
    deadline = time.monotonic() + 2 * settings.SCORING_DEADLINE_SECONDS
    while Turn.objects.filter(pk__in=started, status__in=Turn.ACTIVE).exists() and time.monotonic() < deadline:
        time.sleep(0.1)
    return len(started)


def _read_again(died: Turn) -> Turn | None:
    """While another turn is running, it is left for the next sweep."""
    assert died.question
    question, case = died.question, case_of(died.question)
    if case.messages.filter(pk__gt=question.pk, text=question.text).exists():
        mark_read(died)  # The user was quicker, and sent it again.
        return None

    def admit(turn: Turn) -> None:
        require_status(case_of(question), Case.Status.OPEN)
        Message.objects.filter(pk=turn.reply_id or 0).update(aside=case.aside)
        allowance.use_guide(turn)
        mark_read(died)

    request = died.request | {"button": "", "unread": False}
    label = question.text[: request["typed_from"]]
    submission = Submission(f"again-{died.pk}", question.text, request, RECTIFICATION, label=label)
    with translation.override(died.language), suppress(Problem):
        return open_turn(case.conversation, submission, admit, question)
    return None
