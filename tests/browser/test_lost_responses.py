"""Requests that arrive although their responses do not, and taps that cannot leave at once."""

from playwright.sync_api import expect

from jyotisha.ops.loopback_model import Say
from tests.support.journey import TURN, WELCOME


def lose_next_response(page, pattern):
    def deliver_and_drop(route):
        route.fetch(max_redirects=0)
        route.abort()

    page.route(pattern, deliver_and_drop, times=1)


def test_a_topic_tapped_again_after_a_reload_is_the_same_conversation(newcomer, site):
    chat = newcomer(site)
    lose_next_response(chat.page, "**/ask/")
    chat.page.wait_for_load_state()
    chat.page.locator(".topic").first.click()
    expect(chat.page.locator("#problem")).to_contain_text("did not get through")
    chat.page.reload()
    chat.pick_topic()
    expect(chat.page.locator("#recent a[href$='/']:not(.muted)")).to_have_count(1)
    expect(chat.balance).to_have_text(str(WELCOME - TURN))


def test_a_report_ordered_again_after_a_reload_is_the_same_report(newcomer, site):
    page = newcomer(site).page
    page.goto("/reports/")
    page.click("button[name=template][value=career]")
    page.wait_for_url("**/reports/new/**")
    form = page.url
    lose_next_response(page, "**/reports/new/**")
    with page.expect_event("requestfailed"):
        page.click("button.primary.wide")

    other = page.context.new_page()
    other.goto(form)
    other.click("button.primary.wide")
    expect(other.locator("#balance")).to_have_text(str(WELCOME - 10))


def test_a_message_that_arrived_leaves_the_box_and_no_complaint(talking, writer):
    writer.queue(Say("It goes well."))
    lose_next_response(talking.page, "**/send/")
    talking.say("And my money?")
    expect(talking.box).to_have_value("")
    expect(talking.page.locator("#problem")).to_be_empty()


def test_reasons_tapped_offline_are_kept_and_sent_later(talking):
    page = talking.page
    talking.button("Not helpful").click()
    expect(page.locator(".reasons")).to_be_visible()
    page.context.set_offline(True)
    for reason in ("vague", "off_topic"):
        page.check(f"[value={reason}]")
    talking.button("Not helpful").click()
    page.context.set_offline(False)
    expect(page.locator(".reasons [checked]")).to_have_count(2)
    talking.assert_equals_reloaded()


def test_the_error_of_a_rename_is_in_view_under_a_long_answer(talking, writer):
    writer.queue(Say("It goes well.\n\n" * 40))
    talking.say("And my money?")
    talking.page.get_by_label("Conversation options").click()
    talking.page.get_by_label("Title").fill(" ")
    talking.page.keyboard.press("Enter")
    expect(talking.page.get_by_text("A title needs")).to_be_in_viewport()
