from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from billing.admin.pricing import SettingAdmin
from jyotisha.admin_tools import AccountRowAdmin, ReadOnlyAdmin
from jyotisha.privacy.editions import TEXTS, publish
from jyotisha.privacy.models import Consent, Edition, Operator


@admin.register(Edition)
class EditionAdmin(SettingAdmin):
    list_display = ["__str__", "published_at"]
    ordering = ["-version"]
    explanation = gettext_lazy(
        "Written in Markdown. Saving publishes a new version, and every user is asked to agree to it. "
        "Earlier versions are kept as they were."
    )
    fieldsets = [(None, {"fields": TEXTS, "description": explanation})]

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return super().has_change_permission(request, obj) and obj in (None, Edition.objects.latest())

    def save_model(self, request: HttpRequest, obj: Edition, form: Any, change: bool) -> None:
        """The pages and the audit trail that follow are about the new version."""
        published = publish(form.cleaned_data)
        obj.pk, obj.version = published.pk, published.version

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        return [{"added": {}}]


@admin.register(Operator)
class OperatorAdmin(SettingAdmin):
    list_display = ["__str__", "name", "contact", "registration"]


@admin.register(Consent)
class ConsentAdmin(ReadOnlyAdmin, AccountRowAdmin):
    list_display = fields = ("created_at", "user", "edition", "provider", "allows_model")
    list_select_related = ["user", "edition"]
    search_fields = ["user__email", "pk"]
    search_help_text = gettext_lazy("A whole email address.")
