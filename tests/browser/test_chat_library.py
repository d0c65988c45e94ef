"""What can be done with finished answers and whole conversations."""

import threading

from playwright.sync_api import expect

from consult.fragments import PAGE_SIZE
from jyotisha.ops.loopback_model import Say
from tests.support.pages import DESKTOP, OPENING


def test_copy_and_feedback(talking):
    page = talking.page
    page.evaluate("delete Navigator.prototype.clipboard")  # as on a plain-HTTP address
    talking.button("Copy").click()
    expect(page.locator("#announcer")).to_have_text("Copied")
    talking.box.press("ControlOrMeta+v")
    expect(talking.box).to_have_value(talking.replies.locator(".prose").inner_text().strip())
    assert talking.box.input_value().startswith(OPENING)

    talking.button("Helpful").click()
    expect(talking.button("Helpful")).to_have_attribute("aria-pressed", "true")
    expect(talking.button("Helpful")).to_be_focused()
    talking.button("Not helpful").click()
    expect(talking.button("Helpful")).to_have_attribute("aria-pressed", "false")
    reasons = page.get_by_role("group", name="What was wrong?").get_by_role("checkbox")
    reasons.nth(3).check()
    reasons.nth(4).check()
    expect(page.locator(".reasons [checked]")).to_have_count(2)
    expect(page.locator(".offer")).to_have_count(0)
    talking.assert_equals_reloaded()

    talking.button("I'd like to rectify my birth time").click()
    expect(page.locator(".offer h2")).to_be_in_viewport()
    talking.assert_equals_reloaded()


def test_markup_from_either_side_stays_text(talking, writer):
    markup = '<img src=x onerror="document.title=1"><b hx-post="/">bold</b>'
    writer.queue(Say(f"**Strong** {markup} [a link](javascript:alert(document.title))"))
    reply = talking.say(markup)
    expect(talking.questions.last).to_have_text(markup)
    expect(reply.locator(".prose strong").first).to_have_text("Strong")
    expect(reply).to_contain_text("<img src=x")
    expect(talking.page.locator("#messages :is(img, b, [href^=javascript])")).to_have_count(0)
    talking.assert_equals_reloaded()


def test_earlier_messages_go_in_above_the_reader(talking, writer):
    turns = PAGE_SIZE // 2 + 1
    for number in range(2, turns + 1):
        writer.queue(Say("It goes well."))
        talking.say(f"Question {number}")
    whole = talking.live_parts()
    talking.page.reload()
    expect(talking.questions).to_have_count(turns - 1)

    earlier, oldest = talking.button("Show earlier messages"), talking.page.get_by_text("Question 2", exact=True)
    earlier.scroll_into_view_if_needed()
    place = oldest.bounding_box()["y"]
    earlier.click()
    expect(talking.questions).to_have_count(turns)
    assert abs(oldest.bounding_box()["y"] - place) < 2
    expect(earlier).to_have_count(0)
    assert talking.live_parts() == whole


def test_rename_pin_search_export_archive_and_delete(newcomer, model_site, writer):
    chat = newcomer(model_site, viewport=DESKTOP)
    page = chat.page
    titles, found = page.locator("#recent a[href$='/']:not(.muted)"), page.locator(".link-card strong")

    def choose(name, role="button"):
        page.wait_for_load_state()
        page.get_by_label("Conversation options").click()
        page.get_by_role(role, name=name, exact=True).click()

    writer.queue(Say("Think of lighthouses."), Say("Think of gardens."))
    chat.say("What about work?")
    page.get_by_role("link", name="New conversation").click()
    chat.say("What about love?")
    expect(titles).to_have_text(["What about love?", "What about work?"])

    page.get_by_role("link", name="Search conversations").click()
    page.get_by_role("searchbox").fill("LIGHTHOUSE")
    page.keyboard.press("Enter")
    expect(found).to_have_text(["What about work?"])
    chat.leave_by(found, "conversations")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)

    page.get_by_label("Conversation options").click()
    page.get_by_label("Title").fill("工作 <2026>")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    for tab in (page, other_tab):
        expect(tab.get_by_role("heading", level=1)).to_have_text("工作 <2026>")
    choose("Pin")
    expect(titles).to_have_text(["工作 <2026>", "What about love?"])
    chat.assert_equals_reloaded()

    with page.expect_download() as download:
        choose("Export", role="link")
    assert "Think of lighthouses." in download.value.path().read_text()
    page.keyboard.press("Escape")

    choose("Archive")
    expect(titles).to_have_text(["What about love?"])
    page.get_by_role("link", name="All conversations").click()
    page.get_by_role("link", name="Archived").click()
    expect(found).to_have_text(["工作 <2026>"])
    chat.leave_by(found, "conversations")

    page.once("dialog", lambda question: question.dismiss())
    choose("Delete")
    chat.assert_equals_reloaded()
    page.once("dialog", lambda question: question.accept())
    choose("Delete")
    expect(page.get_by_text("The conversation was deleted.")).to_be_visible()
    other_tab.wait_for_url(f"{model_site}/")
    page.goto("/conversations/?q=lighthouse")
    expect(page.get_by_text("No conversations found.")).to_be_visible()


def test_a_new_message_raises_an_older_conversation_in_the_sidebar(newcomer, model_site, writer):
    chat = newcomer(model_site, viewport=DESKTOP)
    titles = chat.page.locator("#recent a:not(.muted)")
    sidebar_drawn, held = threading.Event(), []
    writer.queue(Say("Think of lighthouses."), Say("Think of gardens."), Say("Think of ", sidebar_drawn, "harbours."))
    chat.say("What about work?")
    chat.page.get_by_role("link", name="New conversation").click()
    chat.say("What about love?")
    chat.page.get_by_role("link", name="What about work?").click()
    expect(chat.page.locator("#heading")).to_have_text("What about work?")

    def hold(route):
        """The sidebar is drawn while the reply is being written, and reaches the page after its end."""
        held.append((route, route.fetch()))
        sidebar_drawn.set()

    chat.page.route("**/updates/*", hold)
    chat.say("And my health?")
    for route, response in held:
        route.fulfill(response=response)

    expect(titles).to_have_text(["What about work?", "What about love?"])
    chat.assert_equals_reloaded()
