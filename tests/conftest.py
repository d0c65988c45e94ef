import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import translation

pytest_plugins = ["tests.support.people", "tests.support.credits", "tests.support.chat"]


def pytest_configure(config):
    config.addinivalue_line("markers", "postgresql: runs only under `make test-services`")
    config.addinivalue_line("markers", "sqlite: runs only under `make test`")


def pytest_collection_modifyitems(config, items):
    other = "sqlite" if connection.vendor == "postgresql" else "postgresql"
    elsewhere = [item for item in items if item.get_closest_marker(other)]
    config.hook.pytest_deselected(items=elsewhere)
    items[:] = [item for item in items if item not in elsewhere]


@pytest.fixture(autouse=True)
def clean_slate():
    cache.clear()
    with translation.override("en"):
        yield
