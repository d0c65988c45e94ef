from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from jyotisha.accounts.access import owned_profile
from jyotisha.accounts.charts import tables, vocabulary
from jyotisha.accounts.charts.drawing import Style, chart_svg
from jyotisha.accounts.charts.natal import natal_of
from jyotisha.accounts.charts.stability import Stability
from jyotisha.accounts.charts.timeline import narayana_timeline, vimshottari_timeline
from jyotisha.accounts.intake.wording import describe
from jyotisha.astro.chart import Chart
from jyotisha.astro.instants import julian_day
from jyotisha.astro.vargas import DIVISIONS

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
    }
    return render(request, "charts/page.html", context | _drawings(request, chart, window))
