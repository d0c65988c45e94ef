"""Leases, lost dispatches and the order of a sweep."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from consult.reports.chain import coordinator, leases
from consult.reports.models import Candidate, Chain, Job
from consult.reports.tasks import run_report_job
from jyotisha.accounts.revisions import edit_profile
from jyotisha.celery import dispatch
from jyotisha.ops.loopback_model import Say
from tests.support.chat import eventually, settle
from tests.support.people import make_birth
from tests.support.reports import make_due, passed, repaired_chain, work, written


@pytest.fixture
def drafted(desk, model):
    """The id of a chain that waits for its next step."""
    model.queue(*repaired_chain())
    desk.order()
    settle()
    return desk.chain.pk


def test_a_held_lease_keeps_others_out_until_it_expires(desk, drafted):
    assert leases.claim(drafted)
    assert (leases.claim(drafted), coordinator.sweep()) == (None, 0)
    make_due()
    assert coordinator.sweep() == 1


def test_a_worker_that_was_taken_over_neither_steps_nor_releases(desk, drafted):
    late = leases.claim(drafted)
    make_due()
    current = leases.claim(drafted)
    assert not coordinator.step(drafted, late)
    leases.release(drafted, late)
    assert (desk.chain.lease_token, len(desk.jobs)) == (current, 1)
    leases.release(drafted, current)
    assert desk.chain.lease_token is None


def test_a_lease_is_not_shown_and_is_no_edit(desk, drafted):
    before = list(Candidate.objects.values()), desk.report.inputs_id
    token = leases.claim(drafted)
    page = desk.client.get(desk.url).content.decode()
    assert str(token) not in page and token.hex not in page
    assert (list(Candidate.objects.values()), desk.report.inputs_id) == before


def test_a_lost_dispatch_is_repeated_under_its_key_with_a_capped_delay(desk, model, lost, monkeypatch):
    model.queue(written(), passed())
    desk.order()
    assert coordinator.sweep() == 0
    delays = []
    for _attempt in range(40):
        make_due()
        began = timezone.now()
        coordinator.sweep()
        delays.append((Chain.objects.get().due_at - began) // timedelta(seconds=10) * 10)
    [job] = desk.jobs
    assert delays == [10, 20, 40] + [60] * 37
    assert (lost, job.dispatches, job.calls) == ([str(job.key)] * 41, 41, 0)
    monkeypatch.undo()
    for key in lost[:8]:
        dispatch(run_report_job, key)
    work()
    assert (len(model.requests), desk.chain.state) == (2, "ready")


def test_stale_work_is_closed_without_a_call(desk, model, drafted):
    edit_profile(desk.profile, "Lin", make_birth("1990-05-04 10:00"))
    work()
    assert (desk.chain.stop_reason, len(model.requests)) == ("inputs_changed", 1)


def test_a_running_job_is_left_alone_and_its_late_answer_counts_for_nothing(desk, model, gate):
    model.queue(Say(gate, *written().steps))
    desk.order()
    eventually(lambda: model.requests)
    assert coordinator.sweep() == 0
    make_due()
    assert coordinator.sweep() == 1
    gate.set()
    work()
    assert (desk.chain.stop_reason, desk.chain.latest.content, len(model.requests)) == ("interrupted", None, 1)


def test_no_transaction_is_open_during_a_call(desk, model, gate):
    model.queue(Say(gate, *written().steps))
    desk.order()
    eventually(lambda: model.requests)
    # On either database, a write to the locked row would wait for the call.
    assert desk.client.post(f"{desk.url}texts/{desk.chain.latest.pk}/cancel/").status_code == 302
    assert (desk.chain.stop_reason, Job.objects.get().calls) == ("cancelled", 0)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # Tests that run beside this one share the server, each with its own database.
            cursor.execute(
                "SELECT count(*) FROM pg_stat_activity"
                " WHERE state = 'idle in transaction' AND datname = current_database()"
            )
            assert cursor.fetchone() == (0,)


def test_a_sweep_is_bounded_and_takes_the_longest_waiting_first(desk, lost, monkeypatch):
    monkeypatch.setattr(coordinator, "BATCH_SIZE", 2)
    monkeypatch.setattr(coordinator, "BATCHES_A_SWEEP", 2)
    now = timezone.now()
    for minutes in (1, 5, 3, 3, 3, 2):
        desk.order()
        Chain.objects.filter(pk=desk.chain.pk).update(due_at=now - timedelta(minutes=minutes))
    keys = lost.copy()
    assert (coordinator.sweep(), coordinator.sweep(), coordinator.sweep()) == (4, 2, 0)
    assert [keys.index(key) for key in lost[6:]] == [1, 2, 3, 4, 5, 0]


def test_an_unforeseen_fault_stops_one_chain_and_not_the_sweep(desk, model, caplog):
    model.queue(written(), written(), passed())
    desk.order(facts="A private matter.")
    settle()
    broken = desk.chain
    type(broken.inputs).objects.update(template="gone")
    desk.produce()
    broken.refresh_from_db()
    assert (broken.stop_reason, desk.chain.state, desk.balance) == ("internal_error", "ready", 90)
    assert "report_step_failed" in caplog.text and "private" not in caplog.text


def test_an_open_page_moves_the_work_on_through_the_same_coordinator(desk, model, drafted):
    def finished():
        return "HX-Refresh" in desk.client.post(f"{desk.url}progress/")

    eventually(finished)
    assert (desk.chain.state, len(model.requests)) == ("ready", 4)
