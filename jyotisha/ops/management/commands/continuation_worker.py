import os
import signal
import threading
from argparse import ArgumentParser
from concurrent.futures import wait
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from jyotisha.celery import embedded_jobs
from jyotisha.ops.continuation import sweep

PAUSE_SECONDS = 2


class Command(BaseCommand):
    help = "Continue reports, and close and refund interrupted turns."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--once", action="store_true", help="make one real sweep and exit")
        parser.add_argument("--follow-stdin", action="store_true", help="exit when standard input closes")

    def handle(self, *args: Any, once: bool, follow_stdin: bool, **options: Any) -> None:
        if once:
            self._sweep_once()
            return
        stopping = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *frame: stopping.set())
        if follow_stdin:
            threading.Thread(target=_wait_for_end_of_input, args=[stopping], daemon=True).start()
        while not stopping.is_set():
            sweep()
            stopping.wait(PAUSE_SECONDS)

    def _sweep_once(self) -> None:
        counts = sweep()
        wait(embedded_jobs.copy())  # an exiting interpreter starts no threads, which a model call needs
        for name, count in counts.items():
            self.stdout.write(f"{name}: {'failed' if count is None else count}")
        if None in counts.values():
            raise CommandError("Part of the sweep failed; the log says why.")


def _wait_for_end_of_input(stopping: threading.Event) -> None:
    while os.read(0, 1024):  # Unbuffered, since a buffer's lock would keep the interpreter from exiting.
        pass
    stopping.set()
