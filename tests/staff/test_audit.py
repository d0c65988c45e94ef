from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from billing import ledger
from billing.models import Wallet
from consult.models import Turn
from consult.reports.models import Chain
from jyotisha.ops.audit import audit_ledger
from rectification.models import Case
from tests.staff.work import charged_case, running_report, running_turn
from tests.support.credits import give_credits


@pytest.fixture(autouse=True)
def funds(owner):
    give_credits(owner, 100)


def abandoned(reservation):
    return [f"Reservation {reservation.pk} ({reservation.reference}) is still open, but nothing is running for it."]


def test_work_under_way_and_work_that_was_closed_both_pass(profile):
    running_turn(profile)
    running_turn(profile, status="queued")
    charged_case(profile)
    running_report(profile)
    ledger.settle(running_turn(profile, status="done").reservation)
    ledger.refund(running_turn(profile, status="failed").reservation, "failed")

    assert call_command("audit_ledger") == "The ledger adds up. Wallets: 1. Reservations still running: 4."


@pytest.mark.parametrize("status", ["done", "stopped", "failed"])
def test_a_turn_that_ended_with_its_reservation_open_is_found(profile, status):
    running_turn(profile)
    reservation = running_turn(profile, status=status).reservation
    assert audit_ledger() == abandoned(reservation)


@pytest.mark.parametrize("state", [{"status": "unchanged"}, {"status": "expired"}, {"was_adoptable": True}])
def test_a_case_that_should_have_closed_its_reservation_is_found(profile, state):
    charged_case(profile.owner.profiles.create(name="Mei", current=profile.current))
    reservation = charged_case(profile, **state).reservation
    assert audit_ledger() == abandoned(reservation)


@pytest.mark.parametrize(("start", "model"), [(running_turn, Turn), (charged_case, Case), (running_report, Chain)])
def test_a_reservation_whose_work_has_vanished_is_found(profile, start, model):
    reservation = start(profile).reservation
    model.objects.update(reservation=None)
    assert audit_ledger() == abandoned(reservation)


@pytest.mark.parametrize("state", ["ready", "stopped"])
def test_a_report_that_ended_with_its_reservation_open_is_found(profile, state):
    chain = running_report(profile)
    chain.update(state=state)
    assert audit_ledger() == abandoned(chain.reservation)


def test_the_command_lists_every_fault_and_fails(profile):
    reservation = running_turn(profile, status="done").reservation
    Wallet.objects.update(balance=500)
    printed = StringIO()

    with pytest.raises(CommandError, match="Discrepancies: 2") as failure:
        call_command("audit_ledger", stdout=printed)

    assert failure.value.returncode == 1
    assert printed.getvalue().splitlines() == [
        f"Wallet {reservation.wallet_id} holds 500, but its entries add up to 99.",
        *abandoned(reservation),
    ]
