import pytest

from consult import actions
from consult.models import Incident, Message
from tests.staff.work import running_turn
from tests.support.credits import give_credits


@pytest.fixture
def rate(owner, profile):
    """Rates one answer, and gives its entry in the queue."""
    give_credits(owner, 1)
    answer = running_turn(profile).reply
    Message.objects.update(status=Message.Status.COMPLETE)

    def rate_it(*reasons, helpful=False):
        actions.rate(answer, helpful=helpful, reasons=list(reasons))
        return Incident.objects.first()

    return rate_it


def test_the_queue_follows_a_changed_rating(rate):
    assert rate(helpful=True) is None
    assert rate("vague").status == "new"
    taken_back = rate(helpful=True)
    assert (taken_back.status, taken_back.diagnosis) == ("ignored", "withdrawn")
    assert rate().status == "new"


def test_only_a_new_reason_reopens_what_staff_closed(rate):
    rate("vague", "disagree")
    Incident.objects.update(status="resolved")
    assert rate("vague").status == "resolved"
    assert rate("vague", "off_topic").status == "new"
    Incident.objects.update(status="in_progress")
    assert [rate(helpful=True).status, rate("vague").status] == ["in_progress"] * 2
