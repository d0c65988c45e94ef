import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import missing
from tests.support.server import serving

PHONE = {"width": 390, "height": 844}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=30_000)


# Playwright keeps an event loop on this thread while it is open, and Django refuses queries beside one.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        missing("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of a real server that writes with the built-in guide. Each test signs up its own user."""
    with serving(tmp_path_factory.mktemp("site")) as address:
        yield address


@pytest.fixture
def open_page(browser):
    """Opens pages in fresh browser profiles, and fails the test on a script error or a CSP violation."""
    contexts, errors = [], []

    def open_(address, locale="en-GB", viewport=PHONE, **options):
        context = browser.new_context(base_url=address, locale=locale, viewport=viewport, **options)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        contexts.append(context)
        return context.new_page()

    yield open_
    for context in contexts:
        context.close()
    assert not errors
