"""On SQLite, `secure_delete` overwrites deleted rows, but their old pages stay in the write-ahead log."""

from typing import Any

from django.db import connection, transaction
from django.db.models.signals import post_delete

_HOLDERS_OF_TEXT = ("accounts.User", "accounts.Profile", "consult.Conversation", "reports.Report")
# Emptying the log waits for readers and holds up writers meanwhile. If it gives up, the next deletion does it.
_PATIENCE_MILLISECONDS = 1000


def erase_after_deleting() -> None:
    if connection.vendor == "sqlite":
        for model in _HOLDERS_OF_TEXT:
            post_delete.connect(_after_commit, sender=model)


def _after_commit(**signal: Any) -> None:
    transaction.on_commit(_empty_the_log, robust=True)


def _empty_the_log() -> None:
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={_PATIENCE_MILLISECONDS}")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={usual}")
