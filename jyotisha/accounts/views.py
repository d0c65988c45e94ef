from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from jyotisha.accounts import revisions
from jyotisha.accounts.access import owned_profile, signed_in_user
from jyotisha.accounts.corrections import accept_correction
from jyotisha.accounts.intake.drafts import forget_drafts_of
from jyotisha.accounts.intake.wording import describe
from jyotisha.accounts.life.wording import phrases
from jyotisha.accounts.models import BirthRevision
from jyotisha.gone import delete_once
from jyotisha.problems import Problem


@login_required
def profiles(request: HttpRequest) -> HttpResponse:
    history = Prefetch("revisions", BirthRevision.objects.order_by("-pk"))
    people = [
        {
            "profile": profile,
            "birth": describe(profile.current),
            "life": phrases(profile.life),
            "history": [describe(revision) for revision in profile.revisions.all()],
        }
        for profile in signed_in_user(request).profiles.select_related("current").prefetch_related(history)
    ]
    if not people:
        return redirect("accounts:new_profile")
    return render(request, "accounts/profiles.html", {"people": people})


@login_required
@require_POST
def undo(request: HttpRequest, pk: int, revision_pk: int) -> HttpResponse:
    revision = get_object_or_404(owned_profile(request.user, pk).revisions, pk=revision_pk)
    try:
        revisions.undo_revision(revision)
        messages.success(request, _("The change is undone."))
    except Problem as problem:
        messages.error(request, problem.message)
    return redirect("accounts:profiles")


@login_required
@require_POST
def correct_clock(request: HttpRequest, pk: int) -> HttpResponse:
    accept_correction(owned_profile(request.user, pk).pk)
    messages.success(request, _("The details are saved."))
    return redirect("accounts:profiles")


@login_required
@require_POST
def delete_profile(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        delete_once(request, lambda: owned_profile(request.user, pk), revisions.delete_profile)
        forget_drafts_of(request, pk)
        messages.success(request, _("The profile is deleted."))
    except Problem as problem:
        messages.error(request, problem.message)
    return redirect("accounts:profiles")
