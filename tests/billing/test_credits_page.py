from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from billing import codes, ledger
from billing.models import Feature, Policy, RedeemCode, RefundReason
from billing.views import LINES_PER_PAGE
from tests.support.credits import give_credits, make_code, set_price, switch_off

PAGE = "/credits/"
CHINESE = {"accept-language": "zh-CN"}


def redeem(client, code):
    return client.post(PAGE, {"code": code}, follow=True)


def test_the_page_needs_a_sign_in(client):
    assert client.get(PAGE).url.startswith("/accounts/login/")


def test_prices_come_from_their_rows(owner_client):
    set_price(Feature.CONSULTATION, 0)
    set_price(Feature.RECTIFICATION, 47)
    switch_off(Feature.REPORT)
    page = owner_client.get(PAGE)
    for text in ("Free", "47 credits", "Switched off"):
        assertContains(page, text, count=1)


def test_the_staffs_text_is_shown_as_text_in_the_readers_language(owner_client):
    Policy.objects.update(top_up_text_en="<b>Write</b> to shop@example.com", top_up_text_zh="请联系客服")
    assertContains(owner_client.get(PAGE), '&lt;b&gt;Write&lt;/b&gt; to <a href="mailto:shop@example.com">')
    assertContains(owner_client.get(PAGE, headers=CHINESE), "请联系客服")


def test_the_statement_explains_each_movement_to_its_owner_only(owner, owner_client, stranger_client):
    ledger.adjust(owner, 20, "<i>Sorry</i>")
    ledger.settle(ledger.reserve(owner, Feature.CONSULTATION, 1, "turn:1"))
    ledger.refund(ledger.reserve(owner, Feature.CONSULTATION, 1, "turn:2"), "stopped")
    ledger.reserve(owner, Feature.REPORT, 9, "report:1")
    page = owner_client.get(PAGE)
    assert [(line.title, line.detail, line.amount, line.balance) for line in page.context["lines"]] == [
        ("Written report", "In progress", -9, 10),
        ("Refund: Consultation reply", "Stopped before any text", 1, 19),
        ("Consultation reply", "", -1, 18),
        ("Consultation reply", "", -1, 19),
        ("Adjustment by staff", "<i>Sorry</i>", 20, 20),
    ]
    assertContains(page, 'id="credits-balance">10<')
    assertContains(page, "&lt;i&gt;Sorry")
    assertNotContains(stranger_client.get(PAGE), "Sorry")


def test_a_credit_that_was_only_held_for_a_free_reply_makes_no_line(owner, owner_client):
    before = owner_client.get(PAGE).context["lines"]
    ledger.refund(ledger.reserve(owner, Feature.CONSULTATION, 0, "turn:1"), RefundReason.FREE_REPLY)
    assert list(owner_client.get(PAGE).context["lines"]) == list(before)


@pytest.mark.parametrize("reason", [reason for reason in RefundReason if reason != RefundReason.FREE_REPLY])
def test_refund_reasons_are_shown_in_chinese(owner, owner_client, reason):
    ledger.refund(ledger.reserve(owner, Feature.REPORT, 0, "report:1"), reason)
    assert not owner_client.get(PAGE, headers=CHINESE).context["lines"][0].detail.isascii()


def test_a_long_statement_is_paged(owner, owner_client, django_assert_max_num_queries):
    give_credits(owner, 100)
    for number in range(LINES_PER_PAGE):
        ledger.reserve(owner, Feature.CONSULTATION, 1, f"turn:{number}")
    with django_assert_max_num_queries(15):
        assertContains(owner_client.get(PAGE, {"page": "nonsense"}), "?page=2")
    assert [line.amount for line in owner_client.get(PAGE, {"page": 2}).context["lines"]] == [100]


@pytest.mark.parametrize(
    "retype",
    [
        str,
        str.lower,
        lambda code: code.replace("-", ""),
        lambda code: f"  {code.replace('-', ' ')}\n",
        lambda code: code.replace("-", "—"),
        lambda code: "".join(chr(ord(character) + 0xFEE0) for character in code.lower()) + "\u3000",
        lambda code: f"兑换码：「{code}」\u200b。",
        lambda code: code.replace("0", "o").replace("1", "l"),
    ],
)
def test_a_code_is_read_as_people_type_it(owner, owner_client, monkeypatch, retype):
    characters = iter("01AB23CD45EF67GH89JK")
    with monkeypatch.context() as patch:
        patch.setattr(codes.secrets, "choice", lambda alphabet: next(characters))
        code = make_code(25)
    assertContains(redeem(owner_client, retype(code)), "25 credits were added")
    assert ledger.balance(owner) == 25


def test_a_code_works_once(owner, stranger, owner_client, stranger_client):
    code = make_code(25, expires_at=timezone.now() + timedelta(hours=1))
    redeem(owner_client, code)
    assertContains(redeem(owner_client, code), "You have already redeemed this code")
    assertContains(redeem(stranger_client, code), "has already been used")
    assert (ledger.balance(owner), ledger.balance(stranger)) == (25, 0)


def test_a_refusal_names_its_cause_and_keeps_what_was_typed(owner, owner_client):
    revoked = make_code()
    codes.revoke(RedeemCode.objects.all())
    causes = {
        revoked: "withdrawn",
        make_code(expires_at=timezone.now()): "expired",
        "A" * 20: "check it for typos",
        "ABCD-EFGH": "this one has 8",
        "A" * 5000: "at most 200 characters",
    }
    for typed, cause in causes.items():
        page = redeem(owner_client, typed)
        assertContains(page, cause)
        assertContains(page, f'value="{typed}"')
    assert ledger.balance(owner) == 0


def test_guessing_is_throttled_for_a_while(owner_client, stranger_client, throttle_clock):
    code = make_code()
    for _ in range(codes.MAX_FAILURES):
        assertContains(redeem(owner_client, "A" * 20), "typos")
    assertContains(redeem(owner_client, code), "Too many attempts", status_code=429)
    assertContains(redeem(stranger_client, make_code()), "were added")
    throttle_clock(codes.THROTTLE_MINUTES)
    assertContains(redeem(owner_client, code), "were added")


def test_good_codes_do_not_count_as_guesses(owner, owner_client):
    for _ in range(codes.MAX_FAILURES + 1):
        redeem(owner_client, make_code(1))
    assert ledger.balance(owner) == codes.MAX_FAILURES + 1
