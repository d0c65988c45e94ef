"""On a slow connection a page can be used before its scripts arrive. What was done meanwhile still counts."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.intake import enter_birth, sign_up
from tests.support.pages import DESKTOP


@contextmanager
def before_the_scripts(page, address):
    released, held = [], []
    page.route("**/*.js", lambda script: script.continue_() if released else held.append(script))
    page.goto(address, wait_until="commit")
    yield
    assert page.evaluate("typeof htmx") == "undefined"
    released.append(True)
    for script in held:
        script.continue_()
    page.wait_for_load_state()


def test_a_chosen_chart_is_drawn(site, newcomer):
    page = newcomer(site).page
    page.goto("/profiles/")
    with before_the_scripts(page, page.locator("a[href$='/chart/']").get_attribute("href")):
        page.get_by_label("Divisional chart").select_option("10")
    expect(page.get_by_role("img", name="D10 Dashamsha")).to_be_visible()


def test_a_typed_place_is_searched(site, open_page):
    page = open_page(site)
    sign_up(page)
    with before_the_scripts(page, "/profiles/new/"):
        page.fill("[name=place_query]", "成都")
    expect(page.locator(".place").first).to_contain_text("Chengdu")


def test_typing_joins_the_draft(site, newcomer):
    chat = newcomer(site)
    chat.box.fill("Half a thought")
    with before_the_scripts(chat.page, "/"):
        chat.box.fill(", and the rest")
    expect(chat.box).to_have_value("Half a thought, and the rest")
    chat.page.reload()
    expect(chat.box).to_have_value("Half a thought, and the rest")


def test_an_event_stays_in_its_form_and_out_of_the_address(site, newcomer):
    chat = newcomer(site, viewport=DESKTOP)
    chat.pick_topic()
    chat.doubt()
    chat.open_case()
    page, address = chat.page, chat.page.url
    with before_the_scripts(page, address):
        page.select_option("#add-event [name=what]", "health.surgery")
        page.fill("#add-event [name=when]", "2021-06")
        page.press("#add-event [name=when]", "Enter")
    assert page.url == address
    chat.answered(page.locator("#add-event button").click)
    expect(chat.events).to_contain_text("June 2021")


def test_deleting_still_asks_first(site, newcomer):
    page, asked = newcomer(site).page, []
    enter_birth(page, name="Mei")
    page.on("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    with before_the_scripts(page, "/profiles/"):
        page.get_by_role("button", name="Delete").click()
    page.reload()
    assert (len(asked), page.locator(".birth").count()) == (1, 2)
