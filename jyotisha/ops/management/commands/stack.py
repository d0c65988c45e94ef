import logging
import os
import signal
import time
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from subprocess import CalledProcessError
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from jyotisha.ops.services import Postgres, Redis
from jyotisha.ops.stack import Stack

logger = logging.getLogger(__name__)

WATCH_SECONDS = 1


class Command(BaseCommand):
    help = "Migrate, then run the production processes without Docker, restarting any that ends."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--ports", type=int, nargs="+", default=[8001, 8002], metavar="PORT", help="one web process on each"
        )
        parser.add_argument(
            "--throw-away", action="store_true", help="start a PostgreSQL and a Redis that are deleted on exit"
        )

    def handle(self, *args: Any, ports: list[int], throw_away: bool, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        environment = dict(os.environ)
        with suppress(KeyboardInterrupt), ExitStack() as parts:
            if throw_away:
                environment["DATABASE_URL"] = parts.enter_context(Postgres()).url
                environment["REDIS_URL"] = parts.enter_context(Redis()).url
            if not (environment.get("DATABASE_URL") and environment.get("REDIS_URL")):
                raise CommandError("Set DATABASE_URL and REDIS_URL, or pass --throw-away.")
            try:
                stack = parts.enter_context(Stack(environment, ports))
            except (RuntimeError, CalledProcessError) as error:
                raise CommandError(error) from error
            self._watch(stack)

    def _watch(self, stack: Stack) -> None:
        for name, process in stack.processes.items():
            address = f" at http://127.0.0.1:{stack.web[name]}/" if name in stack.web else ""
            self.stdout.write(f"{name} is process {process.pid}{address}")
        self.stdout.flush()
        while True:
            time.sleep(WATCH_SECONDS)
            for name in stack.ended():
                logger.warning("process_restarted", extra={"part": name, "status": stack.processes[name].returncode})
                stack.start(name)
