from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import pgettext_lazy

from consult.admin import TOKENS, TurnAdmin
from consult.models import Turn
from jyotisha.admin_tools import ReadOnlyAdmin, csv_response, list_link
from jyotisha.ops import overview
from jyotisha.ops.models import Overview, TokenUse


class PeriodForm(forms.Form):
    until = forms.DateField(
        label=pgettext_lazy("staff", "Last day"),
        required=False,
        validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 1, 1))],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )


@admin.register(Overview)
class OverviewAdmin(ReadOnlyAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.changelist_view), name="ops_overview_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form = PeriodForm({"until": request.GET.get("until") or timezone.localdate()})
        last = form.cleaned_data["until"] if form.is_valid() else None
        days = overview.figures_by_day(last or timezone.localdate())
        if "csv" in request.GET:
            rows = ([day, *figures.values()] for day, figures in days.items())
            return csv_response("overview.csv", ["day", *overview.HEADINGS], rows)
        context = {
            **self.admin_site.each_context(request),
            "title": capfirst(self.opts.verbose_name),
            "form": form,
            "models": overview.drops_by_model(max(days)),
            "headings": overview.HEADINGS.values(),
            "totals": [sum(figures[name] for figures in days.values()) for name in overview.HEADINGS],
            "days": [(_link_to_turns(day), figures.values()) for day, figures in days.items()],
        }
        return TemplateResponse(request, "admin/ops/overview.html", context)


def _link_to_turns(day: date) -> str:
    start, end = overview.midnight(day), overview.midnight(day + timedelta(days=1))
    return list_link(Turn, day.isoformat(), created_at__gte=start, created_at__lt=end)


@admin.register(TokenUse)
class TokenUseAdmin(TurnAdmin):
    list_display = ["id", "created_at", "account", "method_version", *TOKENS, "cost"]
    list_filter = ["created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[TokenUse]:
        return super().get_queryset(request).filter(model_calls__gt=0)
