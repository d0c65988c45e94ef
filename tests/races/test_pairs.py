"""Each pair of actions on one object, at once, on real connections."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import combinations_with_replacement, product

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.db import connection
from django.db.backends.utils import CursorWrapper

from jyotisha.ops.audit import audit_ledger
from tests.races.scenes import Scene
from tests.support.cases import open_case
from tests.support.chat import settle
from tests.support.people import PASSWORD, make_profile
from tests.support.reports import Desk

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]

TAKES_A_LOCK = re.compile(r"^(INSERT|UPDATE|DELETE)|FOR (NO KEY )?UPDATE")
ACTIONS = {
    "conversation": "delete_conversation send retry rate rename",
    "reply": "delete_in_mid_reply delete_profile stop close_interrupted edit_birth",
    "profile": "delete_profile ask edit_birth undo_edit edit_life order_report",
    "case": "delete_source adopt_time add_event pause_case end_case edit_birth",
    "report": "delete_report continue_report cancel_report read_draft rewrite_report adopt_report",
}
WITH_THE_ACCOUNT = "delete_account delete_profile ask send stop edit_birth adopt_time order_report continue_report"


def race(first, second):
    """Both find their rows before either takes a lock. Then the first leads by one statement."""
    arrived, has_led = [threading.Event(), threading.Event()], threading.Event()

    def run(place, action):
        def pace(execute, sql, *rest):
            if not (TAKES_A_LOCK.search(sql) and connection.in_atomic_block):
                return execute(sql, *rest)
            arrived[place].set()
            assert (has_led if place else arrived[1]).wait(60)
            result = execute(sql, *rest)
            has_led.set()
            time.sleep(0.002)  # lets the other in between any two locks
            return result

        try:
            # An action that is called with no view around it is told of a deleted row by this exception.
            with connection.execute_wrapper(pace), suppress(ObjectDoesNotExist):
                return getattr(action(), "status_code", None)
        finally:
            (arrived[1] if place else has_led).set()
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(run, (0, 1), (first, second)))


def faults_in(pairs, is_self):
    """A deletion also comes second, since it then meets what the other has added."""
    pairs = list(pairs)
    pairs += [(b, a) for a, b in pairs if a.startswith("delete") and a != b]
    faults = {}
    for pair in pairs:
        scene = Scene(is_self="adopt_time" in pair or is_self)
        actions = [getattr(scene, name)() for name in pair]
        try:
            statuses = race(*actions)
            signed_out = {400} if "delete_account" in pair else set()  # Django's answer when the session has gone
            assert set(statuses) <= {None, 200, 204, 302, 404, 409} | signed_out
            if pair[0] == pair[1] and pair[0].startswith("delete"):
                assert set(statuses) - signed_out == {302}
        except Exception as error:
            faults[pair] = repr(error)[:100]
    return faults


@pytest.mark.parametrize("subject", ACTIONS)
def test_no_pair_of_actions_fails_or_loses_a_credit(nothing_runs, subject):
    assert faults_in(combinations_with_replacement(ACTIONS[subject].split(), 2), is_self=subject == "case") == {}
    assert audit_ledger() == []


def test_an_account_can_be_deleted_during_anything(nothing_runs):
    assert faults_in(product(["delete_account"], WITH_THE_ACCOUNT.split()), is_self=False) == {}
    assert audit_ledger() == []


def test_every_transaction_of_a_visit_locks_the_account_before_its_rows(chat, monkeypatch):
    """This covers the tasks of turns and jobs too, which the pairs leave out."""
    locks, execute = {}, CursorWrapper._execute
    of_an_account = re.compile(r'"(accounts|consult|reports|rectification)_')

    def record(cursor, sql, *rest):
        result = execute(cursor, sql, *rest)
        if cursor.db.in_atomic_block and TAKES_A_LOCK.search(sql) and of_an_account.search(sql):
            (number,) = cursor.db.connection.execute("SELECT txid_current()").fetchone()
            locks.setdefault(number, []).append(sql)
        return result

    monkeypatch.setattr(CursorWrapper, "_execute", record)
    reply = chat.ask(topic="career")
    chat.post(f"/messages/{reply.pk}/rate/", reasons=["vague"])
    case = open_case(chat)
    case.add(("career.promoted", "2019-04"))
    case.must("end")
    relative = make_profile(chat.profile.owner, is_self=False)
    Desk(chat.client, relative).produce()
    chat.post(f"/profiles/{relative.pk}/delete/")
    chat.post(f"{chat.url}delete/")
    chat.post("/account/", password=PASSWORD)
    settle()

    firsts = {statements[0] for statements in locks.values() if len(statements) > 1}
    assert len(locks) > 10
    assert [
        sql for sql in firsts if not re.search(r'"accounts_user".* FOR NO KEY UPDATE($| OF "accounts_user")', sql)
    ] == []
