"""axe on every page, light and dark. Each page must also fit a phone's width."""

import pytest
from playwright.sync_api import expect

from tests.support.audit import Audit
from tests.support.intake import enter_birth, fill_birth, sign_up, submit
from tests.support.journey import LIFE
from tests.support.pages import ChatPage


@pytest.fixture
def audit(site, open_page):
    return Audit(open_page(site, reduced_motion="reduce"))


def test_the_audit_notices_faults(audit):
    audit.page.set_content('<html lang="en"><title>Faults</title><button></button><hr width="900">')
    audit()
    assert ["button-name" in finding for finding in audit.findings] == [True, True, False]


def test_signing_in_and_the_account(audit):
    page = audit.page
    for address in ("/accounts/signup/", "/accounts/password/reset/", "/accounts/login/"):
        audit(address)
    submit(page, "/accounts/login/", login="nobody@example.com", password="not the password")
    audit()
    assert page.goto("/nowhere/").status == 404
    audit()

    sign_up(page)
    fill_birth(page)
    audit()
    page.click("[name=step][value=review]")
    page.wait_for_selector("[name=step][value=save]")
    audit()
    page.click("[name=step][value=save]")
    page.get_by_role("link", name="See the chart").click()
    page.wait_for_url("**/chart/")
    audit()
    audit(page.url.replace("/chart/", "/edit/"))
    for name in ("profiles", "credits", "account", "accounts/email", "accounts/password/change", "accounts/logout"):
        audit(f"/{name}/")
    audit.assert_clean()


def test_the_chat_and_a_case(audit):
    page, chat = audit.page, ChatPage(audit.page)
    sign_up(page)
    enter_birth(page)
    audit()
    chat.pick_topic()
    chat.doubt()
    page.get_by_label("Conversation options").click()
    audit()
    page.keyboard.press("Escape")

    chat.open_case()
    for event in LIFE:
        chat.add_event(*event)
    audit()
    chat.stop_asking()
    audit()
    chat.adopt()
    chat.pause()
    audit()
    page.click("#resume")
    chat.keep()
    page.click(".case-summary > summary")
    audit()
    audit("/conversations/?q=career")
    audit.assert_clean()


def test_reports(audit):
    page = audit.page
    sign_up(page)
    enter_birth(page)
    audit("/reports/")
    page.locator("[name=template]").first.click()
    write = page.get_by_role("button", name="Write the report")
    expect(write).to_be_visible()
    audit()
    write.click()
    adopt = page.get_by_role("button", name="Adopt this text").first
    expect(adopt).to_be_visible(timeout=120_000)
    audit()
    adopt.click()
    expect(page.get_by_role("link", name="Ask for an edit")).to_be_visible()
    audit()
    page.get_by_role("link", name="Ask for an edit").click()
    page.wait_for_url("**/edit/")
    audit()
    page.click("main .button.primary")
    expect(page.locator(".report-diff ins").first).to_be_visible(timeout=120_000)
    audit()
    audit("/reports/")
    audit.assert_clean()


def test_the_admin(site, staff, newcomer):
    chat = newcomer(site)
    chat.pick_topic()
    chat.doubt()
    audit = Audit(staff)
    audit("/admin/")
    for address in staff.locator("#content-main th a").evaluate_all("(links) => links.map((link) => link.href)"):
        audit(address)
        for link in staff.locator("#result_list tbody th a").all()[:1]:
            audit(link.get_attribute("href"))
    audit("/admin/billing/codebatch/add/")
    audit.assert_clean()
