from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache

from billing import codes, ledger, statement
from billing.models import Policy, Price
from jyotisha.accounts.models import User
from jyotisha.problems import Problem

LINES_PER_PAGE = 30


class RedeemForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Redeem code"),
        max_length=200,
        widget=forms.TextInput(
            {
                "placeholder": "XXXX-XXXX-…",
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
            }
        ),
    )


@login_required
@never_cache
def credits(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = RedeemForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            added = codes.redeem(user, form.cleaned_data["code"])
        except Problem as problem:
            form.add_error("code", forms.ValidationError(problem.message, problem.code))
        else:
            done = ngettext("%(amount)d credit was added.", "%(amount)d credits were added.", added)
            messages.success(request, done % {"amount": added})
            return redirect("billing:credits")
    page = Paginator(statement.entries_of(user), LINES_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "balance": ledger.balance(user),
        "prices": Price.objects.all(),
        "policy": Policy.objects.get(),
        "page": page,
        "lines": [statement.Line.of(entry) for entry in page],
    }
    return render(request, "billing/credits.html", context, status=429 if form.has_error("code", "throttled") else 200)
