import shutil

import pytest
from playwright.sync_api import sync_playwright

from jyotisha.ops.loopback_model import LoopbackModel, Say
from tests.support.intake import enter_birth, sign_up, submit
from tests.support.needs import missing
from tests.support.pages import OPENING, PHONE, ChatPage
from tests.support.people import PASSWORD
from tests.support.server import manage, serving
from tests.support.stripe import KEY, SECRET, LoopbackStripe

STAFF = "staff@example.com"
# The headless shell draws no window around the page, and takes far less processor time.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


# Playwright keeps an event loop on this thread while it is open, and Django refuses queries beside one.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not program:
        missing("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of a real server that writes with the built-in guide. Each test signs up its own user."""
    home = tmp_path_factory.mktemp("site")
    with LoopbackStripe() as stripe:
        payments = {"KEY": KEY, "WEBHOOK_SECRET": SECRET, "API_BASE": stripe.url}
        with serving(home, **{f"JYOTISHA_STRIPE_{name}": value for name, value in payments.items()}) as address:
            manage(home, "createsuperuser", "--no-input", "--email", STAFF, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
            yield address


@pytest.fixture
def staff(site, open_page):
    """A superuser's page."""
    page = open_page(site, reduced_motion="reduce")
    submit(page, "/accounts/login/", login=STAFF, password=PASSWORD)
    return page


@pytest.fixture(scope="session")
def loopback():
    with LoopbackModel() as model:
        yield model


@pytest.fixture(scope="session")
def model_home(tmp_path_factory):
    return tmp_path_factory.mktemp("model-site")


@pytest.fixture(scope="session")
def model_site(model_home, loopback):
    """The address of a real server whose SDK talks to `writer`."""
    settings = {"JYOTISHA_LLM_API_KEY": "loopback", "JYOTISHA_LLM_BASE_URL": loopback.url}
    with serving(model_home, **settings) as address:
        yield address


@pytest.fixture
def writer(loopback):
    """The scripted model of `model_site`. A test must use up what it queues."""
    yield loopback
    unused = 0
    while loopback.respond({}).status != 400:
        unused += 1
    loopback.requests.clear()
    assert not unused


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


@pytest.fixture
def newcomer(open_page):
    """Takes the arguments of `open_page`, and gives the home page of a new user who has entered a birth."""

    def arrive(address, **options):
        page = open_page(address, **options)
        sign_up(page)
        enter_birth(page)
        return ChatPage(page)

    return arrive


@pytest.fixture
def model_chat(newcomer, model_site):
    return newcomer(model_site)


@pytest.fixture
def talking(model_chat, writer):
    """A conversation after its first turn."""
    writer.queue(Say(OPENING))
    model_chat.say("How is my career?")
    return model_chat
