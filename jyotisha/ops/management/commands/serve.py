import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from jyotisha.llm.model import model_is_configured


class Command(BaseCommand):
    help = "Migrate, then run the web server and the continuation worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        host = f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(host)
        worker = subprocess.Popen([sys.executable, "-m", "jyotisha", "continuation_worker"])
        try:
            self._run_daphne(host, port)
        finally:
            worker.terminate()
            worker.wait()

    def _run_daphne(self, host: str, port: int) -> None:
        # Importing these installs Twisted's reactor and starts loading the guide's model.
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server

        from jyotisha.asgi import application

        server: Server = Server(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            websocket_max_message_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            websocket_max_frame_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            ready_callable=lambda: self._announce(f"http://{host}:{server.listening_addresses[0][1]}"),
        )
        server.run()
        if server.abort_start:
            raise CommandError(f"Could not listen on {host}:{port}. Choose another port with --port.")

    def _announce(self, address: str) -> None:
        writer = settings.LLM_MODEL if model_is_configured() else "the built-in guide (no JYOTISHA_LLM_API_KEY is set)"
        program = "jyotisha" if Path(sys.argv[0]).name == "__main__.py" else sys.argv[0]
        self.stdout.write(f"Jyotisha is at {address}/")
        self.stdout.write(f"Replies are written by {writer}. Data is kept in {settings.JYOTISHA_HOME}.")
        self.stdout.write(f"To create a staff account for {address}/admin/, run: {program} createsuperuser")
        self.stdout.flush()
