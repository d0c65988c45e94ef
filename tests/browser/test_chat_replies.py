"""A reply under way, and everything that can happen to a page meanwhile."""

import threading

from playwright.sync_api import expect

from jyotisha.ops.loopback_model import Say
from tests.support.journey import TURN, WELCOME
from tests.support.pages import DESKTOP, ChatPage

BEGUN, WHOLE = "It begins well.", "It begins well. And it ends well."
# Each is new, and so paid for.
QUESTIONS = ("When will I change jobs?", "When will I get married?")
HOLD_ANIMATIONS = """() => {
  const { animate } = Element.prototype;
  window.held = [];
  Element.prototype.animate = function (...details) {
    held.push(animate.apply(this, details));
    held.at(-1).pause();
  };
}"""


def begin_reply(chat, writer, send=ChatPage.send):
    """Leaves the reply waiting after its first sentence. Returns the function that lets it finish."""
    gate = threading.Event()
    writer.queue(Say(f"{BEGUN} And it", gate, " ends well."))
    send(chat, QUESTIONS[chat.questions.count()])
    expect(chat.pending.locator(".prose")).to_have_text(BEGUN)
    return gate.set


def assert_finished(chat, turns):
    expect(chat.replies).to_have_count(turns)
    expect(chat.replies.last).to_contain_text(WHOLE)
    expect(chat.balance).to_have_text(str(WELCOME - turns * TURN))
    chat.assert_equals_reloaded()


class Line:
    """Carries a page's sockets to the server, until it is cut."""

    def __init__(self, page):
        self.is_up, self._sockets = True, []
        page.route_web_socket("**/socket/*", self._connect)

    def _connect(self, socket):
        if self.is_up:
            socket.connect_to_server()
            self._sockets.append(socket)
        else:
            socket.close()

    def cut(self):
        self.is_up = False
        self._sockets.pop().close()


def test_a_reload_in_mid_reply_shows_the_same_reply_and_costs_nothing(model_chat, writer):
    finish = begin_reply(model_chat, writer)
    model_chat.assert_equals_reloaded()
    expect(model_chat.pending.locator(".prose")).to_have_text(BEGUN)
    finish()
    assert_finished(model_chat, turns=1)
    assert len(writer.requests) == 1


def test_a_dropped_connection_recovers_by_itself(model_chat, writer):
    page, line = model_chat.page, Line(model_chat.page)
    # The first sentence may come with the page itself, before there is a socket to cut.
    with page.expect_websocket():
        finish = begin_reply(model_chat, writer)
    page.context.set_offline(True)
    line.cut()
    expect(page.get_by_text("No connection. Trying again…")).to_be_visible()
    finish()

    line.is_up = True
    page.context.set_offline(False)
    expect(model_chat.replies).to_contain_text(WHOLE)
    expect(page.locator("#reconnecting")).to_be_hidden()

    # With polling blocked, only a new socket can bring the next reply.
    page.route("**/updates/*", lambda request: request.abort())
    begin_reply(model_chat, writer)()
    assert_finished(model_chat, turns=2)


def test_a_silent_socket_is_covered_by_polls_which_end_with_the_reply(model_chat, writer):
    page = model_chat.page
    page.route_web_socket("**/socket/*", lambda socket: None)
    page.clock.install()
    model_chat.answered(begin_reply(model_chat, writer))

    polls = []
    page.on("request", lambda request: "/updates/" in request.url and polls.append(request))
    page.clock.run_for("05:00")
    assert_finished(model_chat, turns=1)
    assert not polls


def test_two_tabs_show_one_conversation(model_chat, writer):
    finish = begin_reply(model_chat, writer)
    other = ChatPage(model_chat.page.context.new_page())
    other.page.goto(model_chat.page.url)
    expect(other.pending.locator(".prose")).to_have_text(BEGUN)
    other.answered(finish)

    finish = begin_reply(other, writer)
    expect(model_chat.pending.locator(".prose")).to_have_text(BEGUN)
    expect(model_chat.button("Stop")).to_be_visible()
    finish()
    assert_finished(model_chat, turns=2)
    assert_finished(other, turns=2)


def test_stop_keeps_what_was_shown_and_retry_keeps_the_old_answer(model_chat, writer):
    finish = begin_reply(model_chat, writer)
    stopped = model_chat.answered(model_chat.button("Stop").click)
    finish()
    expect(stopped).to_contain_text("Stopped.")
    expect(stopped.locator(".prose")).to_have_text(BEGUN)
    model_chat.assert_equals_reloaded()

    writer.queue(Say(WHOLE))
    model_chat.answered(model_chat.button("Retry · 1 credit").click)
    expect(model_chat.questions).to_have_count(1)
    earlier = model_chat.replies.first.locator(".prose")
    expect(earlier).to_be_hidden()
    model_chat.page.get_by_text("Earlier answer").click()
    expect(earlier).to_be_visible()
    expect(earlier).to_have_text(BEGUN)
    assert_finished(model_chat, turns=2)


def test_a_fault_in_mid_reply_is_explained_and_refunded(model_chat, writer):
    writer.queue(Say(f"{BEGUN} And it", ending="error"))
    reply = model_chat.say(QUESTIONS[0])
    expect(reply.locator(".notice")).to_have_text("The writing service had a fault. You were not charged.")
    expect(model_chat.balance).to_have_text(str(WELCOME))
    model_chat.assert_equals_reloaded()


def test_a_double_click_makes_one_turn_and_does_not_stop_it(model_chat, writer):
    def double_click(chat, text):
        chat.box.fill(text)
        chat.button("Send").dblclick()

    model_chat.answered(begin_reply(model_chat, writer, double_click))
    finish = begin_reply(model_chat, writer, double_click)
    # A slow second click arrives when Send has already become Stop.
    model_chat.button("Stop").hover()
    model_chat.page.mouse.down(click_count=2)
    model_chat.page.mouse.up(click_count=2)
    model_chat.settled_requests()
    finish()
    assert_finished(model_chat, turns=2)
    assert len(writer.requests) == 2


def test_no_frame_carries_an_invented_range_split_across_chunks(model_chat, writer):
    frames = []
    model_chat.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    model_chat.page.route("**/updates/*", lambda poll: poll.abort())  # a poll could overtake the frames
    listening, seen = threading.Event(), threading.Event()
    invented = ["You were really born between 0", "3:4", "7 and 04", ":1", "9", ". "]
    writer.queue(Say(listening, f"{BEGUN} ", *invented, "Your window is 13:", "50–14:50. That", seen, " is all."))
    with model_chat.page.expect_websocket() as socket:
        model_chat.send("When was I born?")
    while not frames:
        socket.value.wait_for_event("framereceived")
    listening.set()

    expect(model_chat.pending.locator(".prose")).to_have_text(f"{BEGUN} Your window is 13:50–14:50.")
    model_chat.answered(seen.set)
    assert any("Your window is 13:50–14:50." in frame and "data-pending" in frame for frame in frames)
    assert not [frame for frame in frames if any(piece in frame for piece in ("really born", "03:4", "04:19"))]
    model_chat.assert_equals_reloaded()


def test_scrolling_follows_the_reply_unless_the_reader_scrolled_up(newcomer, model_site, writer):
    chat = newcomer(model_site, viewport=DESKTOP)
    page, gates = chat.page, [threading.Event() for _ in range(3)]
    filler = "A line of the reading.\n\n" * 25
    writer.queue(
        Say(*(step for n, gate in enumerate(gates) for step in (f"{filler}Part {'ABC'[n]} ends.\n\nSo", gate, " ")))
    )
    chat.send("Tell me everything.")
    expect(page.get_by_text("Part A ends.")).to_be_in_viewport()
    to_end = chat.button("Go to the latest message")
    expect(to_end).to_be_hidden()

    page.locator("#thread").hover()
    page.mouse.wheel(0, -10_000)
    expect(chat.questions).to_be_in_viewport(ratio=1)
    gates[0].set()
    expect(page.get_by_text("Part B ends.")).to_be_attached()
    expect(to_end).to_be_visible()
    expect(chat.questions).to_be_in_viewport(ratio=1)

    to_end.click()
    gates[1].set()
    expect(page.get_by_text("Part C ends.")).to_be_in_viewport()
    chat.answered(gates[2].set)
    expect(page.locator("#tail")).to_be_in_viewport()
    chat.assert_equals_reloaded()


def test_the_buttons_under_a_finished_reply_stay_still_while_its_text_is_uncovered(newcomer, site):
    chat = newcomer(site)
    chat.pick_topic()
    chat.page.evaluate(HOLD_ANIMATIONS)
    reply = chat.answered(chat.page.locator("#tail .chip").first.click)
    places = "() => [...document.querySelectorAll('#tail button')].map((button) => button.offsetTop)"
    at_first, covered = chat.page.evaluate(places), reply.screenshot()

    chat.page.evaluate("held.forEach((animation) => animation.finish())")
    assert reply.screenshot() != covered
    assert at_first and chat.page.evaluate(places) == at_first
