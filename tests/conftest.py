from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import timezone, translation

pytest_plugins = [f"tests.support.{name}" for name in ("flush", "people", "credits", "chat", "stripe")]

_DATABASE_FIXTURES = {"db", "transactional_db"}


def pytest_addoption(parser):
    parser.addoption("--no-browser", action="store_true", help="leave the browser tests to `make test-services`")


def pytest_configure(config):
    config.addinivalue_line("markers", "postgresql: runs only under `make test-services`")
    config.addinivalue_line("markers", "sqlite: runs only under `make test`")
    config.addinivalue_line("markers", "install: runs only under `make test-install`")


def pytest_collection_modifyitems(config, items):
    elsewhere = [item for item in items if not _runs_here(item, config)]
    config.hook.pytest_deselected(items=elsewhere)
    items[:] = [item for item in items if _runs_here(item, config)]


def _runs_here(item, config):
    """A test that touches no database, Redis or server would do the same with services, and so runs only without."""
    marked = {marker.name for marker in item.iter_markers()}
    if "install" in marked:
        return config.option.markexpr == "install"
    in_a_browser = "browser" in item.fixturenames
    if connection.vendor == "sqlite":
        return "postgresql" not in marked and not (in_a_browser and config.option.no_browser)
    uses_services = in_a_browser or marked & {"postgresql", "django_db"} or _DATABASE_FIXTURES & {*item.fixturenames}
    return "sqlite" not in marked and bool(uses_services)


@pytest.fixture(autouse=True)
def clean_slate():
    cache.clear()
    with translation.override("en"):
        yield


@pytest.fixture
def throttle_clock(monkeypatch):
    """Holds the time still, so that no test straddles two throttling periods. Call it to move on by some minutes."""

    def move(minutes):
        moment = timezone.now() + timedelta(minutes=minutes)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    move(0)
    return move
