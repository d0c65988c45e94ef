"""The legal texts, and agreeing to them."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from jyotisha.accounts.access import signed_in_user
from jyotisha.llm.provider import provider
from jyotisha.privacy.consent import ConsentForm
from jyotisha.privacy.models import Edition, Operator


@require_safe
def legal_text(request: HttpRequest, name: str, version: int | None = None) -> HttpResponse:
    current = Edition.objects.latest()
    edition = current if version is None else get_object_or_404(Edition, version=version)
    context = {
        "name": name,
        "edition": edition,
        "is_current": edition == current,
        "text": edition.text(name),
        "operator": Operator.objects.get(),
        "provider": provider(),
    }
    return render(request, "privacy/text.html", context)


@login_required
@require_POST
def agree(request: HttpRequest) -> HttpResponse:
    """htmx swaps only the banner, so whatever is being typed on the page stays."""
    form = ConsentForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    form.record(signed_in_user(request))
    return render(request, "privacy/answered.html") if request.headers.get("HX-Request") else redirect("ops:account")
