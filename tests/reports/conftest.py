import threading

import pytest

from billing import ledger
from consult.reports.chain.charges import running_reservation_ids
from tests.support.chat import settle
from tests.support.credits import give_credits
from tests.support.people import make_profile
from tests.support.reports import Desk


@pytest.fixture
def desk(transactional_db, owner, owner_client):
    """Whatever a test does, the ledger must add up and only running work may hold credits."""
    give_credits(owner, 100)
    yield Desk(owner_client, make_profile(owner, minutes=5))
    settle()
    assert ledger.audit_balances() == []
    assert {each.pk for each in ledger.open_reservations()} == set(running_reservation_ids())


@pytest.fixture
def gate(desk):
    """Holds a scripted answer back until it is set."""
    event = threading.Event()
    yield event
    event.set()


@pytest.fixture
def lost(monkeypatch):
    """Dispatches go into this list and no further, until `monkeypatch.undo()`."""
    keys = []
    monkeypatch.setattr("jyotisha.celery._send", lambda task, args: keys.extend(args))
    return keys
