import os
import signal
import subprocess
import sys
import urllib.request
from contextlib import suppress

import pytest
from django.core.management import CommandError, call_command

from jyotisha.ops.services import free_port
from tests.support.chat import eventually


def is_healthy(port):
    with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/healthz", timeout=10) as response:
        return response.status == 200
    return False


def test_it_refuses_to_run_many_processes_on_the_embedded_defaults(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "")
    with pytest.raises(CommandError, match="Set DATABASE_URL and REDIS_URL"):
        call_command("stack")


@pytest.mark.postgresql
def test_it_restarts_a_process_that_dies_and_leaves_none_behind(tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "jyotisha", "stack", "--throw-away", "--ports", str(port)]
    environment = {"PATH": os.environ["PATH"], "JYOTISHA_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as stack:
        try:
            announced = (line.split() for line in stack.stdout if " is process " in line)
            pids = {words[0]: int(words[3]) for _, words in zip(range(4), announced, strict=False)}
            assert list(pids) == ["web-1", "celery", "scoring", "continuation"]
            assert is_healthy(port)
            os.kill(pids["web-1"], signal.SIGKILL)
            eventually(lambda: not is_healthy(port))
            eventually(lambda: is_healthy(port))
        finally:
            stack.terminate()
    assert stack.returncode == 0
    assert not is_healthy(port)
    for pid in pids.values():
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)
