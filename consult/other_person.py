"""From someone else's birth, typed in a conversation, to a form for their profile."""

from dataclasses import asdict

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from consult.access import owned_answer
from consult.exchanges import question_of
from consult.questions.question import TypedBirth
from jyotisha.accounts.access import signed_in_user
from jyotisha.accounts.intake.prefill import open_filled_form


@login_required
def add_person(request: HttpRequest, pk: int) -> HttpResponse:
    reply = owned_answer(signed_in_user(request), pk)
    question = question_of(reply)
    birth = (question and question.birth) or TypedBirth()
    conversation = reverse("consult:conversation", args=[reply.conversation_id])
    return open_filled_form(request, f"message-{reply.pk}", conversation, **asdict(birth))
