"""Real threads on real connections. `make test-services` runs these on PostgreSQL."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet

from billing import codes, ledger
from billing.models import Entry, Feature
from jyotisha.problems import Problem
from tests.support.credits import give_credits, make_code
from tests.support.people import make_user

pytestmark = pytest.mark.django_db(transaction=True)


def race(actions):
    """Start them together, and count what they returned or were refused with."""
    start = Barrier(len(actions))

    def dawdle(execute, *query):
        time.sleep(0.002)  # lets the others in between any two statements
        return execute(*query)

    def run(action):
        start.wait()
        try:
            with connection.execute_wrapper(dawdle):
                return action()
        except Problem as problem:
            return problem.code
        except OperationalError as error:
            return str(error)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return Counter(threads.map(run, actions))


def spend(user):
    with transaction.atomic():
        ledger.reserve(user, Feature.CONSULTATION, 1, "turn:1")
    return "spent"


def fifty_spends_of_ten_credits(user):
    give_credits(user, 10)
    return race([partial(spend, user)] * 50)


def test_fifty_spends_of_ten_credits_succeed_ten_times(owner):
    assert fifty_spends_of_ten_credits(owner) == {"spent": 10, "insufficient_credits": 40}
    assert (ledger.balance(owner), ledger.audit_balances()) == (0, [])


@pytest.mark.postgresql
def test_without_the_row_lock_the_same_race_overspends(owner, monkeypatch):
    monkeypatch.setattr(QuerySet, "select_for_update", lambda rows, **options: rows)
    assert fifty_spends_of_ten_credits(owner)["spent"] > 10
    assert ledger.audit_balances() != []


@pytest.mark.sqlite
def test_without_immediate_transactions_the_same_race_fails(owner, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "transaction_mode", "DEFERRED")
    assert fifty_spends_of_ten_credits(owner)["database is locked"] > 0


def test_a_reservation_closes_once(owner):
    give_credits(owner, 1)
    spend(owner)
    held = ledger.open_reservations().get()
    assert race([partial(ledger.settle, held), partial(ledger.refund, held, "stopped")] * 8) == {True: 1, False: 15}
    assert ledger.balance(owner) == {"settled": 0, "refunded": 1}[ledger.outcome_of(held)]
    assert ledger.audit_balances() == []


def test_one_code_pays_once():
    code, people = make_code(25), [make_user() for _ in range(8)]
    assert race([partial(codes.redeem, person, code) for person in people * 2]) == {25: 1, "code_used": 15}
    assert sum(map(ledger.balance, people)) == 25


def test_parallel_guesses_are_all_counted(owner, throttle_clock):
    guesses = [partial(codes.redeem, owner, f"{number:020}") for number in range(16)]
    assert race(guesses) == {"code_unknown": codes.MAX_FAILURES, "throttled": 16 - codes.MAX_FAILURES}


def test_the_welcome_grant_is_given_once(owner):
    assert race([partial(ledger.grant_welcome, owner)] * 8) == {None: 8}
    assert Entry.objects.count() == 1
