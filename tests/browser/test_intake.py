import pytest
from playwright.sync_api import expect

from tests.support.intake import enter_birth, fill_birth, sign_up
from tests.support.pages import DESKTOP, fits_the_screen
from tests.support.people import PASSWORD

CONTINUE, SAVE, BACK = (f"[name=step][value={step}]" for step in ("review", "save", "back"))


@pytest.fixture
def page(site, open_page):
    page = open_page(site)
    sign_up(page)
    return page


@pytest.mark.parametrize(
    ("locale", "date", "place"),
    [("zh-CN", "1990年5月3日", "成都市，四川省，中国"), ("en-GB", "3 May 1990", "Chengdu, Sichuan, China")],
)
def test_a_newcomer_enters_a_lunar_birth_on_a_phone(site, open_page, locale, date, place):
    page = open_page(site, locale)
    sign_up(page)
    enter_birth(page, date="九〇年四月初九", calendar="lunar", time="下午两点二十")
    page.goto("/profiles/")
    for text in (date, "13:50–14:50", "UTC+09:00", place):
        expect(page.locator(".birth")).to_contain_text(text)
    assert fits_the_screen(page)


def test_answers_update_the_summary_and_going_back_loses_nothing(page):
    fill_birth(page, date="05/06/1988", place="kashgar")
    page.click(CONTINUE)
    expect(page.get_by_role("heading", name="One more question")).to_be_visible()
    expect(page.locator(SAVE)).to_have_count(0)
    page.get_by_label("5 June 1988").check()
    page.get_by_label("Beijing time").check()
    expect(page.locator(".birth")).to_contain_text("UTC+09:00")
    page.get_by_label("The clock was on standard time").check()
    expect(page.locator(".birth")).to_contain_text("UTC+08:00")
    page.click(BACK)
    expect(page.locator("[name=date]")).to_have_value("05/06/1988")
    expect(page.locator(".place:has(:checked)")).to_contain_text("Kashgar")


def test_a_place_is_chosen_by_keyboard_and_dropped_when_the_text_changes(page):
    page.goto("/profiles/new/")
    page.fill("[name=place_query]", "朝阳")
    expect(page.locator(".place").nth(2)).to_be_visible()
    second = page.locator("[name=place]").nth(1).get_attribute("value")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".place:visible input:checked")).to_have_value(second)
    expect(page.locator(".place:visible")).to_have_count(1)
    page.fill("[name=place_query]", "曹县")
    assert page.locator("[name=place]:checked").count() == 0


def test_the_enter_that_confirms_an_ime_candidate_stays_in_the_box(page):
    page.goto("/profiles/new/")
    query = page.locator("[name=place_query]")
    query.fill("成都")
    expect(page.locator(".place").first).to_be_visible()
    query.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(query).to_be_focused()
    query.press("Enter")
    expect(page.locator("[name=place]").first).to_be_focused()


def test_a_reload_keeps_a_half_filled_form(page):
    with page.expect_response(lambda response: "place=" in (response.request.post_data or "")):
        fill_birth(page, name="Mei")
    page.reload()
    expect(page.locator("[name=name]")).to_have_value("Mei")
    expect(page.locator("[name=time]")).to_have_value("14:20")
    expect(page.locator(".place:has(:checked)")).to_contain_text("Chengdu")


def test_going_back_after_the_first_save_finds_the_same_person(page):
    enter_birth(page, name="我")
    page.go_back()
    expect(page.get_by_role("heading", name="Edit birth details")).to_be_visible()
    page.fill("[name=time]", "15:00")
    page.click(CONTINUE)
    page.click(SAVE)
    expect(page.locator(".birth")).to_have_count(1)
    expect(page.locator(".birth")).to_contain_text("14:30–15:30")


def test_a_change_of_language_keeps_an_edit_in_progress(page):
    page.set_viewport_size(DESKTOP)
    enter_birth(page)
    page.goto("/profiles/")
    page.get_by_role("link", name="Edit", exact=True).click()
    page.wait_for_url("**/edit/?draft=*")
    page.fill("[name=time]", "15:00")
    page.get_by_role("button", name="中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-hans")
    expect(page.locator("[name=time]")).to_have_value("15:00")


@pytest.mark.parametrize("action", ["an answer", "saving"])
def test_an_expired_sign_in_leads_back_to_what_was_typed(site, open_page, action):
    page = open_page(site)
    email = sign_up(page)
    fill_birth(page, name="Mei", date="1988-07-01")
    with page.expect_navigation():
        page.click(CONTINUE)
    page.context.clear_cookies(name="sessionid")
    page.click("#standard_time" if action == "an answer" else SAVE)
    page.wait_for_url("**/accounts/login/**")
    page.fill("[name=login]", email)
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("[name=name]")).to_have_value("Mei")
    expect(page.locator("[name=time]")).to_have_value("14:20")
    expect(page.locator("[name=margin][value='30']")).to_be_checked()
    expect(page.locator(".place").first).to_contain_text("Chengdu")
