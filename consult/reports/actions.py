"""Everything that a user can do to a report. Each action checks the owner and is safe to repeat."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from consult.reports.chain import charges, coordinator, verification
from consult.reports.chain.leases import lock_chain
from consult.reports.documents import Section, SectionState
from consult.reports.models import LIFE, Candidate, Chain, Inputs, Report, Version
from consult.reports.stops import Stop
from consult.reports.template import TEMPLATES, TOLD, Wishes
from jyotisha.accounts.access import owned_profile
from jyotisha.accounts.locks import lock_account, lock_profile
from jyotisha.accounts.models import Profile, User
from jyotisha.problems import Problem


def reports_of(user: User) -> QuerySet[Report]:
    return Report.objects.filter(profile__in=user.profiles.all())


def order(user: User, profile_id: int, template: str, wishes: Wishes, key: UUID, price: int, **flags: bool) -> Chain:
    """`flags` are `review` and `auto_repair`, here and below."""
    profile = owned_profile(user, profile_id)
    inputs = _assess(profile, template, wishes)
    with transaction.atomic():
        lock_profile(profile)
        if repeated := Chain.objects.filter(report__profile=profile, key=key).first():
            return repeated
        inputs.report = Report.objects.create(profile=profile, template=template)
        inputs.save()
        return coordinator.start(inputs, key, price, None, **flags)


def rewrite(user: User, report_id: int, wishes: Wishes, key: UUID, price: int, **flags: bool) -> Chain:
    """A new draft from these wishes and the present birth details. It replaces any work under way."""
    report = get_object_or_404(reports_of(user), pk=report_id)
    inputs = _assess(report.profile, report.template, wishes)
    with transaction.atomic():
        report = _lock(user, report_id)
        if repeated := report.chains.filter(key=key).first():
            return repeated
        if report.inputs and report.inputs.fingerprint == inputs.fingerprint:
            coordinator.require_idle(report.running)
            inputs = report.inputs
        else:
            if running := report.running:
                charges.stop(running, Stop.INPUTS_CHANGED)
            inputs.report = report
            inputs.save()
        return coordinator.start(inputs, key, price, None, **flags)


@transaction.atomic
def edit(
    user: User, report_id: int, sections: Sequence[str], request: str, key: UUID, price: int, **flags: bool
) -> Chain:
    """An edit of the adopted text, from the inputs that it was written from."""
    report = _lock(user, report_id)
    if repeated := report.chains.filter(key=key).first():
        return repeated
    inputs = editable_version(report).candidate.chain.inputs
    return coordinator.start(inputs, key, price, {"sections": list(sections), "request": request}, **flags)


def editable_version(report: Report) -> Version:
    coordinator.require_idle(report.running)
    version = report.adopted
    if version is None:
        raise Problem("nothing_adopted", _("Adopt a text before you ask for an edit."))
    if not version.candidate.chain.inputs.has_current_birth:
        raise Problem("inputs_changed", _("The birth details have changed, so have the report written again first."))
    return version


@transaction.atomic
def cancel(user: User, report_id: int, candidate_id: int) -> None:
    chain = _locked_candidate(user, report_id, candidate_id).chain
    if chain.state == Chain.State.RUNNING:
        charges.stop(chain, Stop.CANCELLED)


@transaction.atomic
def resume(user: User, report_id: int, candidate_id: int, price: int) -> None:
    chain = _locked_candidate(user, report_id, candidate_id).chain
    if chain.state == Chain.State.STOPPED:
        coordinator.resume(chain, price)


@transaction.atomic
def repair(user: User, report_id: int, candidate_id: int, price: int) -> Candidate:
    return coordinator.repair(_locked_candidate(user, report_id, candidate_id), price)


@transaction.atomic
def adopt(user: User, report_id: int, candidate_id: int) -> Version:
    candidate = _locked_candidate(user, report_id, candidate_id)
    report = candidate.chain.report
    if (adopted := report.adopted) and adopted.candidate == candidate:
        return adopted
    review = verification.check_adoptable(candidate)
    coordinator.require_idle(report.running)
    return report.versions.create(number=report.versions.count() + 1, candidate=candidate, review=review)


@transaction.atomic
def withdraw(user: User, report_id: int, number: int) -> None:
    report = _lock(user, report_id)
    version = get_object_or_404(report.versions, number=number)
    if version.withdrawn_at:
        return
    if version != report.adopted:
        raise Problem("not_latest", _("Only the latest adoption can be withdrawn."))
    coordinator.require_idle(report.running)
    version.withdrawn_at = timezone.now()
    version.save(update_fields=["withdrawn_at"])


@transaction.atomic
def delete(user: User, report_id: int) -> None:
    lock_account(user.pk)
    reports_of(user).filter(pk=report_id).delete()


@transaction.atomic
def reveal(candidate: Candidate) -> bool:
    """Whether its text may be shown. Once it has been, cancelling or changing the inputs brings no refund."""
    chain = candidate.chain
    if not chain.draft_seen and (held := lock_chain(chain.pk)):
        is_about_to_be_refunded = held.state == Chain.State.RUNNING and not held.is_current
        if charges.is_paid(held) and not is_about_to_be_refunded:
            chain.update(draft_seen=True)
    return chain.draft_seen


def _lock(user: User, report_id: int) -> Report:
    lock_account(user.pk)
    return get_object_or_404(reports_of(user), pk=report_id)


def _locked_candidate(user: User, report_id: int, candidate_id: int) -> Candidate:
    return get_object_or_404(Candidate, pk=candidate_id, chain__report=_lock(user, report_id))


def _assess(profile: Profile, template_key: str, wishes: Wishes) -> Inputs:
    """Unsaved. The engine runs here, before any lock is taken."""
    template, birth, today = TEMPLATES[template_key], profile.current, timezone.localdate()
    life = LIFE.dump_python(profile.life, mode="json", exclude_none=True)
    if not (life or wishes.facts or wishes.instruction):
        wishes = replace(wishes, sections=[key for key in wishes.sections if key != TOLD])
    sections = [_as_wished(section, wishes) for section in template.outline(birth, wishes.facts, today)]
    if not any(section.writable for section in sections):
        raise Problem("nothing_to_write", _("None of the chosen sections can be written. Please choose another."))
    return Inputs(
        birth=birth,
        template=template_key,
        sections=[section.model_dump(mode="json") for section in sections],
        facts=list(wishes.facts),
        disputed=list(wishes.disputed),
        instruction=wishes.instruction,
        language=str(get_language()),
        as_of=today,
        life=life,
        evidence=template.evidence(birth, today),
    )


def _as_wished(section: Section, wishes: Wishes) -> Section:
    if section.key not in wishes.sections:
        return section.model_copy(update={"state": SectionState.UNSELECTED, "writable": False, "remark": ""})
    if section.key in wishes.disputed:
        remark = _("You said that this part contradicts your own experience, so it is left unwritten.")
        return section.model_copy(update={"state": SectionState.CONFLICT, "writable": False, "remark": remark})
    return section
