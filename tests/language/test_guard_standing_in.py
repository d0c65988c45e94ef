"""What a user is shown, and charged, when a model's reply loses its answer."""

import pytest
from django.urls import reverse

from consult import exchanges
from jyotisha.ops.loopback_model import Call, Say

FALSE = "Your Venus is in Scorpio."


@pytest.mark.parametrize(
    "written",
    [
        f"Great question! {FALSE} Work hard.",
        "## Your career\n",
        "I'm sorry. I can't provide astrological predictions. Try a career coach.",
    ],
)
def test_the_servers_wording_takes_the_place_of_a_lost_answer(chat, model, written):
    model.queue(Say(written))
    reply = chat.ask(topic="career")

    assert reply.text.startswith(exchanges.answer_of(reply).text)
    assert (reply.status, reply.author, reply.turn.author) == ("complete", "fallback", "fallback")


def test_a_refusal_by_stop_reason_keeps_what_was_shown(chat, model):
    model.queue(Say("It looks steady. And", ending="refusal"))
    reply = chat.ask(topic="career")

    assert reply.text.startswith(f"It looks steady.\n\n{exchanges.answer_of(reply).text}")
    assert (reply.status, reply.author) == ("complete", "fallback")


def test_text_before_a_tool_call_does_not_greet_twice(chat, model):
    lookup = Call("divisional_chart", {"division": 9})
    model.queue(Say("Hello! Let me check your chart. ", lookup), Say("Hello! It looks steady."))
    assert chat.ask(topic="career").text.startswith("Hello! It looks steady.")


def test_staff_see_the_drop_rate_by_model(chat, model, admin_client, settings):
    model.queue(Say(f"It looks steady. {FALSE} So rest. Work hard."))
    assert chat.ask(topic="career").text.startswith("It looks steady. Work hard.")

    page = admin_client.get(reverse("admin:ops_overview_changelist"))
    [row] = page.context["models"]
    assert (row["model_name"], row["sentences"], row["dropped"]) == (settings.LLM_MODEL, 4, 2)
    assert "50.0%" in page.text
