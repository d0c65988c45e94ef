import os
import subprocess
import sys
import tempfile
from collections.abc import Callable


def run_on_scratch_data(function: Callable[..., None], *arguments: int, database_url: str = "") -> None:
    """Call a function in another process on a new, migrated database, as this one's settings name the real one."""
    with tempfile.TemporaryDirectory() as home:
        environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("JYOTISHA_")},
            "JYOTISHA_HOME": home,
            "DATABASE_URL": database_url,
            "REDIS_URL": "",
        }
        call = f"from {function.__module__} import {function.__name__} as work; work(*{arguments})"
        for command in (["migrate", "--verbosity=0"], ["shell", "--no-imports", f"--command={call}"]):
            subprocess.run([sys.executable, "-m", "jyotisha", *command], env=environment, check=True)
