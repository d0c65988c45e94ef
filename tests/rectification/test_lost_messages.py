"""A typed event whose turn dies."""

from datetime import timedelta

import pytest
from django.utils import timezone

from consult.models import Turn
from jyotisha.ops.continuation import sweep
from rectification.interview.recovery import read_lost_messages
from tests.support.cases import open_case
from tests.support.chat import settle

MOVED = "2011年7月搬到成都"


@pytest.fixture
def interview(chat):
    return open_case(chat)


def tell_to_a_dying_process(interview, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("consult.turns.leases.claim", lambda turn_id: None)
        interview.tell(MOVED)
    Turn.objects.filter(status="queued").update(lease_expires_at=timezone.now() - timedelta(seconds=1))


def test_the_worker_records_it_once_and_the_interview_goes_on(interview, monkeypatch):
    tell_to_a_dying_process(interview, monkeypatch)
    assert [sweep()["lost messages read again"] for _ in range(2)] == [1, 0]
    settle()

    assert [event[2] for event in interview.events] == ["2011-07-01"]
    assert (interview.last.status, interview.last.aside) == ("complete", interview.case.aside)
    assert interview.case.messages.filter(text=MOVED).count() == 1


def test_it_is_not_read_again_if_the_user_has_sent_it_again(interview, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("rectification.interview.handler.Interview._prompt", lambda handler: 1 / 0)
        interview.tell(MOVED)
    assert "will be read again in a moment" in interview.text()
    interview.tell(MOVED)
    assert (read_lost_messages(), len(interview.events)) == (0, 1)


def test_it_is_not_read_again_if_it_was_recorded_before_the_turn_died(interview, monkeypatch):
    monkeypatch.setattr("rectification.interview.handler.Interview._closing_facts", lambda *arguments: 1 / 0)
    assert interview.tell(MOVED).status == "failed"
    assert (read_lost_messages(), len(interview.events)) == (0, 1)
