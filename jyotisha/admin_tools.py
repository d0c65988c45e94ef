"""What the admin pages of every app share."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.forms import BoundField
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

MAX_EXPORT_ROWS = 200_000
PAGES_COUNTED_AHEAD = 200


class CappedPaginator(Paginator[Any]):
    """Stops counting at `cap` rows, so that opening a list never reads the whole table."""

    def __init__(self, rows: QuerySet[Any], per_page: int, cap: int) -> None:
        super().__init__(rows, per_page)
        self._counted = rows.order_by().values("pk")[:cap]

    @cached_property
    def count(self) -> int:
        return self._counted.count()


class AuditedAdmin(admin.ModelAdmin[Any]):
    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        """Django's own message names the fields but not their values."""
        if add:
            return super().construct_change_message(request, form, formsets, add)
        return "; ".join(_describe_change(form[name]) for name in form.changed_data)


def _describe_change(field: BoundField) -> str:
    """The trail outlives accounts, so free text, which may be about one, stays out of it."""
    if isinstance(field.field.widget, forms.Textarea):
        return str(field.label)
    before, after = (_in_words(field.field, value) for value in (field.initial, field.form.cleaned_data[field.name]))
    return f"{field.label}: {before} → {after}"


def _in_words(field: forms.Field, value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(field, forms.ModelMultipleChoiceField):
        return ", ".join(map(field.label_from_instance, value)) or "-"
    return str(dict(getattr(field, "choices", ())).get(value, "-" if value is None else value))


class LargeTableAdmin(AuditedAdmin):
    """Newest first, and quick at any size provided that subclasses search and sort only by indexed columns."""

    ordering = ["-pk"]
    sortable_by = []
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    # Lookups for `export_csv`, such as "wallet__user__email". List that action to offer it.
    export_fields: Sequence[str] = []

    def get_paginator(self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *args: Any) -> Paginator[Any]:
        """The cap moves with the page, so every row can still be reached."""
        page = request.GET.get("p", "")
        passed = int(page) if page.isdecimal() and len(page) < 10 else 0
        return CappedPaginator(queryset, per_page, cap=(passed + PAGES_COUNTED_AHEAD) * per_page)

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest) -> bool:
        """Django would filter by any column named in the address, which reveals one that the pages leave out."""
        shown = [*self.list_display, *self.list_filter, *(self.fields or ())]
        plain = (field for field in self.opts.fields if not (field.is_relation or field.primary_key))
        hidden = [field.name for field in plain if field.name not in shown]
        return lookup.split("__")[0] not in hidden and super().lookup_allowed(lookup, value, request)


class ReadOnlyAdmin(LargeTableAdmin):
    """Not even a superuser can add, change or delete."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class AccountRowAdmin(LargeTableAdmin):
    """Rows that belong to an account, searched by one indexed column: an OR across joins would read every row.

    `search_fields` lists the email's lookup, and then the reference's.
    """

    search_help_text = gettext_lazy("A whole email address, or a reference such as turn:12.")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        term = "".join(unicodedata.normalize("NFKC", search_term).lower().split())
        by_email, by_reference = self.search_fields
        if not term:
            return queryset, False
        if "@" in term or not by_reference.endswith("pk"):
            return queryset.filter(**{by_email if "@" in term else by_reference: term}), False
        number = re.fullmatch(r"(?:[a-z]+:?)?(\d{1,18})", term)
        return queryset.filter(**{by_reference: int(number[1])}) if number else queryset.none(), False


def list_link(model: type[Model], text: object, **filters: object) -> str:
    address = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist", query=filters)
    return format_html('<a href="{}">{}</a>', address, text)


def admin_link(row: Model, text: object = None) -> str:
    address = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}">{}</a>', address, row if text is None else text)


def as_code(value: object) -> str:
    """A name or a diagnosis that programs wrote, which is the same in every language."""
    return format_html('<code translate="no">{}</code>', value) if value else "-"


def code_column(name: str, label: StrOrPromise) -> Any:
    return staticmethod(admin.display(description=label)(lambda row: as_code(getattr(row, name))))


@admin.action(description=gettext_lazy("Export the selected rows as CSV"), permissions=["view"])
def export_csv(model_admin: Any, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
    if rows.count() > MAX_EXPORT_ROWS:
        message = _("An export holds at most %(limit)d rows. Please narrow the list with a filter.")
        model_admin.message_user(request, message % {"limit": MAX_EXPORT_ROWS}, messages.ERROR)
        return None
    fields = model_admin.export_fields
    return csv_response(f"{model_admin.opts.model_name}.csv", fields, rows.values_list(*fields).iterator())


def csv_response(filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    response.write("\N{BYTE ORDER MARK}")  # or Excel reads Chinese in the system's code page
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows([_cell(value) for value in row] for row in rows)
    return response


def _cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe. Numbers stay numbers."""
    if value is None or isinstance(value, int | float | Decimal):
        return value
    if isinstance(value, datetime):
        return timezone.localtime(value).isoformat(" ", "seconds")
    text = str(value)
    is_formula = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text


# Django's own Chinese catalogue lacks these.
UNTRANSLATED_BY_DJANGO = (
    gettext_lazy("Model name"),
    gettext_lazy("Add link"),
    gettext_lazy("Change or view list link"),
)
