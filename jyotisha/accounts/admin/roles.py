"""Groups and their permissions, whose stored names are English, in the reader's language."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy, pgettext_lazy

from jyotisha.accounts.roles import READ_ONLY, name_of
from jyotisha.admin_tools import AuditedAdmin

_VERBS = {
    "view": pgettext_lazy("permission", "view"),
    "add": pgettext_lazy("permission", "add"),
    "change": pgettext_lazy("permission", "change"),
    "delete": pgettext_lazy("permission", "delete"),
}


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Permission) -> str:
        return _describe(obj)


def _describe(permission: Permission) -> str:
    verb = _VERBS.get(permission.codename.partition("_")[0], permission.name)
    return f"{permission.content_type.app_labeled_name} | {verb}"


admin.site.unregister(Group)


@admin.register(Group)
class RoleAdmin(AuditedAdmin, GroupAdmin):
    """The read-only role cannot be edited, since `migrate` resets it."""

    list_display = ["role"]
    actions = None

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        group = super().get_object(request, object_id, from_field)
        if group and group.name == READ_ONLY:
            group.name, group.is_built_in = name_of(group), True  # for the page's title, and never saved
        return group

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return not hasattr(obj, "is_built_in") and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return not hasattr(obj, "is_built_in") and super().has_delete_permission(request, obj)

    def get_fields(self, request: HttpRequest, obj: Group | None = None) -> Any:
        return ["name", "permissions" if obj is None or self.has_change_permission(request, obj) else "allowed"]

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest | None = None, **options: Any) -> Any:
        return PermissionsField(self._with_a_page(), label=db_field.verbose_name, required=False)

    @admin.display(description=pgettext_lazy("staff", "role"))
    def role(self, group: Group) -> str:
        return name_of(group)

    @admin.display(description=gettext_lazy("permissions"))
    def allowed(self, group: Group) -> str:
        held = self._with_a_page().filter(group=group)
        return format_html_join("", "<div>{}</div>", ([_describe(permission)] for permission in held))

    def _with_a_page(self) -> Any:
        """No other permission lets anybody do anything."""
        kinds = ContentType.objects.get_for_models(*self.admin_site._registry, for_concrete_models=False)
        return Permission.objects.filter(content_type__in=kinds.values()).select_related("content_type")
