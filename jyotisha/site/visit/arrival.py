"""Signing up keeps what the visitor typed."""

from django.http import HttpRequest, HttpResponse

from jyotisha.accounts.models import User
from jyotisha.accounts.revisions import create_profile, has_own_profile
from jyotisha.site.models import FirstQuestion
from jyotisha.site.visit import cookie


def keep_what_was_typed(request: HttpRequest, user: User, **signal: object) -> None:
    if not has_own_profile(user) and (birth := cookie.birth_in(request)):
        create_profile(user, birth.typed["name"], birth, is_self=True)
    if question := request.POST.get("question", "").replace("\0", "").strip():
        FirstQuestion.objects.create(owner=user, text=question)


def forget_the_visit(request: HttpRequest, response: HttpResponse, **signal: object) -> None:
    if cookie.NAME in request.COOKIES:
        response.delete_cookie(cookie.NAME)


def take_first_question(user: User) -> str:
    """Given once, since the composer keeps its own draft from then on."""
    waiting = FirstQuestion.objects.filter(owner=user).first()
    if waiting is None:
        return ""
    waiting.delete()
    return waiting.text
