"""Handing a case's evidence to the scoring job, and waiting for the job's row."""

import asyncio
import time
from datetime import timedelta

from channels.db import database_sync_to_async
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from jyotisha.accounts.models import BirthRevision
from jyotisha.celery import dispatch
from rectification import scoring
from rectification.models import Case, Scoring
from rectification.tasks import run_scoring

PRESUMED_LOST = timedelta(seconds=10)
RESEND_SECONDS = 20
GIVEN_UP = timedelta(minutes=10)


def window_of(birth: BirthRevision, margin: int = 0) -> scoring.Window:
    """A case starts from the reported window, whatever has been adopted since."""
    widened = timedelta(minutes=margin)
    start, end = birth.reported_start, birth.reported_end
    if end - start < 2 * widened:
        start, end = min(start, birth.reported_instant - widened), max(end, birth.reported_instant + widened)
    return scoring.Window(
        start=start, end=end, latitude=birth.latitude, longitude=birth.longitude, conventions=birth.conventions
    )


def evidence_of(case: Case) -> scoring.Evidence:
    # A corrected birth date can leave dates from before the birth. They stay in the list, unscored.
    events = (event for event in case.events.filter(end__gte=case.born) if event.is_scored)
    answers = (choice.answer for choice in case.choices.filter(is_check=False))
    return scoring.Evidence(
        window=window_of(case.profile.current, case.margin),
        events=tuple(scoring.Event(id=str(e.pk), domain=e.domain, start=e.start, end=e.end) for e in events),
        answers=tuple(answer for answer in answers if answer.question.periods[0].start >= case.born),
        today=timezone.localdate(),
        declined=case.declined_domains,
    )


def is_current(run: Scoring, evidence: scoring.Evidence) -> bool:
    return run.evidence == evidence.model_copy(update={"today": run.evidence.today})


def request_scoring(case: Case) -> Scoring:
    """The run for the case's evidence as it now stands, started if need be."""
    evidence = evidence_of(case)
    latest = case.scorings.last()
    if latest and latest.status != Scoring.Status.FAILED and is_current(latest, evidence):
        return latest
    run = case.scorings.create(inputs=evidence.model_dump(mode="json"))
    dispatch(run_scoring, run.pk)
    return run


async def wait_for(run: Scoring) -> Scoring:
    """The run once it has ended, or as it was if the deadline passes first."""
    ended = Scoring.objects.filter(pk=run.pk).exclude(status=Scoring.Status.PENDING)
    deadline = time.monotonic() + settings.SCORING_DEADLINE_SECONDS
    pause = 0.03
    while run.status == Scoring.Status.PENDING and time.monotonic() < deadline:
        await asyncio.sleep(pause)
        pause = min(pause * 1.3, 0.5)
        run = await database_sync_to_async(ended.first)() or run
    return run


def redispatch_lost() -> int:
    """Send again the jobs that a dead worker or broker dropped. Returns how many."""
    waiting = Scoring.objects.filter(status=Scoring.Status.PENDING)
    waiting.filter(created_at__lt=timezone.now() - GIVEN_UP).update(status=Scoring.Status.FAILED)
    overdue = waiting.filter(created_at__lt=timezone.now() - PRESUMED_LOST).values_list("pk", flat=True)[:100]
    # A worker that is only behind would be buried by a copy from every sweep.
    lost = [run_id for run_id in overdue if cache.add(f"scoring-resent:{run_id}", True, RESEND_SECONDS)]
    for run_id in lost:
        dispatch(run_scoring, run_id)
    return len(lost)
