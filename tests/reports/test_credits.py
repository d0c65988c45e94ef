"""What a report costs, and when that comes back."""

from uuid import uuid4

import pytest

from billing import ledger
from billing.models import Closure, Feature
from consult.reports.models import Chain, Report
from jyotisha.accounts.revisions import delete_profile, edit_profile
from jyotisha.ops.loopback_model import Say
from tests.support.chat import eventually, settle, text_of
from tests.support.credits import set_price, switch_off
from tests.support.people import make_birth, make_profile
from tests.support.reports import DRAFT, passed, work, written


def cancel(desk):
    desk.click("cancel")


def change_facts(desk):
    set_price(Feature.REPORT, 0)
    desk.rewrite(facts="I teach.")


def change_birth(desk):
    edit_profile(desk.profile, "Lin", make_birth("1990-05-04 10:00"))


def delete_report(desk):
    desk.client.post(f"{desk.url}delete/")


@pytest.fixture
def under_review(desk, model, gate):
    """A draft whose review is in mid-call."""
    model.queue(written(), Say(gate, *passed().steps))
    desk.order()
    settle()
    assert DRAFT not in desk.read()
    eventually(lambda: len(model.requests) == 2)
    return desk.chain.latest


@pytest.mark.parametrize("action", [cancel, change_facts, change_birth, delete_report])
@pytest.mark.parametrize(("seen", "balance"), [(False, 100), (True, 90)])
def test_giving_up_is_refunded_unless_the_draft_was_seen(desk, gate, under_review, action, seen, balance):
    if seen:
        assert DRAFT in desk.read(under_review)
    action(desk)
    gate.set()
    work()
    assert (desk.balance, Chain.objects.exclude(state="stopped").count()) == (balance, 0)


def test_a_cancelled_run_is_not_used_but_its_tokens_are_counted(desk, model, gate, under_review):
    cancel(desk)
    gate.set()
    work()
    job = desk.jobs[-1]
    assert (job.status, job.calls, under_review.own_review, len(model.requests)) == ("cancelled", 1, None, 2)


def test_work_that_stayed_paid_is_continued_for_nothing(desk, model, gate, under_review):
    desk.read(under_review)
    cancel(desk)
    gate.set()
    model.queue(passed())
    assert "Continue from here · 0 credits" in desk.read()
    desk.click("continue", price=0)
    work()
    assert (desk.chain.state, desk.balance) == ("ready", 90)


def test_our_failure_is_refunded_even_after_the_draft_was_seen(desk, model, gate):
    model.queue(written(), Say(gate, ending="error"))
    desk.order()
    settle()
    desk.read(desk.chain.latest)
    gate.set()
    work()
    assert (desk.chain.draft_seen, desk.balance) == (True, 100)


def test_the_same_form_sent_twice_orders_once(desk):
    key = uuid4()
    assert desk.order(key=key).url == desk.order(key=key).url
    work()
    desk.click("adopt")
    for send in (desk.rewrite, desk.edit):
        key = uuid4()
        assert send(key=key).url == send(key=key).url
        work()
    assert (Report.objects.count(), Chain.objects.count(), desk.balance) == (1, 3, 77)


@pytest.mark.parametrize(
    ("prepare", "price", "message"),
    [
        (lambda: set_price(Feature.REPORT, 12), 10, "The price is now 12 credits"),
        (lambda: set_price(Feature.REPORT, 500), 500, "Top up"),
        (lambda: switch_off(Feature.REPORT), 10, "switched off"),
    ],
)
def test_a_refused_order_costs_nothing_and_keeps_what_was_typed(desk, prepare, price, message):
    prepare()
    page = text_of(desk.order(price=price, facts="I teach.", instruction="Be brief."))
    assert message in page and "I teach." in page and "Be brief." in page
    assert (Report.objects.count(), desk.balance) == (0, 100)


def test_a_refused_rewrite_leaves_the_running_work_alone(desk, under_review):
    assert "The price is now" in text_of(desk.rewrite(price=1, facts="I teach."))
    assert "still being worked on" in text_of(desk.rewrite())
    assert (Chain.objects.get().state, desk.report.revisions.count()) == ("running", 1)


def test_continuing_reconfirms_a_changed_price(desk, model):
    model.queue(Say(status=500))
    desk.produce()
    set_price(Feature.REPORT, 20)
    assert "The price is now 20 credits" in desk.click("continue", price=10)
    assert (desk.chain.state, desk.balance) == ("stopped", 100)


@pytest.mark.parametrize("delete", [delete_profile, lambda profile: profile.owner.delete()], ids=["profile", "user"])
def test_deleting_its_profile_or_owner_closes_the_charge_and_keeps_the_ledger(desk, model, gate, delete):
    desk.profile = make_profile(desk.profile.owner, is_self=False, minutes=5)
    model.queue(written(), passed(), Say(gate, *written("Mars moves you.").steps))
    desk.produce()
    desk.click("adopt")
    desk.edit()
    eventually(lambda: len(model.requests) == 3)
    delete(desk.profile)
    gate.set()
    work()
    assert (Report.objects.count(), ledger.open_reservations().count()) == (0, 0)
    assert list(Closure.objects.order_by("pk").values_list("outcome", flat=True)) == ["settled", "refunded"]


@pytest.mark.parametrize("action", [cancel, change_birth])
def test_a_draft_that_was_refunded_unseen_is_shown_nowhere(desk, gate, under_review, action):
    action(desk)
    opened_at_once = desk.read(under_review)
    gate.set()
    work()
    export = desk.client.get("/account/export/").getvalue().decode()
    assert desk.balance == 100
    assert not any(DRAFT in text for text in (opened_at_once, desk.read(), desk.read(under_review), export))


def test_paying_to_continue_shows_the_draft_after_all(desk, model, gate, under_review):
    cancel(desk)
    gate.set()
    model.queue(passed())
    desk.click("continue")
    work()
    assert (DRAFT in desk.read(), desk.balance) == (True, 90)
