"""Regenerates the pictures in docs/images, with an invented birth and life.

pytest does not collect this file by itself. Run `pytest tests/browser/screenshots.py`.
"""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.embeddings import require_embedding_model
from tests.support.intake import enter_birth, sign_up
from tests.support.journey import LIFE
from tests.support.pages import ChatPage

IMAGES = Path(__file__).parents[2] / "docs" / "images"
MAX_BYTES = 200_000
TALL_PHONE = {"width": 400, "height": 930}


def save(page, name):
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    picture = page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")
    assert len(picture) < MAX_BYTES


def test_on_a_phone_in_chinese(site, open_page):
    require_embedding_model()
    page = open_page(site, locale="zh-CN", viewport=TALL_PHONE, device_scale_factor=1.25, has_touch=True)
    chat = ChatPage(page)
    sign_up(page)
    enter_birth(page, name="小林")
    chat.understands_typing()
    chat.pick_topic()
    chat.questions.evaluate("(question) => question.scrollIntoView()")
    expect(page.locator("#to-end")).to_be_visible()
    save(page, "phone-reading")

    chat.doubt()
    chat.open_case()
    chat.say("2011年8月搬到成都，第二年七月结了婚，2016年7月换了工作")
    save(page, "phone-interview")

    chat.say("2018年11月女儿出生，2021年6月我做了一次手术")
    chat.stop_asking()
    save(page, "phone-result")


def test_on_a_desktop_in_english(site, newcomer):
    chat = newcomer(site, viewport={"width": 1360, "height": 866})
    chat.pick_topic()
    chat.doubt()
    chat.open_case()
    for event in LIFE:
        chat.add_event(*event)
    chat.stop_asking()
    save(chat.page, "desktop-result")
