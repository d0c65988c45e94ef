from importlib import import_module
from uuid import uuid4

import pytest
from django.apps import apps
from django.db.backends.base.operations import BaseDatabaseOperations

from billing import codes, ledger
from billing.models import CodeBatch, Price

triggers = import_module("billing.migrations.0002_append_only")
starting_prices = import_module("billing.migrations.0003_starting_prices")
starter_packs = import_module("billing.migrations.0005_starter_packs")


def set_price(feature, amount):
    assert Price.objects.filter(feature=feature).update(amount=amount) == 1


def switch_off(feature):
    assert Price.objects.filter(feature=feature).update(enabled=False) == 1


def give_credits(user, amount):
    """Users from `make_user` start with none: only the sign-in pages give the welcome grant."""
    ledger.adjust(user, amount, "for a test")


def make_code(amount=25, **batch):
    return codes.issue(CodeBatch.objects.create(label="Test", amount=amount, request_key=uuid4(), **batch), 1)[0]


@pytest.fixture
def prices(db):
    """The starting price of each feature."""
    return dict(Price.objects.values_list("feature", "amount"))


@pytest.fixture(scope="session", autouse=True)
def flush_to_a_migrated_database():
    """The ledger refuses even Django's flush, so lift its triggers meanwhile. Then put the seeded rows back."""
    plain_flush = BaseDatabaseOperations.execute_sql_flush

    def flush(operations, statements):
        vendor = operations.connection.vendor
        plain_flush(operations, [*triggers.UNPROTECT[vendor], *statements, *triggers.PROTECT[vendor]])
        starting_prices.seed(apps)
        starter_packs.seed(apps)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", flush)
        yield
