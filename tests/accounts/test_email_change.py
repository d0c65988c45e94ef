import re

import pytest
from django.test import Client

from billing import ledger
from jyotisha.accounts.models import User
from tests.support.chat import text_of
from tests.support.people import PASSWORD, make_user


@pytest.fixture
def ask(owner_client, mailoutbox):
    """Asks for a new address. Gives the link that was sent, if one was."""

    def ask_for(email, password=PASSWORD):
        owner_client.post("/accounts/email/", {"action_add": "", "email": email, "password": password})
        return re.search(r"http://testserver(\S+)", mailoutbox[-1].body)[1] if mailoutbox else None

    return ask_for


def signs_in(email):
    return Client().post("/accounts/login/", {"login": email, "password": PASSWORD}).status_code == 302


def test_the_address_changes_once_its_link_is_confirmed(ask, owner, owner_client, mailoutbox):
    link = ask(" Ｎew@Example。com ")
    owner_client.get(link)
    assert (signs_in("owner@example.com"), signs_in("new@example.com")) == (True, False)
    granted = ledger.balance(owner)

    owner_client.post(link)
    assert (signs_in("owner@example.com"), signs_in("new@example.com")) == (False, True)
    assert ([mail.to for mail in mailoutbox], ledger.balance(owner)) == ([["new@example.com"], [owner.email]], granted)
    assert "has been used" in text_of(owner_client.post(link, follow=True))


def test_it_takes_the_password(ask):
    assert ask("new@example.com", password="a guess") is None


def test_the_link_does_nothing_for_another_account(ask, stranger_client):
    stranger_client.post(ask("new@example.com"))
    assert not User.objects.filter(email="new@example.com").exists()


def test_an_address_that_is_taken_is_refused(ask, owner, owner_client):
    link = ask("new@example.com")
    make_user("new@example.com")
    assert "Another account has this address" in text_of(owner_client.post(link, follow=True))
    assert signs_in(owner.email)
