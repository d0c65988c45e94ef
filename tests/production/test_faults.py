from collections import Counter

import pytest

from jyotisha.benchmarks._faults import Plan, survive
from jyotisha.benchmarks._verdict import Outcome, violations


@pytest.mark.postgresql
def test_the_stack_survives_every_fault():
    outcome = survive(Plan(turns=50, users=8, rounds=1, seed=1))

    assert violations(outcome) == []
    assert sorted(outcome.faults) == ["kill -9 Celery", "kill -9 web", "restart PostgreSQL", "restart Redis"]
    endings = Counter(turn["failure"] or turn["status"] for turn in outcome.records["turns"])
    assert endings.total() >= 50
    assert {"done", "interrupted"} <= set(endings)
    assert any(ending.startswith("model_") for ending in endings)
    assert outcome.evidence


def turn(conversation, text, status="done", outcome="settled", kind="consultation", failure=""):
    return locals() | {"reply_status": "complete"}


@pytest.fixture
def outcome():
    turns = [
        turn(1, "Career?"),
        turn(1, "Love?", "failed", "refunded"),
        turn(2, "2015 · Moved", outcome=None, kind="rectification"),
    ]
    totals = {"spent": 11, "turn_price": 1, "case_price": 10, "unfinished_scorings": 0, "audit": []}
    return Outcome(
        accepted=[(1, "Career?"), (1, "Love?"), (2, "Moved")],
        evidence=[(2, "Moved")],
        idle_socket_receives=True,
        records={"turns": turns, "events": [[2, "Moved"]], **totals},
    )


@pytest.mark.parametrize(
    ("damage", "verdict"),
    [
        (lambda o: o.accepted.append((1, "Money?")), "lost an accepted message"),
        (lambda o: o.records["turns"].append(o.records["turns"][1]), "one message too many"),
        (lambda o: o.evidence.append((2, "Married")), "lost an accepted event"),
        (lambda o: o.records["events"].append([2, "Moved"]), "one event too many"),
        (lambda o: o.records["turns"][2].update(status="running"), "is stuck"),
        (lambda o: o.records["turns"][0].update(reply_status="pending"), "is stuck"),
        (lambda o: o.records["turns"][1].update(outcome="settled"), "was not refunded"),
        (
            lambda o: o.records["turns"][1].update(status="done", failure="model_unavailable", outcome="settled"),
            "refunded",
        ),
        (lambda o: o.records.update(spent=12), "paid 12 credits for what is worth 11"),
        (lambda o: o.records.update(unfinished_scorings=1), "never finished"),
        (lambda o: o.records.update(audit=["Wallet 1 is wrong."]), "Wallet 1"),
        (lambda o: setattr(o, "pages_left_waiting", 1), "never showed the end"),
        (lambda o: setattr(o, "idle_socket_receives", False), "idle socket"),
    ],
)
def test_the_verdict_notices_each_kind_of_damage(outcome, damage, verdict):
    assert violations(outcome) == []
    damage(outcome)
    (found,) = violations(outcome)
    assert verdict in found
