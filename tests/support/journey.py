"""The product's main steps with the built-in guide, in Chinese, against any server with the starting prices."""

from playwright.sync_api import expect

from tests.support.intake import enter_birth, sign_up
from tests.support.pages import ChatPage

WELCOME, TURN, CASE = 30, 1, 10
WINDOW = "13:50–14:50"
# An invented life, with months chosen so that it passes the adoption gate by a wide margin.
LIFE = [
    ("relocation.moved", "2011-08"),
    ("relationship.married", "2012-07"),
    ("career.changed_job", "2016-07"),
    ("children.child_born", "2018-11"),
    ("health.surgery", "2021-06"),
]


def walk_the_journey(page, *, typed=True):
    """`page` has the server as its `base_url` and the locale zh-CN. Typing needs the embedding model."""
    chat = ChatPage(page)
    sign_up(page)
    enter_birth(page)
    expect(chat.balance).to_have_text(str(WELCOME))
    if typed:
        chat.understands_typing()

    question = _get_a_reading(chat)
    addresses = {page.url}
    page.on("framenavigated", lambda frame: addresses.add(frame.url))
    offer = chat.doubt()
    expect(offer.get_by_role("button")).to_contain_text(f"开始校正 · {CASE}")
    expect(offer).to_contain_text("并不比随机猜测更准")
    chat.assert_equals_reloaded()

    chat.open_case()
    expect(chat.range).to_have_text(WINDOW)
    expect(page.locator("#next-cost")).to_contain_text(str(CASE))
    expect(page.locator("#recent .under-way")).to_have_count(1)
    expect(chat.balance).to_have_text(str(WELCOME - TURN))
    chat.assert_equals_reloaded()

    (_tell_events if typed else _enter_events)(chat)
    chat.assert_equals_reloaded()
    _ask_about_the_chart_meanwhile(chat, typed)
    _see_the_result(chat)

    time = chat.adopt()
    chat.assert_equals_reloaded()
    chat.keep()
    _recheck(chat, question, time)
    assert len(addresses) == 1


def _get_a_reading(chat):
    reading = chat.pick_topic()
    expect(reading.locator(".prose")).to_contain_text("事业宫")
    expect(reading).to_contain_text("按规则生成")
    expect(chat.balance).to_have_text(str(WELCOME - TURN))
    return chat.questions.inner_text()


def _tell_events(chat):
    reply = chat.say("2011年8月搬到成都，第二年七月结了婚，2016年换了工作")
    expect(reply).to_contain_text("2012年7月 结婚")
    expect(reply).to_contain_text(f"范围从 {WINDOW} 变为 {chat.range.inner_text()}")
    expect(reply).to_contain_text("是在几月")
    expect(chat.say("7月")).to_contain_text("2016年7月 换工作")
    chat.say("2018年11月女儿出生，2021年6月我做了一次手术")


def _enter_events(chat):
    for what, when in LIFE:
        chat.add_event(what, when)


def _ask_about_the_chart_meanwhile(chat, typed):
    page, pending = chat.page, chat.replies.last.locator("strong").last.inner_text()
    chat.pause()
    expect(page.locator("#resume")).to_have_text("继续校正")
    expect(chat.dividers).to_have_count(0)
    chat.assert_equals_reloaded()

    reading = chat.say("我的财运怎么样？") if typed else chat.pick_topic("wealth")
    expect(reading.locator(".basis")).to_have_count(1)
    expect(chat.balance).to_have_text(str(WELCOME - 2 * TURN - CASE))
    chat.assert_equals_reloaded()

    expect(chat.answered(page.locator("#resume").click)).to_contain_text(pending)
    expect(page.locator("#pause")).to_have_text("先聊别的")
    chat.assert_equals_reloaded()


def _see_the_result(chat):
    expect(chat.events).to_have_count(len(LIFE))
    chat.stop_asking()
    expect(chat.range).not_to_have_text(WINDOW)
    expect(chat.page.locator(".delivery .range")).to_have_text(chat.range.inner_text())
    expect(chat.page.locator(".delivery .range")).to_be_in_viewport()
    expect(chat.page.locator("#tail .primary")).to_have_text("先不改")
    expect(chat.balance).to_have_text(str(WELCOME - 2 * TURN - CASE))
    chat.assert_equals_reloaded()


def _recheck(chat, question, time):
    page = chat.page
    chat.assert_equals_reloaded()
    expect(chat.dividers).to_have_text(f"出生时间改为 {time}（生时校正）")
    expect(chat.replies.locator(".old-time")).to_have_text(["按校正前的时间"] * 2)
    expect(page.locator(".recheck")).to_contain_text(f"按新时间重新看：「{question}」")
    expect(page.locator(".case-summary")).to_have_count(1)
    expect(chat.questions).to_have_count(2)
    expect(page.locator("#recent .under-way")).to_have_count(0)

    answer = chat.answered(page.locator(".recheck").click)
    expect(answer).to_contain_text("新时间带来的变化")
    expect(answer.locator(".old-time")).to_have_count(0)
    expect(chat.questions.last).to_have_text(question)
    expect(page.locator(".recheck")).to_have_count(0)
    expect(chat.balance).to_have_text(str(WELCOME - 3 * TURN - CASE))
    chat.assert_equals_reloaded()
