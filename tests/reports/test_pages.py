"""Access, bad input, the download, the export and the admin."""

import json

import pytest
from django.contrib.auth.models import Group
from django.http import Http404
from django.test import Client

from billing.roles import READ_ONLY
from consult.reports import actions
from consult.reports.export import export_reports
from consult.reports.models import Report
from tests.support.chat import text_of
from tests.support.people import make_user, signed_in
from tests.support.reports import REPAIRED, Desk, passed, repaired_chain, work, written


def test_another_users_report_does_not_exist_for_them(desk, model, stranger, stranger_client):
    model.queue(*repaired_chain())
    child = desk.produce()
    desk.click("adopt")
    text = f"texts/{child.pk}/"
    pages = ["", text, "rewrite/", "edit/", "versions/1/download/"]
    buttons = [text + each for each in ("adopt/", "cancel/", "repair/", "continue/")]
    buttons += ["progress/", "rewrite/", "edit/", "delete/", "versions/1/withdraw/"]
    assert {stranger_client.get(desk.url + page).status_code for page in pages} == {404}
    assert {stranger_client.post(desk.url + button, {"price": 10}).status_code for button in buttons} == {404}
    assert {Client().get(desk.url + page).url.split("?")[0] for page in pages} == {"/accounts/login/"}
    assert Desk(stranger_client, desk.profile).order().status_code == 404
    assert desk.url not in stranger_client.get("/reports/").content.decode()
    with pytest.raises(Http404):
        actions.repair(stranger, desk.report.pk, child.parent_id, 10)
    assert (desk.report.adopted.candidate, export_reports(stranger)) == (child, [])


def test_a_text_is_reached_only_through_its_own_report(desk):
    other = desk.produce()
    desk.produce()
    assert desk.client.get(f"{desk.url}texts/{other.pk}/").status_code == 404
    assert desk.client.post(f"{desk.url}texts/{other.pk}/adopt/").status_code == 404


def test_following_a_link_changes_nothing(desk):
    candidate = desk.produce()
    for button in (f"texts/{candidate.pk}/adopt/", "delete/"):
        assert desk.client.get(desk.url + button).status_code == 405


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"sections": []}, "Choose at least one section."),
        ({"sections": ["nonsense"]}, "out of date"),
        ({"key": "nonsense"}, "out of date"),
        ({"price": "free"}, "out of date"),
        ({"facts": "字" * 4001}, "It has 4001."),
        ({"facts": "\n".join(map(str, range(21)))}, "at most 20 facts"),
        ({"facts": "a\0b"}, "Null characters"),
        ({"disputed": ["career_nature"]}, "which fact"),
    ],
)
def test_bad_input_is_explained_and_loses_nothing(desk, fields, message):
    page = text_of(desk.order(instruction="Be brief.", **fields))
    assert message in page and "Be brief." in page
    assert (Report.objects.count(), desk.balance) == (0, 100)


@pytest.mark.parametrize(
    "query", ["", "?profile=x&template=life", "?profile=1&template=x", f"?profile={'9' * 30}&template=life"]
)
def test_a_broken_link_to_the_form_leads_to_the_list(desk, query):
    assert desk.client.get(f"/reports/new/{query}").url == "/reports/"


def test_the_download_stands_alone_with_its_charts_and_text_stays_text(desk, model):
    markup = "<script>alert(1)</script>"
    model.queue(written(f"Mars {markup}", assumptions=[markup]), passed(), written("Mars."), passed())
    desk.produce(facts=markup, instruction=markup)
    desk.click("adopt")
    desk.edit(markup)
    work()
    response = desk.client.get(f"{desk.url}versions/1/download/")
    file = response.content.decode()
    assert response["Content-Disposition"] == 'attachment; filename="Career-1.html"'
    assert (file.count('class="rashi"'), file.count("&lt;script&gt;"), "--paper:" in file) == (2, 4, True)
    assert not any(each in file for each in ("<script", "<link", "/static/"))
    assert markup not in desk.client.get(desk.url).content.decode()


def test_the_export_holds_what_was_typed_and_written(desk, model):
    model.queue(*repaired_chain())
    child = desk.produce(facts="I teach.")
    desk.click("adopt")
    [report] = json.loads(json.dumps(export_reports(desk.profile.owner)))
    [request] = report["requests"]
    assert (request["facts"], report["versions"][0]["candidate"]) == (["I teach."], child.pk)
    assert [each["review"]["verdict"] for each in request["candidates"]] == ["repairable", "passed"]
    assert request["candidates"][1]["text"]["sections"][0]["text"] == REPAIRED


def test_staff_read_chains_and_token_use_but_no_text_and_change_nothing(desk, model):
    model.queue(*repaired_chain())
    desk.produce(facts="A private matter.")
    reader = make_user(is_staff=True)
    reader.groups.add(Group.objects.get(name=READ_ONLY))
    staff, root = signed_in(reader), signed_in(make_user(is_staff=True, is_superuser=True))
    chain, job = f"/admin/reports/chain/{desk.chain.pk}/", f"/admin/reports/job/{desk.jobs[1].pk}/"
    addresses = ["/admin/reports/chain/?q=owner@example.com", "/admin/reports/job/", f"{chain}change/", f"{job}change/"]
    pages = [text_of(staff.get(address)) for address in addresses]
    assert "owner@example.com" in pages[0] and str(desk.jobs[0].input_tokens) in pages[1]
    assert "Issues found (1)" in pages[2] and "Passed (0) resolved" in pages[2] and "effort: medium" in pages[3]
    assert not any(each in page for page in pages for each in ("private matter", "Mars", "1990"))
    assert {root.post(row + verb).status_code for row in (chain, job) for verb in ("change/", "delete/")} == {403}
