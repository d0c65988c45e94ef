from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from billing import ledger
from billing.models import Closure, Entry, Feature, Outcome, Reservation, Wallet
from jyotisha.problems import Problem
from tests.support.credits import give_credits

LEDGER_TABLES = ["billing_entry", "billing_reservation", "billing_closure"]


def reserve(user, amount):
    with transaction.atomic():
        return ledger.reserve(user, Feature.CONSULTATION, amount, "turn:1")


@pytest.fixture
def held(owner):
    """Three of the owner's ten credits, reserved."""
    give_credits(owner, 10)
    return reserve(owner, 3)


def test_reserving_takes_the_credits_at_once(owner, stranger, held):
    assert (ledger.balance(owner), ledger.balance(stranger)) == (7, 0)
    assert ledger.outcome_of(held) is None
    assert list(ledger.open_reservations()) == [held]
    assert ledger.audit_balances() == []


def test_a_settled_charge_is_final(owner, held):
    assert [ledger.settle(held), ledger.settle(held), ledger.refund(held, "failed")] == [True, False, False]
    assert (ledger.balance(owner), ledger.outcome_of(held)) == (7, Outcome.SETTLED)
    assert not ledger.open_reservations()
    assert ledger.audit_balances() == []


def test_a_refund_is_paid_once(owner, held):
    assert [ledger.refund(held, "failed"), ledger.refund(held, "stopped"), ledger.settle(held)] == [True, False, False]
    assert (ledger.balance(owner), ledger.outcome_of(held)) == (10, Outcome.REFUNDED)
    assert ledger.audit_balances() == []


def test_a_refund_needs_a_reason_that_the_statement_can_show(held):
    with pytest.raises(ValueError, match="whim"):
        ledger.refund(held, "whim")
    assert ledger.outcome_of(held) is None


def test_the_last_credit_can_be_spent_but_no_more(owner, held):
    with pytest.raises(Problem, match="costs 8 and your balance is 7") as refusal:
        reserve(owner, 8)
    assert refusal.value.code == "insufficient_credits"
    reserve(owner, 7)
    assert (ledger.balance(owner), Reservation.objects.count()) == (0, 2)


def test_a_price_of_zero_needs_no_credits(owner):
    assert ledger.settle(reserve(owner, 0))
    assert ledger.refund(reserve(owner, 0), "failed")
    assert (ledger.balance(owner), ledger.audit_balances()) == (0, [])


def test_a_negative_price_pays_nobody(owner):
    with pytest.raises(IntegrityError):
        reserve(owner, -5)
    assert ledger.balance(owner) == 0


def test_a_charge_is_rolled_back_with_its_request(owner, held):
    with transaction.atomic():
        ledger.reserve(owner, Feature.REPORT, 5, "report:1")
        transaction.set_rollback(True)
    assert (ledger.balance(owner), Reservation.objects.count()) == (7, 1)


def test_reserving_outside_a_transaction_is_a_bug(transactional_db, owner):
    with pytest.raises(transaction.TransactionManagementError):
        ledger.reserve(owner, Feature.CONSULTATION, 0, "turn:1")


def test_a_turn_costs_few_queries(owner, held, django_assert_max_num_queries):
    with django_assert_max_num_queries(4):
        reservation = ledger.reserve(owner, Feature.CONSULTATION, 1, "turn:2")
    with django_assert_max_num_queries(3):  # an insert inside a savepoint
        ledger.settle(reservation)


def test_refunds_are_counted_by_user_reason_and_time(owner, stranger, held):
    ledger.refund(held, "free_reply")
    ledger.refund(reserve(owner, 1), "failed")
    ledger.refund(reserve(stranger, 0), "free_reply")
    assert ledger.count_refunds(owner, "free_reply", timezone.now() - timedelta(days=1)) == 1
    assert ledger.count_refunds(owner, "free_reply", timezone.now()) == 0


def test_deleting_accounts_keeps_the_sums(owner, stranger, held):
    ledger.adjust(owner, -2, "a correction", staff=stranger)
    owner.delete()
    stranger.delete()
    assert ledger.refund(held, "interrupted")
    assert list(Wallet.objects.values_list("user", "balance")) == [(None, 8)]
    assert (Entry.objects.count(), ledger.audit_balances()) == (4, [])


@pytest.mark.parametrize("table", LEDGER_TABLES)
@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE {} SET created_at = created_at",
        "DELETE FROM {}",
        pytest.param("TRUNCATE {} CASCADE", marks=pytest.mark.postgresql),
    ],
)
def test_the_database_refuses_to_rewrite_the_ledger(held, table, statement):
    ledger.settle(held)
    connection.check_constraints()  # PostgreSQL truncates nothing while deferred checks are pending
    with pytest.raises(IntegrityError, match=f"{table} is append-only"), transaction.atomic():
        connection.cursor().execute(statement.format(table))


def test_the_database_refuses_a_negative_balance(held):
    with pytest.raises(IntegrityError):
        Wallet.objects.update(balance=-1)


def test_the_audit_finds_an_edited_balance(held):
    Wallet.objects.update(balance=99)
    assert ledger.audit_balances() == [f"Wallet {held.wallet_id} holds 99, but its entries add up to 7."]


def test_the_audit_finds_a_wrong_running_balance(held):
    entry = Entry.objects.create(wallet=held.wallet, kind="adjustment", note="by hand", amount=0, balance_after=5)
    assert ledger.audit_balances() == [f"Entry {entry.pk} states a balance of 5, but the sum so far is 7."]


def test_the_audit_finds_a_refund_that_was_never_paid(held):
    Closure.objects.create(reservation=held, outcome=Outcome.REFUNDED, reason="failed")
    assert ledger.audit_balances() == [f"Reservation {held.pk} (turn:1) should have cost 0, but cost 3."]


def test_the_audit_finds_work_that_was_never_charged(held):
    unpaid = Reservation.objects.create(wallet=held.wallet, feature=Feature.REPORT, amount=4, reference="report:1")
    assert ledger.audit_balances() == [f"Reservation {unpaid.pk} (report:1) should have cost 4, but cost 0."]
