"""Playwright steps through sign-up and the birth form. They find controls by name, so they work in any language."""

from uuid import uuid4

from tests.support.people import PASSWORD


def submit(page, address, **fields):
    page.goto(address)
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def sign_up(page, email=None):
    """Leaves the new user signed in, and returns the email."""
    email = email or f"{uuid4().hex[:12]}@example.com"
    submit(page, "/accounts/signup/", email=email, password1=PASSWORD)
    assert "/accounts/signup/" not in page.url
    return email


def fill_birth(page, *, date="1990-05-03", time="14:20", place="成都", name="Lin", minutes=30, calendar="gregorian"):
    """`minutes` is 5 for a record, or 15, 30 or 60 for a memory. With `time=None` the time is unknown."""
    if name:  # A visitor's form has none, and is already open.
        page.goto("/profiles/new/")
        page.fill("[name=name]", name)
    page.check(f"[name=calendar][value={calendar}]")
    page.fill("[name=date]", date)
    kind = "unknown" if time is None else "record" if minutes == 5 else "remembered"
    page.check(f"[name=time_kind][value={kind}]")
    if time is not None:
        page.fill("[name=time]", time)
    if kind == "remembered":
        page.check(f"[name=margin][value='{minutes}']")
    page.fill("[name=place_query]", place)
    page.locator(".place").first.click()


def enter_birth(page, **birth):
    """Saves a profile from the arguments of `fill_birth`: first the user's own, then a relative's."""
    fill_birth(page, **birth)
    page.click("[name=step][value=review]")
    page.click("[name=step][value=save]")
    page.wait_for_url(lambda url: "/profiles/new/" not in url)
