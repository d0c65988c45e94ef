"""Opening the birth form with details that were typed somewhere else. They travel in the session, not the address."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from jyotisha.accounts.intake.drafts import Draft
from jyotisha.accounts.intake.periods import part_of_day_named, shichen_named
from jyotisha.accounts.models import BirthRevision
from jyotisha.language.clock import read_clock
from jyotisha.language.zones.names import split_zone
from jyotisha.problems import Problem

Kind = BirthRevision.TimeKind


def open_filled_form(
    request: HttpRequest, key: str, back_to: str, *, name: str, date: str, is_lunar: bool, time: str, place: str
) -> HttpResponse:
    """The same `key` opens the same form again, as it was left."""
    draft = Draft.find(request, key)
    if not draft.back_to:
        calendar = "lunar" if is_lunar else "gregorian" if date else ""
        typed = {"name": name, "calendar": calendar, "date": date, "place_query": place, **time_fields(time)}
        Draft(key, {each: value for each, value in typed.items() if value}, back_to=back_to).keep(request)
    return redirect(reverse("accounts:new_profile", query={"draft": key}))


def time_fields(text: str) -> dict[str, str]:
    try:
        read_clock(split_zone(text)[0])
    except Problem:
        if shichen := shichen_named(text):
            return {"time_kind": Kind.SHICHEN, "shichen": shichen}
        if part := part_of_day_named(text):
            return {"time_kind": Kind.PART_OF_DAY, "part_of_day": part, "time": text}
    return {"time_kind": Kind.REMEMBERED, "time": text} if text else {}
