"""A case's page with the built-in guide, and its other ways back."""

import pytest
from playwright.sync_api import expect

from tests.support.journey import CASE, LIFE, TURN, WELCOME, WINDOW


@pytest.fixture
def case(newcomer, site):
    chat = newcomer(site)
    chat.pick_topic()
    chat.doubt()
    chat.open_case()
    return chat


def test_going_back_leaves_the_case_open_and_keeping_the_time_ends_it(case):
    page, address = case.page, case.page.url
    for _ in range(2):
        case.leave_by(case.button("Back to the conversation"), "conversations")
        expect(page.locator(".rule")).to_have_text(["Birth time not changed"])
        case.leave_by(page.get_by_role("link", name="Continue the rectification"), "cases")
        assert page.url == address

    case.answered(case.button("Ask me with options instead").dblclick)
    expect(case.questions).to_have_count(1)
    case.answers.first.focus()
    case.answered(lambda: page.keyboard.press("Enter"))
    page.keyboard.press("Tab")
    expect(case.answers.first).to_be_focused()
    expect(case.balance).to_have_text(str(WELCOME - TURN - CASE))

    case.stop_asking()
    expect(page.get_by_role("button", name="Adopt")).to_have_count(0)
    case.assert_equals_reloaded()
    case.leave_by(case.button("Keep my time for now"), "conversations")
    expect(page.locator(".rule")).to_have_text(["Birth time not changed"])
    expect(page.locator(".old-time, .recheck")).to_have_count(0)
    # One answer could never have been adopted, so the case is refunded.
    expect(case.balance).to_have_text(str(WELCOME - TURN))

    page.goto(address)
    expect(page.locator("#tail")).to_contain_text("your birth time was not changed")
    expect(case.box).to_be_hidden()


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
