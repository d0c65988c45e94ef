import pytest
from django.db import IntegrityError, transaction

from billing import ledger
from consult.models import Conversation
from jyotisha.accounts.models import User
from jyotisha.accounts.revisions import edit_profile
from jyotisha.ops.loopback_model import Call, Say
from jyotisha.problems import Problem
from rectification import offers
from rectification.models import Case, Offer
from tests.support.cases import Interview, offer_by_button, open_case, results_in
from tests.support.chat import Chat, text_of
from tests.support.credits import set_price, switch_off
from tests.support.people import make_birth, make_profile

CARD = "Opening it is free."


def complain(chat, model, reason="past_mismatch", calls=1):
    """Returns the reply, and what the tool told the model."""
    model.queue(Say(*[Call("offer_rectification", {"reason": reason})] * calls), Say("I hear you."))
    return chat.ask("I married in 2012, not 2018."), results_in(model.requests[-1])[0]


def test_the_tool_only_emits_a_card_and_a_reload_keeps_it(chat, model, owner):
    set_price("rectification", 17)
    reply, result = complain(chat, model, calls=2)

    assert (result, reply.card, Offer.objects.count()) == ({"offered": True}, "offer", 1)
    page = chat.text()
    assert page.count(CARD) == 1
    assert all(words in page for words in ("Start · 17 credits", "13:50–14:50", "6 to 12 questions", "14:32"))
    assert not Case.objects.exists()
    assert ledger.balance(owner) == 100


@pytest.mark.parametrize("text", ["生时校正", "我要做生时校正", "start rectification", "校正出生时间"])
def test_no_phrase_opens_anything_unless_the_writer_calls_the_tool(chat, model, text):
    model.queue(Say("Tell me more."))
    chat.ask(text)
    assert not (Offer.objects.exists() or Case.objects.exists())
    assert CARD not in chat.text()


def test_no_page_or_menu_starts_a_rectification(chat, profile):
    chat.ask(topic="career")
    for address in ("/", chat.url, "/profiles/", f"/profiles/{profile.pk}/chart/", "/credits/", "/conversations/"):
        response = chat.client.get(address)
        assert response.status_code == 200
        assert not any(route in response.text for route in ("/offer", "/cases/"))


def test_the_instructions_that_the_model_receives_tell_the_kinds_of_doubt_apart(chat, model):
    complain(chat, model)
    instructions = " ".join(model.requests[0]["system"][0]["text"].split())
    rules = dict(rule.split(". ", 1) for rule in instructions.partition("pushes back")[2].split(" - ")[1:])

    assert "Make no offer" in rules["They only disagree with an interpretation"]
    assert "First ask" in rules['They give a bare denial, such as "nothing happened that year"']
    assert "Call offer_rectification" in rules["Something that did happen contradicts the chart"]
    assert "Call offer_rectification" in rules["They doubt their birth time"]
    assert "Never tell the user to start a new conversation" in instructions


def test_one_unasked_offer_a_conversation_but_a_request_always_works(chat, model, profile):
    complain(chat, model)
    reply, result = complain(chat, model, "unsure_time")
    assert (reply.card, result["reason"]) == ("", "already_offered")

    assert complain(chat, model, "requested")[0].card == "offer"
    assert complain(chat, model, "requested")[0].card == "offer"
    assert complain(Chat(chat.client, profile), model)[0].card == "offer"


@pytest.mark.parametrize("reason", ["past_mismatch", "unsure_time"])
def test_a_thumbs_down_for_a_doubt_brings_the_card_once_and_then_the_button_does(chat, reason):
    first, second = chat.ask(topic="career"), chat.ask(topic="wealth")
    chat.post(f"/messages/{first.pk}/rate/", reasons=["disagree", "vague"])
    assert CARD not in chat.text()

    for answer in (first, second):
        chat.post(f"/messages/{answer.pk}/rate/", reasons=[reason])
    assert [offer.message for offer in Offer.objects.all()] == [first]
    assert "Not what I asked I'd like to rectify my birth time" in chat.text()
    assert offer_by_button(chat).offer.reason == "requested"


def test_a_relatives_conversation_gets_a_reason_and_no_card(chat, model, owner):
    relative = Chat(chat.client, make_profile(owner, is_self=False, name="Mei"))
    reply, result = complain(relative, model, "requested")
    assert (reply.card, result["reason"]) == ("", "not_own_profile")

    offer_by_button(relative)
    assert relative.last.text.startswith("Only your own birth time can be rectified")
    assert not Offer.objects.exists()


def test_a_switched_off_feature_gets_a_reason_and_no_card(chat):
    switch_off("rectification")
    reply = chat.ask("Please", intent="wants_rectification")
    assert (reply.card, reply.text) == ("", "Birth-time rectification is switched off for now.")


def test_an_account_that_was_disabled_is_not_eligible(chat):
    chat.ask(topic="career")
    User.objects.update(is_active=False)
    with pytest.raises(Problem, match="This account"):
        offers.require_eligible(chat.conversation)


def test_a_running_case_gets_a_link_and_no_card(chat):
    open_case(chat)
    reply = Chat(chat.client, chat.profile).ask("Please", intent="wants_rectification")

    assert reply.card == ""
    assert reply.text == f"You already have a rectification in progress.\n\n[Continue the rectification]({chat.url})"


@pytest.mark.parametrize(("minutes", "can_widen"), [(5, True), (60, False)])
def test_only_a_narrow_window_can_be_widened(chat, profile, minutes, can_widen):
    edit_profile(profile, "Lin", make_birth(minutes=minutes))
    offer_by_button(chat)
    assert ("Widen to 60 minutes either side" in chat.text()) == can_widen


def test_widening_searches_the_wider_window(chat):
    interview = open_case(chat, margin=120)
    assert "12:20–16:20" in interview.last.text
    assert len(interview.result.support_by_minute) == 241


def test_clicking_opens_one_free_case_linked_to_its_source(chat, model, owner):
    model.queue(Say("Your work reading."))
    chat.ask("What about my work?", topic="career")
    offer = complain(chat, model)[0].offer
    responses = [chat.post(f"/offers/{offer.pk}/open/", price=10) for _ in range(2)]

    case = Case.objects.get()
    assert [(each.status_code, "HX-Redirect" in each) for each in responses] == [(204, False)] * 2
    assert Conversation.objects.get() == case.conversation
    assert (case.source, case.prompted_by.text) == (chat.conversation, "I married in 2012, not 2018.")
    assert case.question_to_recheck.text == "What about my work?"
    assert ledger.balance(owner) == 99
    assert "Which turning points" in chat.text()


@pytest.mark.parametrize("intent", ["unsure_birth_time", "wants_rectification"])
def test_with_no_reading_yet_a_doubt_or_a_request_is_still_not_the_question_to_ask_again(chat, intent):
    offer = chat.ask("I am unsure", intent=intent).offer
    chat.post(f"/offers/{offer.pk}/open/", price=10)
    interview = Interview(chat, Case.objects.get())
    interview.adopt()
    interview.must("keep")
    assert 'Recheck with the new time: "What does my chart say about me overall?"' in chat.text()

    chat.post(f"/dividers/{interview.case.dividers.get().pk}/recheck/")
    assert chat.last.is_reading


def test_clicking_reconfirms_a_changed_price(chat):
    offer = offer_by_button(chat).offer
    set_price("rectification", 25)
    assert "The price is now 25 credits" in text_of(chat.post(f"/offers/{offer.pk}/open/", price=10))
    assert not Case.objects.exists()
    assert "Start · 25 credits" in chat.text()


def test_clicking_repeats_the_checks(chat, profile):
    other_card = offer_by_button(Chat(chat.client, profile)).offer
    open_case(chat)
    assert "already have a rectification" in text_of(chat.post(f"/offers/{other_card.pk}/open/", price=10))
    switch_off("rectification")
    assert "switched off" in text_of(chat.post(f"/offers/{other_card.pk}/open/", price=10))
    assert Case.objects.count() == 1


def test_the_database_allows_one_open_case_a_profile(chat, owner, profile):
    open_case(chat)
    session = Conversation.objects.create(owner=owner, profile=profile, kind="rectification")
    with pytest.raises(IntegrityError), transaction.atomic():
        Case.objects.create(conversation=session, profile=profile, price=0)


def test_another_users_offer_and_case_are_refused(chat, stranger_client, profile):
    interview, stranger = open_case(chat), Chat(stranger_client, profile)
    assert stranger.post(f"/offers/{interview.case.offer_id}/open/", price=10).status_code == 404
    assert stranger.post(f"{interview.url}tell/", text="Hello").status_code == 404
    assert stranger_client.get(interview.url).status_code == 404


def test_a_complaint_that_got_a_second_reading_is_not_the_question_to_ask_again(chat):
    chat.ask("What about my work?", topic="career")
    assert "a side of it that I left out" in chat.ask("That is wrong", intent="disagrees_with_reading").text
    assert open_case(chat).case.question_to_recheck.text == "What about my work?"
