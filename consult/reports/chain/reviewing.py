"""From a reviewer's answer and the deterministic checks to a review."""

from typing import Any, Literal, cast

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, ValidationError

from consult.reports.chain.verification import verified_review
from consult.reports.documents import BODY, Document, Note
from consult.reports.models import Candidate, Inputs, Job, Review, Writer
from consult.reports.schemas import JUDGEMENTS, Check, Finding, Judgement, Place, RepairJudgement, Resolution
from consult.reports.stops import Stop
from consult.reports.template import TEMPLATES

Verdict = Review.Verdict


class _Reviewer(BaseModel):
    model: str = Field(min_length=1)
    effort: Literal["none", "low", "medium", "high", "xhigh", "max"]
    timeout: float = Field(gt=0, le=3600)


def check_reviewer(pinned: dict[str, Any]) -> None:
    """This process must be set up with the very reviewer that was pinned when the work was ordered."""
    try:
        if _Reviewer(**pinned) != _Reviewer.model_validate(settings.REPORT_REVIEWER):
            raise Stop.REVIEWER_DRIFT.problem()
    except ValidationError as error:
        raise Stop.REVIEWER_DRIFT.problem() from error


def build_review(job: Job) -> Review:
    """Unsaved, and not yet bound."""
    candidate = job.candidate
    inputs, document = candidate.chain.inputs, candidate.document
    checks = [_completeness(document), _support(candidate), *TEMPLATES[inputs.template].checks(inputs, document)]
    failures = [finding for check in checks for finding in check.findings]
    verdict: str
    if job.writer == Writer.MODEL:
        judgement = _valid_judgement(job)
        verdict = Verdict.REPAIRABLE if failures and judgement.verdict == Verdict.PASSED else judgement.verdict
    else:
        judgement = Judgement(issues=[], verdict="passed")
        verdict = Verdict.BLOCKED if failures else Verdict.PASSED  # The same rules would write the same text again.
    findings = [*failures, *(_shown_finding(finding, inputs, document) for finding in judgement.issues)]
    return Review(
        candidate=candidate,
        job=job,
        verdict=str(verdict),
        issues=[{"id": f"issue-{number}", **each.model_dump()} for number, each in enumerate(findings, 1)],
        checks=[check.model_dump() for check in checks],
        resolutions=[
            each.model_dump() | {"explanation": _gated(inputs, each.explanation)} for each in _resolutions(judgement)
        ],
    )


def _completeness(document: Document) -> Check:
    missing = [section.heading for section in document.sections if section.writable and not section.text]
    findings = [Finding(place="body", quote="", problem=_("“%s” has no text.") % heading) for heading in missing]
    return Check(name=_("Every chosen section is written"), findings=findings)


def _support(candidate: Candidate) -> Check:
    """The sentences are gone already, but what the writer concluded from them may not be."""
    names = {section.key: section.heading for section in candidate.document.sections} | dict(Note.choices)
    problem = _("“%s” stated something that the calculation does not show. Those sentences were removed.")
    findings = [
        Finding(place=cast(Place, key if key in Note.values else BODY), quote="", problem=problem % names[key])
        for key in names
        if key in candidate.removed
    ]
    return Check(name=_("Times, figures and positions match the calculation"), findings=findings)


def _resolutions(judgement: Judgement) -> list[Resolution]:
    return judgement.resolutions if isinstance(judgement, RepairJudgement) else []


def _valid_judgement(job: Job) -> Judgement:
    try:
        judgement = JUDGEMENTS[job.request["schema_name"]].from_output(job.output)
    except ValidationError as error:
        raise Stop.INVALID_REVIEW.problem() from error
    candidate, resolutions = job.candidate, _resolutions(judgement)
    originals = {each["id"]: each for each in verified_review(candidate.parent).issues} if candidate.parent else {}
    faultless = not judgement.issues and all(each.status == "resolved" for each in resolutions)
    if (
        sorted(each.issue_id for each in resolutions) != sorted(originals)
        or not all(_is_found(each, originals[each.issue_id]["place"], candidate.document) for each in resolutions)
        or faultless != (judgement.verdict == Verdict.PASSED)
    ):
        raise Stop.INVALID_REVIEW.problem()
    return judgement


def _is_found(resolution: Resolution, issue_place: str, document: Document) -> bool:
    """An issue in a note is answered by a whole note of that list, unless the repair emptied the list."""
    if notes := document.notes.get(issue_place):
        return resolution.place == issue_place and (resolution.index, resolution.quote) in list(enumerate(notes))
    return resolution.place == BODY and resolution.index is None and document.contains(resolution.quote)


def _shown_finding(finding: Finding, inputs: Inputs, document: Document) -> Finding:
    """A quotation that is not in the text would be the reviewer's own words, which the gate has not seen."""
    quoted = document.contains(finding.quote) or any(finding.quote in n for n in document.notes.get(finding.place, []))
    return Finding(place=finding.place, quote=finding.quote if quoted else "", problem=_gated(inputs, finding.problem))


def _gated(inputs: Inputs, text: str) -> str:
    kept, _dropped = TEMPLATES[inputs.template].gate(inputs, text)
    return kept or _("The reviewer's wording is left out, as the calculation does not support it.")
