"""`python -m tests.with_services COMMAND…` runs the command with a throw-away PostgreSQL and Redis."""

import os
import signal
import subprocess
import sys

from jyotisha.ops.services import Postgres, Redis


def main(command):
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up when killed too
    with Postgres() as database, Redis() as redis:
        return subprocess.call(
            command, env={**os.environ, "TEST_DATABASE_URL": database.url, "TEST_REDIS_URL": redis.url}
        )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
