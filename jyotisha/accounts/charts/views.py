from dataclasses import asdict

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.decorators.http import require_POST

from jyotisha.accounts.access import owned_profile
from jyotisha.accounts.charts import student, tables, vocabulary
from jyotisha.accounts.charts.drawing import Style, chart_svg
from jyotisha.accounts.charts.natal import natal_of
from jyotisha.accounts.charts.stability import Stability
from jyotisha.accounts.charts.timeline import narayana_timeline, vimshottari_timeline
from jyotisha.accounts.intake.wording import describe
from jyotisha.accounts.revisions import choose_conventions
from jyotisha.astro.chart import Chart
from jyotisha.astro.conventions import Conventions
from jyotisha.astro.instants import julian_day
from jyotisha.astro.vargas import DIVISIONS
from jyotisha.astro.zodiac import SEVEN_PLANETS
from jyotisha.judgement.natal import Natal
from jyotisha.language.birth_dates import read_day
from jyotisha.problems import Problem

_MOST_READ_DIVISIONS = (1, 4, 7, 9, 10, 24)
_FIRST_VIEW = {"division": 9, "style": Style.NORTH.value}


class DrawingForm(forms.Form):
    division = forms.TypedChoiceField(
        coerce=int,
        choices=[
            (n, format_lazy("D{} {} · {}", n, vocabulary.DIVISION_NAMES[n], vocabulary.DIVISION_SUBJECTS[n]))
            for n in DIVISIONS
        ],
        error_messages={"invalid_choice": gettext_lazy("There is no such divisional chart. Choose one from the list.")},
    )
    style = forms.ChoiceField(
        choices=Style, error_messages={"invalid_choice": gettext_lazy("Charts are drawn North or South Indian style.")}
    )


class ConventionsForm(forms.Form):
    ayanamsa = forms.ChoiceField(label=pgettext_lazy("chart page", "Ayanamsa"), choices=vocabulary.AYANAMSA_NAMES)
    node = forms.ChoiceField(label=pgettext_lazy("chart page", "Rahu and Ketu"), choices=vocabulary.NODE_NAMES)


def _transits(request: HttpRequest, natal: Natal, style: str) -> dict[str, object]:
    typed, problem = request.GET.get("on", "").strip(), ""
    try:
        day = read_day(typed) if typed else timezone.localdate()
        sky = student.sky_on(natal, day)
    except Problem as refusal:
        problem, day = _(refusal.message), timezone.localdate()
        sky = student.sky_on(natal, day)
    return {
        "is_asked": bool(typed),
        "typed": typed if problem else day.isoformat(),
        "day": day,
        "problem": problem,
        "svg": chart_svg(natal.chart, style=style, with_degrees=False, sky=sky),
        "rows": student.transits(natal.chart, sky),
    }


def _drawings(request: HttpRequest, chart: Chart, window: Stability) -> dict[str, object]:
    """D1 beside the chosen division. The choices last for the session."""
    chosen = request.session.get("chart_drawing", _FIRST_VIEW)
    asked = DrawingForm(chosen | request.GET.dict())
    if asked.is_valid() and asked.cleaned_data != chosen:
        chosen = request.session["chart_drawing"] = asked.cleaned_data
    return {
        "form": DrawingForm(initial=chosen),
        "errors": [error for errors in asked.errors.values() for error in errors],
        "drawings": [
            {
                "title": f"D{division} {vocabulary.DIVISION_NAMES[division]}",
                "svg": chart_svg(chart, division, chosen["style"]),
                "ascendant": window.ascendant(division),
            }
            for division in (1, chosen["division"])
        ],
    }


@login_required
def chart_page(request: HttpRequest, pk: int) -> HttpResponse:
    profile = owned_profile(request.user, pk)
    revision = profile.current
    chart = natal_of(revision).chart
    window = Stability(revision)
    # The window of a birth today may not have ended yet, and no dasha runs before a birth.
    now = max(timezone.now(), revision.window_end)
    today = julian_day(now)
    vimshottari = vimshottari_timeline(chart, revision, now)
    context = {
        "profile": profile,
        "birth": describe(revision),
        "ayanamsa": tables.degrees_and_minutes(float(chart.ayanamsa)),
        "positions": tables.positions(chart, window),
        "ascendants": [window.ascendant(n) for n in _MOST_READ_DIVISIONS],
        "other_ascendants": [window.ascendant(n) for n in DIVISIONS if n not in _MOST_READ_DIVISIONS],
        "window_ends": [revision.clock(end) for end in (revision.window_start, revision.window_end)],
        "facts": window.other_facts(today),
        "vimshottari": vimshottari,
        "running": tables.running_dashas(vimshottari, window, today),
        "dasha_drift": window.dasha_drift(),
        "narayana": narayana_timeline(chart, revision, now),
        "transits": tables.slow_transits(chart, today),
        "sade_sati": tables.sade_sati(chart, today),
        "yogas": tables.yogas(chart, window),
        "karakas": tables.karakas(chart, window),
        "signs": tables.signs(chart, window),
        "shadbala": student.shadbala(chart),
        "shadbala_parts": vocabulary.SHADBALA_PART_NAMES,
        "bindus": student.bindus(chart, window),
        "planets": [vocabulary.BODY_ABBREVIATIONS[planet] for planet in SEVEN_PLANETS],
        "panchanga": student.birth_panchanga(chart, window),
        "conventions_form": ConventionsForm(initial=asdict(revision.conventions)),
    }
    drawings = _drawings(request, chart, window)
    transit = _transits(request, natal_of(revision), request.session.get("chart_drawing", _FIRST_VIEW)["style"])
    return render(request, "charts/page.html", context | drawings | {"transit": transit})


@login_required
@require_POST
def set_conventions(request: HttpRequest, pk: int) -> HttpResponse:
    profile, form = owned_profile(request.user, pk), ConventionsForm(request.POST)
    if form.is_valid():
        choose_conventions(profile, Conventions(**form.cleaned_data))
        named = vocabulary.conventions_name(profile.current.conventions)
        messages.success(request, _("This chart and its readings now use: %(conventions)s.") % {"conventions": named})
    else:
        messages.error(request, _("This page is out of date. Reload it and try again."))
    return redirect("charts:chart", pk)
