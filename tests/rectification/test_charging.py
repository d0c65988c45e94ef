from datetime import timedelta

from django.utils import timezone

from billing import ledger
from consult.turns import allowance
from jyotisha.ops.audit import audit_ledger
from jyotisha.ops.loopback_model import Say
from rectification.cases import expire_uncharged
from rectification.interview import actions
from rectification.models import Case
from tests.support.cases import LIFE, offer_by_button, open_case
from tests.support.chat import text_of
from tests.support.credits import set_price


def test_a_case_is_charged_once_at_the_price_shown_when_its_first_evidence_is_scored(chat, owner):
    interview = open_case(chat)
    set_price("rectification", 50)
    interview.press("skip")
    interview.press("unsure")
    assert ledger.balance(owner) == 99
    assert "10 credits, charged once" in interview.text()

    interview.press("none")
    assert ledger.balance(owner) == 89
    assert "charged once" not in interview.text()
    interview.deliver()
    assert ledger.balance(owner) == 89
    assert ledger.outcome_of(interview.case.reservation) == "settled"


def test_too_few_credits_refuse_the_message_before_anything_is_stored(chat, owner):
    set_price("rectification", 500)
    interview = open_case(chat)
    for response in (interview.do("tell", text="2011年搬家"), interview.do("events", what="relocation.", when="2011")):
        assert "Top up" in text_of(response)
    assert (interview.case.messages.count(), interview.events) == (1, [])


def test_after_five_uncharged_turns_the_guide_carries_on_until_there_is_a_charge(chat, model):
    model.otherwise = lambda request: Say("Thank you.")
    interview = open_case(chat)
    assert [interview.press("skip").author for _ in range(7)] == ["model"] * 5 + ["guide"] * 2
    assert interview.add(LIFE[0]).author == "model"


def test_ending_and_reopening_cases_earns_no_more_free_replies_from_a_model(chat, model, monkeypatch):
    model.otherwise = lambda request: Say("Thank you.")
    monkeypatch.setattr(allowance, "UNCHARGED_A_DAY", 3)
    authors = []
    for topic in ("career", "wealth", "study"):
        chat.ask(topic=topic)
        interview = open_case(chat)
        authors += [interview.press("skip").author for _ in range(2)]
        interview.must("end")
    assert authors == ["model"] * 3 + ["guide"] * 3


def test_the_turns_of_a_refunded_case_count_toward_the_daily_cap(chat, model, owner, monkeypatch):
    model.otherwise = lambda request: Say("Thank you.")
    monkeypatch.setattr(allowance, "UNCHARGED_A_DAY", 2)
    interview = open_case(chat)
    interview.add(*LIFE[:2])
    assert allowance.has_room(owner)
    interview.must("end")
    assert not allowance.has_room(owner)


def test_the_offer_says_whether_the_balance_covers_it_and_whether_it_would_be_refunded(chat):
    offer_by_button(chat)
    assert "Your balance covers it. If it ends without ever reaching a time that you can adopt" in chat.text()
    set_price("rectification", 105)
    chat.conversation.refresh_from_db()
    update = text_of(chat.client.get(f"{chat.url}updates/?since={chat.conversation.version}"))
    assert "Your balance is 6 credits short" in update
    assert "covers it" not in update

    set_price("rectification", 10)
    interview = open_case(chat)
    interview.add(LIFE[0])
    assert "Refunded if it never reaches" in chat.text()
    interview.must("end")
    offer_by_button(chat)
    assert "no time to adopt, and refunded" in chat.text()
    assert "so this one would not be" in chat.text()


def test_deleting_the_conversation_ends_its_case_as_the_button_would(chat, owner):
    open_case(chat).add(LIFE[0])
    chat.post(f"{chat.url}delete/")
    assert (Case.objects.count(), ledger.balance(owner), audit_ledger()) == (0, 99, [])


def test_at_the_limit_of_turns_the_result_can_still_be_shown(chat, monkeypatch):
    monkeypatch.setattr(actions, "MAX_TURNS", 2)
    interview = open_case(chat)
    interview.add(*LIFE[:2])
    assert "up to 2 turns" in text_of(interview.do("events", what="finance.loss", when="2019"))
    assert len(interview.events) == 2
    assert interview.must("steer", stop="true").card == "delivery"


def test_a_case_that_was_never_adoptable_is_refunded_once_in_thirty_days(chat, owner):
    outcomes = []
    for topic in ("career", "wealth"):
        chat.ask(topic=topic)
        interview = open_case(chat)
        interview.add(LIFE[0])
        interview.do("end")
        interview.do("end")
        outcomes.append(ledger.outcome_of(interview.case.reservation))
    assert (outcomes, ledger.balance(owner)) == (["refunded", "settled"], 88)


def test_a_case_that_was_once_adoptable_is_not_refunded(chat, owner):
    interview = open_case(chat).deliver()
    for event in interview.case.events.all():
        interview.must(f"events/{event.pk}", remove="")
    interview.do("end")
    assert ledger.balance(owner) == 89


def test_only_an_uncharged_case_expires_after_seven_days(chat):
    interview = open_case(chat)
    Case.objects.update(created_at=timezone.now() - timedelta(days=6, hours=23))
    assert expire_uncharged() == 0
    Case.objects.update(created_at=timezone.now() - timedelta(days=7, minutes=1))
    assert expire_uncharged() == 1
    assert "expired unused" in interview.text()

    chat.ask(topic="career")
    open_case(chat).add(LIFE[0])
    Case.objects.update(created_at=timezone.now() - timedelta(days=70))
    assert expire_uncharged() == 0
