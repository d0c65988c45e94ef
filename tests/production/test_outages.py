"""What goes on working while a service beside the web process is down or busy."""

import os
import signal
import socket
import subprocess
import threading
from contextlib import suppress

import pytest
from django.db import OperationalError, connection
from django.db import transaction as transactions

from consult.reports.tasks import run_report_job
from jyotisha.accounts.models import User
from jyotisha.celery import DEFAULT_QUEUE, SCORING_QUEUE, app, dispatch
from jyotisha.ops.services import free_port
from rectification.tasks import run_scoring
from tests.support.chat import settle
from tests.support.people import PASSWORD
from tests.support.server import CHECKOUT

SMTP = "django.core.mail.backends.smtp.EmailBackend"
NEWCOMER = "new@example.com"


@pytest.fixture
def unheard_port():
    """Ours, and refusing every connection."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder


def test_without_redis_a_process_is_alive_but_degraded(db, client, settings, unheard_port):
    assert client.get("/healthz").json() == {"status": "ok"}
    address = f"redis://127.0.0.1:{unheard_port.getsockname()[1]}"
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": address}}
    response = client.get("/healthz")
    assert (response.status_code, response.json()) == (200, {"status": "degraded", "down": "redis"})


def test_without_the_database_it_is_unavailable(db, client):
    def refuse(*query):
        raise OperationalError

    with connection.execute_wrapper(refuse):
        assert client.get("/healthz").status_code == 503


def test_scoring_does_not_wait_for_slow_reports(monkeypatch):
    reports_may_end, scored = threading.Event(), threading.Event()
    monkeypatch.setattr(transactions, "on_commit", lambda send: send())
    monkeypatch.setattr(run_report_job, "apply", lambda args: reports_may_end.wait(60))
    monkeypatch.setattr(run_scoring, "apply", lambda args: scored.set())
    try:
        for number in range(20):
            dispatch(run_report_job, str(number))
        dispatch(run_scoring, 1)
        assert scored.wait(30)
    finally:
        reports_may_end.set()
        settle()


def test_scoring_is_routed_to_its_own_workers_and_a_plain_worker_serves_both_queues():
    def queue_of(task):
        return app.amqp.router.route({}, task.name)["queue"]

    queues = queue_of(run_report_job), queue_of(run_scoring)
    assert [(queue.name, queue.routing_key) for queue in queues] == [(DEFAULT_QUEUE,) * 2, (SCORING_QUEUE,) * 2]
    assert set(app.amqp.queues.consume_from) == {DEFAULT_QUEUE, SCORING_QUEUE}


@pytest.mark.sqlite
def test_a_killed_server_leaves_no_worker_behind(tmp_path):
    environment = {
        "PATH": os.environ["PATH"],
        "JYOTISHA_HOME": str(tmp_path),
        "JYOTISHA_EMBEDDING_MODEL": str(tmp_path),
    }
    command = [*CHECKOUT, "serve", "--port", str(free_port())]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, start_new_session=True) as server:
        try:
            assert b"Jyotisha is at" in server.stdout.readline()
            server.kill()
            server.communicate(timeout=120)  # The worker shares this pipe, which ends only when it has gone too.
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


@pytest.mark.parametrize("is_silent", [False, True], ids=["refused", "silent"])
def test_a_sign_up_outlives_the_mail_server(db, client, settings, mailoutbox, unheard_port, is_silent):
    assert settings.EMAIL_TIMEOUT
    working, settings.ACCOUNT_EMAIL_VERIFICATION = settings.EMAIL_BACKEND, "mandatory"
    settings.EMAIL_BACKEND, settings.EMAIL_TIMEOUT = SMTP, 0.05
    settings.EMAIL_HOST, settings.EMAIL_PORT = unheard_port.getsockname()
    if is_silent:
        unheard_port.listen()

    form = {"email": NEWCOMER, "password1": PASSWORD, "consent": "on"}
    page = client.post("/accounts/signup/", form, follow=True)
    assert "could not send the confirmation email" in page.text
    assert "email sent" not in page.text
    assert User.objects.filter(email=NEWCOMER).exists()
    assert "could not send the email" in client.post("/accounts/password/reset/", form, follow=True).text

    settings.EMAIL_BACKEND = working
    client.post("/accounts/login/", {"login": NEWCOMER, "password": PASSWORD})
    assert [mail.to for mail in mailoutbox] == [[NEWCOMER]]
