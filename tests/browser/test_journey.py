"""Ask, doubt, rectify, pause, resume, recheck: in Chromium, against the real server."""

import json
import threading

from playwright.sync_api import expect

from jyotisha.ops.loopback_model import Call, Say
from tests.support.embeddings import require_embedding_model
from tests.support.journey import CASE, TURN, WELCOME, WINDOW, walk_the_journey
from tests.support.pages import DESKTOP
from tests.support.server import serving

QUESTION = "How will my career go?"
TOLD = {
    "I moved to Chengdu in August 2011": ("relocation", "moved"),
    "I married in July 2012": ("relationship", "married"),
    "I changed jobs in July 2016": ("career", "changed_job"),
    "my daughter was born in November 2018": ("children", "child_born"),
    "I had surgery in June 2021": ("health", "surgery"),
}


def test_with_the_built_in_guide(site, open_page):
    require_embedding_model()
    walk_the_journey(open_page(site, locale="zh-CN"))


def test_by_buttons_and_form_when_the_embedding_model_cannot_be_loaded(tmp_path, open_page):
    (empty := tmp_path / "no-model").mkdir()
    with serving(tmp_path, JYOTISHA_EMBEDDING_MODEL=str(empty)) as address:
        page = open_page(address, locale="zh-CN")
        walk_the_journey(page, typed=False)
        expect(page.locator(".guide-status")).to_contain_text("按钮")


def test_with_a_model_behind_the_real_sdk(model_site, writer, newcomer):
    chat = newcomer(model_site, viewport=DESKTOP)
    expect(chat.balance).to_have_text(str(WELCOME))

    read_a_streamed_answer(chat, writer)
    source = chat.page.url
    get_the_offer(chat, writer)
    chat.open_case()
    tell_events(chat, writer)
    time = chat.adopt()
    chat.keep()
    assert chat.page.url == source
    recheck(chat, writer, time)


def read_a_streamed_answer(chat, writer):
    go_on = threading.Event()
    writer.queue(Say("Your ascendant is Cancer. You like", go_on, " to begin things."))
    chat.send(QUESTION)
    expect(chat.pending.locator(".prose")).to_have_text("Your ascendant is Cancer.")
    expect(chat.answered(go_on.set)).to_contain_text("Your ascendant is Cancer. You like to begin things.")
    expect(chat.balance).to_have_text(str(WELCOME - TURN))


def get_the_offer(chat, writer):
    writer.queue(Say(Call("offer_rectification", {"reason": "past_mismatch"})), Say("We can test your birth time."))
    reply = chat.say("I did change jobs, but years before the period that you named.")
    expect(reply.locator(".offer")).to_contain_text(WINDOW)
    expect(reply.locator(".offer").get_by_role("button")).to_have_text(f"Start · {CASE} credits")
    expect(reply).to_contain_text("No charge")
    expect(chat.balance).to_have_text(str(WELCOME - TURN))
    chat.assert_equals_reloaded()


def tell_events(chat, writer):
    expect(chat.range).to_have_text(WINDOW)
    events = [{"words": words, "domain": domain, "kind": kind} for words, (domain, kind) in TOLD.items()]
    writer.queue(Say(Call("record_evidence", {"events": events})), Say("Thank you, that is a full life."))
    reply = chat.say("; ".join(TOLD))
    expect(reply).to_contain_text(f"a full life. The range changed from {WINDOW} to {chat.range.inner_text()}.")
    expect(chat.events).to_have_count(len(TOLD))
    expect(chat.balance).to_have_text(str(WELCOME - TURN - CASE))

    writer.queue(Say("Here is where we stand."))
    expect(chat.stop_asking().locator(".range")).to_have_text(chat.range.inner_text())
    chat.assert_equals_reloaded()


def recheck(chat, writer, time):
    page, requests_so_far = chat.page, len(writer.requests)
    chat.assert_equals_reloaded()
    expect(page.locator(".rule")).to_have_text(f"Birth time changed to {time} (rectification)")
    expect(page.locator(".old-time")).to_have_text(["Based on the time before rectification"])
    expect(page.locator(".recheck")).to_contain_text(f'Recheck with the new time: "{QUESTION}"')
    expect(chat.questions).to_have_count(2)
    expect(chat.balance).to_have_text(str(WELCOME - TURN - CASE))
    assert len(writer.requests) == requests_so_far

    writer.queue(Say(f"You were born at {time}. You were born at 03:33."))
    answer = chat.answered(page.locator(".recheck").click)
    expect(answer).to_contain_text(f"You were born at {time}. What the new time changed")
    expect(answer.locator(".old-time")).to_have_count(0)
    expect(chat.balance).to_have_text(str(WELCOME - 2 * TURN - CASE))
    assert QUESTION in json.dumps(writer.requests[-1]["messages"][-1])
    chat.assert_equals_reloaded()
