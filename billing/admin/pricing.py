from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from billing.models import Policy, Price, TokenPrice
from jyotisha.admin_tools import AuditedAdmin


class SettingAdmin(AuditedAdmin):
    """Rows that the code counts on: edited, never added or deleted."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(Price)
class PriceAdmin(SettingAdmin):
    list_display = fields = ("feature", "amount", "enabled")
    readonly_fields = ["feature"]


@admin.register(Policy)
class PolicyAdmin(SettingAdmin):
    list_display = ["__str__", "welcome_grant"]


@admin.register(TokenPrice)
class TokenPriceAdmin(AuditedAdmin):
    list_display = ["__str__", "since", "currency", "input", "cached", "output"]
