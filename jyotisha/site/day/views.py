from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from consult.people import person_of, today_for
from jyotisha.accounts.access import signed_in_user
from jyotisha.accounts.intake.wording import lunar_date
from jyotisha.accounts.locks import lock_account
from jyotisha.accounts.models import Profile
from jyotisha.astro.panchanga import LAST_DATE
from jyotisha.site.day import pages
from jyotisha.site.day.changes import next_changes
from jyotisha.site.day.feed import calendar_of
from jyotisha.site.models import CalendarFeed

_OWN = Profile.objects.filter(is_self=True).select_related("current")


@login_required
def today(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if not (profile := _OWN.filter(owner=user).first()):
        return redirect("accounts:new_profile")
    person = person_of(profile)
    born = person.natal.born
    now = max(today_for(profile), born)
    try:
        day = forms.DateField(required=False).clean(request.GET.get("date")) or now
    except forms.ValidationError:
        day = None
    if not (day and born <= day <= LAST_DATE):
        messages.warning(request, _("Days can be shown from your birth to %(year)d.") % {"year": LAST_DATE.year})
        day = now
    feed = CalendarFeed.objects.filter(owner=user).first()
    address = request.build_absolute_uri(reverse("site:feed", query={"key": feed.key})) if feed else ""
    context = {
        "profile": profile,
        "city": person.life.city,
        "day": day,
        "today": now,
        "lunar": lunar_date(day),
        "changes": next_changes(person.natal, now),
        "feed": address,
        "subscription": "webcal:" + address.partition(":")[2],
    }
    shown = pages.day_context(person, day, now) | pages.month_context(person, day, born, LAST_DATE)
    return render(request, "site/today.html", context | shown)


@login_required
@require_POST
@transaction.atomic
def change_feed(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    lock_account(user.pk)
    if "revoke" in request.POST:
        CalendarFeed.objects.filter(owner=user).delete()
        messages.success(request, _("The calendar's address no longer works."))
        return redirect("site:today")
    CalendarFeed.objects.get_or_create(owner=user, defaults={"language": request.LANGUAGE_CODE})
    return redirect(reverse("site:today", fragment="feed"))


@never_cache
@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    """The key is in the query, which no log keeps."""
    found = get_object_or_404(CalendarFeed, key=request.GET.get("key", "").replace("\0", ""), owner__is_active=True)
    profile = get_object_or_404(_OWN, owner=found.owner_id)
    with translation.override(found.language):
        person, page = person_of(profile), request.build_absolute_uri(reverse("site:today"))
        content = calendar_of(person, max(today_for(profile), person.natal.born), found.key, page)
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")
