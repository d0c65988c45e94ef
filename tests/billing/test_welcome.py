import re

import pytest
from django.urls import reverse

from billing import ledger
from billing.models import Policy
from jyotisha.accounts.models import User
from jyotisha.privacy.account_deletion import delete_account
from tests.support.people import PASSWORD

EMAIL = "new@example.com"


@pytest.fixture(autouse=True)
def grant_of_seven(db):
    Policy.objects.update(welcome_grant=7)


def sign_up(client):
    client.post(reverse("account_signup"), {"email": EMAIL, "password1": PASSWORD})
    return User.objects.get(email=EMAIL)


def sign_in_again(client):
    client.logout()
    assert client.post(reverse("account_login"), {"login": EMAIL, "password": PASSWORD}).status_code == 302


def test_signing_up_gives_the_grant_once(client):
    user = sign_up(client)
    assert ledger.balance(user) == 7
    Policy.objects.update(welcome_grant=100)
    sign_in_again(client)
    assert ledger.balance(user) == 7


def test_an_account_made_on_the_command_line_gets_it_at_first_sign_in(client):
    user = User.objects.create_superuser(EMAIL, PASSWORD)
    sign_in_again(client)
    assert ledger.balance(user) == 7


@pytest.mark.parametrize("verification", ["mandatory", "optional"])
def test_production_waits_for_the_email_to_be_verified(client, settings, mailoutbox, verification):
    settings.JYOTISHA_PRODUCTION = True
    settings.ACCOUNT_EMAIL_VERIFICATION = verification
    user = sign_up(client)
    sign_in_again(client)
    assert ledger.balance(user) == 0
    client.post(re.search(r"http://testserver(/accounts/confirm-email/\S+)", mailoutbox[0].body)[1])
    assert ledger.balance(user) == 7
    sign_in_again(client)
    assert ledger.balance(user) == 7


def test_an_address_earns_the_grant_once_even_after_its_account_is_deleted(client):
    delete_account(sign_up(client))
    client.logout()
    assert ledger.balance(sign_up(client)) == 0
