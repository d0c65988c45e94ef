"""The steps of entering birth details: the form, then its questions and a summary, then saving."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from jyotisha.accounts import revisions
from jyotisha.accounts.access import signed_in_user
from jyotisha.accounts.intake.drafts import Draft
from jyotisha.accounts.intake.forms import BirthForm, answers_for
from jyotisha.accounts.intake.questions import QUESTIONS
from jyotisha.accounts.intake.resolve import Review, resolve
from jyotisha.accounts.intake.wording import describe, long_date, surroundings
from jyotisha.accounts.locks import lock_profile
from jyotisha.accounts.models import Profile
from jyotisha.accounts.places.page import search_box
from jyotisha.accounts.revisions import ReportedBirth
from jyotisha.language.zones.rules import zone_keys
from jyotisha.problems import Problem

_ZONES = sorted(name for name in zone_keys() if "/" in name and not name.startswith("Etc/"))


class Intake:
    """One request to the form. `is_new` says that it began as a new person's, though it may be saved by now."""

    def __init__(
        self, request: HttpRequest, draft: Draft, profile: Profile | None, is_new: bool = False, is_self: bool = False
    ) -> None:
        self.request, self.draft, self.profile = request, draft, profile
        self.is_new, self.is_self = is_new, is_self

    def respond(self) -> HttpResponse:
        request = self.request
        if request.method == "POST":
            self.draft.typed = sent(request)
        if request.method == "POST" or self.profile:
            self.draft.keep(request)
        if request.method != "POST" or request.POST.get("step") == "back":
            return self._form_page(BirthForm(initial=self.draft.typed))
        form = BirthForm(request.POST)
        if not form.is_valid():
            return self._form_page(form)
        try:
            review = resolve(form.details(), form.typed())
            if self._is_confirmed(review) and review.birth and (saved := self._save(form, review.birth)):
                return saved
        except Problem as problem:
            form.add_error(None, problem.message)
            return self._form_page(form)
        return self._review_page(form, review)

    def _is_confirmed(self, review: Review) -> bool:
        return self.request.POST.get("step") == "save"

    @transaction.atomic
    def _save(self, form: BirthForm, birth: ReportedBirth) -> HttpResponse | None:
        """Only what was on the screen is saved. If an answer or the profile has changed since, that is shown first."""
        name = form.cleaned_data["name"]
        if self.profile:
            self.profile = lock_profile(self.profile)
        if not self.request.POST.get("seen", "").startswith(self._fingerprint(name, birth)):
            return None
        if self.profile:
            revisions.edit_profile(self.profile, name, birth)
        profile = self.profile or revisions.add_profile(signed_in_user(self.request), name, birth)
        replace(self.draft, typed={}, profile_id=profile.pk).keep(self.request)
        if self.is_new and not self.draft.back_to:
            return redirect(f"/?profile={profile.pk}")
        messages.success(self.request, _("The details are saved."))
        return redirect(self.draft.back_to or "accounts:profiles")

    def _overwrites(self, name: str, birth: ReportedBirth) -> Profile | None:
        """The profile, if saving would replace details of it that this form has not shown."""
        profile = self.profile
        if not profile or (name, birth) == (profile.name, ReportedBirth.of(profile.current)):
            return None
        based_on = self.draft.typed.get("based_on", "" if self.is_new else version_of(profile))
        return profile if based_on != version_of(profile) else None

    def _fingerprint(self, name: str, birth: ReportedBirth) -> str:
        """Of the summary and then of its warning, which the second half of a double click no longer needs."""
        warning = version_of(overwritten) if (overwritten := self._overwrites(name, birth)) else ""
        return sha256(repr(replace(birth, typed={})).encode()).hexdigest() + warning

    def _form_page(self, form: BirthForm) -> HttpResponse:
        typed = form.typed()
        # Answers that led to a refusal are asked for again.
        answers = {name: typed[name] for name in QUESTIONS if name in typed and not form.non_field_errors()}
        box = search_box(typed.get("place_query", ""), typed.get("place", ""))
        return self._render("accounts/intake.html", typed, answers, {"form": form, "zones": _ZONES, **box})

    def _review_page(self, form: BirthForm, review: Review) -> HttpResponse:
        typed, name = form.typed(), form.cleaned_data["name"]
        page: dict[str, Any] = {"review": review, "typed": typed}
        if review.birth and review.given_day:
            revision, current = review.birth.as_revision(), self.profile.current if self.profile else None
            adopted = current if current and current.is_adopted else None
            overwritten = self._overwrites(name, review.birth)
            page |= {
                "birth": describe(revision),
                "surroundings": form.cleaned_data["by_hand"] and surroundings(revision.latitude, revision.longitude),
                "seen": self._fingerprint(name, review.birth),
                "other_day": revision.local_time.date() != review.given_day and long_date(review.given_day),
                "changes_chart": current and review.birth != ReportedBirth.of(current),
                "replaces_adoption": adopted and review.birth != ReportedBirth.of(adopted),
                "overwrites": overwritten and describe(overwritten.current),
            }
        fields = {name: typed[name] for name in form.fields if name in typed}
        return self._render("accounts/review.html", typed, fields, page)

    def _render(
        self, template: str, typed: dict[str, str], carried: dict[str, str], page: dict[str, Any]
    ) -> HttpResponse:
        context = {
            "profile": self.profile,
            "is_self": self.is_self,
            "draft": self.draft,
            "answers_for": answers_for(typed),
            "carried": carried,
            "own_address": f"{self.request.path}?draft={self.draft.key}",
        }
        return render(self.request, template, context | page)


def sent(request: HttpRequest) -> dict[str, str]:
    based_on = {"based_on": request.POST["based_on"][:64]} if "based_on" in request.POST else {}
    return BirthForm(request.POST).typed() | based_on


def version_of(profile: Profile) -> str:
    return sha256(f"{profile.current_id} {profile.name}".encode()).hexdigest()[:16]
