"""The legal texts, agreeing to them, and the label on a model's text."""

import json

from jyotisha.accounts.models import User
from jyotisha.ops.loopback_model import Say
from jyotisha.privacy.editions import TEXTS
from jyotisha.privacy.models import Edition, Operator
from tests.support.chat import text_of
from tests.support.people import PASSWORD, make_user, signed_in

ASKED = "I agree"


def agree(chat, **choice):
    chat.client.post(
        "/account/consent/", {"edition": Edition.objects.latest().version, "provider": "127.0.0.1", **choice}
    )


def test_a_visitor_reads_the_texts_and_who_runs_the_site(db, client, model):
    Operator.objects.update(contact="help@example.com", registration="京ICP备1号")
    for address in ("/terms/", "/privacy/"):
        page = text_of(client.get(address))
        assert all(words in page for words in ("starting point", "help@example.com", "京ICP备1号", "127.0.0.1"))
        assert "条款" in text_of(client.get(address, headers={"Accept-Language": "zh"}))


def test_signing_up_records_the_version_and_the_provider_that_were_shown(db, client, model, settings):
    settings.LLM_PROVIDER = "Example AI"
    assert "sent to the AI provider Example AI (127.0.0.1)" in text_of(client.get("/accounts/signup/"))
    home = client.post("/accounts/signup/", {"email": "new@example.com", "password1": PASSWORD}, follow=True)
    consent = User.objects.get().consents.get()
    assert (consent.edition.version, consent.provider, ASKED in text_of(home)) == (1, "Example AI (127.0.0.1)", False)


def test_edited_texts_are_a_new_version_that_users_are_asked_about(chat):
    agree(chat)
    assert ASKED not in text_of(chat.client.get("/"))
    boss = signed_in(make_user(is_staff=True, is_superuser=True))
    boss.post(f"/admin/privacy/edition/{Edition.objects.get().pk}/change/", dict.fromkeys(TEXTS, "New <i>words</i>."))

    assert ASKED in text_of(chat.client.get("/"))
    assert "New <i>words</i>." in text_of(chat.client.get("/terms/"))
    assert "starting point" in text_of(chat.client.get("/terms/1/"))


def test_nothing_goes_to_a_provider_that_was_refused_or_never_named(chat, model, settings):
    model.otherwise = lambda request: Say("A reading.")
    agree(chat, without_model="on")
    assert (chat.ask().author, model.requests) == ("guide", [])
    agree(chat)
    assert chat.ask().author == "model"

    settings.LLM_PROVIDER = "Another"
    assert (chat.ask().author, len(model.requests), ASKED in chat.text()) == ("guide", 1, True)


def test_a_models_text_is_labelled_on_the_page_and_in_exports(chat, model):
    model.queue(Say("A reading."))
    chat.ask()
    account = json.loads(chat.client.get("/account/export/").getvalue())
    assert [message["label"] for message in account["conversations"][0]["messages"]] == ["", "AI-generated"]
    assert all("AI-generated" in text for text in (chat.text(), chat.client.get(f"{chat.url}export/").text))
