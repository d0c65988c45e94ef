"""What is personal is not cached, not left behind, and not lost with a sign-in."""

from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.urls import reverse

from jyotisha.privacy.export import export_account
from rectification.models import Case
from tests.support.people import make_profile


@pytest.mark.parametrize(
    "page", ["/profiles/", "/profiles/new/", "/profiles/{}/edit/", "/profiles/{}/chart/", "/reports/"]
)
def test_a_personal_page_is_never_stored(owner_client, profile, page):
    response = owner_client.get(page.format(profile.pk))
    assert (response.status_code, "no-store" in response.get("Cache-Control", "")) == (200, True)


@pytest.mark.parametrize("action", ["/places/", "/profiles/new/", "/profiles/1/life/told/"])
def test_an_action_after_the_sign_in_expired_leads_to_sign_in_and_back(client, db, action):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/profiles/new/?draft=own"}
    response = client.post(action, headers=headers)
    assert (response.status_code, response.get("HX-Redirect")) == (
        401,
        "/accounts/login/?next=/profiles/new/%3Fdraft%3Down",
    )


@pytest.mark.sqlite
@pytest.mark.parametrize("deleted", ["conversation", "profile"])
def test_deleted_text_is_gone_from_the_database_files(transactional_db, owner, owner_client, profile, deleted):
    def stored():
        database = Path(connection.settings_dict["NAME"])
        return b"".join(file.read_bytes() for file in database.parent.glob(f"{database.name}*"))

    relative = make_profile(owner, is_self=False)
    conversation = relative.conversations.create(owner=owner)
    conversation.messages.create(role="user", text="my secret quokka " * 500)
    assert b"secret quokka" in stored()
    route, pk = (
        ("consult:delete", conversation.pk) if deleted == "conversation" else ("accounts:delete_profile", relative.pk)
    )
    owner_client.post(reverse(route, args=[pk]))
    assert b"secret quokka" not in stored()


def test_a_deleted_person_leaves_no_draft(owner, owner_client, profile, birth_form):
    relative = make_profile(owner, is_self=False, name="Quokka")
    edit = owner_client.get(reverse("accounts:edit_profile", args=[relative.pk])).context["own_address"]
    owner_client.post(edit, birth_form(name="Quokka"))
    owner_client.post(reverse("accounts:delete_profile", args=[relative.pk]))
    assert "Quokka" not in str(Session.objects.get().get_decoded())


def test_the_export_holds_the_latest_result_of_a_rectification(owner, profile):
    conversation = profile.conversations.create(owner=owner)
    case = Case.objects.create(conversation=conversation, profile=profile, price=0)
    assert export_account(owner)["rectifications"][0]["result"] is None
    for fit in (40, 61):
        case.scorings.create(status="done", inputs={}, output={"fit": fit, "support": "tentative"})
    case.scorings.create(status="failed", inputs={})
    assert export_account(owner)["rectifications"][0]["result"] == {"fit": 61, "support": "tentative"}
