from dataclasses import replace

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from jyotisha.accounts import revisions
from jyotisha.accounts.access import owned_profile, signed_in_user
from jyotisha.accounts.intake.drafts import OWN, Draft
from jyotisha.accounts.intake.steps import Intake, sent, version_of
from jyotisha.accounts.places.page import search_box
from jyotisha.problems import Problem


@login_required
def new_profile(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    own = user.profiles.filter(is_self=True).first()
    draft = Draft.named_by(request, "" if own else OWN)
    # A form that has been saved, and is reached again by going back, is still about the same person.
    saved = own if draft.key == OWN else user.profiles.filter(pk=draft.profile_id or 0).first()
    if request.method != "POST":
        if saved:
            return redirect("accounts:edit_profile", saved.pk)
        try:
            revisions.check_room_for_profile(user)
        except Problem as problem:
            messages.error(request, problem.message)
            return redirect("accounts:profiles")
    return Intake(request, draft, saved, is_new=True, is_self=not own).respond()


@login_required
def edit_profile(request: HttpRequest, pk: int) -> HttpResponse:
    profile, draft = owned_profile(request.user, pk), Draft.named_by(request)
    if draft.profile_id != pk or not draft.typed:
        typed = profile.current.typed | {"name": profile.name, "based_on": version_of(profile)}
        draft = Draft(draft.key if draft.profile_id in (None, pk) else Draft().key, typed, pk)
    return Intake(request, draft, profile).respond()


@login_required
@require_POST
def draft(request: HttpRequest) -> HttpResponse:
    """So that a reload or a change of language finds the form as it was left."""
    replace(Draft.named_by(request, OWN), typed=sent(request)).keep(request)
    return HttpResponse(status=204)


# A POST, so that birthplaces stay out of access logs.
@login_required
@require_POST
def places(request: HttpRequest) -> HttpResponse:
    return matching_places(request)


def matching_places(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/places.html", search_box(request.POST.get("place_query", "")))
