"""What the built-in guide does with a message in a case. It uses the same tools as a model."""

from collections.abc import Sequence
from dataclasses import asdict

from django.utils.translation import gettext as _

from jyotisha.language.event_clauses import mentions_date, split_events, tells_only_a_date
from jyotisha.llm.scripted import Script
from jyotisha.llm.writers import ToolCall
from rectification.focus import Focus
from rectification.guide.understanding import Reply, read_event, read_reply
from rectification.interview import wording
from rectification.interview.replies import ShortAnswer
from rectification.models import LifeEvent
from rectification.scoring import MAX_EVENTS


def script(typed: str, focus: Focus | None, recorded: Sequence[LifeEvent]) -> Script:
    """`recorded` holds the events that a button or the form gave with this message."""
    if not typed:
        return _acknowledge([(event.dates, event.name) for event in recorded if event.is_scored])
    if call := recording_call(typed, focus):
        result = yield call
        told = result.content.get("recorded", [])
        return _acknowledge([(event["when"], event["what"]) for event in told if event["scored"]])
    match read_reply(typed):
        case Reply.STOP if focus:
            yield ToolCall("offer_candidates", {})
            return _("Let's stop here.")
        case Reply.QUESTION:
            return _(
                "Each minute gives a slightly different chart, and I check how well each fits what happened. "
                "Random dates narrow a range too, so the result also says what chance alone would give."
            )
    return _("I found no dated event in that. You can use the buttons, or the form in the list of events.")


def recording_call(typed: str, focus: Focus | None) -> ToolCall | None:
    """The call that records what the message told, if it told anything."""
    reply = read_reply(typed)
    clauses = split_events(typed)[:MAX_EVENTS]
    is_dated = mentions_date(typed)
    if is_dated and tells_only_a_date(typed):
        return ToolCall("record_evidence", {"answer_date_words": typed})
    if reply in list(ShortAnswer) and (not is_dated or (reply == Reply.NO and len(clauses) == 1)):
        return ToolCall("record_evidence", {"answer": reply}) if focus else None
    if not is_dated and reply != Reply.EVENT:
        return None
    events = [{"words": clause, **asdict(read_event(clause))} for clause in clauses]
    if focus and focus.event_id and is_dated and [event["domain"] for event in events] in ([focus.domain], [None]):
        # The event under discussion, told again with its date.
        return ToolCall("record_evidence", {"answer_date_words": typed})
    return ToolCall("record_evidence", {"events": events})


def _acknowledge(events: Sequence[tuple[str, str]]) -> str:
    return wording.noted([f"{when} {what}" for when, what in events]) if events else ""
