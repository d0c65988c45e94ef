"""Adopting a time, the check that follows, and keeping or undoing it."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from consult import live
from consult.models import Conversation, Message
from consult.turns.opening import require_idle
from jyotisha.accounts.models import BirthRevision, Profile
from jyotisha.accounts.revisions import adopt_time, undo_revision
from jyotisha.problems import Problem
from rectification import cases, dividers, scoring
from rectification.access import locked, locked_with_profile, require_status
from rectification.interview import wording
from rectification.models import Case, Choice
from rectification.scorings import evidence_of, is_current, request_scoring

CANDIDATES_SHOWN = 3


def adoptable_times(result: scoring.Result) -> list[datetime]:
    first, last = result.range
    shown = [result.time, *(candidate.time for candidate in result.candidates[:CANDIDATES_SHOWN])]
    return [time for time in shown if result.adoptable and first <= time <= last]


def adopt(conversation: Conversation, run_id: int, time: datetime) -> None:
    """`run_id` names the scoring that the user was looking at."""
    with locked_with_profile(conversation) as case:
        if case.standing_adoption and case.standing_adoption.instant == time:
            return
        require_status(case, Case.Status.OPEN)
        require_idle(conversation)
        run = case.scorings.last()
        if not (run and run.pk == run_id and run.result and is_current(run, evidence_of(case))):
            raise Problem("stale_result", _("The result has changed since you saw it. Please look at it again."))
        if time not in adoptable_times(run.result):
            raise Problem("not_adoptable", _("The evidence so far does not support adopting that time."))

        case.status, case.focus = Case.Status.CHECKING, None
        case.save()
        case.adoption = adopt_time(case.profile, time, *run.result.range, run.result.support)
        case.save()
        for question in scoring.check_questions(run.evidence, time):
            case.choices.create(question_id=question.id, question=question.model_dump(mode="json"), is_check=True)
        announcement = _("Your birth time is now %(time)s.") % {"time": case.adoption.clock(time)}
        preface = wording.check_preface() if pending_check(case) else ""
        cases.say(case, f"{announcement} {preface}\n\n{_next_step(case)}")
        dividers.mark_return(case)


def pending_check(case: Case) -> Choice | None:
    return case.choices.filter(is_check=True, picked="").first()


def answer_check(conversation: Conversation, question_id: str, picked: str) -> None:
    with locked(conversation) as case:
        require_status(case, Case.Status.CHECKING)
        check, run = pending_check(case), case.scorings.last()
        if not (check and run and case.adoption) or check.question_id != question_id:
            return  # a second click on a question that is already answered
        label = wording.picked_label(scoring.Question.model_validate(check.question), picked)
        check.picked = picked
        check.outcome = scoring.judge_check(run.evidence, case.adoption.instant, check.answer)
        check.save()
        live.append(conversation, role=Message.Role.USER, text=label)
        cases.say(case, _next_step(case))


def _next_step(case: Case) -> str:
    if check := pending_check(case):
        return f"**{wording.choice_question(check.question['domain'])}**"
    return wording.check_report([check.outcome for check in case.choices.filter(is_check=True)])


def keep(conversation: Conversation) -> Case:
    with locked(conversation) as case:
        if case.status != Case.Status.ADOPTED:
            require_status(case, Case.Status.CHECKING)
            cases.close(case, Case.Status.ADOPTED)
    return case


def undo(conversation: Conversation) -> Case:
    with locked_with_profile(conversation) as case:
        if case.standing_adoption:
            undo_revision(case.standing_adoption)
    return case


def follow_birth_change(profile: Profile, undone: BirthRevision | None, **signal: Any) -> None:
    """Birth details can also be edited, and an adoption undone, on the profile's own page."""
    if undone and (adopted := Case.objects.filter(adoption=undone).first()):
        with locked(adopted.conversation) as case:
            cases.close(case, Case.Status.UNCHANGED)
            dividers.mark_return(case)
    if running := profile.cases.filter(status=Case.Status.OPEN).first():
        with locked(running.conversation) as case:
            request_scoring(case)
