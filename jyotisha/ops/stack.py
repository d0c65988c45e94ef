"""The production processes without Docker: Daphnes, two Celery workers and the continuation worker."""

import os
import resource
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import IO, Self

from django.conf import settings

from jyotisha.celery import DEFAULT_QUEUE, SCORING_QUEUE
from jyotisha.ops.services import Postgres, Redis, free_port

START_SECONDS = 240
STOP_SECONDS = 20
OPEN_FILES = 65_536
_WORKER = [
    *("celery", "--app=jyotisha.celery", "--quiet", "worker", "--pool=threads"),
    *("--without-gossip", "--without-mingle", "--without-heartbeat"),
]
# Many threads, because a report's job spends minutes waiting for a model.
CELERY_WORKER = [*_WORKER, f"--queues={DEFAULT_QUEUE}", "--concurrency=16"]
SCORING_WORKER = [*_WORKER, f"--queues={SCORING_QUEUE}", "--concurrency=2"]
CONTINUATION_WORKER = ["jyotisha", "continuation_worker"]
# All that a throw-away stack inherits. No key, proxy or address of a model is among it.
_INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "PYTHONPATH", "XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE")


class Stack:
    """Entering runs `prepare`, starts everything and waits for the web processes, which listen on loopback."""

    def __init__(self, environment: Mapping[str, str], ports: Sequence[int], log: IO[bytes] | None = None) -> None:
        self.ports = list(ports)
        self.web = {f"web-{number}": port for number, port in enumerate(ports, 1)}
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self._commands = {name: ["jyotisha", "web", f"--port={port}"] for name, port in self.web.items()}
        self._commands |= {"celery": CELERY_WORKER, "scoring": SCORING_WORKER, "continuation": CONTINUATION_WORKER}
        self._environment = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2", **environment}
        self._log = log

    def __enter__(self) -> Self:
        # Every socket is an open file, and the usual soft limit is 1,024. The children inherit this one.
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, OPEN_FILES), most))
        with ExitStack() as cleanup:
            cleanup.callback(self.stop)
            self.run("jyotisha", "prepare")
            for name in self._commands:
                self.start(name)
            self.wait_until_healthy()
            cleanup.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def run(self, module: str, *arguments: str) -> str:
        """Run a Python module with the stack's settings, and return what it prints."""
        command = [sys.executable, "-m", module, *arguments]
        return subprocess.check_output(command, env=self._environment, stderr=self._log, text=True)

    def start(self, name: str) -> None:
        command = [sys.executable, "-m", *self._commands[name]]
        self.processes[name] = subprocess.Popen(
            command, env=self._environment, stdin=subprocess.DEVNULL, stdout=self._log, stderr=self._log
        )

    def kill(self, name: str) -> None:
        self.processes[name].kill()
        self.processes[name].wait()

    def ended(self) -> list[str]:
        return [name for name, process in self.processes.items() if process.poll() is not None]

    def stop(self) -> None:
        for process in self.processes.values():
            process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        for name, process in self.processes.items():
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(0, deadline - time.monotonic()))
            self.kill(name)

    def wait_until_healthy(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not all(map(self._is_healthy, self.ports)):
            if ended := self.ended():
                raise RuntimeError(f"{', '.join(ended)} did not start.")
            if time.monotonic() > deadline:
                raise RuntimeError(f"/healthz did not answer 200 within {START_SECONDS} seconds.")
            time.sleep(0.2)

    def _is_healthy(self, port: int) -> bool:
        with suppress(OSError, HTTPException), closing(HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        return False


@dataclass(frozen=True)
class Rehearsal:
    """A stack with production settings and servers of its own."""

    stack: Stack
    database: Postgres
    redis: Redis
    log: Path


@contextmanager
def rehearsal(model_url: str, **variables: str) -> Iterator[Rehearsal]:
    """For tests and benchmarks. It reaches no data but its own, and no model but the one at `model_url`."""
    with ExitStack() as parts:
        home = Path(parts.enter_context(tempfile.TemporaryDirectory(prefix="jyotisha-stack-")))
        database, redis = parts.enter_context(Postgres()), parts.enter_context(Redis())
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
            "JYOTISHA_PRODUCTION": "true",
            "JYOTISHA_HOME": str(home),
            "JYOTISHA_SECRET_KEY": secrets.token_urlsafe(50),
            "JYOTISHA_ALLOWED_HOSTS": "127.0.0.1",
            "JYOTISHA_LLM_API_KEY": "loopback",
            "JYOTISHA_LLM_BASE_URL": model_url,
            "JYOTISHA_EMBEDDING_MODEL": settings.EMBEDDING_MODEL,
            "HF_HUB_OFFLINE": "1",
            "DATABASE_URL": database.url,
            "REDIS_URL": redis.url,
            "EMAIL_URL": "consolemail://",
            **variables,
        }
        log = parts.enter_context((home / "log").open("ab"))
        try:
            stack = parts.enter_context(Stack(environment, [free_port(), free_port()], log))
            yield Rehearsal(stack, database, redis, home / "log")
        except Exception as error:
            error.add_note(f"The stack's log ends:\n{(home / 'log').read_text()[-4000:]}")
            raise
