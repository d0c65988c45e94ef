"""A chart and a short reading without an account. Nothing is stored, and no model is called."""

from datetime import date
from typing import Any

from allauth.account.forms import SignupForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from billing.models import Policy
from consult.answers.answering import answer
from consult.answers.situation import Person, Situation
from consult.guide.starters import YEAR_AHEAD, starter
from jyotisha.accounts.charts.drawing import chart_svg
from jyotisha.accounts.charts.natal import natal_of
from jyotisha.accounts.intake.drafts import Draft
from jyotisha.accounts.intake.forms import BirthForm
from jyotisha.accounts.intake.resolve import Review
from jyotisha.accounts.intake.steps import Intake
from jyotisha.accounts.intake.views import matching_places
from jyotisha.accounts.intake.wording import describe
from jyotisha.accounts.revisions import ReportedBirth
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import Natal
from jyotisha.site.throttle import throttled
from jyotisha.site.visit import cookie

_PARAGRAPHS_SHOWN = {Matter.GENERAL: 3, YEAR_AHEAD: 2}
_SUGGESTED = (Matter.CAREER, Matter.RELATIONSHIP, Matter.WEALTH)


class _UnkeptDraft(Draft):
    def keep(self, request: HttpRequest) -> None:
        """A session would be a row in the database."""


class _VisitorsIntake(Intake):
    def _is_confirmed(self, review: Review) -> bool:
        """The chart's page shows the summary, so it comes first only if there is something to answer or to notice."""
        is_plain = not (review.asked or review.summer_time or "by_hand" in self.request.POST)
        return is_plain or super()._is_confirmed(review)

    def _save(self, form: BirthForm, birth: ReportedBirth) -> HttpResponse:
        response = redirect("site:chart")
        cookie.keep(response, form.typed())
        return response

    def _render(
        self, template: str, typed: dict[str, str], carried: dict[str, str], page: dict[str, Any]
    ) -> HttpResponse:
        visiting = {"is_visitor": True, "frame": "public.html", "own_address": self.request.path}
        return super()._render(template, typed, carried, page | visiting)


@never_cache
@throttled("birth-form", 120)
def form(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("consult:home")
    return _VisitorsIntake(request, _UnkeptDraft(typed=cookie.typed_in(request)), None, is_self=True).respond()


@require_POST
@throttled("places", 600)
def places(request: HttpRequest) -> HttpResponse:
    return matching_places(request)


@never_cache
@throttled("chart", 30)
def chart(request: HttpRequest) -> HttpResponse:
    birth = None if request.user.is_authenticated else cookie.birth_in(request)
    if birth is None:
        return redirect("site:try")
    revision = birth.as_revision()
    natal = natal_of(revision)
    today = max(timezone.localdate(), natal.born)
    context = {
        "birth": describe(revision),
        "drawing": chart_svg(natal.chart),
        "character": _short_reading(Matter.GENERAL, natal, today),
        "year": _short_reading(YEAR_AHEAD, natal, today),
        "suggestions": [starter(name, today).text for name in _SUGGESTED],
        "form": SignupForm(),
        "grant": Policy.objects.get().welcome_grant,
    }
    return render(request, "site/chart.html", context)


def _short_reading(name: str, natal: Natal, today: date) -> str:
    whole = answer(starter(name, today).question, Situation(Person(natal), today))
    opening = whole.text.split("\n\n")[: _PARAGRAPHS_SHOWN[name]]
    return "\n\n".join([*opening, f"> {whole.note}"] if whole.note and whole.note not in opening else opening)
