"""A user's reports as plain data, for the export of their account."""

from typing import Any

from consult.labels import ai_label
from consult.reports.actions import reports_of
from consult.reports.chain.charges import is_paid
from consult.reports.models import Candidate, Chain, Report
from jyotisha.accounts.models import User


def export_reports(user: User) -> list[dict[str, Any]]:
    reports = reports_of(user).select_related("profile").order_by("pk")
    return [_report(report) for report in reports.prefetch_related("versions", "chains__inputs", "chains__candidates")]


def _report(report: Report) -> dict[str, Any]:
    return {
        "profile": report.profile.name,
        "template": report.template,
        "created_at": report.created_at.isoformat(),
        "requests": [_request(chain) for chain in sorted(report.chains.all(), key=lambda chain: chain.pk)],
        "versions": [
            {
                "number": version.number,
                "candidate": version.candidate_id,
                "adopted_at": version.adopted_at.isoformat(),
                "withdrawn_at": version.withdrawn_at and version.withdrawn_at.isoformat(),
            }
            for version in sorted(report.versions.all(), key=lambda version: version.number)
        ],
    }


def _request(chain: Chain) -> dict[str, Any]:
    return {
        "created_at": chain.created_at.isoformat(),
        "sections": {section["heading"]: section["state"] for section in chain.inputs.sections},
        "facts": chain.inputs.facts,
        "life": chain.inputs.life,
        "instruction": chain.inputs.instruction,
        "edit": chain.edit,
        "state": chain.state,
        "stop_reason": chain.stop_reason,
        "candidates": [_candidate(each) for each in sorted(chain.candidates.all(), key=lambda each: each.generation)],
    }


def _candidate(candidate: Candidate) -> dict[str, Any]:
    """A text that is still being worked on, or was refunded unseen, has not been delivered."""
    chain = candidate.chain
    is_delivered = chain.draft_seen or (chain.state != Chain.State.RUNNING and is_paid(chain))
    review = candidate.own_review if is_delivered else None
    return {
        "id": candidate.pk,
        "repair_of": candidate.parent_id,
        "writer": candidate.writer,
        "label": ai_label(candidate.writer),
        "text": candidate.content if is_delivered else None,
        "review": review and {"verdict": review.verdict, "issues": review.issues, "resolutions": review.resolutions},
    }
