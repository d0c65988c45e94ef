import pytest
from playwright.sync_api import expect

from tests.support.intake import enter_birth, sign_up
from tests.support.pages import fits_the_screen

OVERLAPPING_LABELS = """() => [...document.querySelectorAll(".rashi")].flatMap((chart) => {
  const labels = [...chart.querySelectorAll(".sign text")].map((text) => [text.textContent, text.getBBox()]);
  const collide = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < 9;
  return labels.filter(([, a], i) => labels.slice(0, i).some(([, b]) => collide(a, b))).map(([name]) => name);
})"""


def open_chart(page, **birth):
    sign_up(page)
    enter_birth(page, **birth)
    page.goto("/profiles/")
    page.click("a[href$='/chart/']")
    expect(page.locator("#drawings .rashi")).to_have_count(2)


def test_choosing_a_division_and_a_style_redraws_and_survives_a_reload(site, open_page):
    page = open_page(site)
    open_chart(page)
    page.get_by_label("Divisional chart").select_option("10")
    expect(page.get_by_role("img", name="D10 Dashamsha")).to_be_visible()
    page.get_by_text("South Indian").click()
    expect(page.locator("#drawings .rashi").last).to_contain_text("Dashamsha")
    page.reload()
    expect(page.locator("#drawings .rashi").last).to_contain_text("Dashamsha")

    page.locator(".fact summary").first.click()
    expect(page.locator(".runs").first.get_by_text("14:32–14:50")).to_be_visible()

    page.emulate_media(media="print")
    expect(page.get_by_label("Divisional chart")).to_be_hidden()
    expect(page.get_by_role("heading", name="D10 Dashamsha")).to_be_visible()


@pytest.mark.parametrize("locale", ["zh-CN", "en-GB"])
def test_eight_planets_in_one_sign_fit_a_phone(site, open_page, locale):
    page = open_page(site, locale)
    open_chart(page, date="1962-02-05", time=None)
    for query in ("style=north&division=9", "style=north&division=2", "style=south&division=2"):
        page.goto(f"{page.url.partition('?')[0]}?{query}")
        assert page.evaluate(OVERLAPPING_LABELS) == []
    assert fits_the_screen(page)
    assert page.locator("#positions .table-scroll").evaluate("(box) => box.scrollWidth <= box.clientWidth")
