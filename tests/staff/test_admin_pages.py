import csv
import io
import re
from datetime import timedelta
from html import unescape

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core import serializers
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from billing import codes, ledger
from billing.models import Entry, TokenPrice
from billing.payments import settlement
from billing.payments.provider import Checkout
from billing.roles import READ_ONLY
from consult.models import Incident, Turn
from consult.turns import closing
from jyotisha.accounts.models import User
from jyotisha.ops.models import Overview
from jyotisha.ops.overview import midnight
from jyotisha.privacy import consent
from jyotisha.privacy.models import Edition
from rectification.models import Case
from tests.staff.work import charged_case, running_report, running_turn
from tests.support.chat import text_of
from tests.support.credits import give_credits, make_code
from tests.support.people import make_user, signed_in

REGISTERED = [model for model in admin.site._registry if model is not Overview]
PRIVATE = ["my divorce", "Chengdu", "1990", "14:20", "Lin<", "md5$"]


def address(model, page="changelist", *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def act(client, model, action, **options):
    form = {"action": action, "select_across": 1, "_selected_action": 1, "index": 0, "post": "yes"}
    return client.post(address(model), form, **options)


def click(client, page, text):
    """Follows the first link with this text in the page's content."""
    content = page.text.split('id="content"')[1]
    return client.get(unescape(re.search(rf'<a href="([^"]+)">{re.escape(text)}</a>', content)[1]))


def everything():
    return serializers.serialize("json", [row for model in apps.get_models() for row in model.objects.order_by("pk")])


def paid_order(owner):
    owner.wallet.orders.create(credits=100, amount=4800, currency="cny", checkout_id="cs_1")
    settlement.hear(Checkout("cs_1", "paid", payment_id="pi_1"))


@pytest.fixture
def failed_turn(owner, profile):
    give_credits(owner, 50)
    turn = running_turn(profile, "What about my divorce?", request={"button": "my divorce"}, model_calls=2)
    turn.receipts.create(tool="read_case", status="failed", milliseconds=4, code="invalid_quote", message="No match.")
    closing.fail(turn.pk, "model_stalled")
    return turn


@pytest.fixture
def history(owner, profile, failed_turn, boss):
    """A row for every page."""
    case = charged_case(profile, pending_question={"words": "my divorce"})
    case.events.create(words="my divorce")
    case.scorings.create(inputs={"window": "1990-05-03 14:20"})
    codes.redeem(owner, make_code())
    running_report(profile, "Dwell on my divorce")
    EmailAddress.objects.create(user=owner, email=owner.email)
    paid_order(owner)
    TokenPrice.objects.create(input=3, cached=1, output=15)
    consent.record(owner, Edition.objects.latest(), "", allows_model=False)
    goodwill = {"email": owner.email, "amount": 5, "note": "Goodwill"}
    boss.post("/admin/billing/adjustment/add/", goodwill, headers={"Accept-Language": "zh-hans"})


def test_every_page_opens_with_data_and_shows_nothing_private(history, boss, viewer, django_assert_max_num_queries):
    for client in (boss, viewer):
        pages = [client.get("/admin/"), client.get(address(Overview))]
        for model in REGISTERED:
            with django_assert_max_num_queries(12):
                listing = client.get(address(model))
            rows = listing.context["cl"].result_list
            assert len(rows) > 0, model
            pages += [listing, client.get(address(model), {"q": "nobody"})]
            pages += [client.get(address(model, page, rows[0].pk)) for page in ("change", "history")]
            if "export_csv" in listing.text:
                pages.append(act(client, model, "export_csv"))
        for page in pages:
            assert page.status_code == 200, page.request
            assert [text for text in PRIVATE if text in page.text] == [], page.request


def test_the_read_only_role_changes_nothing_anywhere(history, boss, viewer):
    before = everything()
    for model in REGISTERED:
        row = boss.get(address(model)).context["cl"].result_list[0]
        for page in (address(model, "add"), address(model, "change", row.pk), address(model, "delete", row.pk)):
            assert viewer.post(page, {"post": "yes"}).status_code == 403, page
        for action in admin.site.get_model_admin(model)._get_base_actions():
            act(viewer, model, action[1])
        assert everything() == before, model


def test_staff_without_a_role_see_nothing(history):
    newcomer = signed_in(make_user(is_staff=True))
    assert {newcomer.get(address(model)).status_code for model in admin.site._registry} == {403}


@pytest.mark.parametrize(
    ("model", "probe"),
    [(User, "password__startswith"), (Turn, "request__icontains"), (Turn, "question__text"), (Case, "anchor_start")],
)
def test_a_list_cannot_be_filtered_by_what_it_hides(viewer, model, probe):
    assert viewer.get(address(model), {probe: "2015-01-01"}).status_code == 400


def test_the_admins_sign_in_is_the_sites_own(client, owner_client):
    guessed = client.post("/admin/login/?next=/admin/", {"username": "boss@example.com", "password": "a guess"})
    assert guessed.url == "/accounts/login/?next=%2Fadmin%2F"
    assert owner_client.get("/admin/", follow=True).status_code == 403


def test_a_charge_is_explained_two_clicks_from_the_user(failed_turn, owner, viewer):
    found = viewer.get(address(User), {"q": owner.email})
    charge = click(viewer, click(viewer, found, "Statement"), f"turn:{failed_turn.pk}")
    for answer in ("Consultation reply", "Refunded · Something failed", address(Turn, "change", failed_turn.pk)):
        assertContains(charge, answer)


def test_a_failure_is_explained_two_clicks_from_the_user(failed_turn, owner, viewer):
    found = viewer.get(address(User), {"q": owner.email})
    turn = click(viewer, click(viewer, found, "Turns"), str(failed_turn.pk))
    for answer in (
        "model_stalled",
        "The writing service stopped responding.",
        "invalid_quote",
        "No match.",
        "Refunded",
    ):
        assertContains(turn, answer)


@pytest.mark.parametrize(
    ("typed", "is_found"),
    [("{}", True), (" Turn：{} ", True), ("OWNER＠example.com", True), ("{}0", False), ("9" * 30, False), ("x", False)],
)
def test_a_turn_is_found_by_its_number_or_its_owner(failed_turn, viewer, typed, is_found):
    found = viewer.get(address(Turn), {"q": typed.format(failed_turn.pk)}).context["cl"].result_list
    assert list(found) == ([failed_turn] if is_found else [])


def test_the_queue_is_worked_through_and_leaves_a_trail(failed_turn, boss):
    incident = Incident.objects.get()
    assertContains(boss.get(address(Incident), {"status__exact": "new"}), "model_stalled; read_case: invalid_quote")
    boss.post(address(Incident, "change", incident.pk), {"status": "in_progress", "note": "=Asked", "diagnosis": "x"})
    act(boss, Incident, "mark_resolved")

    assertNotContains(boss.get(address(Incident), {"status__exact": "new"}), "model_stalled")
    (row,) = csv.DictReader(io.StringIO(act(boss, Incident, "export_csv").content.decode("utf-8-sig")))
    assert (row["status"], row["note"], row["diagnosis"]) == ("resolved", "'=Asked", incident.diagnosis)
    assert LogEntry.objects.latest("pk").change_message == "Status: In progress → Resolved"


def test_only_a_superuser_gives_roles(owner, boss):
    support = make_user(is_staff=True)
    support.user_permissions.add(Permission.objects.get(codename="change_user"))
    promotion = {"is_staff": "on", "groups": Group.objects.get(name=READ_ONLY).pk}

    signed_in(support).post(address(User, "change", owner.pk), promotion)
    owner.refresh_from_db()
    assert (owner.is_active, owner.is_staff, owner.groups.count()) == (False, False, 0)

    boss.post(address(User, "change", owner.pk), {**promotion, "is_active": "on"})
    assert signed_in(owner).get(address(Turn)).status_code == 200

    for client in (boss, signed_in(support)):
        client.post(address(User, "change", User.objects.get(is_superuser=True).pk), {})
    assert User.objects.get(is_superuser=True).is_active


def test_staff_can_verify_an_address_which_earns_its_grant(owner, boss):
    EmailAddress.objects.create(user=owner, email=owner.email)
    act(boss, EmailAddress, "make_verified")
    assert (EmailAddress.objects.get().verified, LogEntry.objects.count()) == (True, 1)
    assert ledger.balance(owner) > 0


def test_the_overview_adds_up_each_local_day(failed_turn, owner, profile, viewer):
    ledger.grant_welcome(owner)
    codes.redeem(owner, make_code(25))
    running_turn(profile, author="fallback", dropped_sentences=3, input_tokens=900, cached_tokens=80, output_tokens=7)
    day = timezone.localdate(Entry.objects.latest("pk").created_at)
    late = running_turn(profile, input_tokens=11)
    Turn.objects.filter(pk=late.pk).update(created_at=midnight(day) - timedelta(seconds=1))

    export = viewer.get(address(Overview), {"until": day, "csv": "yes"}).content.decode("utf-8-sig")
    today, yesterday, *earlier = csv.DictReader(io.StringIO(export))

    assert today == {
        "day": str(day),
        "sign_ups": "2",
        "paid_turns": "0",
        "turns": "2",
        "failures": "1",
        "fallbacks": "1",
        "dropped": "3",
        "tokens_in": "900",
        "tokens_cached": "80",
        "tokens_out": "7",
        "charged": "3",
        "refunded": "1",
        "bought": "0",
        "topped_up": "25",
        "granted": "80",
        "revenue_cny": "0",
    }
    assert (yesterday["turns"], yesterday["tokens_in"], {row["turns"] for row in earlier}) == ("1", "11", {"0"})
    listed = click(viewer, viewer.get(address(Overview)), yesterday["day"]).context["cl"].result_list
    assert list(listed) == [late]


@pytest.mark.parametrize("typed", ["yesterday", "0001-01-01", "9999-12-31"])
def test_the_overview_explains_a_day_that_it_cannot_show(viewer, typed):
    assertContains(viewer.get(address(Overview), {"until": typed}), "errorlist")


def test_the_overview_gives_revenue_and_the_models_cost_in_money(owner, profile, viewer):
    give_credits(owner, 5)
    paid_order(owner)
    tokens = {"input_tokens": 2_000_000, "cached_tokens": 1_000_000, "output_tokens": 100_000}
    ledger.settle(running_turn(profile, model_name="big", **tokens).reservation)
    assert "no token price: big" in text_of(viewer.get(address(Overview)))

    TokenPrice.objects.create(model_name="big", input=3, cached="0.3", output=15)
    TokenPrice.objects.create(model_name="big", input=9, cached=9, output=9, since=timezone.localdate() + timedelta(2))
    export = viewer.get(address(Overview), {"csv": "yes"}).content.decode("utf-8-sig")
    today = next(csv.DictReader(io.StringIO(export)))
    assert [float(today[name]) for name in ("paid_turns", "revenue_cny", "model_cost_usd")] == [1, 48, 7.8]


def test_saving_an_incident_from_an_older_page_erases_nothing(failed_turn, owner, boss):
    page, as_opened = (
        address(Incident, "change", Incident.objects.get().pk),
        {"initial-status": "new", "initial-note": ""},
    )
    boss.post(page, as_opened | {"status": "resolved", "note": "Refunded."})
    clash = boss.post(page, as_opened | {"status": "new", "note": "Looking."})
    assert Incident.objects.values_list("status", "note").get() == ("resolved", "Refunded.")
    assertContains(clash, "Refunded.\nLooking.")
    assertContains(click(boss, boss.get(page), "Give or take credits"), owner.email)


def test_in_chinese_the_admin_has_no_english_left(history, boss):
    pages = ["/admin/", address(Overview)]
    for model in REGISTERED:
        pages += [address(model), address(model, "add"), address(model, "change", model.objects.first().pk)]
    # Names, codes, and what a person typed.
    markup = r"(?s)<(script|code|textarea|head)\b.*?</\1>|<[^>]*>"
    exempt = r"\S+@\S+|\w+:\d+|&#?\w+;|\b[0-9A-Z]{2,4}\b"
    names = {"Jyotisha", "Stripe", "Markdown", "Token", "Goodwill", "Test", "for", "test"}
    found = {}
    for page in pages:
        response = boss.get(page, headers={"Accept-Language": "zh-hans"})
        words = set(re.findall("[A-Za-z]{3,}", re.sub(exempt, " ", re.sub(markup, " ", response.text)))) - names
        found |= {page: words} if words and response.status_code == 200 else {}
    assert not found, str(found)
