import io
import json

from django.core.management import call_command


def answers_of(monkeypatch, command, requests):
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    call_command(command, "--json", stdout=(output := io.StringIO()))
    return [json.loads(line) for line in output.getvalue().splitlines()]
