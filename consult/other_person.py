"""From someone else's birth, typed in a conversation, to a form for their profile."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from consult.models import Message
from consult.questions.question import TypedBirth
from jyotisha.accounts.intake.prefill import open_filled_form


def open_their_form(request: HttpRequest, message: Message, birth: TypedBirth) -> HttpResponse:
    """`message` must be the signed-in user's. Saving the form leads back to its conversation."""
    conversation = reverse("consult:conversation", args=[message.conversation_id])
    return open_filled_form(request, f"message-{message.pk}", conversation, **asdict(birth))
