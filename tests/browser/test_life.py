from playwright.sync_api import expect


def test_what_is_told_in_chat_is_saved_by_a_click_and_a_typed_birth_fills_a_form(site, newcomer):
    chat = newcomer(site, locale="zh-CN")
    page, offer = chat.page, chat.page.locator(".life-offer")
    chat.say("我已经结婚了，什么时候能换工作？")
    conversation = page.url
    expect(offer).to_contain_text("已婚")
    offer.get_by_role("button").dblclick()
    expect(offer).to_have_count(0)
    chat.assert_equals_reloaded()

    chat.say("我老公是1992年3月8日下午三点半在南京出生的")
    page.click("a[href$='/add-person/']")
    page.check("[name=margin][value='15']")
    page.locator(".place").first.click()
    page.click("[name=step][value=review]")
    expect(page.locator(".birth")).to_contain_text("15:15–15:45")
    page.click("[name=step][value=save]")
    page.wait_for_url(conversation)
