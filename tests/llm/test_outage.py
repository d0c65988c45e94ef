import pytest

from billing import ledger
from consult.models import Incident
from jyotisha.ops.loopback_model import Say


@pytest.mark.parametrize(
    ("response", "diagnosis"),
    [
        (Say(status=529), "HTTP 529"),
        (Say(status=401), "JYOTISHA_LLM_API_KEY"),
        (Say("Half a sente", ending="error"), "overloaded_error"),
    ],
)
def test_while_the_provider_is_down_the_guide_answers_labelled_and_free(chat, model, owner, response, diagnosis):
    model.otherwise = lambda request: response
    reply = chat.ask(topic="career")

    assert (reply.status, reply.author, reply.is_reading) == ("complete", "guide", True)
    assert len(reply.text) > 200 and "Half a" not in reply.text
    assert "so the built-in guide wrote this answer" in chat.text()
    assert ledger.balance(owner) == 100
    assert diagnosis in Incident.objects.get().diagnosis


def test_a_rejected_request_is_refunded_and_diagnosed(chat, model, owner):
    model.queue(Say(status=400, body={"error": {"type": "invalid_request_error", "message": "max_tokens too large"}}))
    reply = chat.ask(topic="career")
    assert (reply.status, reply.text, ledger.balance(owner)) == ("failed", "", 100)
    assert "JYOTISHA_LLM_MAX_TOKENS" in Incident.objects.get().diagnosis
