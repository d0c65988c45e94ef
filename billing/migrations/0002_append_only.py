"""The database itself refuses to rewrite the ledger.

SQLite drops a table's triggers when a migration rebuilds it, so such a migration must put them back.
"""

from collections.abc import Callable
from typing import Any

from django.db import migrations

TABLES = ["billing_entry", "billing_reservation", "billing_closure"]

PROTECT = {
    "postgresql": [
        """
        CREATE FUNCTION billing_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only';
        END $$
        """,
        *(
            f"CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION billing_refuse_change()"
            for table in TABLES
        ),
    ],
    "sqlite": [
        f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table} "
        f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        for table in TABLES
        for change in ("update", "delete")
    ],
}

UNPROTECT = {
    "postgresql": [*(f"DROP TRIGGER append_only ON {table}" for table in TABLES), "DROP FUNCTION billing_refuse_change()"],
    "sqlite": [f"DROP TRIGGER {table}_no_{change}" for table in TABLES for change in ("update", "delete")],
}


def running(statements: dict[str, list[str]]) -> Callable[[Any, Any], None]:
    def run(apps: Any, editor: Any) -> None:
        for statement in statements[editor.connection.vendor]:
            editor.execute(statement)

    return run


class Migration(migrations.Migration):
    dependencies = [("billing", "0001_initial")]
    operations = [migrations.RunPython(running(PROTECT), running(UNPROTECT))]
