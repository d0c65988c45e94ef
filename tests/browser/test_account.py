import json

from playwright.sync_api import expect

from tests.support.intake import enter_birth, sign_up
from tests.support.pages import fits_the_screen
from tests.support.people import PASSWORD


def test_a_user_downloads_their_data_and_then_leaves(site, open_page):
    page = open_page(site, locale="zh-CN")
    page.on("dialog", lambda question: question.accept())
    email = sign_up(page)
    enter_birth(page, name="小林")
    page.goto("/account/")
    assert fits_the_screen(page)

    with page.expect_download() as download:
        page.click("#export")
    data = json.loads(download.value.path().read_bytes())
    assert (data["account"]["email"], data["profiles"][0]["name"]) == (email, "小林")

    for password, answer in (("a wrong one", "密码不对"), (PASSWORD, "你的账户已注销")):
        page.fill("[name=password]", password)
        page.click("#delete button")
        expect(page.locator("main")).to_contain_text(answer)
    page.goto("/account/")
    assert "/accounts/login/" in page.url
