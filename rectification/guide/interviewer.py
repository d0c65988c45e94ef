"""What the built-in guide does with a message in a case. It uses the same tools as a model."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from jyotisha.language.event_clauses import mentions_date, split_events, tells_only_a_date
from jyotisha.language.sentences import is_question
from jyotisha.llm.scripted import Script
from jyotisha.llm.writers import ToolCall
from rectification.focus import Asks, Focus
from rectification.guide.understanding import Reply, read_event, read_reply
from rectification.interview import wording
from rectification.interview.replies import ShortAnswer
from rectification.models import LifeEvent
from rectification.scoring import MAX_EVENTS

_FIRST_PAUSE = re.compile(r"[，,。;；!！\n]\s*")


@dataclass(frozen=True)
class Interviewer:
    typed: str
    focus: Focus | None
    asked_about: LifeEvent | None
    events: Sequence[LifeEvent] = ()

    def script(self, recorded: Sequence[LifeEvent], *, is_distressed: bool = False) -> Script:
        """`recorded` holds the events that a button or the form gave with this message."""
        if not self.typed:
            return _acknowledge([(event.dates, event.name) for event in recorded if event.is_scored])
        if is_distressed and not mentions_date(self.typed):
            return ""
        if call := self.recording_call():
            told = (yield call).content.get("recorded", [])
            return _acknowledge([(event["when"], event["what"]) for event in told if event["scored"]])
        match read_reply(self.typed):
            case Reply.STOP if self.focus:
                yield ToolCall("offer_candidates", {})
                return _("Let's stop here.")
            case Reply.CORRECTION:
                return _("To correct or remove something, open it in the list of events.")
            case Reply.QUESTION:
                return _(
                    "Each minute gives a slightly different chart, and I check how well each fits what happened. "
                    "Random dates narrow a range too, so the result also says what chance alone would give."
                )
        return _("I found no dated event in that. You can use the buttons, or the form in the list of events.")

    def recording_call(self) -> ToolCall | None:
        """The call that records what the message told, if it told anything."""
        arguments = self._answer_then_events() or self._answer(self.typed) or self._events(self.typed)
        return ToolCall("record_evidence", arguments) if arguments else None

    def _answer_then_events(self) -> dict[str, Any]:
        """As in 都没有，不过2019年换过工作. A leading date is an answer only if a date was asked for."""
        first, *rest = _FIRST_PAUSE.split(self.typed, maxsplit=1)
        if not (rest and mentions_date(rest[0])) or (mentions_date(first) and not self.asked_about):
            return {}
        if read_reply(first) == Reply.CORRECTION:
            return {}
        answer, events = self._answer(first), self._events(rest[0])
        is_aside = not mentions_date(first) and read_reply(first) != Reply.EVENT
        return events | answer if (answer or is_aside) and "events" in events else {}

    def _answer(self, text: str) -> dict[str, Any]:
        if tells_only_a_date(text) and not is_question(text):
            return {"answer_date_words": text}
        reply = read_reply(text)
        denies_one_thing = reply == Reply.NO and not _FIRST_PAUSE.search(text.rstrip("。.!！"))
        if self.focus and reply in list(ShortAnswer) and (denies_one_thing or not mentions_date(text)):
            return {"answer": reply}
        return {}

    def _events(self, text: str) -> dict[str, Any]:
        reply = read_reply(text)
        is_event = reply == Reply.EVENT
        if not is_event and (reply == Reply.CORRECTION or is_question(text) or not mentions_date(text)):
            return {}
        events = [{"words": clause, **asdict(read_event(clause))} for clause in split_events(text)[:MAX_EVENTS]]
        if len(events) == 1 and mentions_date(text) and self._only_dates_what_was_asked(events[0], is_event):
            return {"answer_date_words": text}
        return {"events": events} if events else {}

    def _only_dates_what_was_asked(self, told: dict[str, Any], is_event: bool) -> bool:
        if not self.focus:
            return False
        if self.focus.asks == Asks.CHOICE:
            return not (is_event or told["domain"])
        undated = self.asked_about if self.asked_about and not self.asked_about.span else None
        return undated is not None and (told["domain"], told["kind"] or "") == (undated.domain, undated.kind)


def _acknowledge(events: Sequence[tuple[str, str]]) -> str:
    named = pgettext("an event and its date", "%(what)s (%(when)s)")
    return wording.noted([named % {"when": when, "what": what} for when, what in events]) if events else ""
