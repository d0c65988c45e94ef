"""Changing one's email address.

allauth's own way takes any unverified address for the pending one, and would drop the only address of an account that
was never verified. Here nothing is stored until the new address has answered.
"""

import time
import unicodedata
from contextlib import suppress
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.authentication import get_authentication_records
from allauth.account.models import EmailAddress
from allauth.account.signals import email_confirmed
from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from django import forms
from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from jyotisha.accounts.access import signed_in_user
from jyotisha.accounts.locks import lock_account
from jyotisha.accounts.models import User
from jyotisha.problems import Problem

LINK_SECONDS = 24 * 60 * 60
FRESH_SIGN_IN_SECONDS = 5 * 60


class TypedEmailField(forms.EmailField):
    def to_python(self, value: Any) -> str | None:
        return super().to_python(unicodedata.normalize("NFKC", value or "").replace("。", ".").lower())


class NewEmailForm(forms.Form):
    """allauth's email page shows it, and throttles it."""

    email = TypedEmailField(label=gettext_lazy("New email address"), max_length=254)
    password = forms.CharField(
        label=gettext_lazy("Enter your password to confirm"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, **options: Any) -> None:
        super().__init__(**options)
        self._user = user
        records = get_authentication_records(context.request)
        if any(time.time() - record["at"] < FRESH_SIGN_IN_SECONDS for record in records):
            del self.fields["password"]

    def clean_email(self) -> str:
        if self.cleaned_data["email"] == self._user.email:
            raise forms.ValidationError(_("This is your address already."))
        return self.cleaned_data["email"]

    def clean_password(self) -> None:
        """Checked as a sign-in is, so that guesses count against the same limit."""
        password = self.cleaned_data["password"]
        if not get_adapter().authenticate(context.request, email=self._user.email, password=password):
            raise forms.ValidationError(_("That is not your password."))

    def save(self, request: HttpRequest) -> EmailAddress:
        """Whether another account has the address is told only to somebody who can read its mail."""
        email = self.cleaned_data["email"]
        key = signing.dumps(email, salt=_salt(self._user))
        link = request.build_absolute_uri(reverse("accounts:confirm_new_email", query={"key": key}))
        get_adapter().send_mail("account/email/new_address", email, {"link": link})
        sent = _("We sent a link to %(email)s. Your address changes when you open it.")
        messages.success(request, sent % {"email": email})
        return EmailAddress(user=self._user, email=email)


@login_required
def confirm(request: HttpRequest) -> HttpResponse:
    """Only for the account itself, or a mistyped address would hand it to a stranger."""
    user = signed_in_user(request)
    try:
        email = signing.loads(request.GET.get("key", ""), salt=_salt(user), max_age=LINK_SECONDS)
        if request.method != "POST":
            return render(request, "account/confirm_new_email.html", {"email": email})
        _change(request, user, email)
    except signing.BadSignature:
        messages.warning(request, _("This link has been used, has expired, or is for another account."))
    except Problem as problem:
        messages.error(request, problem.message)
    return redirect("account_email")


def _change(request: HttpRequest, user: User, email: str) -> None:
    former = user.email
    try:
        with transaction.atomic():
            lock_account(user.pk)
            User.objects.filter(pk=user.pk).update(email=email)
            EmailAddress.objects.filter(user=user).delete()
            address = EmailAddress.objects.create(user=user, email=email, verified=True, primary=True)
            # Deleting an account finds its traces in the audit trail by its address.
            LogEntry.objects.filter(object_repr__iexact=former).update(object_repr=email)
            email_confirmed.send(sender=EmailAddress, request=request, email_address=address)
    except IntegrityError:
        raise Problem("email_taken", _("Another account has this address, so yours has not changed.")) from None
    messages.success(request, _("Your email address has been changed."))
    with suppress(ImmediateHttpResponse):  # the change stands even if this mail fails
        get_adapter().send_mail("account/email/former_address", former, {"new": email})


def _salt(user: User) -> str:
    """A link stops working once the address or the password has changed."""
    return f"new-email:{user.pk}:{user.email}:{user.password}"
