"""From an order to a candidate, with no page open."""

from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction

from consult.reports import actions
from consult.reports.models import Candidate, Chain, Job, Report, Review
from consult.reports.template import Wishes
from jyotisha.ops.loopback_model import Say
from jyotisha.problems import Problem
from tests.support.reports import (
    ADVICE,
    DRAFT,
    REPAIRED,
    SECTIONS,
    faulted,
    message_of,
    passed,
    repaired_chain,
    resolution,
    work,
    written,
)


def test_a_sound_draft_takes_two_calls_and_is_not_adopted_by_the_worker(desk, model):
    model.queue(written(), passed())
    candidate = desk.produce()
    assert (len(model.requests), desk.chain.state, desk.balance) == (2, "ready", 90)
    assert candidate.document.texts == {"career_nature": DRAFT, "career_advice": ADVICE}
    assert desk.report.adopted is None


def test_a_repair_takes_four_calls_and_the_same_price(desk, model):
    model.queue(*repaired_chain())
    child = desk.produce()
    assert (len(model.requests), desk.chain.state, desk.balance) == (4, "ready", 90)
    assert [job.stage for job in desk.jobs] == ["draft", "review", "repair", "second_review"]
    assert all(job.calls == 1 and job.input_tokens and job.output_tokens == 50 for job in desk.jobs)
    assert child.document.texts == {"career_nature": REPAIRED, "career_advice": ADVICE}


def test_the_page_shows_stages_durations_and_resolutions(desk, model):
    model.queue(*repaired_chain())
    desk.produce()
    page, jobs = desk.read(), desk.jobs
    for job in jobs:
        assert f"{job.get_stage_display()} Model {job.seconds:.1f} s" in page
    assert f"Total{sum(job.seconds for job in jobs):.1f} s" in page
    assert "This promises an outcome. You will certainly be promoted. Resolved The promise is gone." in page
    assert "The text now readsYou may enjoy leading." in page
    assert "They do not show that it is true" in page


def test_the_repair_is_built_from_stored_records_and_only_it_gets_repair_instructions(desk, model):
    model.queue(*repaired_chain())
    parent = desk.produce(facts="I teach.", instruction="Be brief.").parent
    draft, review, repair, second = map(message_of, model.requests)
    stored = parent.own_review
    assert (repair["document"], repair["parent_hash"]) == (parent.content, parent.text_hash)
    assert (repair["review_request"]["message"], repair["review_output"]) == (review, stored.job.output)
    assert (repair["checks"], [issue["id"] for issue in repair["issues"]]) == (stored.checks, ["issue-1"])
    for kept in ("evidence", "outline", "stated_facts", "instruction"):
        assert draft[kept] == repair[kept] == second[kept]
    assert (repair["stated_facts"], "Aquarius" in repair["evidence"]) == ({"1": "I teach."}, True)
    told_to_repair = ["Put each one right" in request["system"][0]["text"] for request in model.requests]
    assert told_to_repair == [False, False, True, False]


def test_parent_and_review_are_never_rewritten(desk, model):
    def rows():
        originals = Candidate.objects.filter(generation=0)
        belonging = [each.objects.filter(candidate__in=originals).order_by("pk") for each in (Review, Job)]
        return [list(each.values()) for each in (originals, *belonging)]

    model.queue(*repaired_chain())
    desk.order()
    work(1)
    before = rows()
    work()
    desk.click("adopt")
    assert (rows(), desk.report.adopted.candidate.generation) == (before, 1)
    for row in (Candidate.objects.get(generation=0), Review.objects.earliest("pk")):
        with pytest.raises(TypeError):
            row.save()


def test_a_child_is_never_repaired(desk, model):
    still_wrong = {"issues": [], "resolutions": [resolution(status="unresolved")]}
    model.queue(written(), faulted(), written(REPAIRED), passed(verdict="repairable", **still_wrong))
    child = desk.produce()
    assert (desk.chain.stop_reason, desk.balance) == ("repair_rejected", 100)
    assert "A text is repaired only once. " in desk.click("repair")
    assert "cannot be continued" in desk.click("continue")
    assert desk.click("repair", child.parent)
    work()
    assert (len(model.requests), Candidate.objects.count(), desk.balance) == (4, 2, 100)
    with pytest.raises(IntegrityError), transaction.atomic():
        Candidate.objects.create(chain=desk.chain, parent=child, generation=2)


@pytest.mark.parametrize("answers", [[Say(status=500)], [written(REPAIRED), Say(status=500)]], ids=["repair", "review"])
def test_the_repair_and_its_review_each_run_once(desk, model, answers):
    model.queue(written(), faulted(), *answers)
    desk.produce()
    assert "cannot be continued" in desk.click("continue")
    work()
    assert (len(model.requests), desk.chain.stop_reason, desk.balance) == (2 + len(answers), "model_error", 100)


@pytest.mark.parametrize("review", [passed(), faulted(verdict="blocked"), Say("no verdict")])
def test_only_a_repairable_candidate_is_repaired(desk, model, review):
    model.queue(written(), review)
    desk.produce()
    desk.click("repair")
    work()
    assert (len(model.requests), Candidate.objects.count()) == (2, 1)


def test_with_automatic_repair_off_it_waits_for_a_click_and_is_paid_for_once(desk, model):
    model.queue(*repaired_chain())
    parent = desk.produce(auto_repair=None)
    assert (len(model.requests), desk.chain.stop_reason, desk.balance) == (2, "needs_repair", 100)
    assert "Repair it once · 10 credits" in desk.read()
    desk.click("repair", parent)
    desk.click("repair", parent)
    work()
    assert (len(model.requests), desk.chain.state, desk.balance) == (4, "ready", 90)


def test_both_boxes_are_ticked_and_the_form_says_what_they_add(desk):
    page = desk.client.get(f"/reports/new/?profile={desk.profile.pk}&template=career").content.decode()
    assert 'id="id_review" checked' in page and 'id="id_auto_repair" checked' in page
    assert "up to three jobs" in page


def test_absent_flags_are_off_and_no_later_request_turns_them_on(desk, model):
    model.queue(written())
    key = uuid4()
    actions.order(desk.profile.owner, desk.profile.pk, "career", Wishes(SECTIONS), key, 10)
    desk.order(key=key)
    work()
    chain = Chain.objects.get()
    assert (chain.review, chain.auto_repair, len(model.requests), desk.balance) == (False, False, 1, 90)


@pytest.mark.parametrize("flag", ["review", "auto_repair"])
@pytest.mark.parametrize("value", ["true", 1, 0, None])
def test_a_flag_must_be_a_real_boolean(desk, flag, value):
    flags = {"review": True, flag: value}
    with pytest.raises(Problem) as refusal:
        actions.order(desk.profile.owner, desk.profile.pk, "career", Wishes(SECTIONS), uuid4(), 10, **flags)
    assert (refusal.value.code, Report.objects.count(), desk.balance) == ("invalid_flag", 0, 100)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Say(status=500), "model_error"),
        (Say("{", ending="error"), "model_error"),
        (Say(*written().steps, ending="max_tokens"), "model_cut_short"),
        (Say(*written().steps, ending="hang_up"), "model_cut_short"),
        (Say(ending="refusal"), "model_refused"),
        (Say("Here is your report."), "invalid_text"),
        (written("", ""), "invalid_text"),
    ],
)
def test_a_failed_draft_is_refunded_and_runs_again_only_by_hand(desk, model, answer, reason):
    model.queue(answer, written(), passed())
    desk.produce()
    assert (len(model.requests), desk.chain.stop_reason, desk.balance) == (1, reason, 100)
    assert f"{desk.chain.get_stop_reason_display()} Your credits have been returned." in desk.read()
    desk.click("continue")
    desk.click("continue")
    work()
    assert (len(model.requests), desk.chain.state, desk.balance) == (3, "ready", 90)


def test_continuing_after_a_failed_review_keeps_the_draft(desk, model):
    model.queue(written(), Say(status=500), passed())
    desk.produce()
    desk.click("continue")
    work()
    assert [(job.stage, job.status) for job in desk.jobs] == [
        ("draft", "done"),
        ("review", "failed"),
        ("review", "done"),
    ]


def test_a_call_that_outlasts_its_timeout_fails(desk, model, settings):
    settings.REPORT_WRITING_SECONDS = 0.3
    model.queue(Say(*[" ", 0.1] * 30))
    desk.produce()
    assert desk.chain.stop_reason == "model_stalled"


def test_fenced_json_and_a_nul_are_tolerated(desk, model):
    model.queue(Say("```json\n", *written("Mars rules\0 your work.").steps, "\n```"), passed())
    assert desk.produce().document.texts["career_nature"] == "Mars rules your work."
