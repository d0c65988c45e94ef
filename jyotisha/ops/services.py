"""Throw-away PostgreSQL and Redis servers on loopback, for tests and benchmarks.

with Postgres() as database:
    database.url
    database.stop(); database.start()  # same port, same data
"""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import psycopg
import redis

START_SECONDS = 60


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _program(name: str) -> str:
    """Debian keeps PostgreSQL's server programs off PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *map(str, debian)]))
    if not found:
        raise FileNotFoundError(f"{name} is not installed, or not on PATH.")
    return found


class Service(ABC):
    url: str

    def __init__(self) -> None:
        self.port = free_port()

    def __enter__(self) -> Self:
        with ExitStack() as cleanup:
            self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="jyotisha-service-")))
            self._prepare()
            self.start()
            cleanup.callback(self.stop)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    def start(self) -> None:
        log_path = self.folder / "log"
        with log_path.open("w") as log:
            self.process = self._launch(cwd=self.folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        deadline = time.monotonic() + START_SECONDS
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"{type(self).__name__} did not start:\n{log_path.read_text()}")
            time.sleep(0.05)

    def stop(self) -> None:
        """Drops every client. Harmless when already stopped."""
        self.process.send_signal(signal.SIGINT)  # to both servers: shut down without waiting for clients
        self.process.wait()

    def _prepare(self) -> None:  # noqa: B027
        """Fill the empty folder, if the server needs anything there."""

    @abstractmethod
    def _launch(self, **options: Any) -> subprocess.Popen[bytes]: ...

    @abstractmethod
    def _answers(self) -> bool: ...


class Postgres(Service):
    def __init__(self) -> None:
        super().__init__()
        self._password = secrets.token_hex()
        self.url = f"postgres://jyotisha:{self._password}@127.0.0.1:{self.port}/postgres"
        self._account: dict[str, Any] = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            self._account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def _prepare(self) -> None:
        password_file = self.folder / "password"
        password_file.write_text(self._password)
        if self._account:
            for path in (self.folder, password_file):
                os.chown(path, self._account["user"], self._account["group"])
        options = ["--username=jyotisha", "--pwfile=password", "--auth=password", "--encoding=UTF8", "--no-locale"]
        command = [_program("initdb"), "--pgdata=data", "--no-sync", *options]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self._account)

    def _launch(self, **options: Any) -> subprocess.Popen[bytes]:
        settings = [f"--port={self.port}", "--listen_addresses=127.0.0.1", "--unix_socket_directories=", "--fsync=off"]
        return subprocess.Popen([_program("postgres"), "-D", "data", *settings], **options, **self._account)

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    """Keeps nothing on disk, so a restart empties it."""

    def __init__(self) -> None:
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def _launch(self, **options: Any) -> subprocess.Popen[bytes]:
        settings = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        return subprocess.Popen([_program("redis-server"), *settings], **options)

    def _answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.ConnectionError:
            return False
