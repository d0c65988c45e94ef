"""A case with the built-in guide, off the main journey."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.intake import enter_birth, sign_up, submit
from tests.support.journey import CASE, LIFE, TURN, WELCOME, WINDOW
from tests.support.pages import ChatPage, fits_the_screen
from tests.support.people import PASSWORD
from tests.support.server import serving


@pytest.fixture
def case(newcomer, site):
    chat = newcomer(site)
    chat.pick_topic()
    chat.doubt()
    chat.open_case()
    return chat


def test_a_second_tab_follows_a_pause_and_a_case_that_ends_unadoptable_folds_and_is_refunded(case):
    page, other = case.page, ChatPage(case.page.context.new_page())
    other.page.goto(page.url)
    expect(other.box).to_have_attribute("placeholder", "What happened, and when?")
    case.button("Talk about something else").dblclick()
    expect(other.box).to_have_attribute("placeholder", "Ask about your chart…")
    case.button("Resume").click()
    expect(other.range).to_be_visible()

    case.answered(case.button("Ask me with options instead").dblclick)
    expect(case.questions).to_have_count(2)
    case.answers.first.focus()
    case.answered(lambda: page.keyboard.press("Enter"))
    page.keyboard.press("Tab")
    expect(case.answers.first).to_be_focused()
    expect(case.balance).to_have_text(str(WELCOME - TURN - CASE))

    case.stop_asking()
    expect(page.locator(".adopt")).to_have_count(0)
    case.end_by(case.button("Keep my time for now"))
    expect(case.dividers).to_have_text(["Birth time not changed"])
    expect(page.locator(".old-time, .recheck")).to_have_count(0)
    # One answer could never have been adopted, so the case is refunded.
    expect(case.balance).to_have_text(str(WELCOME - TURN))
    expect(other.page.locator("#bar")).to_be_hidden()
    other.assert_equals_reloaded()

    expect(page.locator(".delivery")).to_be_hidden()
    page.locator(".case-summary > summary").click()
    page.get_by_text("What was said").click()
    expect(page.locator(".delivery")).to_be_visible()
    expect(page.locator(".transcript .bubble").first).to_have_text("Ask me with options instead")
    assert fits_the_screen(page)


def test_with_no_time_known_the_family_narrows_it_for_nothing(open_page, site):
    chat = ChatPage(page := open_page(site, locale="zh-CN"))
    sign_up(page)
    enter_birth(page, time=None)
    chat.pick_topic()
    chat.doubt()
    chat.open_case()
    for answer in ("大白天", "午饭那会儿", "好，就用这个范围"):
        chat.assert_equals_reloaded()
        chat.answered(chat.button(answer).click)
    expect(chat.range).to_have_text("11:31–16:31")
    chat.assert_equals_reloaded()

    chat.end_by(chat.button("到此为止，不扣积分"))
    expect(page.locator(".case-summary")).to_contain_text("11:31–16:31")
    expect(chat.balance).to_have_text(str(WELCOME - TURN))
    chat.assert_equals_reloaded()


def test_a_case_opened_under_the_released_version_is_finished_in_its_own_session(tmp_path, open_page):
    with closing(sqlite3.connect(tmp_path / "jyotisha.sqlite3")) as database:
        database.executescript(Path(__file__).with_name("released.sql").read_text("utf-8"))
    (no_model := tmp_path / "no-model").mkdir()  # Nothing is typed, and loading one would only slow the start.
    with serving(tmp_path, embedded=True, JYOTISHA_EMBEDDING_MODEL=str(no_model)) as address:
        chat = ChatPage(page := open_page(address))
        submit(page, "/accounts/login/", login="released@example.com", password=PASSWORD)
        _see_the_finished_case(chat)

        page.goto("/conversations/3/")
        page.get_by_role("link", name="Continue the rectification").click()
        page.wait_for_url("**/cases/4/")
        expect(chat.events).to_have_count(3)
        balance = chat.balance.text_content()
        for event in LIFE[3:]:
            chat.add_event(*event)
        chat.stop_asking()
        chat.assert_equals_reloaded()
        time = chat.adopt()
        page.click("#keep")

        page.wait_for_url("**/conversations/3/")
        expect(chat.dividers).to_have_text([f"Birth time changed to {time} (rectification)"])
        expect(page.locator(".recheck")).to_contain_text("How is my career?")
        expect(chat.balance).to_have_text(balance)
        page.goto("/cases/4/")
        expect(page.locator("#tail")).to_contain_text("This rectification is finished")
        expect(chat.box).to_be_hidden()


def _see_the_finished_case(chat):
    """Its tentative adoption had narrowed the window to 14:13–14:31, and its button had quoted a doubt."""
    page = chat.page
    page.goto("/profiles/1/chart/")
    expect(page.locator(".chart-page > header")).to_contain_text("14:29")
    expect(page.locator(".chart-page > header")).to_contain_text(f"Birth window {WINDOW}")
    page.goto("/conversations/1/")
    expect(chat.dividers).to_have_text(["Birth time changed to 14:29 (rectification)"])
    expect(page.locator(".recheck")).to_contain_text("What does my chart say about me overall?")
    page.get_by_role("link", name="See the rectification").click()
    expect(page.locator(".delivery .range")).to_have_text("14:13–14:31")


def test_correcting_and_removing_an_event_rescores(case):
    page, plot = case.page, case.page.locator("#gauge .plot-whole")
    expect(plot).to_have_count(0)
    case.add_event(*LIFE[0])
    expect(page.locator("#evidence")).to_be_hidden()
    first_plot = plot.get_attribute("d")

    case.show_events()
    case.events.locator("summary").click()
    when = case.events.get_by_label("When")
    when.fill("1985")
    case.button("Save").click()
    expect(page.locator("#evidence").get_by_role("alert")).to_contain_text("before you were born")
    expect(when).to_have_value("1985")

    when.fill("March 2014")
    case.button("Save").click()
    expect(case.events.locator("strong")).to_have_text("March 2014")
    expect(plot).not_to_have_attribute("d", first_plot)
    case.assert_equals_reloaded()

    case.show_events()
    case.events.locator("summary").click()
    case.button("Remove").click()
    expect(case.events).to_have_count(0)
    expect(plot).to_have_count(0)
    expect(case.range).to_have_text(WINDOW)
    page.keyboard.press("Escape")
    expect(page.locator(".gauge")).to_be_focused()
    expect(case.box).to_be_visible()
    case.assert_equals_reloaded()
