from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.staticfiles import finders
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from billing import ledger, pricing
from billing.models import Feature
from consult.forms import parse
from consult.reports import actions, pages
from consult.reports.chain import coordinator
from consult.reports.chain.requests import model_writes_for
from consult.reports.documents import Section, SectionState
from consult.reports.forms import DraftForm, EditForm, PriceForm, RequestForm
from consult.reports.models import Candidate, Chain, Report
from consult.reports.template import TEMPLATES
from jyotisha.accounts.access import owned_profile, signed_in_user
from jyotisha.accounts.life.wording import phrases
from jyotisha.accounts.models import Profile
from jyotisha.gone import delete_once
from jyotisha.problems import Problem

REPORTS_A_PAGE = 20


@login_required
def report_list(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    reports = actions.reports_of(user).select_related("profile").order_by("-pk")
    page = Paginator(reports, REPORTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "summaries": [pages.summary(report) for report in page],
        "profiles": user.profiles.all(),
        "templates": TEMPLATES.values(),
        "price": pricing.price_of(Feature.REPORT),
        "enabled": pricing.is_enabled(Feature.REPORT),
    }
    return render(request, "reports/list.html", context)


@login_required
def new(request: HttpRequest) -> HttpResponse:
    user, template, profile_id = signed_in_user(request), request.GET.get("template"), request.GET.get("profile", "")
    if template not in TEMPLATES or not (profile_id.isdecimal() and len(profile_id) < 19):
        return redirect("reports:list")
    profile = owned_profile(user, int(profile_id))
    outline = _outline(profile, template)
    form = DraftForm(outline, request.POST or None, initial={"sections": [section.key for section in outline]})
    context = {"profile": profile, "template": template, "back": reverse("reports:list")}
    return _form_page(
        request, form, context, lambda: actions.order(user, profile.pk, template, form.wishes, **form.terms)
    )


@login_required
def rewrite(request: HttpRequest, pk: int) -> HttpResponse:
    user, report = signed_in_user(request), _report(request, pk)
    inputs = pages.focus(report).chain.inputs
    initial = {
        "sections": [section.key for section in inputs.outline if section.state != SectionState.UNSELECTED],
        "facts": "\n".join(inputs.facts),
        "disputed": inputs.disputed,
        "instruction": inputs.instruction,
    }
    form = DraftForm(_outline(report.profile, report.template), request.POST or None, initial=initial)
    return _form_page(request, form, _about(report), lambda: actions.rewrite(user, pk, form.wishes, **form.terms))


@login_required
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    user, report = signed_in_user(request), _report(request, pk)
    if request.method != "POST":
        try:
            actions.editable_version(report)
        except Problem as problem:
            messages.error(request, problem.message)
            return redirect("reports:detail", pk)
    # A form that is sent after its text was withdrawn must still come back with what was typed.
    source = report.adopted.candidate if report.adopted else pages.focus(report)
    outline = [section for section in source.chain.inputs.outline if section.writable]
    form = EditForm(outline, request.POST or None, initial={"sections": [section.key for section in outline]})
    form.needs_request = model_writes_for(user)

    def order() -> Chain:
        return actions.edit(user, pk, form.cleaned_data["sections"], form.cleaned_data["request"], **form.terms)

    return _form_page(request, form, _about(report), order)


@login_required
def detail(request: HttpRequest, pk: int, candidate_id: int | None = None) -> HttpResponse:
    report = _report(request, pk)
    if running := report.running:
        coordinator.advance(running.pk)
    if candidate_id is None:
        candidate = pages.focus(report)
    else:
        candidate = get_object_or_404(Candidate, pk=candidate_id, chain__report=report)
    # An unreviewed draft is opened by a click, since having seen it decides a refund.
    is_asked_for = candidate_id or candidate.chain.state != Chain.State.RUNNING
    show_text = bool(candidate.text_hash and is_asked_for and actions.reveal(candidate))
    context = pages.paper(candidate) | pages.progress(candidate.chain) | pages.choices(candidate)
    return render(request, "reports/detail.html", context | pages.record(candidate) | {"show_text": show_text})


@login_required
@require_POST
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    report = _report(request, pk)
    if running := report.running:
        coordinator.advance(running.pk)
    if running := report.running:
        return render(request, "reports/process.html#progress", pages.progress(running))
    return HttpResponseClientRefresh()


@login_required
def download(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """One file that needs nothing from the server."""
    context = pages.paper(get_object_or_404(_report(request, pk).versions, number=number).candidate)
    styles = [Path(str(finders.find(f"css/{name}.css"))).read_text("utf-8") for name in ("base", "reports")]
    response = render(request, "reports/download.html", context | {"styles": styles})
    response["Content-Disposition"] = content_disposition_header(True, f"{context['title']}-{number}.html") or ""
    return response


@login_required
@require_POST
def act(
    request: HttpRequest, pk: int, action: Callable[..., object], priced: bool = False, **target: int
) -> HttpResponse:
    """A button of the report's page."""
    try:
        action(signed_in_user(request), pk, **target, **(parse(PriceForm, request.POST) if priced else {}))
    except Problem as problem:
        messages.error(request, problem.message)
    return redirect("reports:detail", pk)


@login_required
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    delete_once(request, lambda: _report(request, pk), lambda report: actions.delete(signed_in_user(request), pk))
    return redirect("reports:list")


def _report(request: HttpRequest, pk: int) -> Report:
    return get_object_or_404(actions.reports_of(signed_in_user(request)).select_related("profile"), pk=pk)


def _outline(profile: Profile, template: str) -> list[Section]:
    sections = TEMPLATES[template].outline(profile.current, [], timezone.localdate())
    return [section for section in sections if section.state != SectionState.UNSELECTED]


def _about(report: Report) -> dict[str, Any]:
    back = reverse("reports:detail", args=[report.pk])
    return {"profile": report.profile, "template": report.template, "back": back, "report": report}


def _form_page(
    request: HttpRequest, form: RequestForm, context: dict[str, Any], order: Callable[[], Chain]
) -> HttpResponse:
    """A refusal brings the form back with all that was typed, and the price as it is now."""
    if form.is_valid():
        try:
            return redirect("reports:detail", order().report_id)
        except Problem as problem:
            form.add_error(None, problem.message)
    is_edit = isinstance(form, EditForm)
    terms = {
        "form": form,
        "title": TEMPLATES[context["template"]].title,
        "is_edit": is_edit,
        "life": phrases(context["profile"].life),
        "price": pricing.price_of(Feature.REPORT_EDIT if is_edit else Feature.REPORT),
        "balance": ledger.balance(signed_in_user(request)),
        "has_model": model_writes_for(signed_in_user(request)),
    }
    return render(request, "reports/form.html", context | terms)
