"""Accounts and their roles. Profiles and birth details have no admin page."""

from typing import Any

from allauth.account import admin as allauth_admin
from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from jyotisha.accounts.models import User
from jyotisha.accounts.roles import name_of
from jyotisha.admin_tools import LargeTableAdmin, ReadOnlyAdmin, export_csv

# The admin's own sign-in form would go round allauth's rate limits and email verification.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Jyotisha"

ROLES = ["is_staff", "is_superuser", "groups"]


class RolesField(forms.ModelMultipleChoiceField[Group]):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Group) -> str:
        return name_of(obj)


class RoleFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        return [(group.pk, name_of(group)) for group in Group.objects.order_by("name")]


@admin.register(User)
class UserAdmin(LargeTableAdmin):
    """People sign up, change their passwords and delete their accounts themselves."""

    list_display = ["email", "balance", "records", "is_active", "is_staff", "date_joined"]
    fields = ["email", "balance", "records", "date_joined", "last_login", "is_active", *ROLES]
    list_select_related = ["wallet"]
    list_filter = ["is_active", "is_staff", ("groups", RoleFilter)]
    search_fields = ["email"]
    actions = [export_csv]
    export_fields = ["id", "email", "wallet__balance", "is_active", "is_staff", "is_superuser", "date_joined"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        is_fixed = "groups" in self.get_readonly_fields(request, obj) or not self.has_change_permission(request, obj)
        return ["roles" if is_fixed and name == "groups" else name for name in self.fields]

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        return RolesField(Group.objects.order_by("name"), label=db_field.verbose_name, required=False)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """Only a superuser gives roles or locks staff out, and never their own account."""
        fixed = ["email", "balance", "records", "roles", "date_joined", "last_login"]
        if obj is None or (request.user.is_superuser and obj != request.user):
            return fixed
        return [*fixed, *ROLES, *(["is_active"] if obj.is_staff else [])]

    @admin.display(description=pgettext_lazy("credits", "balance"))
    def balance(self, user: User) -> int:
        return user.wallet.balance if hasattr(user, "wallet") else 0

    @admin.display(description=gettext_lazy("groups"))
    def roles(self, user: User) -> str | None:
        return ", ".join(map(name_of, user.groups.all())) or None

    @admin.display(description=pgettext_lazy("staff", "records"))
    def records(self, user: User) -> str:
        lists = {
            "billing_wallet": pgettext("staff", "Wallet"),
            "billing_entry": pgettext("credits", "Statement"),
            "billing_order": pgettext("staff", "Orders"),
            "consult_turn": pgettext("staff", "Turns"),
            "rectification_case": pgettext("staff", "Cases"),
        }
        links = ((reverse(f"admin:{name}_changelist", query={"q": user.email}), text) for name, text in lists.items())
        return format_html_join(" · ", '<a href="{}">{}</a>', links)


admin.site.unregister(EmailAddress)


@admin.register(EmailAddress)
class EmailAddressAdmin(ReadOnlyAdmin, allauth_admin.EmailAddressAdmin):
    """allauth's page lets a mere viewer verify addresses, and an editor point a password reset at their own."""

    def has_verify_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("account.change_emailaddress")

    @admin.action(description=gettext_lazy("Mark the selected addresses as verified"), permissions=["verify"])
    def make_verified(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        unverified = list(queryset.filter(verified=False))
        super().make_verified(request, queryset)
        for address in unverified:
            self.log_change(request, address, pgettext("staff", "Marked as verified."))
