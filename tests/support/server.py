import os
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, contextmanager
from pathlib import Path
from uuid import uuid4

import psycopg

from jyotisha.ops.services import Redis, free_port
from jyotisha.ops.stack import CELERY_WORKER

MANAGE = Path(__file__).parents[2] / "manage.py"
CHECKOUT = (sys.executable, str(MANAGE))
WORKER_OF_ALL_QUEUES = [word for word in CELERY_WORKER if not word.startswith("--queues")]

_services = {}


def _environment(home, **settings):
    return {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "tests.server_settings",
        "JYOTISHA_HOME": str(home),
        "DATABASE_URL": "",
        "REDIS_URL": "",
        **_services.get(home, {}),
        **settings,
    }


def manage(home, *arguments, **settings):
    """Runs a command on the data of the server at `home`."""
    subprocess.run([*CHECKOUT, *arguments], env=_environment(home, **settings), check=True)


@contextmanager
def serving(home, program=CHECKOUT, *, embedded=False, **settings):
    """The real `jyotisha serve`. Yields its address.

    Under `make test-services` it has a PostgreSQL database, a Redis and a Celery worker of its own, unless `embedded`.
    """
    port = free_port()
    # The server starts its worker with `python -m`. An installed program must not find the checkout that way.
    folder = MANAGE.parent if program == CHECKOUT else home
    if program != CHECKOUT:  # It cannot import the tests' settings.
        settings["DJANGO_SETTINGS_MODULE"] = "jyotisha.settings"
    with ExitStack() as running:
        commands = [[*program, "serve", "--port", str(port)]]
        if "TEST_DATABASE_URL" in os.environ and not embedded:
            _services[home] = {"DATABASE_URL": _new_database(), "REDIS_URL": running.enter_context(Redis()).url}
            commands.append([sys.executable, "-m", *WORKER_OF_ALL_QUEUES])
        processes = [subprocess.Popen(each, env=_environment(home, **settings), cwd=folder) for each in commands]
        for process in processes:
            running.callback(process.wait, 30)
        for process in processes:
            running.callback(process.terminate)
        _wait_until_healthy(processes[0], f"http://127.0.0.1:{port}/healthz")
        yield f"http://127.0.0.1:{port}"


def _new_database():
    server, name = os.environ["TEST_DATABASE_URL"], f"site_{uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server.rpartition('/')[0]}/{name}"


def _wait_until_healthy(server, address):
    deadline = time.monotonic() + 240
    while server.poll() is None and time.monotonic() < deadline:
        try:
            urllib.request.urlopen(address, timeout=5).close()
            return
        except OSError:
            time.sleep(0.2)
    raise RuntimeError("the server did not start")
