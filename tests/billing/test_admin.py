import csv
import io
import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.core import serializers
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from billing import codes, ledger, pricing, roles
from billing.models import Adjustment, CodeBatch, Entry, Feature, Policy, Price, RedeemCode, Reservation, Wallet
from jyotisha import admin_tools
from jyotisha.problems import Problem
from tests.support.credits import give_credits, make_code
from tests.support.people import make_user, signed_in

MODELS = [Price, Policy, Wallet, Entry, Reservation, Adjustment, CodeBatch, RedeemCode, LogEntry]


def address(model, page="changelist", *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def act_on_all(client, model, action):
    return client.post(address(model), {"action": action, "select_across": 1, "_selected_action": 1, "index": 0})


def everything():
    return serializers.serialize("json", [row for model in MODELS for row in model.objects.order_by("pk")])


def adjust(client, **changes):
    form = {"email": "Owner@Example.com", "amount": 5, "note": "Goodwill", **changes}
    return client.post(address(Adjustment, "add"), form, follow=True)


@pytest.fixture
def boss(db):
    return signed_in(make_user("boss@example.com", is_staff=True, is_superuser=True))


@pytest.fixture
def viewer(db):
    roles.update_read_only_role()
    user = make_user(is_staff=True)
    user.groups.add(Group.objects.get(name=roles.READ_ONLY))
    return signed_in(user)


@pytest.fixture
def history(owner, stranger, boss):
    """Every kind of row, and some of a deleted account."""
    for person in (owner, stranger):
        ledger.grant_welcome(person)
        codes.redeem(person, make_code())
        ledger.settle(ledger.reserve(person, Feature.CONSULTATION, 1, f"turn:{person.pk}"))
        ledger.refund(ledger.reserve(person, Feature.REPORT, 9, f"report:{person.pk}"), "no_report")
        ledger.reserve(person, Feature.RECTIFICATION, 8, f"case:{person.pk}")
    ledger.adjust(owner, -1, "By someone who has left", staff=stranger)
    stranger.delete()
    make_code()
    adjust(boss)


@pytest.mark.parametrize("model", MODELS)
def test_every_page_opens_with_data_in_it(history, boss, viewer, model, django_assert_max_num_queries):
    for client in (boss, viewer):
        with django_assert_max_num_queries(10):
            rows = client.get(address(model)).context["cl"].result_list
        assert len(rows) > 0
        for row in rows:
            assert client.get(address(model, "change", row.pk)).status_code == 200
        assert client.get(address(model), {"q": "nobody@example.com"}).status_code == 200


def test_migrating_makes_the_read_only_role(db):
    allowed = set(Group.objects.get(name=roles.READ_ONLY).permissions.values_list("codename", flat=True))
    assert {f"view_{model._meta.model_name}" for model in admin.site._registry} <= allowed
    assert all(name.startswith("view_") for name in allowed)


@pytest.mark.parametrize("model", MODELS)
def test_the_read_only_role_changes_nothing(history, viewer, model):
    before, row = everything(), model.objects.last()
    for page in (address(model, "add"), address(model, "change", row.pk), address(model, "delete", row.pk)):
        assert viewer.post(page, {"amount": 1, "post": "yes"}).status_code == 403
    for action in ("revoke", "delete_selected"):
        act_on_all(viewer, model, action)
    assert everything() == before


@pytest.mark.parametrize("model", [Wallet, Entry, Reservation, Adjustment, RedeemCode, LogEntry])
def test_not_even_a_superuser_edits_the_records(history, boss, model):
    for page in ("change", "delete"):
        assert boss.post(address(model, page, model.objects.last().pk), {"post": "yes"}).status_code == 403


def test_a_price_change_applies_at_once_and_leaves_its_values_in_the_trail(boss, prices):
    boss.post(address(Price, "change", Price.objects.get(feature=Feature.REPORT).pk), {"amount": 0})
    assert (pricing.price_of(Feature.REPORT), pricing.is_enabled(Feature.REPORT)) == (0, False)
    assertContains(boss.get(address(LogEntry)), f"Credits: {prices['report']} → 0; Switched on: Yes → No")


def test_an_adjustment_records_who_and_why_and_survives_a_double_click(owner, boss):
    adjust(boss)
    assertContains(adjust(boss), "made a moment ago")
    assert list(Entry.objects.values_list("amount", "note", "staff__email")) == [(5, "Goodwill", "boss@example.com")]
    assert LogEntry.objects.get().get_edited_object() == Adjustment.objects.get()
    assert (ledger.balance(owner), ledger.audit_balances()) == (5, [])


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"amount": -4}, "The balance is 3"),
        ({"amount": 0}, "would change nothing"),
        ({"amount": 10**12}, "less than or equal"),
        ({"note": "  "}, "required"),
        ({"email": "nobody@example.com"}, "No account"),
    ],
)
def test_a_bad_adjustment_is_explained(owner, boss, mistake, message):
    give_credits(owner, 3)
    assertContains(adjust(boss, **mistake), message)
    assert ledger.balance(owner) == 3


def test_a_charge_is_found_by_email_or_reference_and_links_to_its_outcome(history, owner, boss):
    by_email = boss.get(address(Entry), {"q": " Owner＠example.com "}).context["cl"].result_list
    assert {entry.wallet.user for entry in by_email} == {owner}
    charge = address(Reservation, "change", Reservation.objects.get(reference=f"report:{owner.pk}").pk)
    assertContains(boss.get(address(Entry), {"q": f"Report：{owner.pk}"}), charge, count=2)
    assertContains(boss.get(charge), "Refunded · No usable text resulted")


@pytest.mark.parametrize(
    ("outcome", "feature"),
    [("open", Feature.RECTIFICATION), ("settled", Feature.CONSULTATION), ("refunded", Feature.REPORT)],
)
def test_charges_are_filtered_by_outcome(history, boss, outcome, feature):
    charges = boss.get(address(Reservation), {"outcome": outcome}).context["cl"].result_list
    assert [charge.feature for charge in charges] == [feature] * 2


def test_links_between_lists_keep_their_filter(history, owner, boss):
    for model, row, expected in ((Wallet, owner.wallet, 8), (CodeBatch, CodeBatch.objects.last(), 1)):
        link = re.search(r'href="([^"]+\?(wallet|batch)=\d+)"', boss.get(address(model, "change", row.pk)).text)[1]
        assert boss.get(link).context["cl"].result_count == expected


def test_codes_are_shown_once_and_stored_only_hashed(owner, boss):
    form = {"label": "Spring", "amount": 15, "count": 3, "key": uuid4()}
    page = boss.post(address(CodeBatch, "add"), form)
    shown = re.findall(r"(?:\w{4}-){4}\w{4}", page.text)
    assert len(set(shown)) == 3
    assert "no-store" in page["Cache-Control"]

    second_click = boss.post(address(CodeBatch, "add"), form)
    assert re.findall(r"(?:\w{4}-){4}\w{4}", second_click.text) == shown

    CodeBatch.objects.update(created_at=timezone.now() - timedelta(hours=1))
    reloaded = boss.post(address(CodeBatch, "add"), form)
    assertContains(reloaded, "already been made")
    assertNotContains(reloaded, shown[0])
    assert shown[0].replace("-", "") not in everything().replace("-", "")
    assert (RedeemCode.objects.count(), codes.redeem(owner, shown[0])) == (3, 15)
    assertContains(boss.get(address(CodeBatch)), "3 made, 1 used, 0 revoked")
    assertContains(boss.get(address(RedeemCode), {"q": shown[0][-4:].lower()}), owner.email)


@pytest.mark.parametrize(
    "mistake", [{"amount": 0}, {"count": 1001}, {"key": ""}, {"expires_at_0": "2001-01-01", "expires_at_1": "00:00"}]
)
def test_a_bad_batch_is_refused(boss, mistake):
    form = {"label": "Spring", "amount": 15, "count": 3, "key": uuid4(), **mistake}
    assertContains(boss.post(address(CodeBatch, "add"), form), "errorlist")
    assert not CodeBatch.objects.exists()


@pytest.mark.parametrize("model", [CodeBatch, RedeemCode])
def test_revoking_stops_unused_codes_only(owner, boss, model):
    used, unused = make_code(), make_code()
    codes.redeem(owner, used)
    act_on_all(boss, model, "revoke")
    with pytest.raises(Problem, match="withdrawn"):
        codes.redeem(owner, unused)
    assert RedeemCode.objects.get(revoked_at=None).entry.amount == ledger.balance(owner)
    assert LogEntry.objects.get().change_message == "Codes revoked: 1."


@pytest.mark.parametrize("model", [Wallet, Entry, Reservation, Adjustment, LogEntry])
def test_an_export_has_a_line_for_each_listed_row(history, viewer, model):
    lines = act_on_all(viewer, model, "export_csv").text.splitlines()
    assert len(lines) - 1 == viewer.get(address(model)).context["cl"].result_count > 0


def test_an_export_is_safe_in_a_spreadsheet(owner, boss):
    formulas, harmless = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " ＝1"], ['补偿, "好"\n=1']
    give_credits(owner, 100)
    for note in formulas + harmless:
        ledger.adjust(owner, -1, note)
    content = act_on_all(boss, Entry, "export_csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))[::-1][1:]
    assert [row["note"] for row in rows] == [f"'{formula}" for formula in formulas] + harmless
    assert {row["amount"] for row in rows} == {"-1"}


def test_an_oversized_export_is_refused(history, boss, monkeypatch):
    monkeypatch.setattr(admin_tools, "MAX_EXPORT_ROWS", 3)
    assertContains(boss.get(act_on_all(boss, Entry, "export_csv").url), "at most 3 rows")


def test_a_list_counts_only_some_pages_ahead_yet_reaches_its_end(boss, monkeypatch):
    monkeypatch.setattr(admin_tools, "PAGES_COUNTED_AHEAD", 5)
    oldest, *_ = Wallet.objects.bulk_create(Wallet() for _ in range(401))
    assert boss.get(address(Wallet)).context["cl"].result_count == 250
    assert list(boss.get(address(Wallet), {"p": 9}).context["cl"].result_list) == [oldest]
