from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from jyotisha.accounts.access import owned_profile
from jyotisha.accounts.life.actions import change_life
from jyotisha.accounts.life.forms import LifeForm, form_values
from jyotisha.accounts.places.page import search_box


@login_required
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    profile = owned_profile(request.user, pk)
    form = LifeForm(request.POST or None, initial=form_values(profile.life))
    if form.is_valid():
        change_life(profile, form.changes())
        messages.success(request, _("The details are saved."))
        return redirect("accounts:profiles")
    box = search_box(form["place_query"].value() or "", form["place"].value() or "")
    return render(request, "accounts/life.html", {"profile": profile, "form": form, **box})


@login_required
@require_POST
def save_told(request: HttpRequest, pk: int) -> HttpResponse:
    """The offer under a reply. The chat fetches what changed by itself."""
    profile, form = owned_profile(request.user, pk), LifeForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    change_life(profile, form.changes())
    return HttpResponse(status=204)
