"""A visitor's birth form. Only their browser keeps it."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse

from jyotisha.accounts.intake.forms import BirthForm
from jyotisha.accounts.intake.resolve import resolve
from jyotisha.accounts.revisions import ReportedBirth
from jyotisha.problems import Problem

NAME = "visit"
ACCEPTED_FOR = timedelta(days=1)


def keep(response: HttpResponse, typed: dict[str, str]) -> None:
    value = signing.dumps(typed, salt=NAME, compress=True)
    response.set_cookie(NAME, value, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax")


def typed_in(request: HttpRequest) -> dict[str, str]:
    try:
        return signing.loads(request.COOKIES.get(NAME, ""), salt=NAME, max_age=ACCEPTED_FOR)
    except signing.BadSignature:
        return {}


def birth_in(request: HttpRequest) -> ReportedBirth | None:
    form = BirthForm(typed_in(request))
    try:
        return resolve(form.details(), form.typed()).birth if form.is_valid() else None
    except Problem:
        return None
