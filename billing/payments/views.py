from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from billing import way_back
from billing.models import Order
from billing.payments import orders, provider, recovery, settlement
from jyotisha.accounts.access import signed_in_user
from jyotisha.problems import Problem


@login_required
def buy(request: HttpRequest) -> HttpResponse:
    # Signing in again, after the button was pressed on a stale page, comes back here with a GET.
    if request.method != "POST":
        return redirect("billing:credits")

    def paid_url(order: Order) -> str:
        return request.build_absolute_uri(reverse("billing:paid", query={"order": order.key}))

    try:
        pack = forms.ModelChoiceField(orders.packs_on_sale()).clean(request.POST.get("pack"))
        cancel_url = request.build_absolute_uri(reverse("billing:credits"))
        return HttpResponseRedirect(orders.place(signed_in_user(request), pack, paid_url, cancel_url))
    except forms.ValidationError:
        messages.error(request, _("This pack is not on sale, and you have not been charged."))
    except Problem as problem:
        messages.error(request, problem.message)
    return redirect("billing:credits")


@login_required
def paid(request: HttpRequest) -> HttpResponse:
    """Where the provider sends the buyer. Coming here proves nothing, so we ask."""
    try:
        key = forms.UUIDField().clean(request.GET.get("order"))
        order = orders.orders_of(signed_in_user(request)).get(key=key)
    except (forms.ValidationError, Order.DoesNotExist):
        return redirect("billing:credits")
    if order.status in Order.UNFINISHED and provider.is_configured():
        recovery.check(order)
    if order.status == Order.Status.PAID:
        thanks = ngettext(
            "Thank you. %(amount)d credit was added.", "Thank you. %(amount)d credits were added.", order.credits
        )
        messages.success(request, thanks % {"amount": order.credits})
        return redirect(way_back.recall(request) or "billing:credits")
    if order.status == Order.Status.OPEN:
        messages.warning(request, _("We have no word of your payment yet. If you paid, the credits will follow."))
    return redirect("billing:credits")


@csrf_exempt
@require_POST
def webhook(request: HttpRequest) -> HttpResponse:
    """Stripe sends again, for three days, whatever is not answered with a success."""
    if not provider.is_configured():
        raise Http404
    try:
        news = provider.current().read_notice(request.body, request.headers)
    except provider.BadNotice:
        return HttpResponse(status=400)
    except provider.ProviderError:
        return HttpResponse(status=503)
    if news:
        settlement.hear(news)
    return HttpResponse()
