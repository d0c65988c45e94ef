"""The first visit, the day page, an image and a purchase, on a phone and in both languages, with axe on each page."""

import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.audit import Audit
from tests.support.intake import fill_birth, submit
from tests.support.pages import ChatPage
from tests.support.people import PASSWORD


def arrive(page, audit, question):
    audit("/")
    expect(page.locator("#try")).to_be_in_viewport()
    page.click("#try")
    page.wait_for_url("**/try/")
    fill_birth(page, date="1995-08-17", name=None)
    audit()
    page.click("[name=step]")
    page.wait_for_url("**/try/chart/")
    audit()
    email = f"{uuid4().hex[:12]}@example.com"
    for name, value in {"question": question, "email": email, "password1": PASSWORD}.items():
        page.fill(f"[name={name}]", value)
    page.click("#ask .primary")
    return email


@pytest.mark.parametrize(
    ("locale", "question", "another"),
    [
        ("zh-CN", "我什么时候能换工作？", "我明年的财运怎么样？"),
        ("en-GB", "When will I change jobs?", "How is my money next year?"),
    ],
)
def test_from_a_first_visit_to_a_purchase(site, staff, open_page, locale, question, another):
    page = open_page(site, locale=locale, reduced_motion="reduce")
    chat, audit = ChatPage(page), Audit(page)
    email = arrive(page, audit, question)
    expect(chat.box).to_have_value(question)
    chat.understands_typing()
    expect(chat.answered(page.locator("#send").click).locator("strong").first).to_contain_text(re.compile(r"20\d\d"))
    conversation = page.url

    page.click("a[href$='/share/']")
    page.wait_for_url("**/share/")
    audit()
    assert page.evaluate("document.querySelector('.sharing img').naturalWidth") == 1080
    page.check("[name=birth]")
    page.wait_for_url("**birth=on")
    with page.expect_download() as download:
        page.click("#save")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")

    page.goto("/today/")
    today = page.inner_text("#day")
    page.locator(".month a:not([aria-current])").first.click()
    expect(page.locator("#day")).not_to_have_text(today)
    page.click("#feed button")
    assert "BEGIN:VEVENT" in page.request.get(page.input_value("#feed-address")).text()
    audit()
    audit("/privacy/")

    submit(staff, "/admin/billing/adjustment/add/", email=email, amount="-29", note="Spent")
    page.goto(conversation)
    chat.send(another)
    page.click("#problem a[href='/credits/']")
    page.wait_for_url("**/credits/")
    audit()
    page.locator("[name=pack]").first.click()
    page.get_by_role("button", name="Pay").click()
    page.wait_for_url(conversation)
    expect(chat.box).to_have_value(another)
    chat.answered(page.locator("#send").click)
    expect(chat.balance).to_have_text("29")
    audit.assert_clean()
