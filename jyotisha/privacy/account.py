"""The account page: signing out, taking one's data away, and leaving."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from billing import ledger
from jyotisha.accounts.access import signed_in_user
from jyotisha.privacy.account_deletion import delete_account
from jyotisha.privacy.export import export_account


class DeletionForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("Enter your password to confirm"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, *args: Any) -> None:
        super().__init__(*args)
        self._request = request

    def clean_password(self) -> None:
        """Checked as a sign-in is, so that guesses count against the same limit."""
        email, password = signed_in_user(self._request).email, self.cleaned_data["password"]
        if not get_adapter().authenticate(self._request, email=email, password=password):
            raise forms.ValidationError(_("That is not your password. Nothing was deleted."))


@sensitive_post_parameters("password")
@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = DeletionForm(request, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "privacy/account.html", {"form": form, "balance": ledger.balance(user)})
    delete_account(user)
    auth.logout(request)
    messages.success(request, _("Your account is deleted, with its birth details and messages."))
    return redirect("account_signup")


@never_cache
@login_required
def export(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        export_account(signed_in_user(request)),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": f'attachment; filename="jyotisha-{timezone.localdate()}.json"'},
    )
