"""Typing, and never losing what was typed."""

import threading

from playwright.sync_api import expect

from jyotisha.ops.loopback_model import Say
from tests.support.journey import TURN, WELCOME
from tests.support.server import manage

SPEND_EVERYTHING = """
from billing import ledger
from jyotisha.accounts.models import User
user = User.objects.latest("pk")
ledger.adjust(user, -ledger.balance(user), "for a test")
"""


def test_enter_sends_except_in_an_ime_or_with_shift(talking, writer):
    page, sent = talking.page, []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    expect(talking.box).to_be_focused()
    page.keyboard.press("Enter")

    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.imeSetComposition", {"text": "shiye", "selectionStart": 5, "selectionEnd": 5})
    enter = {"type": "rawKeyDown", "key": "Enter", "code": "Enter"}
    devtools.send("Input.dispatchKeyEvent", {**enter, "windowsVirtualKeyCode": 13})
    devtools.send("Input.insertText", {"text": "事业"})
    # Safari's order: the composition is over, and then comes its Enter.
    devtools.send("Input.dispatchKeyEvent", {**enter, "windowsVirtualKeyCode": 229})
    page.keyboard.press("Shift+Enter")
    page.keyboard.insert_text("怎么样")

    writer.queue(Say("It goes well."))
    talking.answered(lambda: page.keyboard.press("Enter"))
    assert talking.questions.last.inner_text() == "事业\n怎么样"
    assert len(sent) == 1
    expect(talking.box).to_have_value("")
    expect(talking.box).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("It goes well.")
    talking.assert_equals_reloaded()


def test_on_a_touch_screen_enter_makes_a_new_line(newcomer, model_site, writer):
    chat = newcomer(model_site, has_touch=True, is_mobile=True)
    expect(chat.box).not_to_be_focused()
    chat.box.press_sequentially("One\nTwo")
    expect(chat.box).to_have_value("One\nTwo")
    writer.queue(Say("It goes well."))
    chat.answered(chat.button("Send").tap)
    assert chat.questions.inner_text() == "One\nTwo"
    chat.assert_equals_reloaded()


def test_a_draft_outlives_a_reload_and_a_running_reply_but_not_its_sending(talking, writer):
    page, conversation = talking.page, talking.page.url
    talking.box.fill("Half a thought")
    page.goto("/")
    expect(talking.box).to_have_value("")
    page.goto(conversation)
    page.reload()
    expect(talking.box).to_have_value("Half a thought")

    gate = threading.Event()
    writer.queue(Say(gate, "It goes well."), Say("So does that."))
    talking.box.press("Enter")
    expect(talking.button("Stop")).to_be_visible()
    expect(talking.box).to_have_value("")
    talking.box.fill("The next thought")
    talking.box.press("Enter")
    talking.answered(gate.set)
    expect(talking.box).to_have_value("The next thought")

    talking.answered(lambda: talking.box.press("Enter"))
    talking.assert_equals_reloaded()
    expect(talking.box).to_have_value("")


def test_a_message_that_does_not_get_through_stays_beside_the_reason(talking, writer, model_home):
    page, problem = talking.page, talking.page.locator("#problem")
    talking.send("长" * 4001)
    expect(problem).to_have_text("A message can have up to 4,000 characters.")
    expect(talking.box).to_have_value("长" * 4001)

    writer.queue(Say("It goes well."))
    page.route("**/send/", lambda request: request.abort(), times=1)
    talking.send("And my health?")
    expect(problem).to_contain_text("Nothing was lost")
    expect(talking.box).to_have_value("And my health?")
    talking.answered(talking.button("Send").click)
    expect(talking.box).to_have_value("")
    expect(talking.balance).to_have_text(str(WELCOME - 2 * TURN))

    manage(model_home, "shell", "-c", SPEND_EVERYTHING)
    talking.send("And my studies?")
    problem.get_by_role("link", name="Top up").click()
    page.wait_for_url("**/credits/")
    page.go_back()
    expect(talking.box).to_have_value("And my studies?")
    expect(talking.questions).to_have_count(2)
    talking.assert_equals_reloaded()
