"""Entering and editing birth details: the form, then its questions and a summary, then saving."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from typing import Any
from zoneinfo import available_timezones

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from jyotisha.accounts import revisions
from jyotisha.accounts.access import owned_profile, signed_in_user
from jyotisha.accounts.intake.forms import BirthForm
from jyotisha.accounts.intake.questions import QUESTIONS
from jyotisha.accounts.intake.resolve import Review, resolve
from jyotisha.accounts.intake.wording import describe, long_date
from jyotisha.accounts.models import Profile
from jyotisha.accounts.places import index
from jyotisha.accounts.revisions import ReportedBirth
from jyotisha.problems import Problem

_DRAFT = "birth_draft"
_ZONES = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))


@login_required
def new_profile(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    context = {"is_self": not revisions.has_own_profile(user)}
    if request.method != "POST":
        try:
            revisions.check_room_for_profile(user)
        except Problem as problem:
            messages.error(request, problem.message)
            return redirect("accounts:profiles")
        return _form_page(request, BirthForm(initial=request.session.get(_DRAFT)), context)

    def save(name: str, birth: ReportedBirth) -> HttpResponse:
        profile = revisions.add_profile(user, name, birth)
        del request.session[_DRAFT]
        return redirect(f"/?profile={profile.pk}")

    _keep_draft(request)
    return _next_step(request, context, save)


@login_required
def edit_profile(request: HttpRequest, pk: int) -> HttpResponse:
    profile = owned_profile(request.user, pk)
    if request.method != "POST":
        form = BirthForm(initial=profile.current.typed | {"name": profile.name})
        return _form_page(request, form, {"profile": profile})

    def save(name: str, birth: ReportedBirth) -> HttpResponse:
        revisions.edit_profile(profile, name, birth)
        messages.success(request, _("The details are saved."))
        return redirect("accounts:profiles")

    return _next_step(request, {"profile": profile}, save)


@login_required
@require_POST
def draft(request: HttpRequest) -> HttpResponse:
    _keep_draft(request)
    return HttpResponse(status=204)


# A POST, so that birthplaces stay out of access logs.
@login_required
@require_POST
def places(request: HttpRequest) -> HttpResponse:
    query = request.POST.get("place_query", "")
    return render(request, "accounts/places.html", {"places": index.search(query), "query": query.strip()})


def _keep_draft(request: HttpRequest) -> None:
    """So that a reload or a change of language finds the form as it was left."""
    request.session[_DRAFT] = BirthForm(request.POST).typed()


def _next_step(
    request: HttpRequest, context: dict[str, Any], save: Callable[[str, ReportedBirth], HttpResponse]
) -> HttpResponse:
    step = request.POST.get("step")
    if step == "back":
        return _form_page(request, BirthForm(initial=request.POST.dict()), context)
    form = BirthForm(request.POST)
    if not form.is_valid():
        return _form_page(request, form, context)
    try:
        review = resolve(form.details(), form.typed())
        # Only what was on the screen is saved: an answer changed since then shows its result first.
        if step == "save" and review.birth and request.POST.get("seen") == _fingerprint(review.birth):
            return save(form.cleaned_data["name"], review.birth)
    except Problem as problem:
        form.add_error(None, problem.message)
        return _form_page(request, form, context)
    return render(request, "accounts/review.html", context | _review(form, review, context.get("profile")))


def _form_page(request: HttpRequest, form: BirthForm, context: dict[str, Any]) -> HttpResponse:
    typed = form.typed()
    query, chosen = typed.get("place_query", "").strip(), index.find(typed.get("place", ""))
    page = {
        "form": form,
        # Answers that led to a refusal are asked for again.
        "carried": {name: typed[name] for name in QUESTIONS if name in typed and not form.non_field_errors()},
        "query": query,
        "chosen": chosen,
        "places": [chosen] if chosen else index.search(query),
        "zones": _ZONES,
    }
    return render(request, "accounts/intake.html", context | page)


def _review(form: BirthForm, review: Review, profile: Profile | None) -> dict[str, Any]:
    typed = form.typed()
    page = {"review": review, "typed": typed, "carried": {name: typed[name] for name in form.fields if name in typed}}
    if review.birth is None or review.given_day is None:
        return page
    revision = review.birth.as_revision()
    adopted = profile.current if profile and profile.current.cause == revisions.Cause.ADOPTED else None
    return page | {
        "birth": describe(revision),
        "seen": _fingerprint(review.birth),
        "other_day": revision.local_time.date() != review.given_day and long_date(review.given_day),
        "replaces_adoption": adopted and review.birth != ReportedBirth.of(adopted),
    }


def _fingerprint(birth: ReportedBirth) -> str:
    return sha256(repr(replace(birth, typed={})).encode()).hexdigest()
