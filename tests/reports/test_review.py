"""What makes a review count."""

import os
import subprocess
import sys

import pytest

from consult.reports import schemas
from consult.reports.chain import requests
from consult.reports.documents import digest
from consult.reports.models import Review
from tests.support.reports import (
    OVERCLAIM,
    REPAIRED,
    faulted,
    make_due,
    message_of,
    passed,
    repaired_chain,
    resolution,
    say,
    work,
    written,
)
from tests.support.server import MANAGE

NOTES = ["You are employed.", "Your work may change."]
IN_A_NOTE = {"place": "assumptions", "quote": "You are rich.", "problem": "Nobody said so."}


def schema_of(request):
    return request["output_config"]["format"]["schema"]


def note(**changes):
    return resolution(**{"place": "assumptions", "index": 1, "quote": NOTES[1]} | changes)


def test_only_the_second_review_is_asked_for_resolutions(desk, model):
    model.queue(*repaired_chain())
    desk.produce()
    first, second = schema_of(model.requests[1]), schema_of(model.requests[3])
    assert (first["required"], first["additionalProperties"]) == (["issues", "verdict"], False)
    assert list(second["properties"]) == second["required"] == ["resolutions", "issues", "verdict"]


def test_a_stored_request_keeps_its_schema(desk, model, lost, monkeypatch):
    class Later(schemas.Judgement):
        confidence: int

    model.queue(written(), passed())
    desk.order()
    monkeypatch.undo()
    make_due()
    work(1)
    monkeypatch.setattr("jyotisha.celery._send", lambda task, args: None)
    work(1)
    monkeypatch.undo()
    monkeypatch.setitem(schemas.SCHEMAS, "review-2", Later)
    monkeypatch.setitem(requests._SCHEMAS, "review", "review-2")
    make_due()
    work()
    assert (schema_of(model.requests[1])["required"], desk.chain.state) == (["issues", "verdict"], "ready")


def test_the_server_binds_the_review_and_ignores_a_binding_from_the_client(desk, model):
    model.queue(written(), passed())
    candidate = desk.produce(binding='{"text_hash": "mine"}', text_hash="mine", verdict="passed")
    binding, job = candidate.own_review.binding, desk.jobs[1]
    assert (binding["input_revision"], binding["text_hash"]) == (desk.report.inputs_id, digest(candidate.content))
    assert (binding["job"], binding["prompt_version"], len(binding["receipt"])) == (str(job.key), "2", 64)


@pytest.mark.parametrize(
    "answer",
    [
        passed(binding={"text_hash": "mine"}),
        passed(resolutions=[]),
        passed(verdict="fine"),
        passed(verdict="repairable"),
        faulted(verdict="passed"),
        faulted({"problem": "No place."}),
        say([]),
    ],
)
def test_an_invalid_review_does_not_count(desk, model, answer):
    model.queue(written(), answer)
    desk.produce()
    desk.click("adopt")
    assert (desk.chain.stop_reason, Review.objects.count(), desk.report.adopted) == ("invalid_review", 0, None)


@pytest.mark.parametrize(
    ("issue", "answer"),
    [
        pytest.param(OVERCLAIM, passed(), id="no resolutions field"),
        pytest.param(OVERCLAIM, passed(resolutions=[]), id="missing"),
        pytest.param(OVERCLAIM, passed(resolutions=[resolution(), resolution()]), id="doubled"),
        pytest.param(OVERCLAIM, passed(resolutions=[resolution(issue_id="issue-2")]), id="unknown issue"),
        pytest.param(OVERCLAIM, passed(resolutions=[resolution(), resolution(issue_id="x")]), id="extra"),
        pytest.param(OVERCLAIM, passed(resolutions=[resolution(quote="Never written.")]), id="invented quote"),
        pytest.param(OVERCLAIM, passed(resolutions=[resolution(quote=OVERCLAIM["quote"])]), id="quotes the parent"),
        pytest.param(OVERCLAIM, passed(resolutions=[resolution(quote=" ")]), id="blank quote"),
        pytest.param(OVERCLAIM, passed(resolutions=[resolution(quote=NOTES[0])]), id="a note as the body"),
        pytest.param(OVERCLAIM, passed(resolutions=[note()]), id="a note for a body issue"),
        pytest.param(OVERCLAIM, passed(resolutions=[resolution(status="unresolved")]), id="passes unresolved"),
        pytest.param(OVERCLAIM, passed(resolutions=[resolution(status="uncertain")]), id="passes uncertain"),
        pytest.param(IN_A_NOTE, passed(resolutions=[resolution()]), id="the body for a note issue"),
        pytest.param(IN_A_NOTE, passed(resolutions=[note(index=0)]), id="wrong index"),
        pytest.param(IN_A_NOTE, passed(resolutions=[note(index=-1)]), id="negative index"),
        pytest.param(IN_A_NOTE, passed(resolutions=[note(index=None)]), id="no index"),
        pytest.param(IN_A_NOTE, passed(resolutions=[note(quote="Your work")]), id="part of the note"),
        pytest.param(IN_A_NOTE, passed(resolutions=[note(place="open_questions")]), id="wrong list"),
    ],
)
def test_an_invalid_second_review_does_not_count(desk, model, issue, answer):
    model.queue(written(assumptions=["You are rich."]), faulted(issue), written(REPAIRED, assumptions=NOTES), answer)
    child = desk.produce()
    desk.click("adopt")
    assert (child.generation, child.own_review, desk.chain.stop_reason) == (1, None, "invalid_review")
    assert (len(model.requests), desk.report.adopted, desk.balance) == (4, None, 100)


@pytest.mark.parametrize(
    ("notes", "check", "shown"),
    [(NOTES, note(), "“What this rests on”, note 2Your work may change."), ([], resolution(), "now readsYou may")],
)
def test_an_issue_in_a_note_is_resolved_by_that_note_or_its_removal(desk, model, notes, check, shown):
    repair = written(REPAIRED, assumptions=notes)
    model.queue(written(assumptions=["You are rich."]), faulted(IN_A_NOTE), repair, passed(resolutions=[check]))
    desk.produce()
    assert desk.chain.state == "ready"
    assert shown in desk.read()


@pytest.mark.parametrize(
    ("draft", "problem"),
    [
        (written(advice=None), "“What you can do” has no text."),
        (written("You are a fine person."), "does not say which part of the chart"),
        (written("Mars rules your work. Your Saturn is in Gemini."), "the calculation does not show"),
    ],
)
def test_the_deterministic_checks_overrule_a_pass(desk, model, draft, problem):
    model.queue(draft, passed(), written(REPAIRED), passed(resolutions=[resolution()]))
    review = desk.produce().parent.own_review
    assert (review.verdict, desk.chain.state) == ("repairable", "ready")
    assert problem in review.issues[0]["problem"]


def test_a_repair_that_fails_the_checks_is_not_passed_on_the_reviewers_word(desk, model):
    wrong = written(f"{REPAIRED} Your Saturn is in Gemini.")
    model.queue(written(), faulted(), wrong, passed(resolutions=[resolution()]))
    desk.produce()
    assert desk.chain.stop_reason == "repair_rejected"


def test_no_unsupported_figure_reaches_the_user_from_writer_or_reviewer(desk, model):
    true = "You were born at 14:20. Your Mars is in Aquarius."
    false = ["You were really born at 09:41.", "Success is 87% likely.", "Your Saturn is in Gemini."]
    issue = {"place": "body", "quote": "Born at 03:33.", "problem": "It should be 04:44."}
    checks = [resolution(issue_id=f"issue-{n}", quote=true, explanation="Now 93% right.") for n in (1, 2, 3)]
    checks[1] |= {"place": "assumptions", "index": 0, "quote": "A note."}
    model.queue(
        written(" ".join([true, *false]), assumptions=["Perhaps 05:55."]),
        faulted(issue),
        written(true, assumptions=["A note."]),
        passed(resolutions=checks),
    )
    child = desk.produce()
    pages = desk.read() + desk.read(child.parent)
    assert (desk.chain.state, child.parent.document.texts["career_nature"]) == ("ready", true)
    assert not [
        each for each in ("09:41", "87%", "Saturn is in Gemini", "03:33", "04:44", "05:55", "93%") if each in pages
    ]
    assert message_of(model.requests[2])["removed_sentences"]["career_nature"] == false


def test_the_reviewer_is_called_as_pinned(desk, model, settings):
    settings.REPORT_REVIEWER = {"model": "careful", "effort": "high", "timeout": "60"}
    model.queue(written(), passed())
    desk.produce()
    assert [each["model"] for each in model.requests] == [settings.LLM_MODEL, "careful"]
    assert model.requests[1]["output_config"]["effort"] == "high"


@pytest.mark.parametrize("drift", [{"model": "other"}, {"effort": "low"}, {"timeout": "7"}, {"timeout": "soon"}])
def test_drift_refuses_the_review_before_any_call(desk, model, settings, drift):
    model.queue(written(), passed())
    pinned = settings.REPORT_REVIEWER
    desk.order()
    settings.REPORT_REVIEWER = pinned | drift
    work()
    assert (len(model.requests), desk.chain.stop_reason, desk.balance) == (1, "reviewer_drift", 100)
    settings.REPORT_REVIEWER = pinned
    desk.click("continue")
    work()
    assert (len(model.requests), desk.chain.state) == (2, "ready")


def test_a_wrong_reviewer_setting_does_not_stop_the_application():
    wrong = {"JYOTISHA_REVIEW_EFFORT": "heroic", "JYOTISHA_REVIEW_TIMEOUT_SECONDS": "soon"}
    environment = os.environ | wrong | {"DJANGO_SETTINGS_MODULE": "jyotisha.settings"}
    assert subprocess.run([sys.executable, MANAGE, "check"], env=environment).returncode == 0


def test_rules_alone_do_not_pass_what_a_model_wrote(desk, model, settings):
    model.queue(written())
    desk.order()
    work(0)
    settings.LLM_API_KEY = ""
    work()
    assert (desk.chain.stop_reason, Review.objects.count()) == ("model_error", 0)
