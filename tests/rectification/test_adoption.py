from datetime import timedelta

import pytest

from jyotisha.accounts.revisions import edit_profile
from rectification import scoring, tasks
from rectification.models import Scoring
from rectification.scoring_jobs import redispatch_lost
from tests.support.cases import LIFE, open_case
from tests.support.chat import settle, text_of
from tests.support.embeddings import require_embedding_model
from tests.support.people import make_birth


@pytest.fixture
def interview(chat):
    return open_case(chat)


def is_adopted(interview):
    return interview.case.profile.current.cause == "adopted"


def test_the_delivery_card_states_the_result_beside_chance(interview):
    page, result = interview.deliver().text(), interview.result
    assert f"Best-fitting range {interview.range}" in page
    assert f"Your events{result.fit}% Random dates{result.chance_fit}%" in page
    assert {"tentative": "random dates could have done as well", "strong": "95 times in 100"}[result.support] in page
    assert page.count("% of the support") == 3
    assert page.count("Periods then:") == len(LIFE)
    assert "Married · October 2012" in page


@pytest.mark.parametrize("answer", ["none", "unsure"])
def test_the_check_is_reported_as_it_is_and_never_scored(interview, answer):
    interview.deliver().must("adopt", **interview.adoption_form())
    runs, checks = interview.case.scorings.count(), list(interview.case.choices.filter(is_check=True))
    assert 1 <= len(checks) <= 2
    for check in checks:
        for _double_click in range(2):
            interview.must("check", question=check.question_id, value=answer)

    outcomes = [check.outcome for check in interview.case.choices.filter(is_check=True)]
    assert (
        f"{outcomes.count('agrees')} agreeing with the new time, {outcomes.count('disagrees')} against"
        in interview.last.text
    )
    assert (set(outcomes) == {"inconclusive"}) == (answer == "unsure")
    assert interview.case.scorings.count() == runs
    assert "Keep the new time Undo the change" in interview.text()


def test_a_later_case_starts_from_the_reported_window(chat, interview):
    interview.adopt()
    interview.do("keep")
    chat.ask(topic="wealth")
    assert "13:50–14:50" in open_case(chat).last.text


def test_too_little_evidence_cannot_be_adopted_and_the_card_says_why(interview):
    interview.add(*LIFE[:2])
    interview.must("steer", stop="true")

    assert "at least 4 dated events" in interview.text()
    assert "/adopt/" not in interview.page().text
    assert "does not support adopting" in text_of(interview.do("adopt", **interview.adoption_form()))
    assert not is_adopted(interview)


def test_a_forged_time_is_refused(interview):
    form = interview.deliver().adoption_form()
    form["time"] = (interview.result.range[1] + timedelta(minutes=1)).isoformat()
    assert interview.do("adopt", **form).status_code == 409
    assert not is_adopted(interview)


def test_a_stale_result_is_refused(interview):
    seen = interview.deliver().adoption_form()
    interview.add(("finance.loss", "2019-02"))
    assert "changed since you saw it" in text_of(interview.do("adopt", **seen))
    assert not is_adopted(interview)


def test_edited_birth_details_are_rescored_for_free_before_any_adoption(interview, profile, owner):
    seen, entries = interview.deliver().adoption_form(), owner.wallet.entries.count()
    edit_profile(profile, "Lin", make_birth("1990-05-03 09:00"))
    settle()

    assert interview.do("adopt", **seen).status_code == 409
    assert "08:30" <= interview.range <= "09:30"
    assert f"Best-fitting range {interview.range}" in interview.text()
    assert owner.wallet.entries.count() == entries


def test_a_closed_case_can_be_read_but_not_changed(interview):
    event = interview.deliver().case.events.first()
    interview.do("end")

    attempts = [
        interview.do("tell", text="2019年搬家"),
        interview.do("events", what="finance.loss", when="2019"),
        interview.do(f"events/{event.pk}", remove=""),
        interview.do("resume"),
        interview.do("keep"),
    ]
    assert [response.status_code for response in attempts] == [409] * 5
    assert (len(interview.events), is_adopted(interview)) == (len(LIFE), False)
    assert "Best-fitting range" in interview.text()


def test_a_result_that_was_declined_can_still_be_adopted_and_again_after_an_undo(chat, interview):
    form = interview.deliver().adoption_form()
    interview.must("end")
    assert "You can still use its result" in chat.text()

    for _again in range(2):
        interview.must("adopt", **form)
        assert (interview.case.status, is_adopted(interview)) == ("checking", True)
        interview.must("keep")
        assert chat.text().count("Recheck with the new time") == 1
        interview.must("undo")
    outcomes = [divider.outcome for divider in interview.case.dividers.all()]
    assert outcomes == ["unchanged", "adopted", "undone", "adopted", "undone"]
    assert chat.page().text.count("data-folds") == 1


@pytest.mark.parametrize("since", ["an edit", "another case"])
def test_a_declined_result_is_refused_after_an_edit_or_during_another_case(chat, interview, profile, since):
    form = interview.deliver().adoption_form() | {"case": interview.case.pk}
    interview.must("end")
    if since == "an edit":
        edit_profile(profile, "Lin", make_birth(minutes=15))
        assert "/adopt/" not in chat.page().text
    else:
        chat.ask(topic="wealth")
        open_case(chat)
    assert interview.do("adopt", **form).status_code == 409
    assert not is_adopted(interview)


def test_words_typed_during_the_check_answer_it_or_leave_it_waiting(chat, interview, owner):
    require_embedding_model()
    interview.deliver().must("adopt", **interview.adoption_form())
    check, entries = interview.case.pending_check, owner.wallet.entries.count()
    assert "one of the buttons" in chat.ask("嗯嗯让我想想").text
    chat.ask("都没有")
    check.refresh_from_db()
    assert (check.picked, owner.wallet.entries.count()) == ("none", entries)


def test_a_late_job_never_replaces_a_newer_result(interview):
    interview.deliver()
    newest, late = interview.range, interview.case.scorings.all()[1]
    Scoring.objects.filter(pk=late.pk).update(status="pending", output=None)
    tasks.run_scoring(late.pk)

    assert Scoring.objects.get(pk=late.pk).result == late.result
    assert f"Range {newest}" in interview.text()


def test_a_failed_job_leaves_the_evidence_says_so_and_can_be_repeated(interview, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(scoring, "score", lambda evidence: 1 / 0)
        interview.add(*LIFE[:3])
    assert "The comparison failed this time" in interview.last.text
    assert len(interview.events) == 3

    reply = interview.must("steer")
    assert f"changed from 13:50–14:50 to {interview.range}" in reply.text


def test_a_lost_job_fails_the_comparison_at_the_deadline_and_is_sent_again(interview, monkeypatch, settings):
    settings.SCORING_DEADLINE_SECONDS = 0.2
    with monkeypatch.context() as patch:
        patch.setattr("rectification.scoring_jobs.dispatch", lambda *job: None)
        assert "The comparison failed this time" in interview.add(LIFE[1]).text
    assert redispatch_lost() == 0

    run = interview.case.scorings.last()
    Scoring.objects.filter(pk=run.pk).update(created_at=run.created_at - timedelta(minutes=1))
    assert redispatch_lost() == 1
    settle()
    assert interview.result.rules_version == interview.case.scorings.last().rules_version
