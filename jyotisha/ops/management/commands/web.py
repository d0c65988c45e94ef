from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Run one web process and nothing else. Run `prepare` first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", type=lambda host: f"[{host}]" if ":" in host else host)
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from jyotisha.ops import web_server

        if not web_server.run(host, port, self.announce):
            raise CommandError(f"Could not listen on {host}:{port}. Choose another port with --port.")

    def announce(self, address: str) -> None:
        self.stdout.write(f"Jyotisha is at {address}/")
        self.stdout.flush()
