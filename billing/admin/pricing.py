from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from billing.models import Policy, Price


class SettingAdmin(admin.ModelAdmin[Any]):
    """Rows that the code counts on: edited, never added or deleted."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        """Django's own message names the fields but not their values."""
        return "; ".join(f"{name}: {form.initial[name]} → {form.cleaned_data[name]}" for name in form.changed_data)


@admin.register(Price)
class PriceAdmin(SettingAdmin):
    list_display = fields = ("feature", "amount", "enabled")
    readonly_fields = ["feature"]


@admin.register(Policy)
class PolicyAdmin(SettingAdmin):
    list_display = ["__str__", "welcome_grant"]
