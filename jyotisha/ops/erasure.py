"""On SQLite, `secure_delete` overwrites deleted rows, but their old pages stay in the write-ahead log."""

from typing import Any

from django.db import connection, transaction
from django.db.models.signals import post_delete

_HOLDERS_OF_TEXT = ("accounts.User", "accounts.Profile", "consult.Conversation", "reports.Report", "sessions.Session")


def erase_after_deleting() -> None:
    if connection.vendor == "sqlite":
        for model in _HOLDERS_OF_TEXT:
            post_delete.connect(_after_commit, sender=model)


def _after_commit(**signal: Any) -> None:
    transaction.on_commit(_empty_the_log, robust=True)


def _empty_the_log() -> None:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
