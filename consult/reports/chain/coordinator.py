"""Decides each next step from stored rows. Views and the continuation worker both call it; it calls no model."""

import logging
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from consult.reports.chain import charges, leases, verification
from consult.reports.chain.requests import queue_next_job
from consult.reports.models import Candidate, Chain, Inputs, Job, Review
from consult.reports.stops import Stop
from consult.reports.tasks import run_report_job
from jyotisha.celery import dispatch
from jyotisha.problems import Problem

logger = logging.getLogger(__name__)

BATCH_SIZE = 50
BATCHES_A_SWEEP = 4
FIRST_DELAY_SECONDS = 5
LONGEST_DELAY_SECONDS = 60


def start(
    inputs: Inputs,
    key: UUID,
    price: int,
    edit: dict[str, Any] | None = None,
    *,
    review: bool = False,
    auto_repair: bool = False,
) -> Chain:
    """Charge for a draft or an edit and dispatch it. Call under the account's lock."""
    if not (isinstance(review, bool) and isinstance(auto_repair, bool)):
        raise Problem("invalid_flag", _("Review and automatic repair are each either on or off."))
    report = inputs.report
    adopted = report.adopted
    report.inputs = inputs
    report.save(update_fields=["inputs"])
    chain = report.chains.create(
        key=key,
        inputs=inputs,
        base=adopted.candidate if adopted else None,
        edit=edit,
        review=review,
        auto_repair=review and auto_repair,
        reviewer=settings.REPORT_REVIEWER,
    )
    charges.charge(chain, price)
    _send(queue_next_job(chain.candidates.create()))
    return chain


def resume(chain: Chain, price: int) -> None:
    """The user's click runs an original's failed step again. Call under the account's lock."""
    verification.check_recoverable(chain)
    _reopen(chain, price)
    candidate = chain.latest
    if candidate.jobs.latest("pk").status != Job.Status.DONE:
        _send(queue_next_job(candidate))


def repair(parent: Candidate, price: int = 0) -> Candidate:
    """The one child of `parent`, by whatever route it is asked for. Call under the account's lock."""
    if child := Candidate.objects.filter(parent=parent).first():
        return child
    verification.check_repairable(parent)
    chain = parent.chain
    if chain.state != Chain.State.RUNNING:
        _reopen(chain, price)
    child = chain.candidates.create(generation=1, parent=parent, parent_hash=parent.text_hash)
    _send(queue_next_job(child))
    return child


def advance(chain_id: int) -> bool:
    """Take the chain's next step, if one is due and nobody else is taking it."""
    token = leases.claim(chain_id)
    if token is None:
        return False
    try:
        return step(chain_id, token)
    finally:
        leases.release(chain_id, token)


@transaction.atomic
def step(chain_id: int, token: UUID) -> bool:
    chain = leases.lock_chain(chain_id)
    if not chain or chain.lease_token != token or chain.state != Chain.State.RUNNING or chain.due_at > timezone.now():
        return False
    try:
        with transaction.atomic():
            reason = _move(chain)
    except Problem:
        reason = Stop.UNVERIFIED if chain.is_current else Stop.INPUTS_CHANGED
    except (OperationalError, InterfaceError):
        raise  # The database may be back by the next sweep.
    except Exception as error:
        logger.error("report_step_failed", extra={"chain": chain_id, "error": type(error).__name__})
        reason = Stop.INTERNAL_ERROR
    if reason:
        charges.stop(chain, reason)
    return True


def sweep() -> int:
    """Move on the chains that have waited longest. Returns how many moved."""
    moved, began, after = 0, timezone.now(), Q()
    for _batch in range(BATCHES_A_SWEEP):
        due = leases.waiting().filter(after, due_at__lte=began).order_by("due_at", "pk")
        batch = list(due.values_list("due_at", "pk")[:BATCH_SIZE])
        moved += sum(advance(chain_id) for _due_at, chain_id in batch)
        if len(batch) < BATCH_SIZE:
            break
        due_at, chain_id = batch[-1]
        after = Q(due_at__gt=due_at) | Q(due_at=due_at, pk__gt=chain_id)
    return moved


def require_idle(chain: Chain | None) -> None:
    if chain:
        raise Problem("report_busy", _("This report is still being worked on. Wait for that, or stop it first."))


def _move(chain: Chain) -> Stop | None:
    """Returns the reason to stop, if there is one."""
    if not chain.is_current:
        return Stop.INPUTS_CHANGED
    candidate = chain.latest
    job = candidate.jobs.latest("pk")
    if job.status == Job.Status.RUNNING:  # It is due only once its time is up.
        return Stop.INTERRUPTED
    if job.error:
        return Stop(job.error)
    if job.status == Job.Status.QUEUED:
        _send(job)
    elif job.is_review:
        return _act_on_review(candidate)
    elif chain.review:
        _send(queue_next_job(candidate))
    else:
        charges.finish(chain)
    return None


def _act_on_review(candidate: Candidate) -> Stop | None:
    verdict = verification.verified_review(candidate).verdict
    if verdict == Review.Verdict.PASSED:
        charges.finish(candidate.chain)
    elif candidate.generation:
        return Stop.REPAIR_REJECTED
    elif verdict == Review.Verdict.BLOCKED:
        return Stop.BLOCKED
    elif not candidate.chain.auto_repair:
        return Stop.NEEDS_REPAIR
    else:
        repair(candidate)
    return None


def _reopen(chain: Chain, price: int) -> None:
    require_idle(chain.report.running)
    charges.charge(chain, price)
    chain.update(state=Chain.State.RUNNING, stop_reason="", due_at=timezone.now(), reviewer=settings.REPORT_REVIEWER)


def _send(job: Job) -> None:
    """Nobody learns whether a dispatch arrived, so it is repeated until the job starts."""
    delay = min(FIRST_DELAY_SECONDS << min(job.dispatches, 16), LONGEST_DELAY_SECONDS)
    job.dispatches += 1
    job.save(update_fields=["dispatches"])
    job.candidate.chain.update(due_at=timezone.now() + timedelta(seconds=delay))
    dispatch(run_report_job, str(job.key))
