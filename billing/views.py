from datetime import timedelta
from typing import Any

from csp.decorators import csp_update
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache

from billing import codes, ledger, statement, way_back
from billing.models import Order, Policy, Price
from billing.payments import orders, provider, recovery
from jyotisha.accounts.access import signed_in_user
from jyotisha.accounts.models import User
from jyotisha.problems import Problem

LINES_PER_PAGE = 30
FAILURE_SHOWN_FOR = timedelta(days=14)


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
    user = signed_in_user(request)
    way_back.remember(request)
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
    if provider.is_configured():
        recovery.check_due(orders.orders_of(user))
    page = Paginator(statement.entries_of(user), LINES_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "balance": ledger.balance(user),
        "prices": Price.objects.all(),
        "policy": Policy.objects.get(),
        "page": page,
        "lines": [statement.Line.of(entry) for entry in page],
        "packs": orders.packs_on_sale(),
        "delayed": _delayed_orders(user),
        "way_back": way_back.recall(request) or "/",
    }
    status = 429 if form.has_error("code", "throttled") else 200
    allow_checkout: Any = csp_update({"form-action": provider.current().origins if provider.is_configured() else []})
    return allow_checkout(render)(request, "billing/credits.html", context, status=status)


def _delayed_orders(user: User) -> list[Order]:
    """Payments that a bank has yet to confirm, and the latest one if it was refused."""
    begun = orders.orders_of(user).exclude(checkout_id="")
    latest = begun.filter(created_at__gt=timezone.now() - FAILURE_SHOWN_FOR)[:1]
    refused = [order for order in latest if order.status == Order.Status.FAILED]
    return [*refused, *begun.filter(status=Order.Status.PROCESSING)]
