"""Whether stored records still say what they said when they were made, and what a candidate may therefore become."""

from typing import Any

from django.utils.translation import gettext as _

from consult.reports.documents import digest
from consult.reports.models import Candidate, Chain, Job, Review
from consult.reports.stops import FINAL, Stop
from jyotisha.problems import Problem


def binding_of(review: Review) -> dict[str, Any]:
    """What a review is about. The server derives it from its own rows, to store it and again to verify it."""
    candidate, job = review.candidate, review.job
    chain = candidate.chain
    return {
        "input_revision": chain.inputs_id,
        "inputs_hash": chain.inputs.fingerprint,
        "origin_hash": digest(candidate.pk, candidate.generation, candidate.parent_hash, chain.base_id, chain.edit),
        "text_hash": digest(candidate.content),
        "job": str(job.key),
        "prompt_version": job.prompt_version,
        "receipt": digest(job.candidate_id, job.stage, job.status, job.writer, job.request_json, job.output),
        "findings_hash": digest(review.verdict, review.issues, review.checks, review.resolutions, candidate.removed),
    }


def verify_text(candidate: Candidate) -> None:
    if not candidate.jobs.filter(status=Job.Status.DONE).exists() or candidate.text_hash != digest(candidate.content):
        raise Stop.UNVERIFIED.problem()
    verify_descent(candidate)


def verify_descent(candidate: Candidate) -> None:
    """A repair stands only while its parent's text and review do."""
    parent = candidate.parent
    if parent and (
        (parent.chain_id, parent.generation, parent.text_hash) != (candidate.chain_id, 0, candidate.parent_hash)
        or verified_review(parent).verdict != Review.Verdict.REPAIRABLE
    ):
        raise Stop.UNVERIFIED.problem()


def verified_review(candidate: Candidate) -> Review:
    review = candidate.own_review
    if review is None:
        raise Problem("not_reviewed", _("This text has no valid review of its own."))
    verify_text(candidate)
    if review.binding != binding_of(review):
        raise Stop.UNVERIFIED.problem()
    return review


def require_current(chain: Chain) -> None:
    if not chain.is_current:
        raise Stop.INPUTS_CHANGED.problem()
    adopted = chain.report.adopted
    if chain.base_id != (adopted.candidate_id if adopted else None):
        raise Problem("base_changed", _("The adopted text has changed since this one was written."))


def check_repairable(candidate: Candidate) -> None:
    if candidate.generation:
        raise Problem("already_repaired", _("A text is repaired only once."))
    if verified_review(candidate).verdict != Review.Verdict.REPAIRABLE:
        raise Problem("not_repairable", _("The review found nothing that a repair could put right."))
    require_current(candidate.chain)


def check_recoverable(chain: Chain) -> None:
    if chain.state != Chain.State.STOPPED or chain.stop_reason in FINAL or chain.latest.generation:
        raise Problem("not_recoverable", _("This work cannot be continued. You can have the report written again."))
    require_current(chain)


def check_adoptable(candidate: Candidate) -> Review | None:
    """The review that vouches for it, or None for an original whose review was switched off."""
    chain = candidate.chain
    if chain.state != Chain.State.READY:
        raise Problem("not_finished", _("Only a text that was finished normally can be adopted."))
    require_current(chain)
    if not (chain.review or candidate.generation or candidate.own_review):
        verify_text(candidate)
        return None
    review = verified_review(candidate)
    if review.verdict != Review.Verdict.PASSED:
        raise Problem("not_passed", _("This text did not pass its review."))
    return review
