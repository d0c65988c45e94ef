"""Buying credits, through the real SDK. Every test ends with an audit of the ledger."""

from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.test import Client

from billing import ledger
from billing.models import Order, Pack
from billing.payments import orders
from jyotisha.ops.audit import audit_ledger
from jyotisha.privacy.account_deletion import delete_account
from tests.support.chat import text_of
from tests.support.people import make_user, signed_in
from tests.support.stripe import notify

COMPLETED = "checkout.session.completed"


@pytest.fixture
def hook():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def buy(transactional_db, owner_client, stripe):
    """Orders 100 credits for ¥48."""
    pack = Pack.objects.get(credits=100)
    yield lambda: owner_client.post("/credits/buy/", {"pack": pack.pk})
    assert audit_ledger() == []


@pytest.fixture
def paid(buy, stripe):
    """A checkout that has been paid, of which we have not heard."""
    buy()
    return stripe.complete()


def refund(paid, amount=4800, status="succeeded", name="re_1"):
    return {
        "object": "refund",
        "id": name,
        "amount": amount,
        "status": status,
        "payment_intent": paid["payment_intent"],
    }


def sweep():
    cache.clear()
    call_command("continuation_worker", "--once")


def test_a_button_leads_to_checkout_on_the_packs_terms_and_credits_nothing(buy, stripe, owner, owner_client):
    assert "100 credits ¥48" in text_of(owner_client.get("/credits/"))
    assert buy()["Location"] == stripe.latest["url"]
    assert (stripe.latest["amount_total"], stripe.latest["currency"]) == (4800, "cny")
    assert {"card", "alipay", "wechat_pay"} <= set(stripe.asked[0].values())

    assert "no word of your payment" in text_of(owner_client.get(stripe.latest["success_url"], follow=True))
    assert ledger.balance(owner) == 0


def test_a_currency_without_decimals_is_sent_in_whole_units(buy, stripe):
    Pack.objects.update(currency="jpy", price=980)
    buy()
    assert stripe.latest["amount_total"] == 980


def test_coming_back_from_checkout_asks_stripe_and_credits_once(paid, hook, owner, owner_client, stranger_client):
    assert "Thank you" not in text_of(stranger_client.get(paid["success_url"], follow=True))
    Pack.objects.update(credits=5)
    assert "100 credits were added" in text_of(owner_client.get(paid["success_url"], follow=True))
    owner_client.get(paid["success_url"])
    assert (notify(hook, COMPLETED, paid), ledger.balance(owner)) == (200, 100)


def test_webhooks_that_arrive_together_credit_once(paid, owner):
    def deliver(kind):
        try:
            return notify(Client(), kind, paid)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(deliver, [COMPLETED, "checkout.session.async_payment_succeeded"] * 3)) == {200}
    assert ledger.balance(owner) == 100


@pytest.mark.parametrize("forgery", [{"secret": ""}, {"secret": "whsec_other"}, {"age": 3600}])
def test_a_webhook_without_a_fresh_signature_is_refused(paid, hook, owner, forgery):
    assert (notify(hook, COMPLETED, paid, **forgery), ledger.balance(owner)) == (400, 0)


def test_with_no_secret_set_no_webhook_is_believed(paid, hook, owner, settings):
    settings.STRIPE_WEBHOOK_SECRET = ""
    assert (notify(hook, COMPLETED, paid, secret="\0"), ledger.balance(owner)) == (400, 0)


@pytest.mark.parametrize("wrong", [{"amount_total": 1}, {"currency": "krw"}])
def test_another_amount_goes_to_staff_and_credits_nothing(paid, hook, owner, wrong):
    assert (notify(hook, COMPLETED, paid | wrong), ledger.balance(owner)) == (200, 0)
    assert orders.awaiting_staff().get().attention == "wrong_amount"


def test_somebody_elses_payment_and_other_events_are_acknowledged_and_ignored(paid, hook, owner):
    answers = notify(hook, COMPLETED, paid | {"id": "cs_other"}), notify(hook, "customer.created", {"id": "cus_1"})
    assert (answers, ledger.balance(owner)) == ((200, 200), 0)


@pytest.mark.parametrize(("ending", "balance"), [("succeeded", 100), ("failed", 0)])
def test_a_delayed_method_credits_only_when_it_succeeds(buy, stripe, hook, owner, owner_client, ending, balance):
    buy()
    waiting = stripe.complete(payment_status="unpaid")
    notify(hook, COMPLETED, waiting)
    assert ("being confirmed" in text_of(owner_client.get("/credits/")), ledger.balance(owner)) == (True, 0)

    notify(hook, f"checkout.session.async_payment_{ending}", stripe.complete() if balance else waiting)
    notify(hook, COMPLETED, waiting)
    assert (Order.objects.get().status, ledger.balance(owner)) == ("paid" if balance else "failed", balance)


def test_the_order_of_a_payments_news_makes_no_difference(buy, stripe, hook, owner):
    for number, order in enumerate(permutations(range(4)), 1):
        buy()
        paid = stripe.complete()
        charge = {"id": f"ch_{number}", "payment_intent": paid["payment_intent"], "amount_refunded": 1200}
        news = [
            (COMPLETED, paid),
            ("checkout.session.expired", paid | {"payment_status": "unpaid"}),
            ("refund.created", refund(paid, 1200, name=f"re_{number}")),
            ("charge.refunded", charge),
        ]
        assert {notify(hook, *news[index]) for index in order} == {200}
        assert ledger.balance(owner) == 75 * number, order


def test_a_dispute_takes_back_what_is_left_and_winning_it_returns_that(paid, hook, owner):
    notify(hook, COMPLETED, paid)
    ledger.adjust(owner, -70, "spent")
    opened = refund(paid, status="needs_response", name="dp_1")
    notify(hook, "charge.dispute.created", opened)
    assert (ledger.balance(owner), orders.awaiting_staff().get().shortfall) == (0, 70)

    notify(hook, "charge.dispute.closed", opened | {"status": "won"})
    notify(hook, "charge.dispute.created", opened)
    assert (ledger.balance(owner), orders.awaiting_staff().count()) == (30, 0)


def test_the_worker_recovers_a_lost_payment_and_a_lost_refund(paid, stripe, owner):
    stripe.is_down = True
    sweep()
    assert ledger.balance(owner) == 0

    stripe.is_down = False
    Order.objects.update(check_at=Order.objects.get().created_at)
    sweep()
    assert ledger.balance(owner) == 100

    stripe.refunds.append(refund(paid))
    sweep()
    assert ledger.balance(owner) == 0


def test_an_order_paid_after_its_account_was_deleted_reaches_staff(paid, hook, owner):
    delete_account(owner)
    assert notify(hook, COMPLETED, paid) == 200
    boss = signed_in(make_user(is_staff=True, is_superuser=True))
    assert "1 order needs attention" in text_of(boss.get("/admin/"))
    assert "Paid after the account was deleted" in text_of(boss.get("/admin/billing/order/?awaiting=staff"))

    notify(hook, "refund.created", refund(paid))
    assert "needs attention" not in text_of(boss.get("/admin/"))


def test_when_stripe_refuses_the_buyer_is_told_that_nothing_was_charged(buy, stripe, owner_client):
    stripe.is_down = True
    assert "could not be opened" in text_of(owner_client.get(buy()["Location"]))


def test_a_pack_that_is_off_sale_cannot_be_bought(buy, stripe, owner_client):
    Pack.objects.update(on_sale=False)
    assert "not on sale" in text_of(owner_client.get(buy()["Location"]))
    assert stripe.asked == []


def test_with_no_key_buying_is_hidden_and_codes_remain(buy, stripe, hook, owner_client, settings):
    settings.STRIPE_KEY = ""
    page = text_of(owner_client.get("/credits/"))
    assert ("Buy credits" in page, "Redeem" in page) == (False, True)
    assert (buy()["Location"], notify(hook, COMPLETED, {}), stripe.asked) == ("/credits/", 404, [])
