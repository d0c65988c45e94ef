import json
import threading

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.core import serializers
from django.db.models import Sum
from pytest_django.asserts import assertContains, assertRedirects

from billing import ledger
from billing.models import Closure, Entry, Wallet
from consult.models import Feedback, Turn
from jyotisha.accounts.models import User
from jyotisha.ops.audit import audit_ledger
from jyotisha.ops.loopback_model import Say
from tests.staff.work import charged_case, running_report, running_turn
from tests.support.chat import eventually, settle
from tests.support.credits import give_credits
from tests.support.people import PASSWORD, make_profile, signed_in


def whole_database():
    rows = [row for model in apps.get_models() for row in model.objects.order_by("pk")]
    return serializers.serialize("json", rows, ensure_ascii=False)


def leave(client, password=PASSWORD):
    return client.post("/account/", {"password": password})


def ending_of(reservation):
    return Closure.objects.values_list("outcome", "reason").get(pk=reservation.pk)


@pytest.fixture
def lived_in(owner, profile, stranger):
    give_credits(owner, 50)
    give_credits(stranger, 7)
    running_turn(stranger.profiles.get(), "A stranger's question")
    make_profile(owner, is_self=False, name="Auntie Mei", local="1961-02-07 03:10", place_label="Leshan")
    turn = running_turn(profile, "我该辞职吗？")
    Feedback.objects.create(message=turn.reply, helpful=False, reasons=["vague"])
    charged_case(profile).events.create(words="I married in Dali", domain="relationship")
    running_report(profile, "Dwell on my bakery")


@pytest.mark.parametrize("address", ["/account/", "/account/export/"])
def test_the_pages_need_a_sign_in(client, db, address):
    assertRedirects(client.get(address), f"/accounts/login/?next={address}")


def test_the_page_names_the_account_and_what_leaving_would_forfeit(owner, owner_client):
    give_credits(owner, 12)
    page = owner_client.get("/account/")
    for expected in (owner.email, "/accounts/password/change/", "/accounts/logout/", "your 12 remaining credits"):
        assertContains(page, expected)


def test_the_export_holds_the_users_data_and_nobody_elses(lived_in, owner, owner_client):
    response = owner_client.get("/account/export/")
    data = json.loads(response.content)

    assert response["Content-Disposition"].startswith("attachment")
    assert data["account"]["email"] == owner.email
    assert [profile["name"] for profile in data["profiles"]] == ["Lin", "Auntie Mei"]
    assert data["profiles"][1]["birth_details"][0]["instant"] == "1961-02-06T19:10:00Z"
    question, reply = data["conversations"][0]["messages"]
    assert (question["text"], reply["feedback__reasons"]) == ("我该辞职吗？", ["vague"])
    assert data["rectifications"][0]["events"][0]["words"] == "I married in Dali"
    assert [line["amount"] for line in data["credits"]["statement"]] == [50, -1, -10, -10]
    assert data["reports"][0]["requests"][0]["instruction"] == "Dwell on my bakery"
    for foreign in ("stranger", "Wen", owner.password):
        assert foreign not in response.text


@pytest.mark.parametrize("password", ["", "a wrong one", f"{PASSWORD} "])
def test_nothing_is_deleted_without_the_password(lived_in, owner_client, password):
    before = whole_database()
    assertContains(leave(owner_client, password), "errorlist")
    assert whole_database() == before


def test_guessing_the_password_is_throttled(owner, owner_client):
    for _ in range(5):
        leave(owner_client, "a guess")
    assertContains(leave(owner_client), "Too many failed")
    assert User.objects.filter(pk=owner.pk).exists()


def test_deletion_erases_the_person_and_keeps_the_sums(lived_in, owner, owner_client, stranger, stranger_client):
    private = [owner.email, "Auntie Mei", "Leshan", "1961-02", "我该辞职吗", "Dali", "my bakery"]
    assert all(text in whole_database() for text in private)
    wallet, entries = Wallet.objects.get(user=owner), set(Entry.objects.values_list("pk", "amount"))
    other_device = signed_in(owner)
    other_device.post("/profiles/new/draft/", {"date": "1999-09-09"})

    assertContains(owner_client.get(leave(owner_client).url), "Your account is deleted")

    assert [text for text in private if text in whole_database()] == []
    assert "1999-09-09" not in str([session.get_decoded() for session in Session.objects.all()])
    assert other_device.get("/account/").status_code == 302
    wallet.refresh_from_db()
    assert (wallet.user, wallet.balance, wallet.entries.aggregate(total=Sum("amount"))["total"]) == (None, 50, 50)
    assert entries < set(Entry.objects.values_list("pk", "amount"))
    assert audit_ledger() == []
    assert (ledger.balance(stranger), Turn.objects.get().status) == (6, "running")
    assertContains(stranger_client.get("/account/export/"), "A stranger's question")


def test_a_second_unadoptable_case_is_not_refunded_by_leaving(owner, owner_client, profile):
    give_credits(owner, 20)
    ledger.refund(charged_case(profile, status="unchanged").reservation, "not_adoptable")
    reservation = charged_case(profile).reservation
    leave(owner_client)
    assert ending_of(reservation) == ("settled", "")


def test_a_reply_being_written_stops_and_writes_nothing_more(chat, model, caplog):
    gate = threading.Event()
    model.queue(Say("Work is a steady theme. ", "Give it time. ", gate, "Then it improves."))
    chat.send(topic="career", wait=False)
    eventually(lambda: chat.last.text)
    reservation = Turn.objects.get().reservation

    leave(chat.client)
    gate.set()
    settle()

    assert ending_of(reservation) == ("settled", "")
    assert "Work is a steady" not in whole_database()
    assert (audit_ledger(), caplog.messages) == ([], [])


def test_the_audit_trail_outlives_both_its_subject_and_its_author(owner, owner_client, boss):
    boss.post(f"/admin/accounts/user/{owner.pk}/change/", {"is_active": "on", "is_staff": "on"})
    leave(owner_client)
    leave(boss)

    entry = LogEntry.objects.get()
    assert "staff" in entry.get_change_message()
    assert "@example.com" not in whole_database()
    assert not (entry.user.is_active or entry.user.has_usable_password())
