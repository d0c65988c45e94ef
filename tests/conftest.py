import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import translation

pytest_plugins = ["tests.support.people", "tests.support.credits", "tests.support.chat", "tests.support.stripe"]


def pytest_configure(config):
    config.addinivalue_line("markers", "postgresql: runs only under `make test-services`")
    config.addinivalue_line("markers", "sqlite: runs only under `make test`")
    config.addinivalue_line("markers", "install: runs only under `make test-install`")


def pytest_collection_modifyitems(config, items):
    others = {"sqlite" if connection.vendor == "postgresql" else "postgresql"}
    if config.option.markexpr != "install":
        others.add("install")
    elsewhere = [item for item in items if any(map(item.get_closest_marker, others))]
    config.hook.pytest_deselected(items=elsewhere)
    items[:] = [item for item in items if item not in elsewhere]


@pytest.fixture(autouse=True)
def clean_slate():
    cache.clear()
    with translation.override("en"):
        yield
