import os
import signal
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from jyotisha.ops.services import free_port

MANAGE = Path(__file__).parents[2] / "manage.py"
CHECKOUT = (sys.executable, str(MANAGE))


def _environment(home, **settings):
    return {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "jyotisha.settings",
        "JYOTISHA_HOME": str(home),
        "DATABASE_URL": "",
        "REDIS_URL": "",
        **settings,
    }


def manage(home, *arguments, **settings):
    """Runs a command on the data of the server at `home`."""
    subprocess.run([*CHECKOUT, *arguments], env=_environment(home, **settings), check=True)


@contextmanager
def serving(home, program=CHECKOUT, **settings):
    """The real `jyotisha serve` with its embedded defaults. Yields its address."""
    port = free_port()
    # The server starts its worker with `python -m`. An installed program must not find the checkout that way.
    folder = MANAGE.parent if program == CHECKOUT else home
    server = subprocess.Popen([*program, "serve", "--port", str(port)], env=_environment(home, **settings), cwd=folder)
    try:
        _wait_until_healthy(server, f"http://127.0.0.1:{port}/healthz")
        yield f"http://127.0.0.1:{port}"
    finally:
        server.send_signal(signal.SIGTERM)
        server.wait(30)


def _wait_until_healthy(server, address):
    deadline = time.monotonic() + 240
    while server.poll() is None and time.monotonic() < deadline:
        try:
            urllib.request.urlopen(address, timeout=5).close()
            return
        except OSError:
            time.sleep(0.2)
    raise RuntimeError("the server did not start")
