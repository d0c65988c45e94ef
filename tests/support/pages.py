"""A chat page in Playwright. It finds controls by structure, so it works in any language."""

import re

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}
OPENING = "You like to begin things."

# Slow machines get a long wait; a passing check returns at once.
expect.set_options(timeout=30_000)

# Every part that can change while the page is open, without what only the reader changes.
_LIVE_PARTS = """() => [...document.querySelectorAll("[data-message], [data-live]")].map((part) => {
  const copy = part.cloneNode(true);
  for (const each of [copy, ...copy.querySelectorAll("*")]) {
    each.removeAttribute("open");
    each.classList.remove("htmx-request", "htmx-added", "htmx-settling", "copied");
    if (!each.classList.length) each.removeAttribute("class");
  }
  return copy.outerHTML;
})"""


def fits_the_screen(page):
    page.wait_for_load_state()  # a page can be found before its stylesheets arrive
    return page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


class ChatPage:
    """A conversation, with or without a case in it."""

    def __init__(self, page):
        self.page = page
        self.box = page.locator("#composer textarea")
        self.questions = page.locator(".message.user")
        self.replies = page.locator(".message.assistant:not([data-pending])")
        self.pending = page.locator(".message[data-pending]")
        self.balance = page.locator("#balance")
        self.range = page.locator("#current-range")
        self.answers = page.locator(".answers .chip")
        self.dividers = page.locator(".rule")
        self.events = page.locator("#events .event")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def send(self, text):
        self.page.wait_for_load_state()
        self.box.fill(text)
        self.page.click("#send:not([type=button])")

    def answered(self, action):
        """Does something that brings one more reply, and returns that reply once the page has settled."""
        self.page.wait_for_load_state()
        before = self.replies.count()
        action()
        expect(self.replies).to_have_count(before + 1)
        self.settled()
        return self.replies.last

    def settled(self):
        self.page.wait_for_load_state()
        expect(self.page.locator("[data-pending], #send[type=button]")).to_have_count(0)
        self.settled_requests()

    def settled_requests(self):
        expect(self.page.locator(".htmx-request")).to_have_count(0)

    def say(self, text):
        return self.answered(lambda: self.send(text))

    def pick_topic(self, topic="career"):
        return self.answered(self.page.locator(f"form:has([name=topic][value={topic}]) button").click)

    def understands_typing(self):
        expect(self.page.locator(".guide-status")).to_have_count(0, timeout=300_000)

    def doubt(self):
        """Says by the thumbs-down that the past does not fit. Returns the offer card."""
        self.replies.last.locator("[id^=poor-]").click()
        self.replies.last.locator("[value=past_mismatch]").check()
        expect(self.page.locator(".offer")).to_be_visible()
        return self.page.locator(".offer")

    def leave_by(self, control, to):
        control.click()
        self.page.wait_for_url(f"**/{to}/*/")
        self.settled()

    def open_case(self):
        return self.answered(self.page.locator(".offer .primary").click)

    def pause(self):
        self.page.click("#pause")
        expect(self.page.locator("#resume")).to_be_visible()
        self.settled()

    def end_by(self, control):
        """Clicks something that ends a case, and waits for its divider."""
        self.page.wait_for_load_state()
        before = self.dividers.count()
        control.click()
        expect(self.dividers).to_have_count(before + 1)
        expect(self.page.locator("#bar")).to_be_hidden()
        self.settled()

    def show_events(self):
        if not self.page.locator("#evidence").is_visible():
            self.page.click(".gauge")

    def add_event(self, what, when):
        self.show_events()
        self.page.select_option("#add-event [name=what]", what)
        self.page.fill("#add-event [name=when]", when)
        return self.answered(self.page.locator("#add-event button").click)

    def stop_asking(self):
        return self.answered(self.page.locator("#tail [name=stop]").click)

    def adopt(self):
        """Adopts the representative minute and answers the check. Returns that minute."""
        adopt = self.page.locator("#tail .adopt button")
        time = re.search(r"\d\d:\d\d", adopt.inner_text())[0]
        self.answered(adopt.click)
        while self.answers.count():
            self.answered(self.answers.first.click)
        return time

    def keep(self):
        self.end_by(self.page.locator("#keep"))

    def live_parts(self):
        self.page.wait_for_load_state()
        return self.page.evaluate(_LIVE_PARTS)

    def assert_equals_reloaded(self):
        """What pushes built must be what the server draws afresh."""
        live = self.live_parts()
        self.page.reload()
        assert live == self.live_parts()
