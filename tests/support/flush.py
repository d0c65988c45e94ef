"""Empties the database after a test that commits, back to what `migrate` leaves."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import TransactionTestCase

from billing.roles import grant_viewing
from jyotisha.privacy.editions import publish_starting_texts

triggers = import_module("billing.migrations.0002_append_only")
starting_prices = import_module("billing.migrations.0003_starting_prices")
starter_packs = import_module("billing.migrations.0005_starter_packs")

# They follow from the models. Making them again, as Django's flush does, takes longer than most tests.
KEPT = {"django_content_type", "auth_permission"}


@transaction.atomic
def flush(case):
    """The ledger refuses to be emptied, so its triggers are lifted meanwhile."""
    tables = set(connection.introspection.django_table_names(only_existing=True)) - KEPT
    with connection.cursor() as cursor:
        for statement in (*triggers.UNPROTECT[connection.vendor], *(f'DELETE FROM "{table}"' for table in tables)):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # No trigger can be made while checks are pending.
        for statement in triggers.PROTECT[connection.vendor]:
            cursor.execute(statement)
    starting_prices.seed(apps)
    starter_packs.seed(apps)
    grant_viewing()
    publish_starting_texts()


@pytest.fixture(scope="session", autouse=True)
def flush_to_a_migrated_database():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", flush)
        yield
