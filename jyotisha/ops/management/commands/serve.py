import subprocess
import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command

from jyotisha.llm.provider import model_is_configured
from jyotisha.ops.management.commands import web


class Command(web.Command):
    help = "Migrate, then run the web server and the continuation worker."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("prepare")
        settings.ALLOWED_HOSTS.append(options["host"])
        # Started as this process was, since a checkout that is not installed is found only through manage.py.
        program = sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]
        # The pipe closes however this process ends, even by a kill that runs no clean-up.
        command = [sys.executable, *program, "continuation_worker", "--follow-stdin"]
        worker = subprocess.Popen(command, stdin=subprocess.PIPE)
        try:
            super().handle(*args, **options)
        finally:
            worker.terminate()
            worker.wait()

    def announce(self, address: str) -> None:
        super().announce(address)
        writer = settings.LLM_MODEL if model_is_configured() else "the built-in guide (no JYOTISHA_LLM_API_KEY is set)"
        program = "jyotisha" if Path(sys.argv[0]).name == "__main__.py" else sys.argv[0]
        self.stdout.write(f"Replies are written by {writer}. Data is kept in {settings.JYOTISHA_HOME}.")
        self.stdout.write(f"To create a staff account for {address}/admin/, run: {program} createsuperuser")
        self.stdout.flush()
