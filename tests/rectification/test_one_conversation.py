"""A case shares its conversation with the consultation."""

import json
import re

import pytest
from django.db.backends.utils import CursorWrapper

from billing import ledger
from consult.models import Conversation
from jyotisha.benchmarks import prompts
from jyotisha.ops.loopback_model import Call, Say
from rectification.interview import actions
from tests.support.cases import LIFE, open_case, recording
from tests.support.chat import text_of
from tests.support.embeddings import require_embedding_model

MARK = "Something is under way here"
MOVED = "2011年7月搬到成都"


@pytest.fixture
def interview(chat):
    return open_case(chat)


@pytest.fixture
def with_model(chat, model):
    model.otherwise = lambda request: Say("Thank you.")
    return open_case(chat)


def test_a_case_has_no_page_and_no_sidebar_entry_of_its_own_and_marks_its_conversation(chat, interview):
    home = chat.client.get("/").text
    assert (home.count(f'href="{chat.url}"'), home.count(MARK), "/cases/" in home) == (1, 1, False)
    assert chat.client.get(interview.url)["Location"] == chat.url
    assert "Question 1 of at most 12 10 credits, charged once" in chat.text()
    interview.must("end")
    assert MARK not in chat.client.get("/").text


def test_the_composer_goes_to_the_case_until_it_is_paused_and_again_once_it_is_resumed(chat, interview, owner):
    reply = chat.ask("Hmm")
    assert reply.turn.kind == "rectification"
    question, wording = interview.case.focus, reply.text.split("**")[-2]

    interview.must("back")
    assert "Rectification paused" in chat.text()
    assert chat.ask("And my money?", topic="wealth").is_reading
    assert not chat.conversation.messages.filter(role="divider").exists()

    for _double_click in range(2):
        assert wording in interview.must("resume").text
    assert chat.conversation.messages.filter(text__contains="pick up where").count() == 1
    assert (chat.ask("Hmm").turn.kind, interview.case.focus, ledger.balance(owner)) == ("rectification", question, 98)


def test_resuming_after_the_result_brings_its_card_down_to_the_end(chat, interview):
    interview.deliver().must("back")
    chat.ask("And my money?", topic="wealth")
    assert interview.must("resume").card == "delivery"
    assert chat.text().count("Best-fitting range") == 1


def test_a_tab_that_still_shows_the_case_is_not_charged_for_a_reading(chat, interview, owner):
    shown = re.search(r'name="turn_price" value="(\d+)"', chat.page().text)[1]
    interview.must("back")
    assert chat.send("And my money?", topic="wealth", turn_price=shown).status_code == 409
    assert ledger.balance(owner) == 99


@pytest.mark.parametrize("question", ["我明年的财运怎么样？", "When will I get married?"])
def test_a_chart_question_is_neither_scored_nor_charged_and_can_be_asked_with_a_click(chat, interview, owner, question):
    require_embedding_model()
    reply = chat.ask(question)
    assert "We can pause here and ask it" in reply.text
    assert (interview.events, interview.case.questions_asked, ledger.balance(owner)) == ([], 1, 99)
    assert "Pause and ask it1 credit" in chat.text()

    for _double_click in range(2):
        answer = interview.must("ask", reply=reply.pk, turn_price=1)
    assert (answer.turn.question.text, answer.is_reading) == (question, True)
    assert (interview.case.paused, ledger.balance(owner)) == (True, 98)


def test_a_model_gives_no_reading_inside_a_case(chat, with_model, model):
    model.queue(Say(Call("offer_pause", {})), Say("Next year will be rich."))
    reply = chat.ask("And what comes after?")
    assert ("rich" in reply.text, "Pause and ask it" in chat.text()) == (False, True)


def test_a_cases_replies_cannot_be_retried_rated_or_stopped(chat, interview, monkeypatch):
    reply = interview.add(LIFE[1])
    interview.must("back")
    assert "/retry/" not in chat.page().text
    assert [chat.post(f"/messages/{reply.pk}/{act}/").status_code for act in ("retry", "rate", "offer")] == [404] * 3

    monkeypatch.setattr("consult.turns.leases.claim", lambda turn_id: None)
    interview.tell(MOVED)
    chat.post(f"{chat.url}stop/")
    assert chat.last.is_pending


def test_a_finished_case_folds_into_one_card_and_leaves_what_was_asked_meanwhile(chat, interview):
    interview.add(LIFE[0])
    interview.must("back")
    chat.ask("And my money?", topic="wealth")
    interview.deliver().must("end")

    page = chat.page().text
    roles = re.findall(r'<article id="message-\d+" class="message (\w+)"', page)
    assert roles == ["user", "assistant", "user", "assistant", "divider", "divider"]
    card = page.partition("data-folds")[2].partition("</article>")[0]
    assert all(words in card for words in ("Best-fitting range", "Which turning points", "October 2012"))


def test_a_button_of_an_earlier_case_leaves_the_present_one_alone(chat, interview):
    interview.must("end")
    second = open_case(chat)
    second.must("end", case=interview.case.pk)
    assert second.case.status == "open"


def test_limits_and_quotations_count_only_the_cases_own_turns(chat, model, monkeypatch):
    model.otherwise = lambda request: Say("Thank you.")
    for topic in ("career", "wealth"):
        chat.ask(MOVED, topic=topic)
    monkeypatch.setattr(actions, "MAX_TURNS", 1)
    interview = open_case(chat)
    model.queue(recording((MOVED, "relocation")))

    assert interview.tell("Hmm").turn.receipts.get().code == "invalid_quote"
    assert "up to 1 turns" in text_of(interview.do("tell", text="Hmm"))


def test_the_consulting_model_gets_a_case_as_its_events_and_outcome(chat, with_model, model):
    time = with_model.adopt()
    with_model.must("keep")
    chat.ask("And my money?", topic="wealth")

    sent = json.dumps(model.requests[-1])
    assert f"changed the time to {time}, with tentative support" in sent
    assert "Married (October 2012)" in sent
    assert not any(words in sent for words in ("Which turning points", "The range changed", "Stop here"))


def test_an_evidence_turn_sends_the_model_nothing_of_a_long_conversation(chat, with_model, model):
    for _ in range(200):
        chat.conversation.messages.create(role="assistant", text="Earlier words. " * 200)
    requests = prompts.record_last_turn(with_model.case, model)
    assert (len(requests), "Earlier words" in json.dumps(requests)) == (2, False)
    assert sum(map(prompts.size, requests)) <= 30_000


def test_a_case_is_read_once_to_accept_a_message_and_once_to_answer_it(chat, with_model, model, monkeypatch):
    with_model.add(LIFE[0])
    model.queue(recording((MOVED, "relocation", "moved")))
    queries, execute, locks, lock = [], CursorWrapper._execute, [], Conversation.lock
    monkeypatch.setattr(CursorWrapper, "_execute", lambda c, sql, *rest: queries.append(sql) or execute(c, sql, *rest))
    monkeypatch.setattr(Conversation, "lock", lambda conversation: locks.append(1) or lock(conversation))
    chat.send(MOVED)

    assert sum(sql.startswith('SELECT "rectification_case"."id"') for sql in queries) == 2
    assert len(locks) == 1  # for the scoring job to store its result
    assert len(with_model.events) == 2
