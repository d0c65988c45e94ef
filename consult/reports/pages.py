"""What the pages say about a report, worked out from its rows."""

from collections.abc import Callable
from typing import Any

from django.db.models import Max, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from billing import ledger, pricing
from billing.models import Outcome
from consult.reports import diffs
from consult.reports.chain import charges, verification
from consult.reports.documents import BODY, Note, SectionState
from consult.reports.models import Candidate, Chain, Inputs, Job, Report, Review
from consult.reports.template import TEMPLATES
from jyotisha.accounts.life.wording import phrases
from jyotisha.accounts.models import Profile
from jyotisha.accounts.revisions import replaced_by_adoption
from jyotisha.problems import Problem


def focus(report: Report) -> Candidate:
    """Work under way; or else the adopted text, unless work has ended since the user last chose."""
    chain = report.running or report.chains.latest("due_at")
    if chain.state != Chain.State.RUNNING and (adopted := report.adopted):
        choices = report.versions.aggregate(Max("adopted_at"), Max("withdrawn_at")).values()
        if max(filter(None, choices)) > chain.due_at:
            return adopted.candidate
    return chain.latest


def summary(report: Report) -> dict[str, Any]:
    candidate = focus(report)
    return {
        "report": report,
        "title": TEMPLATES[report.template].title,
        "standing": standing(candidate),
        "birth_label": birth_label(candidate.chain.inputs, report),
    }


def standing(candidate: Candidate) -> dict[str, str]:
    """A badge's text and tone."""
    chain, version = candidate.chain, candidate.versions.order_by("number").last()
    if version and version.withdrawn_at:
        return {"text": _("Version %d, withdrawn") % version.number, "tone": ""}
    if version and version == chain.report.adopted:
        return {"text": _("Version %d, adopted") % version.number, "tone": "good"}
    if version:
        return {"text": _("Version %d, replaced") % version.number, "tone": ""}
    if candidate != chain.latest:
        return {"text": pgettext("report", "Before the repair"), "tone": ""}
    if chain.state != Chain.State.READY:
        return {"text": chain.get_state_display(), "tone": "accent" if chain.state == Chain.State.RUNNING else "bad"}
    if _refusal(verification.require_current, chain):
        return {"text": pgettext("report", "Out of date"), "tone": ""}
    return {"text": pgettext("report", "Not adopted yet"), "tone": "accent"}


def awaiting_adoption(chains: QuerySet[Chain]) -> list[Candidate]:
    """Paid texts that could be adopted and never were, the latest first."""
    finished = chains.filter(state=Chain.State.READY).exclude(candidates__versions__isnull=False).order_by("-pk")
    return [chain.latest for chain in finished if not _refusal(verification.require_current, chain)]


def at_stake(profile: Profile, **signal: object) -> list[str]:
    """What a change of birth details would cost them."""
    chains = Chain.objects.filter(report__profile=profile)
    waiting = [each.chain for each in awaiting_adoption(chains)]
    running = [each for each in chains.filter(state=Chain.State.RUNNING) if each.is_current]
    unadopted = _("Your paid “%(title)s” is not adopted yet. Adopt it first: with other birth details you cannot.")
    unfinished = _("“%(title)s” is being written. Other birth details stop it, with no refund if you read its draft.")
    return [
        warning % {"title": TEMPLATES[template].title}
        for warning, found in ((unadopted, waiting), (unfinished, running))
        for template in sorted({chain.inputs.template for chain in found})
    ]


def birth_label(inputs: Inputs, report: Report) -> str:
    if inputs.birth_id == report.profile.current_id or inputs.has_current_birth:
        return ""
    if inputs.birth_id in replaced_by_adoption(report.profile_id):
        return _("Based on the time before rectification")
    return _("Based on earlier birth details")


def paper(candidate: Candidate) -> dict[str, Any]:
    """The document itself, as it is read, printed and downloaded."""
    chain = candidate.chain
    template = TEMPLATES[chain.inputs.template]
    with translation.override(chain.inputs.language):
        appendix, notes = template.appendix(chain.inputs), candidate.document.titled_notes
        told = [*phrases(chain.inputs.reader), *chain.inputs.facts]
    figures, sections = appendix.get("figures", []), candidate.document.sections
    remarks = set()
    for section in sections:
        # One change of minute unsettles several sections. Each keeps its badge, and the first explains it.
        if section.state == SectionState.PENDING and section.writable and section.remark in remarks:
            section.remark = ""
        remarks.add(section.remark)
    return {
        "sections": [(each, [one for one in figures if one.get("section") == each.key]) for each in sections],
        "figures": [one for one in figures if one.get("section") not in candidate.document.texts],
        "told": told,
        "report": chain.report,
        "title": template.title,
        "candidate": candidate,
        "chain": chain,
        "review": candidate.own_review,
        "standing": standing(candidate),
        "birth_label": birth_label(chain.inputs, chain.report),
        "appendix": appendix,
        "notes": notes,
    }


def progress(chain: Chain) -> dict[str, Any]:
    jobs = list(Job.objects.filter(candidate__chain=chain).order_by("pk"))
    return {
        "report": chain.report,
        "chain": chain,
        "jobs": jobs,
        "total_seconds": sum(job.seconds for job in jobs),
        "readable": chain.candidates.exclude(text_hash="").order_by("generation").last(),
    }


def choices(candidate: Candidate) -> dict[str, Any]:
    """What the user can do next. The checks that would refuse a click decide which buttons are shown."""
    chain = candidate.chain
    stopped = chain.state == Chain.State.STOPPED and candidate == chain.latest
    adopted = chain.report.adopted
    return {
        "adopted": adopted,
        "earlier": next(iter(awaiting_adoption(chain.report.chains.all())), None) if stopped else None,
        "is_adopted": bool(adopted and adopted.candidate == candidate),
        "version": candidate.versions.order_by("number").last(),
        "busy": bool(chain.report.running),
        "refusal": _refusal(verification.check_adoptable, candidate),
        "can_repair": stopped and not _refusal(verification.check_repairable, candidate),
        "can_resume": stopped and not _refusal(verification.check_recoverable, chain),
        "refunded": bool(chain.reservation and ledger.outcome_of(chain.reservation) == Outcome.REFUNDED),
        "price": 0 if charges.is_paid(chain) else pricing.price_of(chain.feature),
    }


def record(candidate: Candidate) -> dict[str, Any]:
    """How the text came about, and the report's other texts."""
    chain = candidate.chain
    reviews = list(Review.objects.filter(candidate__chain=chain).select_related("job").order_by("pk"))
    resolutions = {each["issue_id"]: _located(each) for review in reviews for each in review.resolutions}
    texts = Candidate.objects.filter(chain__report=chain.report).select_related("chain__report").order_by("-pk")
    written = bool(candidate.text_hash)
    return {
        "reviews": [_review(review, resolutions if review is reviews[0] else {}) for review in reviews],
        "changes": diffs.compare(chain.base_document, candidate.document) if written and chain.base else [],
        "repairs": diffs.compare(candidate.parent.document, candidate.document) if written and candidate.parent else [],
        "history": [(text, standing(text)) for text in texts],
    }


def _review(review: Review, resolutions: dict[str, Any]) -> dict[str, Any]:
    return {"review": review, "issues": [each | {"resolution": resolutions.get(each["id"])} for each in review.issues]}


def _located(resolution: dict[str, Any]) -> dict[str, Any]:
    if resolution["place"] == BODY:
        return resolution
    where = _("“%(note)s”, note %(number)d") % {
        "note": Note(resolution["place"]).label,
        "number": resolution["index"] + 1,
    }
    return resolution | {"where": where}


def _refusal(check: Callable[[Any], object], subject: Candidate | Chain) -> str:
    try:
        check(subject)
    except Problem as problem:
        return problem.message
    return ""
