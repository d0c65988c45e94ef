"""Adopting, editing and withdrawing."""

import pytest

from consult.reports.documents import digest
from consult.reports.models import Candidate, Chain, Inputs, Job, Review
from jyotisha.accounts.revisions import adopt_time, edit_profile, undo_revision
from jyotisha.ops.loopback_model import Say
from tests.support.chat import eventually, text_of
from tests.support.people import make_birth
from tests.support.reports import (
    DRAFT,
    REPAIRED,
    faulted,
    make_due,
    message_of,
    passed,
    repaired_chain,
    resolution,
    work,
    written,
)

FIRST = "Mars rules your work. You like to begin things."


def forge_text(parent, rehash):
    content = parent.content | {"notes": {"assumptions": ["Forged."]}}
    Candidate.objects.filter(pk=parent.pk).update(content=content, **({"text_hash": digest(content)} if rehash else {}))


TAMPERINGS = {
    "text": lambda parent: forge_text(parent, rehash=False),
    "text and hash": lambda parent: forge_text(parent, rehash=True),
    "issues": lambda parent: Review.objects.filter(candidate=parent).update(issues=[]),
    "verdict": lambda parent: Review.objects.filter(candidate=parent).update(verdict="passed"),
    "binding": lambda parent: Review.objects.filter(candidate=parent).update(binding={}),
    "output": lambda parent: parent.jobs.filter(stage="review").update(output="{}"),
    "request": lambda parent: parent.jobs.filter(stage="review").update(request_json="{}"),
    "prompt version": lambda parent: parent.jobs.filter(stage="review").update(prompt_version="0"),
    "inputs": lambda parent: Inputs.objects.update(facts=["Forged."]),
}


@pytest.fixture
def adopted(desk, model):
    model.queue(written(FIRST), passed())
    candidate = desk.produce()
    desk.click("adopt")
    return candidate


def rectify(profile):
    birth = profile.current
    return adopt_time(profile, birth.window_end, birth.instant, birth.window_end, "tentative")


def test_adoption_records_the_version_and_its_review_once(desk, adopted):
    assert "Version 1, adopted Passed an independent review" in desk.click("adopt")
    version = desk.report.versions.get()
    assert (version.number, version.candidate, version.review) == (1, adopted, adopted.own_review)


def test_an_original_without_review_is_adoptable_and_labelled(desk, model):
    model.queue(written())
    desk.produce(review=None)
    assert "Version 1, adopted Unreviewed" in desk.click("adopt")
    assert (len(model.requests), desk.report.adopted.review, desk.chain.auto_repair) == (1, None, False)


@pytest.mark.parametrize("review", [faulted(), faulted(verdict="blocked"), Say(status=500)])
def test_a_candidate_without_a_pass_is_refused(desk, model, review):
    model.queue(written(), review)
    desk.produce(auto_repair=None)
    assert "Only a text that was finished normally" in desk.click("adopt")
    assert desk.report.adopted is None


@pytest.mark.parametrize("steps", [0, 1], ids=["before its review", "after its pass"])
@pytest.mark.parametrize("cancelled", [False, True])
def test_unfinished_or_cancelled_work_is_refused(desk, model, steps, cancelled):
    model.queue(written(), passed())
    desk.order()
    work(steps)
    candidate = desk.chain.latest
    if cancelled:
        desk.click("cancel")
    desk.client.post(f"{desk.url}texts/{candidate.pk}/adopt/")
    assert candidate.text_hash and desk.report.adopted is None


def test_a_parent_cannot_borrow_its_childs_pass_nor_a_child_go_unreviewed(desk, model):
    model.queue(*repaired_chain())
    child = desk.produce()
    assert "did not pass its review" in desk.click("adopt", child.parent)
    Chain.objects.update(review=False)
    assert "did not pass its review" in desk.click("adopt", child.parent)
    child.own_review.delete()
    assert "no valid review of its own" in desk.click("adopt", child)
    assert desk.report.adopted is None


def test_a_review_of_another_candidate_does_not_count(desk, model):
    model.queue(written(), passed(), written(), passed())
    first, second = desk.produce(), desk.produce()
    second.own_review.delete()
    Review.objects.filter(candidate=first).update(candidate=second)
    assert "no longer matches its records" in desk.click("adopt")


def test_a_candidate_on_an_old_input_revision_is_refused(desk, model):
    model.queue(written(), passed(), written(FIRST), passed())
    old = desk.produce()
    desk.rewrite(facts="I teach.")
    work()
    assert "changed after this work began" in desk.click("adopt", old)
    edit_profile(desk.profile, "Lin", make_birth("1990-05-04 10:00"))
    assert "Based on earlier birth details" in desk.click("adopt")
    assert (desk.report.revisions.count(), desk.report.adopted) == (2, None)


@pytest.mark.parametrize("tamper", TAMPERINGS.values(), ids=TAMPERINGS)
def test_a_tampered_parent_is_not_repaired(desk, model, tamper):
    model.queue(*repaired_chain())
    desk.order()
    work(1)
    tamper(desk.chain.latest)
    work()
    desk.click("repair")
    assert (desk.chain.stop_reason, len(model.requests), Candidate.objects.count()) == ("unverified", 2, 1)
    assert desk.balance == 100


@pytest.mark.parametrize("tamper", TAMPERINGS.values(), ids=TAMPERINGS)
def test_the_child_of_a_tampered_parent_is_not_adopted(desk, model, tamper):
    model.queue(*repaired_chain())
    tamper(desk.produce().parent)
    assert "no longer matches its records" in desk.click("adopt")
    assert desk.report.adopted is None


def test_a_queued_repair_makes_no_call_once_its_parent_is_tampered_with(desk, model, monkeypatch):
    model.queue(*repaired_chain())
    desk.order()
    work(1)
    monkeypatch.setattr("jyotisha.celery._send", lambda task, args: None)
    work(1)
    monkeypatch.undo()
    forge_text(desk.chain.latest.parent, rehash=True)
    make_due()
    work()
    assert (desk.chain.stop_reason, len(model.requests)) == ("unverified", 2)


def test_an_edit_is_priced_bound_to_the_adopted_text_and_shown_as_a_diff(desk, model, adopted):
    model.queue(written(REPAIRED, "Not asked for."), passed())
    desk.edit(sections=["career_nature"])
    work()
    asked, page = message_of(model.requests[2]), desk.client.get(desk.url).content.decode()
    assert (asked["document"], asked["request"]) == (adopted.content, "Make it gentler.")
    assert (desk.chain.base, desk.chain.inputs, desk.balance) == (adopted, adopted.chain.inputs, 87)
    assert "Mars rules your work.<del> You like to begin things.</del><ins> You may enjoy leading.</ins>" in page
    assert "Not asked for." not in page
    assert desk.report.adopted.candidate == adopted


def test_withdrawing_an_adopted_repair_restores_the_text_from_before_and_not_its_parent(desk, model, adopted):
    model.queue(written(DRAFT), faulted(), written(REPAIRED), passed(resolutions=[resolution()]))
    desk.edit()
    work()
    assert "Version 2, adopted" in desk.click("adopt")
    assert "Only the latest adoption" in desk.withdraw(1)
    desk.withdraw(2)
    page = desk.withdraw(2)
    assert desk.chain.latest.parent.document.texts["career_nature"] == DRAFT
    assert desk.report.adopted.candidate == adopted
    assert FIRST in page and "promoted" not in page and "Version 2, withdrawn" in page
    assert REPAIRED in desk.read(desk.chain.latest)


def test_withdrawing_the_first_adoption_leaves_none_and_it_can_be_adopted_again(desk, model):
    model.queue(*repaired_chain())
    desk.produce()
    desk.click("adopt")
    desk.withdraw(1)
    assert desk.report.adopted is None
    assert "Version 2, adopted" in desk.click("adopt")


def test_an_edit_of_a_text_that_is_no_longer_adopted_is_refused(desk, model, adopted):
    model.queue(written(REPAIRED), passed())
    desk.edit()
    work()
    desk.withdraw(1)
    assert "The adopted text has changed" in desk.click("adopt")
    refused = text_of(desk.edit("Keep my words."))
    assert "Adopt a text before" in refused and "Keep my words." in refused


def test_an_edit_that_changes_nothing_is_refunded_without_a_review(desk, model, adopted):
    model.queue(written(FIRST))
    desk.edit()
    work()
    assert (desk.chain.stop_reason, desk.balance, Job.objects.count()) == ("no_change", 90, 3)


def test_a_new_birth_time_marks_the_report_until_it_is_undone(desk, adopted):
    label, revision = "Based on the time before rectification", rectify(desk.profile)
    for address in (desk.url, "/reports/", f"{desk.url}versions/1/download/"):
        assert label in text_of(desk.client.get(address))
    assert FIRST in desk.read()
    assert "written again first" in text_of(desk.edit())
    undo_revision(revision)
    assert label not in desk.read()


def test_writing_again_uses_the_new_birth_time(desk, model, adopted):
    revision = rectify(desk.profile)
    model.queue(written(REPAIRED), passed())
    desk.rewrite()
    work()
    assert "before rectification" not in desk.click("adopt")
    assert desk.chain.inputs.birth == revision
    assert "1990-05-03 14:25" in message_of(model.requests[2])["evidence"]


@pytest.mark.parametrize("ending", ["fails", "is stopped"])
def test_a_rewrite_that_comes_to_nothing_leaves_the_earlier_text_adoptable(desk, model, gate, ending):
    model.queue(written(), passed(), Say(gate, "No JSON."))
    first = desk.produce()
    desk.rewrite(facts="I teach.")
    assert "Out of date" in desk.read(first)
    if ending == "is stopped":
        eventually(lambda: len(model.requests) == 3)
        desk.click("cancel")
    gate.set()
    work()

    assert "Read and adopt the earlier text" in desk.read()
    assert ("Version 1, adopted" in desk.click("adopt", first), desk.balance) == (True, 90)


def test_paid_work_is_named_before_the_birth_changes_and_is_current_when_it_returns(desk, model, adopted):
    model.queue(written(REPAIRED), passed())
    desk.edit()
    work()
    address, typed = f"/profiles/{desk.profile.pk}/edit/", desk.profile.current.typed | {"name": "Lin", "margin": "15"}
    assert "is not adopted yet" in text_of(desk.client.post(address, typed | {"time": "16:00", "step": "review"}))

    edit_profile(desk.profile, "Lin", make_birth("1990-05-03 16:00"))
    assert "changed after this work began" in desk.click("adopt")
    edit_profile(desk.profile, "Lin", make_birth(minutes=5))
    page = desk.click("adopt")
    assert ("Version 2, adopted" in page, "earlier birth details" in page) == (True, False)
    assert "is not adopted yet" not in text_of(desk.client.get("/profiles/"))
