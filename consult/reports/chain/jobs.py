"""Runs one job, at most once however often it is dispatched, with no transaction open during the model call."""

import asyncio
import json
import logging
from dataclasses import asdict
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from django.db import connection, transaction
from django.utils import timezone, translation
from pydantic import ValidationError

from consult.reports.chain import reviewing, verification, writing
from consult.reports.chain.leases import lock_chain
from consult.reports.documents import digest
from consult.reports.models import Candidate, Chain, Job, Writer
from consult.reports.stops import Stop
from jyotisha import background
from jyotisha.llm.provider import model_is_configured
from jyotisha.llm.writers import Prompt, WriterFailed
from jyotisha.problems import Problem

if TYPE_CHECKING:
    from jyotisha.llm.model import ModelWriter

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
        _fail(job, Stop(error.code) if error.code in Stop.values else Stop.UNVERIFIED, diagnose(error))
    except Exception as error:
        # No traceback: its message could quote the text.
        logger.error("report_job_failed", extra={"job": job.pk, "error": type(error).__name__})
        _fail(job, Stop.INTERNAL_ERROR, type(error).__name__)


def diagnose(error: Problem | WriterFailed) -> str:
    if isinstance(error, WriterFailed):
        return error.diagnosis
    if error.code == Stop.REVIEWER_DRIFT:
        return "give every process the same valid JYOTISHA_REVIEW_MODEL, _EFFORT and _TIMEOUT_SECONDS"
    if isinstance(cause := error.__cause__, ValidationError):
        # Only the kinds of fault: their places and values are the model's words.
        kinds = ", ".join(sorted({each["type"] for each in cause.errors()})[:3])
        return (
            f"not in the schema ({kinds}): if this recurs, set a stronger JYOTISHA_LLM_MODEL or JYOTISHA_REVIEW_MODEL"
        )
    return ""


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
    if not candidate.chain.is_current:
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
    chosen = job.request["settings"]
    if job.is_review:
        reviewing.check_reviewer(chosen)
    if not model_is_configured():
        raise WriterFailed(Stop.MODEL_ERROR, "this process has no JYOTISHA_LLM_API_KEY")
    seconds = float(chosen["timeout"])
    writer = writer_for(job.request)
    running = Chain.objects.filter(candidates__jobs=job, candidates__jobs__status=Job.Status.RUNNING)
    if not running.update(due_at=timezone.now() + timedelta(seconds=seconds) + GRACE):
        raise Stop.CANCELLED.problem()
    connection.close()  # back to the pool for the minutes that a call may take
    try:
        return background.spawn(answer_within(writer, seconds)).result()
    finally:
        Job.objects.filter(pk=job.pk).update(**asdict(writer.usage))


def writer_for(request: dict[str, Any]) -> "ModelWriter":
    # Imported late: the SDK is slow to import, and most processes never need it.
    from jyotisha.llm.model import ModelWriter

    chosen = request["settings"]
    prompt = Prompt(
        request["instructions"],
        [{"role": "user", "content": json.dumps(request["message"], ensure_ascii=False)}],
        max_tokens=MAX_TOKENS,
        schema=request["schema"],
        effort=chosen.get("effort", ""),
    )
    return ModelWriter(prompt, model=chosen["model"], stall_seconds=float(chosen["timeout"]), runs_once=True)


async def answer_within(writer: "ModelWriter", seconds: float) -> str:
    async def ignore(text: str) -> None:
        """Nothing is shown until all of it has been gated."""

    try:
        draft = await asyncio.wait_for(writer.write((), ignore), seconds)
    except TimeoutError as error:
        advice = "raise JYOTISHA_REPORT_WRITING_SECONDS or JYOTISHA_REVIEW_TIMEOUT_SECONDS, or think less"
        raise WriterFailed(Stop.MODEL_STALLED, f"no whole answer in {seconds:g} s: {advice}") from error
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
def _fail(job: Job, reason: Stop, diagnosis: str) -> None:
    if _end(job, Job.Status.FAILED, reason):
        Job.objects.filter(pk=job.pk).update(diagnosis=diagnosis[:200])
        logger.warning("report_job_stopped", extra={"job": job.pk, "code": reason.value, "diagnosis": diagnosis})


def _end(job: Job, status: Job.Status, error: str = "") -> bool:
    """False if the job was cancelled, given up or deleted meanwhile: its result then counts for nothing."""
    chain = lock_chain(job.candidate.chain_id)
    running = Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING)
    if not (chain and running.update(status=status, error=error, output=job.output, finished_at=timezone.now())):
        return False
    job.status = status
    chain.update(due_at=timezone.now())
    return True
