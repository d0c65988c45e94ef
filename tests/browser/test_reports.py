import threading

import pytest
from playwright.sync_api import expect

from jyotisha.ops.loopback_model import LoopbackModel, Say
from tests.support.intake import enter_birth, sign_up
from tests.support.pages import fits_the_screen
from tests.support.reports import REPAIRED, SECTIONS, repaired_chain
from tests.support.server import serving


def open_form(page, template):
    sign_up(page)
    enter_birth(page, minutes=5)
    page.goto("/reports/")
    page.click(f"[name=template][value={template}]")
    page.wait_for_url("**/reports/new/*")


@pytest.mark.parametrize("locale", ["zh-CN", "en-GB"])
def test_order_adopt_edit_withdraw_and_download_with_no_key(site, open_page, locale):
    page = open_page(site, locale)
    open_form(page, "life")
    page.click("main .button.primary")
    page.locator("[formaction$='/adopt/']").first.click()
    expect(page.locator(".report-paper > section")).to_have_count(13)
    expect(page.locator(".report-figures .report-chart svg")).to_have_count(2)
    expect(page.locator(".report-figures .windows > svg")).to_have_count(1)
    assert fits_the_screen(page)
    first_text = page.locator("#general_nature").inner_text()

    page.click("a[href$='/edit/']")
    page.click("main .button.primary")
    expect(page.locator(".report-diff ins").first).to_be_visible()
    page.locator("[formaction$='/adopt/']").first.click()
    expect(page.locator("#general_nature")).not_to_have_text(first_text, use_inner_text=True)
    page.click("[formaction$='/versions/2/withdraw/']")
    expect(page.locator("#general_nature")).to_have_text(first_text, use_inner_text=True)

    with page.expect_download() as download:
        page.click("a[href$='/versions/1/download/']")
    assert download.value.suggested_filename == {"zh-CN": "人生总览-1.html", "en-GB": "Life overview-1.html"}[locale]
    page.emulate_media(media="print")
    expect(page.locator("main button:visible")).to_have_count(0)
    expect(page.locator(".report-appendix table").first).to_be_visible()


def test_closing_the_page_and_coming_back_to_a_repaired_report(tmp_path, open_page):
    draft, *rest = repaired_chain()
    closed, finished = threading.Event(), threading.Event()
    with (
        LoopbackModel() as model,
        serving(tmp_path, JYOTISHA_LLM_API_KEY="loopback", JYOTISHA_LLM_BASE_URL=model.url) as address,
    ):
        model.queue(Say(closed, *draft.steps), *rest[:-1], lambda request: finished.set() or rest[-1])
        page = open_page(address)
        open_form(page, "career")
        for box in page.locator("[name=sections]").all():
            box.set_checked(box.get_attribute("value") in SECTIONS)
        page.click("main .button.primary")
        expect(page.locator(".report-stages .running")).to_contain_text("Draft")
        report = page.url
        page.goto("about:blank")
        closed.set()
        assert finished.wait(60)

        page.goto(report)
        expect(page.locator("#career_nature")).to_contain_text(REPAIRED)
        expect(page.locator(".report-issues .badge")).to_have_text("Resolved")
        assert len(model.requests) == 4 and fits_the_screen(page)
