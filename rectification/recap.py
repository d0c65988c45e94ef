"""What the consulting model is told of a conversation's cases, in place of their turns."""

from django.utils import translation

from consult.models import Conversation
from rectification.interview.wording import name_time
from rectification.models import Case

CASES_TOLD = 2
EVENTS_TOLD = 15


def recap(conversation: Conversation) -> list[str]:
    held = Case.objects.filter(source=conversation).select_related("adoption").prefetch_related("events")
    with translation.override("en"):
        return [line for case in reversed(held.order_by("-pk")[:CASES_TOLD]) for line in _lines(case)]


def _lines(case: Case) -> list[str]:
    events = [f"{event.name} ({event.dates})" for event in case.events.all() if event.is_scored]
    told = [f"Events that the user told in it: {'; '.join(events[-EVENTS_TOLD:])}."] if events else []
    return [f"A birth-time rectification in this conversation {_outcome(case)}.", *told]


def _outcome(case: Case) -> str:
    if adoption := case.standing_adoption:
        return f"changed the time to {name_time(adoption, adoption.instant)}, with {adoption.support} support"
    return "is paused; a button resumes it" if case.is_in_progress else "ended, and the time was not changed"
