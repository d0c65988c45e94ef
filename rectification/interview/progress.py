"""What one turn has done to its case so far. The tools change it, and the reply's closing facts are read from it."""

from collections.abc import Callable
from copy import copy
from typing import TypeVar

from django.utils.translation import gettext as _

from consult.turns.handler import TurnHandler
from jyotisha.accounts.models import Profile
from jyotisha.language.claims import ChartFacts
from jyotisha.language.guard import Facts
from rectification.focus import Asks, Focus
from rectification.interview import evidence, questions, replies, wording
from rectification.models import Case, LifeEvent, Scoring
from rectification.scoring import Result
from rectification.scoring_jobs import wait_for

T = TypeVar("T")


class Progress:
    def __init__(self, handler: TurnHandler, case: Case) -> None:
        """Makes queries. The case is read only this once: while its turn runs, nothing else moves it on."""
        request, focus = handler.turn.request, case.focus
        self.handler = handler
        self.case = case
        is_answered_here = focus and focus.asks != Asks.FAMILY and request.get("focus", focus.id) == focus.id
        self.answering: Focus | None = focus if is_answered_here else None
        self.asked_about = replies.event_asked_about(case, self.answering) if self.answering else None
        self.before = case.scorings.filter(pk=request["scoring_before"]).first()
        self.run: Scoring | None = case.scorings.last()
        self.listed = list(case.events.all())
        self.events: dict[int, LifeEvent] = {e.pk: e for e in self.listed if e.pk in request.get("events", [])}
        self.has_recorded = False
        self.delivers = False
        self.offers_pause = False
        self._asked_before = list(case.asked)
        self._state_facts()

    @property
    def result(self) -> Result | None:
        return self.run.result if self.run else None

    async def change(self, edit: Callable[[Case], T]) -> T:
        """Edit the case while this turn is running. An edit that fails is rolled back here as in the database."""
        case = copy(self.case)
        outcome = await self.handler.write(lambda: edit(case))
        self.case = case
        return outcome

    async def rescore(self) -> None:
        def start(case: Case) -> Scoring:
            self.handler.store_on_reply(progress=_("Comparing every minute with your events…"))
            # That took the conversation's row, which an edit of the birth details needs too. So these are the latest.
            case.profile = Profile.objects.select_related("current").get(pk=case.profile_id)
            return evidence.commit(case)

        self.run = await wait_for(await self.change(start))
        self._state_facts()

    async def move_on(self) -> None:
        """Wait for the scoring of what is recorded, then choose the next question or deliver."""

        def advance(case: Case) -> None:
            self.withdraw_unseen_question(case)
            focus = case.focus
            if case.stopped or not (focus and focus.needs_detail and focus != self.answering):
                questions.advance(case, self.result)
            self.delivers = case.delivered

        await self.rescore()
        await self.change(advance)

    def withdraw_unseen_question(self, case: Case) -> None:
        """A question chosen earlier in this turn never reached the user, and does not count as asked."""
        if (focus := case.focus) and focus.id not in self._asked_before:
            case.asked = [asked for asked in case.asked if asked != focus.id]

    def range_fact(self) -> str:
        """Exactly one sentence, from where the turn began to where it ends."""
        if not (self.run and self.result):
            return _("The comparison failed this time. Everything that you told me is saved.")
        scored_before = evidence.scored_part(self.before.evidence) if self.before else []
        if evidence.scored_part(self.run.evidence) == scored_before:
            return _("Nothing was rescored this turn.")
        before = self.before.result.range if self.before and self.before.result else wording.whole_window(self.case)
        return wording.range_sentence(self.case, before, self.result.range)

    def _state_facts(self) -> None:
        """Only the latest result's figures may be repeated, so a range that this turn replaced is dropped."""
        if not (result := self.result):
            self.handler.facts = wording.NO_FACTS
            return
        zone = self.case.profile.current.tzinfo
        first, last, time = (instant.astimezone(zone).time() for instant in (*result.range, result.time))
        self.handler.facts = Facts(
            times=frozenset([time]),
            ranges=frozenset([(first, last)]),
            percentages=frozenset([result.fit, result.chance_fit]),
            chart=ChartFacts(),
        )
