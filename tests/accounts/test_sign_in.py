import re

import pytest
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client

from jyotisha.accounts.models import User
from tests.support.people import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(client, email="new@example.com", password=PASSWORD):
    return client.post("/accounts/signup/", {"email": email, "password1": password})


def sign_in(client, email, password=PASSWORD):
    return client.post("/accounts/login/", {"login": email, "password": password})


def link_in(mail):
    return re.search(r"http://testserver(\S+)", mail.body)[1]


def test_an_email_is_one_account_whatever_its_case(client, mailoutbox):
    sign_up(client, " New@Example.com ")
    assert get_user(client).email == "new@example.com"
    sign_up(Client(), "NEW@example.com")
    again = Client()
    sign_in(again, "nEw@EXAMPLE.com")
    assert get_user(again) == User.objects.get()
    assert not mailoutbox


@pytest.mark.parametrize("password", ["short", "password123", "829401738264", "new@example.com"])
def test_a_weak_password_is_refused_and_the_email_kept(client, password):
    assert 'value="new@example.com"' in sign_up(client, password=password).text
    assert not User.objects.exists()


def test_mandatory_verification_signs_in_only_after_the_link(client, settings, mailoutbox):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    assert "verification" in client.get(sign_up(client).url).text
    assert get_user(client).is_anonymous
    assert "new@example.com" in client.get(link_in(mailoutbox[0])).text
    client.post(link_in(mailoutbox[0]))
    assert get_user(client).is_authenticated


def test_a_reset_link_sets_a_new_password_once(client, owner, mailoutbox):
    client.post("/accounts/password/reset/", {"email": "Owner@example.com"})
    link = link_in(mailoutbox[0])
    client.post(client.get(link).url, dict.fromkeys(["password1", "password2"], "another quiet room"))
    assert User.objects.get().check_password("another quiet room")
    assert "invalid" in Client().get(link, follow=True).text


def test_the_only_email_can_be_confirmed_but_not_removed(client, mailoutbox):
    sign_up(client)
    assert "action_send" in client.get("/accounts/email/").text
    for action in ("action_remove", "action_send"):
        client.post("/accounts/email/", {"email": "new@example.com", action: ""})
    client.post(link_in(mailoutbox[0]))
    assert "action_send" not in client.get("/accounts/email/").text
    assert User.objects.get().email == "new@example.com"


def test_five_wrong_passwords_pause_signing_in(client, owner):
    for _ in range(5):
        sign_in(client, owner.email, "wrong")
    assert "Too many failed" in sign_in(client, owner.email).text
    assert get_user(client).is_anonymous


def test_sign_up_is_throttled_for_each_visitor_behind_a_proxy(settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    eager, other = (Client(headers={"X-Forwarded-For": f"192.0.2.{host}"}) for host in (1, 2))
    assert {sign_up(eager, "not an email").status_code for _ in range(20)} == {200}
    refusal = sign_up(eager)
    assert (refusal.status_code, "Too many attempts" in refusal.text) == (429, True)
    assert sign_up(other).status_code == 302


def test_a_superuser_is_made_from_an_email_and_reaches_the_admin(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", "--email=Staff@Example.com", verbosity=0)
    sign_in(client, "staff@example.COM")
    assert client.get("/admin/").status_code == 200
