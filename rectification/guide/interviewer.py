"""What the built-in guide does with a message in a case. It uses the same tools as a model."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from jyotisha.language.event_clauses import mentions_date, tells_only_a_date
from jyotisha.language.event_dates import Span
from jyotisha.language.event_dates.timeline import Timeline
from jyotisha.language.event_replies import asks_removal, disagrees, only_hesitates, plainly_corrects, read_pick
from jyotisha.language.event_stories import Standing, read_tellings
from jyotisha.language.sentences import is_question
from jyotisha.llm.scripted import Script
from jyotisha.llm.writers import ToolCall
from rectification.focus import Asks, Focus
from rectification.guide.understanding import Reply, find_events, read_reply
from rectification.interview import amendments, wording
from rectification.interview.evidence import Told
from rectification.interview.replies import ShortAnswer
from rectification.models import LifeEvent

_FIRST_PAUSE = re.compile(r"[，,。;；!！\n]\s*")


@dataclass(frozen=True)
class Interviewer:
    typed: str
    focus: Focus | None
    asked_about: LifeEvent | None
    events: Sequence[LifeEvent] = ()

    def script(self, recorded: Sequence[LifeEvent]) -> Script:
        """`recorded` holds the events that a button or the form gave with this message."""
        if not self.typed:
            return _acknowledge([(event.dates, event.name) for event in recorded if event.is_scored])
        if only_hesitates(self.typed):
            return _("Take your time.")
        if call := self.recording_call():
            told = (yield call).content.get("recorded", [])
            removed = [event for event in self.events if event.pk in call.arguments.get("removes", ())]
            said = [_("Removed: %(event)s.") % {"event": _named(event.dates, event.name)} for event in removed]
            said.append(_acknowledge([(event["when"], event["what"]) for event in told if event["scored"]]))
            return " ".join(said).strip()
        reply = read_reply(self.typed)
        if reply == Reply.STOP and self.focus:
            yield ToolCall("offer_candidates", {})
            return _("Let's stop here.")
        return self._why_nothing_was_recorded(reply)

    def _why_nothing_was_recorded(self, reply: Reply | None) -> str:
        if reply == Reply.CORRECTION or asks_removal(self.typed):
            return _("Which event do you mean? Name it with what is right, or open it in the list of events.")
        if reply == Reply.QUESTION:
            return _(
                "Each minute gives a slightly different chart, and I check how well each fits what happened. "
                "Random dates narrow a range too, so the result also says what chance alone would give."
            )
        if any(telling.domain for telling in read_tellings(self.typed)):
            return _("I count only what did happen to you. If I misread that, use the form in the list of events.")
        return _("I found no dated event in that. You can use the buttons, or the form in the list of events.")

    def recording_call(self) -> ToolCall | None:
        """The call that records what the message told, if it told anything."""
        if asks_removal(self.typed) and self.events:
            arguments = self._removal()
        else:
            arguments = (
                self._pick() or self._answer_then_events() or self._events(self.typed) or self._answer(self.typed)
            )
        return ToolCall("record_evidence", arguments) if arguments else None

    @property
    def _timeline(self) -> Timeline:
        """Only for telling apart what is already listed or offered, all of which lies within the life."""
        return Timeline(date(1900, 1, 1), timezone.localdate(), None, None)

    def _removal(self) -> dict[str, Any]:
        request, rest = amendments.split_removal(self.typed)
        event = amendments.named_by(request, self.events, self._timeline)
        others = [asdict(told) for told in find_events(rest) if told.date_words]
        return ({"removes": [event.pk]} if event else {}) | ({"events": others} if others else {})

    def _pick(self) -> dict[str, Any]:
        offered = self.focus.question.periods if self.focus and self.focus.question else ()
        periods = [Span(period.start, period.end) for period in offered]
        pick = read_pick(self.typed, periods, self._timeline.born, self._timeline.today) if periods else None
        if not pick:
            return {}
        if tells_only_a_date(pick.rest):
            return {"choice": pick.index + 1, "answer_date_words": pick.rest}
        # What was picked is dated by the pick, and is not asked about again.
        events = [asdict(told) for told in find_events(pick.rest) if told.date_words]
        return {"choice": pick.index + 1, "events": events}

    def _answer_then_events(self) -> dict[str, Any]:
        """As in 都没有，不过2019年换过工作. A leading date is an answer only if a date was asked for."""
        first, *rest = _FIRST_PAUSE.split(self.typed, maxsplit=1)
        if not (rest and mentions_date(rest[0])) or (mentions_date(first) and not self.asked_about):
            return {}
        if tells_only_a_date(rest[0]) and not mentions_date(first) and read_reply(first) == Reply.YES:
            return {"answer_date_words": rest[0]}
        if plainly_corrects(self.typed) or (disagrees(first) and self._tells_again(rest[0])):
            return {}
        events = self._events(rest[0]) if mentions_date(first) else self._events(self.typed)
        answer = self._answer(first) if "events" in events and not find_events(first) else {}
        return events | answer if answer else {}

    def _tells_again(self, text: str) -> bool:
        return any(told.kind == event.kind for told in find_events(text) for event in self.events)

    def _answer(self, text: str) -> dict[str, Any]:
        if not self.focus:
            return {}
        reply = read_reply(text)
        denies_one_thing = reply == Reply.NO and not _FIRST_PAUSE.search(text.rstrip("。.!！"))
        if reply in list(ShortAnswer) and (denies_one_thing or not mentions_date(text)):
            return {"answer": reply}
        return {"answer_date_words": text} if _gives_only_a_date(text) else {}

    def _events(self, text: str) -> dict[str, Any]:
        if _gives_only_a_date(text):
            return {"answer_date_words": text}
        events = find_events(text)
        if len(events) == 1 and self._only_dates_what_was_asked(events[0], text):
            return {"answer_date_words": text}
        if not any(told.date_words for told in events) and read_reply(text) not in (Reply.EVENT, Reply.YES, None):
            # 结婚的事不想说 names an event without telling it.
            return {}
        return {"events": [asdict(told) for told in events]} if events else {}

    def _only_dates_what_was_asked(self, told: Told, text: str) -> bool:
        if not (self.focus and told.date_words and told.about_self):
            return False
        if self.focus.asks == Asks.CHOICE:
            return not told.domain and read_reply(text) != Reply.EVENT
        undated = self.asked_about if self.asked_about and not self.asked_about.span else None
        return undated is not None and (told.domain, told.kind) == (undated.domain, undated.kind)


def _gives_only_a_date(text: str) -> bool:
    """大概9月吧, or 说错了，是2019年."""
    tellings = read_tellings(text)
    is_bare = all(each.is_aside and not each.domain and each.standing == Standing.OWN for each in tellings)
    return (tells_only_a_date(text) or (is_bare and mentions_date(text))) and not is_question(text)


def _acknowledge(events: Sequence[tuple[str, str]]) -> str:
    return wording.noted([_named(when, what) for when, what in events]) if events else ""


def _named(when: str, what: str) -> str:
    both = pgettext("an event and its date", "%(what)s (%(when)s)") % {"when": when, "what": what}
    return both if when and what else when or what
