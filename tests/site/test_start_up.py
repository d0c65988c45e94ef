import subprocess
import sys

from tests.support.server import MANAGE

SLOW_TO_IMPORT = {"anthropic", "onnxruntime", "stripe"}


def test_a_command_starts_without_the_slow_libraries():
    command = [sys.executable, MANAGE, "shell", "-v0", "-c", "import sys, jyotisha.urls; print(*sys.modules)"]
    imported = set(subprocess.check_output(command, text=True, cwd=MANAGE.parent).split())
    assert "consult.reports.chain.requests" in imported
    assert not imported & SLOW_TO_IMPORT
