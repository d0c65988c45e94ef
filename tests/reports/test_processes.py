"""Real worker processes on the tests' database: run once, killed, and racing with views."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier
from urllib.parse import urlsplit

import pytest
from django.db import connection

from consult.reports.chain import coordinator
from consult.reports.models import Candidate, Job
from jyotisha.ops.loopback_model import Say
from tests.support.chat import eventually, settle
from tests.support.people import signed_in
from tests.support.reports import make_due, repaired_chain, work
from tests.support.server import MANAGE

WORKER = [str(MANAGE), "continuation_worker"]
# The worker, killed inside its first step: after the step's writes, and before or after they are committed.
DYING_WORKER = """
import os, signal, sys, django
django.setup()
from django.core.management import call_command
from django.db import transaction
from consult.reports.chain import coordinator
import jyotisha.celery

def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)

def move_and_die(chain, move=coordinator._move):
    move(chain)
    die() if sys.argv[1] == "before" else transaction.on_commit(die)

coordinator._move, jyotisha.celery._send = move_and_die, die
call_command("continuation_worker", "--once")
"""


@contextmanager
def process(model, *arguments, redis=""):
    name = connection.settings_dict["NAME"]
    server = os.environ["DATABASE_URL"]
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "jyotisha.settings",
        "DATABASE_URL": urlsplit(server)._replace(path=f"/{name}").geturl() if server else f"sqlite:///{name}",
        "REDIS_URL": redis,
        "JYOTISHA_LLM_API_KEY": "loopback",
        "JYOTISHA_LLM_BASE_URL": model.url,
    }
    with subprocess.Popen([sys.executable, *arguments], env=environment, cwd=MANAGE.parent) as running:
        try:
            yield running
        finally:
            running.kill()


def assert_one_whole_chain(desk, model):
    assert (desk.chain.state, len(model.requests), Candidate.objects.count(), desk.balance) == ("ready", 4, 2, 90)


def test_the_worker_process_completes_a_chain_by_itself(desk, model, lost):
    model.queue(*repaired_chain())
    desk.order()
    make_due()
    with process(model, *WORKER):
        eventually(lambda: desk.chain.state != "running", 120)
    assert_one_whole_chain(desk, model)
    assert desk.report.adopted is None


def test_one_sweep_finishes_the_job_that_it_starts(desk, model):
    model.queue(*repaired_chain())
    desk.order()
    settle()
    with process(model, *WORKER, "--once") as worker:
        assert worker.wait(120) == 0
    assert [(job.stage, job.status) for job in desk.jobs] == [("draft", "done"), ("review", "done")]


@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_worker_killed_at_every_step_is_continued_without_a_repeated_call(desk, model, moment):
    model.queue(*repaired_chain())
    desk.order()
    settle()
    for calls in (1, 2, 3, 4):
        with process(model, "-c", DYING_WORKER, moment) as worker:
            assert worker.wait(120) == -signal.SIGKILL
        assert (len(model.requests), coordinator.sweep()) == (calls, 0)
        assert Job.objects.count() == min(calls + (moment == "after"), 4)
        make_due()
        work(1)
    assert_one_whole_chain(desk, model)


def test_a_worker_killed_during_a_call_leaves_it_for_the_user_to_repeat(desk, model, gate):
    draft, *rest = repaired_chain()
    model.queue(draft, Say(gate), *rest)
    desk.order()
    settle()
    with process(model, *WORKER):
        eventually(lambda: len(model.requests) == 2, 120)
    make_due()
    work()
    assert (desk.chain.stop_reason, len(model.requests), desk.balance) == ("interrupted", 2, 100)
    desk.click("continue")
    work()
    assert (desk.chain.state, len(model.requests), desk.balance) == ("ready", 5, 90)


@pytest.mark.parametrize(("auto_repair", "workers"), [("on", 2), (None, 2), ("on", 0)])
def test_views_and_workers_racing_for_a_repair_make_one_child(desk, model, auto_repair, workers):
    model.queue(*repaired_chain())
    desk.order(auto_repair=auto_repair)
    work(1 if auto_repair else None)
    address = f"{desk.url}texts/{desk.chain.latest.pk}/repair/"
    clients = [signed_in(desk.profile.owner) for _ in range(4)]
    start = Barrier(len(clients) + workers)

    def run(client):
        start.wait()
        try:
            return client.post(address, {"price": 10}).status_code == 302 if client else coordinator.sweep() < 2
        finally:
            connection.close()

    with ThreadPoolExecutor(start.parties) as threads:
        assert all(threads.map(run, [*clients, *[None] * workers]))
    work()
    assert_one_whole_chain(desk, model)


@pytest.mark.postgresql
def test_two_workers_and_a_celery_worker_on_redis_share_the_work(desk, model, settings):
    settings.EMBEDDED_JOBS = False
    redis = settings.REDIS_URL
    model.queue(*repaired_chain())
    celery = ["-m", "celery", "-A", "jyotisha.celery", "-q", "worker", "--pool=threads", "--without-mingle"]
    with (
        process(model, *celery, redis=redis),
        process(model, *WORKER, redis=redis),
        process(model, *WORKER, redis=redis),
    ):
        desk.order()
        eventually(lambda: desk.chain.state != "running", 120)
    assert_one_whole_chain(desk, model)
