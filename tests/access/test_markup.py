from html.parser import HTMLParser

from django.contrib import admin
from django.urls import reverse

from tests.access.routes import OWNED, PERSONAL, address
from tests.access.world import MARKUP, SECRET
from tests.support.people import make_user, signed_in
from tests.support.sockets import Socket


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.injected = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        links = [value for name, value in attributes if name in ("href", "src") and "xss" in value]
        if tag == "xss" or "xss" in dict(attributes) or any("%3Cxss" not in link for link in links):
            self.injected.append(self.get_starttag_text())


def shows_the_phrase(html, where):
    assert not Tags(html).injected, where
    return "&lt;xss xss=1&gt;" in html


def test_the_check_notices_markup_that_got_through():
    for html in (f"<p>{MARKUP}</p>", f'<input value="{MARKUP}">', '<a href="javascript:xss">'):
        assert Tags(html).injected


def test_markup_stays_text_on_every_page_and_socket(world):
    client, ids = world.chat.client, world.ids
    urls = {name: reverse(name) for name in PERSONAL} | {name: address(name, ids) for name in OWNED}
    urls["review"] = f"/reports/{ids['reviewed_report']}/"
    query = {"q": f"{SECRET}{MARKUP}", "template": "career", "profile": ids["profile"]}
    pages = {name: client.get(url, query) for name, url in urls.items()}
    pages["places"] = client.post("/places/", {"place_query": MARKUP})
    pages["birth form"] = client.post("/profiles/new/", dict.fromkeys(["name", "date", "time", "zone"], MARKUP))
    pages["code"] = client.post("/credits/", {"code": MARKUP})

    shown = {
        name
        for name, page in pages.items()
        if page["Content-Type"].startswith("text/html") and shows_the_phrase(page.text, name)
    }
    assert shown >= {
        *("accounts:profiles", "accounts:edit_profile", "charts:chart", "birth form", "code"),
        *("consult:conversation", "consult:updates", "consult:search"),
        *("reports:detail", "reports:download", "reports:rewrite", "review"),
    }
    assert pages["consult:export"]["Content-Disposition"].startswith("attachment")
    for conversation in (world.chat.conversation, world.interview.conversation):
        with Socket(client, conversation) as socket:
            assert shows_the_phrase("".join(socket.frames_until("data-seen")), "socket")

    staff = signed_in(make_user(is_staff=True, is_superuser=True))
    for model in admin.site._registry:
        listing = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        details = [f"{listing}{pk}/change/" for pk in model._base_manager.values_list("pk", flat=True)[:2]]
        for url in (listing, *details):
            page = staff.get(url)
            assert page.status_code < 500, url
            shows_the_phrase(page.text, url)
