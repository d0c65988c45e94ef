from uuid import uuid4

import pytest

from billing import codes, ledger
from billing.models import CodeBatch, Price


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
