import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest
from django.db import connection

from billing import ledger
from jyotisha.ops.audit import audit_ledger
from tests.staff.machine import Machine
from tests.support.chat import settle

STEPS = 200
ESSENTIAL = Counter(
    [
        *("whole", "free", "refused", "broken off", "retried", "stopped before text", "stopped after text"),
        *("interrupted", "case charged", "code redeemed", "price changed", "profile deleted", "account deleted"),
    ]
)


@contextmanager
def audited_meanwhile():
    """Audits from another connection, in the middle of whatever is going on."""
    done = threading.Event()

    def keep_auditing():
        try:
            while not done.wait(0.1):
                assert audit_ledger() == []
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        auditor = pool.submit(keep_auditing)
        try:
            yield
        finally:
            done.set()
    auditor.result()


@pytest.mark.parametrize("seed", [1, 2])
def test_no_sequence_of_moves_breaks_the_audit_or_costs_the_wrong_amount(
    transactional_db, model, understanding, boss, monkeypatch, caplog, seed
):
    monkeypatch.setattr("consult.turns.standing.MAX_TURNS_A_MINUTE", STEPS)
    machine, moves = Machine(Random(seed), model, boss), []
    try:
        with audited_meanwhile():
            for _ in range(STEPS):
                moves.append(machine.step())
                assert audit_ledger() == [], moves
                assert [ledger.balance(each.user) for each in machine.people] == [
                    each.balance for each in machine.people
                ], moves
    finally:
        machine.open_gates()
        settle()
    assert machine.happened >= ESSENTIAL, "this seed misses some kind of move"
    assert audit_ledger() == []
    assert {reservation.feature for reservation in ledger.open_reservations()} <= {"rectification"}
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
