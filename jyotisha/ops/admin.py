from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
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
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from billing import money
from consult.admin import TOKENS, TurnAdmin
from consult.models import Turn
from jyotisha.admin_tools import ReadOnlyAdmin, csv_response, list_link
from jyotisha.ops import earnings, overview
from jyotisha.ops.models import Overview, TokenUse


class PeriodForm(forms.Form):
    until = forms.DateField(
        label=pgettext_lazy("staff", "Last day"),
        required=False,
        validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 1, 1))],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )


@dataclass(frozen=True)
class Column:
    name: str
    heading: StrOrPromise
    figures: Mapping[date, int | Decimal]
    decimals: int = 0

    def show(self, figure: int | Decimal) -> str:
        # A few turns cost less than a cent, which must not read as nothing.
        return f"{figure:,.{4 if 0 < figure < 1 else self.decimals}f}"


@admin.register(Overview)
class OverviewAdmin(ReadOnlyAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.changelist_view), name="ops_overview_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form = PeriodForm({"until": request.GET.get("until") or timezone.localdate()})
        last = form.cleaned_data["until"] if form.is_valid() else None
        last = last or timezone.localdate()
        days, costs = overview.figures_by_day(last), earnings.model_costs(*overview.period(last))
        counts = [
            Column(name, heading, {day: figures[name] for day, figures in days.items()})
            for name, heading in overview.HEADINGS.items()
        ]
        sums = [
            *_money("revenue", _("Revenue (%(currency)s)"), earnings.revenue(*overview.period(last))),
            *_money("model_cost", _("Model cost (%(currency)s)"), costs.by_currency),
        ]
        if "csv" in request.GET:
            columns = [*counts, *sums]
            rows = ([day, *(column.figures[day] for column in columns)] for day in days)
            return csv_response("overview.csv", ["day", *(column.name for column in columns)], rows)
        columns = [*counts[:2], *sums, *counts[2:]]
        context = {
            **self.admin_site.each_context(request),
            "title": capfirst(self.opts.verbose_name),
            "form": form,
            "models": overview.drops_by_model(last),
            "unpriced_models": sorted(costs.unpriced_models),
            "headings": [column.heading for column in columns],
            "totals": [column.show(sum(column.figures.values())) for column in columns],
            "days": [(_link_to_turns(day), [column.show(column.figures[day]) for column in columns]) for day in days],
        }
        return TemplateResponse(request, "admin/ops/overview.html", context)


def _money(name: str, heading: str, sums: earnings.ByCurrency) -> Iterator[Column]:
    for currency, figures in sorted(sums.items()):
        label = heading % {"currency": money.Currency(currency).label}
        yield Column(f"{name}_{currency}", label, figures, money.decimals(currency))


def _link_to_turns(day: date) -> str:
    start, end = overview.midnight(day), overview.midnight(day + timedelta(days=1))
    return list_link(Turn, day.isoformat(), created_at__gte=start, created_at__lt=end)


@admin.register(TokenUse)
class TokenUseAdmin(TurnAdmin):
    list_display = ["id", "created_at", "account", "model_used", "method", *TOKENS, "cost"]
    list_filter = ["created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[TokenUse]:
        return super().get_queryset(request).filter(model_calls__gt=0)
