import json
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from consult.history import OLD_TIME_NOTE
from consult.models import Message
from jyotisha.accounts.revisions import adopt_time, undo_revision
from jyotisha.ops.loopback_model import Call, Say
from tests.support.cases import results_in
from tests.support.people import make_profile

TRUE = [
    "Your Sun is in Aries in the 10th house.",
    "In the D10, Mars is in Cancer.",
    "Saturn transits Aries from June 2027.",
    "Your Moon–Mercury period runs from June 2026 to November 2027.",
    "You were born at 14:20.",
]
INVENTED = [
    "Your Venus is in Scorpio.",
    "In the D10, Mars is in Leo.",
    "Your Saturn mahadasha runs from 2019 to 2038.",
    "You were really born at 14:47.",
    "There is an 80% chance of promotion.",
]


@pytest.fixture(autouse=True)
def fixed_day(monkeypatch):
    monkeypatch.setattr("django.utils.timezone.localdate", lambda: date(2026, 12, 25))


def adopt_another_minute(profile):
    birth = profile.current
    return adopt_time(profile, birth.window_start, birth.window_start, birth.instant, "tentative")


def test_the_model_gets_the_topics_facts_before_it_writes(chat, model):
    model.queue(Say("A reading."))
    reply = chat.ask(topic="career")

    [request] = model.requests
    method, context = request["system"]
    assert method["cache_control"] == {"type": "ephemeral"}
    assert [fact for fact in ("D10", "Cancer*", "2026-06", "14:32") if fact not in context["text"]] == []
    assert {tool["name"] for tool in request["tools"]} >= {"divisional_chart", "period", "compatibility"}
    assert (reply.author, reply.turn.method_version, reply.turn.output_tokens) == ("model", "reading-2", 50)
    assert "Rule-based" not in chat.text()


def test_the_model_is_told_what_the_guide_would_have_concluded(chat, model, settings):
    model.queue(Say("A reading."))
    chat.ask(topic="career")
    about = json.loads(model.requests[0]["system"][1]["text"].partition("\n")[0])

    settings.LLM_API_KEY = ""
    verdict = about["the_systems_verdict"].partition(". ")[0]
    assert "2027" in verdict
    assert verdict in chat.ask(topic="career").text


def test_only_our_settings_supply_the_key_and_the_address(chat, model, monkeypatch, settings):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", model.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "not ours")
    settings.LLM_API_KEY = ""
    assert chat.ask(topic="career").author == "guide"
    assert model.requests == []


def test_invented_statements_are_dropped_and_true_ones_stay(chat, model):
    text = " ".join(sentence for pair in zip(TRUE, INVENTED, strict=True) for sentence in pair)
    model.queue(Say(*(text[start : start + 7] for start in range(0, len(text), 7))))
    reply = chat.ask(topic="career")

    written, notes = reply.text.split("\n\n", 1)
    assert written.strip() == " ".join(TRUE)
    assert "14:32" in notes
    assert reply.turn.dropped_sentences == len(INVENTED)


def test_the_gate_knows_the_whole_chart_and_a_tool_adds_its_facts_to_the_basis(chat, model):
    claim = "Jupiter transits Sagittarius in 2043."
    model.queue(Say(claim, " So."), Say(Call("period", {"start": "2043-01-01", "end": "2043-12-31"})), Say(claim))
    unaided = chat.ask(topic="career")
    assert claim in unaided.text and "2043" not in json.dumps(unaided.basis)
    reply = chat.ask(topic="career")

    assert claim in reply.text
    assert "2043" in results_in(model.requests[-1])[0]["facts"]
    assert "2043" in json.dumps(reply.basis)


def test_a_match_shows_its_eight_parts(chat, model, owner):
    partner = make_profile(owner, is_self=False, name="Mei", local="1992-08-14 07:30")
    model.queue(Say(Call("compatibility", {"profile_id": partner.pk})), Say("You two have much in common."))
    chat.ask()

    parts = ("Varna", "Vashya", "Tara", "Yoni", "Maitri", "Gana", "Bhakoot", "Nadi")
    page = chat.text()
    assert [part for part in parts if part not in page] == []


def test_a_tool_cannot_reach_another_accounts_profile(chat, model, stranger):
    model.queue(Say(Call("compatibility", {"profile_id": stranger.profiles.get().pk})), Say("I cannot."))
    reply = chat.ask()
    assert results_in(model.requests[-1])[0]["error"] == "invalid_profile"
    assert "Wen" not in json.dumps([model.requests, reply.basis])


@pytest.mark.parametrize(
    "call",
    [
        Call("divisional_chart", {"division": 5}),
        Call("period", {"start": "2030-02-30", "end": "2031-01-01"}),
        Call("period", '{"start": "2030-01-01", "end": "2031-01-01"'),
        Call("no_such_tool", {}),
    ],
)
def test_a_bad_call_is_answered_under_its_id_and_the_turn_goes_on(chat, model, call):
    model.queue(Say(call), Say("Carrying on."))
    reply = chat.ask()

    asked, answered = model.requests[-1]["messages"][-2:]
    assert answered["content"][0]["tool_use_id"] == asked["content"][0]["id"]
    assert answered["content"][0]["is_error"]
    assert (reply.status, reply.turn.receipts.get().status) == ("complete", "failed")


def test_old_answers_carry_their_note_only_while_an_adoption_stands(chat, model, profile):
    model.otherwise = lambda request: Say(f"Answer {len(model.requests)}.")

    def notes_sent():
        chat.ask()
        sent = [m["content"] for m in model.requests[-1]["messages"] if m["role"] == "assistant"]
        return [text.startswith(OLD_TIME_NOTE) for text in sent]

    chat.ask()
    assert notes_sent() == [False]
    adoption = adopt_another_minute(profile)
    assert notes_sent() == [True, True]
    assert notes_sent() == [True, True, False]
    undo_revision(adoption)
    assert notes_sent() == [False] * 4


def lengthen(chat, turns, revision):
    for number in range(turns):
        chat.conversation.messages.bulk_create(
            [
                Message(conversation=chat.conversation, role="user", text=f"问题{number}"),
                Message(
                    conversation=chat.conversation,
                    role="assistant",
                    text="解读。" * 300,
                    revision=revision,
                    topic="career",
                ),
            ]
        )


@pytest.mark.parametrize("turns_since_adoption", [15, 195])
def test_a_long_conversation_fits_the_budget_and_its_summary_keeps_the_note(chat, model, profile, turns_since_adoption):
    model.otherwise = lambda request: Say("A reading.")
    chat.ask()
    lengthen(chat, 200 - turns_since_adoption, profile.current)
    lengthen(chat, turns_since_adoption, adopt_another_minute(profile))
    chat.ask("字" * 4000)

    request = model.requests[-1]
    assert len(json.dumps(request, ensure_ascii=False).encode()) < 46_000
    assert request["messages"][0]["role"] == "user"
    assert request["messages"][-3]["content"] == f"问题{turns_since_adoption - 1}"
    assert OLD_TIME_NOTE in request["system"][1]["text"]
    assert OLD_TIME_NOTE not in str(request["messages"])


def test_a_long_conversation_opens_with_one_page_and_no_more_queries(chat, profile):
    def opening():
        with CaptureQueriesContext(connection) as queries:
            page = chat.page().text
        return len(queries), page.count("<article")

    chat.ask(topic="career")
    lengthen(chat, 1, profile.current)
    queries, messages = opening()
    lengthen(chat, 200, profile.current)

    assert (messages, opening()) == (4, (queries, 30))
    oldest_shown = chat.conversation.messages.order_by("-pk")[29]
    earlier = chat.client.get(f"{chat.url}updates/", {"before": oldest_shown.pk}).text
    assert earlier.count("<article") == 30
    assert f'id="message-{oldest_shown.pk - 1}"' in earlier
