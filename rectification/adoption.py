"""Adopting a time, the check that follows, and keeping or undoing it."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from consult.turns.opening import require_idle
from jyotisha.accounts.models import BirthRevision, Profile
from jyotisha.accounts.revisions import adopt_time, undo_revision
from jyotisha.problems import Problem
from rectification import cases, offers, scoring, transcript
from rectification.access import locked, profile_locked, require_status
from rectification.interview import wording
from rectification.models import Case, Choice
from rectification.scoring_jobs import evidence_of, is_current, request_scoring

CANDIDATES_SHOWN = 3


def adoptable_times(result: scoring.Result) -> list[datetime]:
    first, last = result.range
    shown = [result.time, *(candidate.time for candidate in result.candidates[:CANDIDATES_SHOWN])]
    return [time for time in shown if result.adoptable and first <= time <= last]


def result_still_stands(case: Case) -> bool:
    """Whether a closed case's result, which was paid for, is about the birth details as they are."""
    if not (case.status == Case.Status.UNCHANGED and case.was_adoptable and case.closed_at):
        return False
    return case.profile.current.created_at <= case.closed_at


def adopt(case: Case, run_id: int, time: datetime) -> None:
    """`run_id` names the scoring that the user was looking at."""
    with profile_locked(case), locked(case) as case:
        if case.standing_adoption and case.standing_adoption.instant == time:
            return
        if case.status == Case.Status.UNCHANGED:
            _require_reopenable(case)
        else:
            require_status(case, Case.Status.OPEN)
        require_idle(case.conversation)
        run = case.scorings.last()
        if not (run and run.pk == run_id and run.result and is_current(run, evidence_of(case))):
            raise Problem("stale_result", _("The result has changed since you saw it. Please look at it again."))
        if time not in adoptable_times(run.result):
            raise Problem("not_adoptable", _("The evidence so far does not support adopting that time."))

        case.status, case.focus, case.paused = Case.Status.CHECKING, None, False
        case.adoption = case.closed_at = None
        case.save()
        case.adoption = adopt_time(case.profile, time, *run.result.range, run.result.support)
        case.save()
        # After an undo the same questions may come up again, and are then not asked twice.
        case.choices.filter(is_check=True, picked="").delete()
        for question in scoring.check_questions(run.evidence, time):
            asked = {"question": question.model_dump(mode="json"), "is_check": True}
            check = case.choices.get_or_create(question_id=question.id, defaults=asked)[0]
            if check.is_check and check.picked:
                _judge(case, check)
        preface = wording.check_preface() if case.pending_check else ""
        paragraphs = wording.announcement(case.adoption), preface, wording.pending_step(case)
        transcript.say(case, "\n\n".join(filter(None, paragraphs)))


def _require_reopenable(case: Case) -> None:
    if not result_still_stands(case):
        raise Problem("case_closed", _("This result can no longer be adopted: it is not for your present details."))
    if offers.running_case(case.conversation):
        raise Problem("case_in_progress", _("You already have a rectification in progress."))


def answer_check(case: Case, question_id: str, picked: str) -> None:
    with locked(case) as case:
        require_status(case, Case.Status.CHECKING)
        check = case.pending_check
        if not check or check.question_id != question_id:
            return  # a second click on a question that is already answered
        require_idle(case.conversation)
        transcript.echo(case, wording.picked_label(scoring.Question.model_validate(check.question), picked))
        record_check(case, check, picked)
        transcript.say(case, wording.pending_step(case))


def record_check(case: Case, check: Choice, picked: str) -> None:
    check.picked = picked
    _judge(case, check)


def _judge(case: Case, check: Choice) -> None:
    assert case.adoption
    check.outcome = scoring.judge_check(case.scorings.latest("pk").evidence, case.adoption.instant, check.answer)
    check.save()


def keep(case: Case) -> None:
    with locked(case) as case:
        if case.status != Case.Status.ADOPTED:
            require_status(case, Case.Status.CHECKING)
            require_idle(case.conversation)
            cases.close(case, Case.Status.ADOPTED)


def undo(case: Case) -> None:
    with profile_locked(case), locked(case) as case:
        if case.standing_adoption:
            require_idle(case.conversation)
            undo_revision(case.standing_adoption)


def follow_birth_change(profile: Profile, undone: BirthRevision | None, **signal: Any) -> None:
    """Birth details can also be edited, and an adoption undone, on the profile's own page."""
    if undone and (adopted := Case.objects.filter(adoption=undone).first()):
        with locked(adopted) as case:
            cases.close(case, Case.Status.UNCHANGED)
    if running := profile.cases.filter(status__in=Case.IN_PROGRESS).first():
        with locked(running) as case:
            if case.status == Case.Status.OPEN:
                request_scoring(case)
            elif case.adoption_id not in (None, profile.current_id):
                cases.close(case, Case.Status.ADOPTED)  # nothing is left to check
