from playwright.sync_api import expect

from tests.support.intake import sign_up, submit
from tests.support.pages import fits_the_screen


def test_a_code_made_by_staff_tops_up_a_newcomer(site, staff, open_page):
    submit(staff, "/admin/billing/codebatch/add/", label="Spring", amount="50", count="2")
    code, _other = staff.input_value("#codes").splitlines()

    page = open_page(site, locale="zh-CN")
    sign_up(page)
    submit(page, "/credits/", code=code[:-1])
    expect(page.get_by_role("alert")).to_contain_text("你输入了 19 位")
    welcome = int(page.inner_text("#credits-balance"))

    submit(page, "/credits/", code=code.lower())
    expect(page.locator("#credits-balance")).to_have_text(str(welcome + 50))
    expect(page.locator("#statement tbody tr")).to_contain_text(["兑换码充值", "新用户赠送"])
    assert fits_the_screen(page)
