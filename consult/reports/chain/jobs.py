"""Runs one job, at most once however often it is dispatched, with no transaction open during the model call."""

import asyncio
import json
import logging
from dataclasses import asdict
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone, translation

from consult.reports.chain import reviewing, verification, writing
from consult.reports.chain.leases import lock_chain
from consult.reports.documents import digest
from consult.reports.models import Candidate, Chain, Job, Writer
from consult.reports.stops import Stop
from jyotisha import background
from jyotisha.llm.model import ModelWriter, model_is_configured
from jyotisha.llm.writers import Prompt, WriterFailed
from jyotisha.problems import Problem

logger = logging.getLogger(__name__)

MAX_TOKENS = 16_000
# For the checks and the saving that follow a call. A job still running after this has died.
GRACE = timedelta(seconds=30)


def run(key: str) -> None:
    job = _claim(key)
    if job is None:
        return
    try:
        with translation.override(job.candidate.chain.inputs.language):
            _perform(job)
    except (Problem, WriterFailed) as error:
        _fail(job, Stop(error.code) if error.code in Stop.values else Stop.UNVERIFIED)
    except Exception as error:
        # No traceback: its message could quote the text.
        logger.error("report_job_failed", extra={"job": job.pk, "error": type(error).__name__})
        _fail(job, Stop.INTERNAL_ERROR)


@transaction.atomic
def _claim(key: str) -> Job | None:
    queued = Job.objects.filter(key=key, status=Job.Status.QUEUED)
    chain_id = queued.values_list("candidate__chain", flat=True).first()
    chain = lock_chain(chain_id) if chain_id else None
    if not (chain and queued.update(status=Job.Status.RUNNING, started_at=timezone.now())):
        return None
    chain.update(due_at=timezone.now() + GRACE)
    return Job.objects.select_related("candidate__chain__inputs").get(key=key)


def _perform(job: Job) -> None:
    candidate = job.candidate
    if not candidate.chain.inputs.is_current:
        raise Stop.INPUTS_CHANGED.problem()
    verification.verify_descent(candidate)
    if job.is_review and not job.request["text_hash"] == candidate.text_hash == digest(candidate.content):
        raise Stop.UNVERIFIED.problem()
    if job.writer == Writer.MODEL:
        job.output = _call_model(job)
    elif not job.is_review:
        job.output = writing.compose(job)
    if job.is_review:
        _save_review(job)
    else:
        _save_text(job)


def _call_model(job: Job) -> str:
    request = job.request
    chosen = request["settings"]
    if job.is_review:
        reviewing.check_reviewer(chosen)
    if not model_is_configured():
        raise Stop.MODEL_ERROR.problem()
    seconds = float(chosen["timeout"])
    effort = {"effort": chosen["effort"]} if job.is_review else {}
    prompt = Prompt(
        request["instructions"],
        [{"role": "user", "content": json.dumps(request["message"], ensure_ascii=False)}],
        max_tokens=MAX_TOKENS,
        output_config={"format": {"type": "json_schema", "schema": request["schema"]}, **effort},
    )
    writer = ModelWriter(prompt, model=chosen["model"], stall_seconds=seconds, retries=0)
    running = Chain.objects.filter(candidates__jobs=job, candidates__jobs__status=Job.Status.RUNNING)
    if not running.update(due_at=timezone.now() + timedelta(seconds=seconds) + GRACE):
        raise Stop.CANCELLED.problem()
    connection.close()  # back to the pool for the minutes that a call may take
    try:
        return background.spawn(_answer(writer, seconds)).result()
    finally:
        Job.objects.filter(pk=job.pk).update(**asdict(writer.usage))


async def _answer(writer: ModelWriter, seconds: float) -> str:
    async def ignore(text: str) -> None:
        """Nothing is shown until all of it has been gated."""

    try:
        draft = await asyncio.wait_for(writer.write((), ignore), seconds)
    except TimeoutError as error:
        raise WriterFailed(Stop.MODEL_STALLED) from error
    return draft.text.replace("\0", "").encode(errors="replace").decode()


def _save_text(job: Job) -> None:
    fields = writing.text_fields(job)
    with transaction.atomic():
        if _end(job, Job.Status.DONE):
            Candidate.objects.filter(pk=job.candidate_id, text_hash="").update(**fields)


def _save_review(job: Job) -> None:
    review = reviewing.build_review(job)
    with transaction.atomic():
        if _end(job, Job.Status.DONE):
            review.binding = verification.binding_of(review)
            review.save()


@transaction.atomic
def _fail(job: Job, reason: Stop) -> None:
    _end(job, Job.Status.FAILED, reason)


def _end(job: Job, status: Job.Status, error: str = "") -> bool:
    """False if the job was cancelled, given up or deleted meanwhile: its result then counts for nothing."""
    chain = lock_chain(job.candidate.chain_id)
    running = Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING)
    if not (chain and running.update(status=status, error=error, output=job.output, finished_at=timezone.now())):
        return False
    job.status = status
    chain.update(due_at=timezone.now())
    return True
