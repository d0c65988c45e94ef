import re
from collections import Counter

from django.db import transaction
from django.test import Client
from django.urls import reverse

from consult.urls import socket_patterns
from tests.access.routes import OWNED, PERSONAL, PUBLIC, SOCKETS, address, declared
from tests.access.world import SECRET, build_world, rows
from tests.support.chat import settle
from tests.support.people import signed_in
from tests.support.sockets import Socket


def responses(client, url, ids):
    """To a GET and to a POST that names the world's things in every field that takes an id."""
    query = {"profile": ids["profile"], "template": "career", "before": ids["answer"] + 1, "q": "wrote"}
    form = {"key": "k", "text": "Hello", "title": "Mine", "remove": "1", "price": 10, "partner": ids["relative"]}
    for send, fields in (("get", query), ("post", form)):
        response = getattr(client, send)(url, fields)
        assert response.status_code < 500, url
        assert SECRET.lower() not in f"{response.headers}{response.getvalue().decode('latin-1')}".lower(), url
        yield response


def statuses(client, url, ids):
    return {response.status_code for response in responses(client, url, ids)}


def staff_addresses():
    for name, pattern in declared():
        if name.startswith("admin:") and name != "admin:login":
            yield "/" + re.sub(r"\^?\(\?P<.*?\)|<.*?>", "1", pattern).rstrip("$")


def without_sign_ins(found):
    return {key: row | {"last_login": None} for key, row in found.items()}


def test_every_route_is_accounted_for():
    names = Counter(name for name, _ in declared() if not name.startswith("admin:"))
    assert names == Counter([*PUBLIC, *PERSONAL, *OWNED])
    assert [str(each.pattern) for each in socket_patterns] == SOCKETS


def test_nobody_else_sees_or_changes_anything(world, model):
    ids, owners_rows = world.ids, without_sign_ins(rows())
    _assert_the_owner_gets_in(world)
    anonymous, other = Client(), build_world(model, "Wombat")
    all_rows = without_sign_ins(rows())

    for url in [*map(reverse, PERSONAL), *(address(name, ids) for name in OWNED)]:
        for response in responses(anonymous, url, ids):
            assert response.status_code in (302, 405) and response.get("Location", "/accounts/").startswith(
                "/accounts/"
            ), url
    for name in OWNED:
        assert statuses(other.chat.client, address(name, ids), ids) - {405} == {404}, name
    for client in (anonymous, other.chat.client):
        for url in staff_addresses():
            assert {each["Location"].split("?")[0] for each in responses(client, url, ids)} <= {
                "/admin/login/",
                "/admin/",
            }, url
        for name, arguments in [*PUBLIC.items(), ("admin:login", {})]:
            statuses(client, reverse(name, kwargs=arguments), ids)
        for conversation in (world.chat.conversation, world.interview.conversation):
            with Socket(client, conversation) as socket:
                assert not socket.accepted
    settle()
    assert without_sign_ins(rows()) == all_rows

    # The other user's own pages and things, with the owner's ids smuggled in beside them.
    for name, parameters in OWNED.items():
        if len(parameters) > 1:
            statuses(other.chat.client, address(name, ids | {parameters["pk"]: other.ids[parameters["pk"]]}), ids)
    for name in ("consult:updates", "consult:send", "consult:begin"):
        statuses(other.chat.client, address(name, other.ids), ids)
    for name in PERSONAL:
        statuses(signed_in(other.user), reverse(name), ids)
    settle()
    now = without_sign_ins(rows())
    assert {key: now.get(key) for key in owners_rows} == owners_rows
    assert SECRET not in str([row for key, row in now.items() if key not in owners_rows])


def _assert_the_owner_gets_in(world):
    """Or else a wrong id would pass for a refusal."""
    client = world.chat.client
    for name in OWNED:
        with transaction.atomic():
            url = address(name, world.ids)
            found = {client.get(url).status_code, client.post(url).status_code}
            transaction.set_rollback(True)
        assert found <= {200, 204, 302, 405, 409} and found != {405}, name
    assert SECRET in world.chat.text()
    for conversation in (world.chat.conversation, world.interview.conversation):
        with Socket(client, conversation) as socket:
            assert socket.frames_until(SECRET)
