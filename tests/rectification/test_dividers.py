import pytest

from billing import ledger
from consult.models import Turn
from jyotisha.accounts.revisions import edit_profile
from rectification.models import Divider
from tests.support.cases import open_case
from tests.support.chat import Chat, text_of
from tests.support.people import make_birth

LABEL = "Based on the time before rectification"
RECHECK = 'Recheck with the new time: "How is my career?"'


@pytest.fixture
def interview(chat):
    return open_case(chat)


def dividers(chat):
    return [message.text for message in chat.conversation.messages.filter(card="divider")]


def test_adopting_and_finishing_the_check_ends_with_a_divider_labels_and_a_button(chat, interview, owner, profile):
    elsewhere = Chat(chat.client, profile)
    old_text = elsewhere.ask(topic="wealth").text
    time = interview.adopt()
    turns, balance = Turn.objects.count(), ledger.balance(owner)

    interview.must("keep")
    for _reload in range(2):
        page = chat.text()
        assert f"Birth time changed to {time} (rectification) Tentative {RECHECK}" in page
        assert page.count(LABEL) == 1
    assert (elsewhere.text().count(LABEL), elsewhere.last.text) == (1, old_text)
    assert (Turn.objects.count(), ledger.balance(owner)) == (turns, balance)


def test_recheck_is_one_ordinary_paid_turn_on_the_new_time(chat, interview, owner):
    interview.adopt()
    interview.do("keep")
    balance = ledger.balance(owner)
    for _click in range(2):
        assert chat.post(f"/dividers/{Divider.objects.get().pk}/recheck/").status_code == 204

    reply = chat.last
    assert (reply.turn.question.text, reply.revision) == ("How is my career?", interview.case.adoption)
    assert "What the new time changed" in reply.text
    assert ledger.balance(owner) == balance - 1
    assert (chat.text().count(LABEL), RECHECK in chat.text()) == (1, False)


def test_ending_without_adopting_leaves_no_label_or_button(chat, interview):
    assert "Keep my time for now" in interview.deliver().text()
    interview.must("end")

    assert dividers(chat) == ["Birth time not changed"]
    assert not any(words in chat.text() for words in (LABEL, RECHECK))
    assert "no longer in use" in text_of(chat.post(f"/dividers/{Divider.objects.get().pk}/recheck/"))


@pytest.mark.parametrize("is_kept", [True, False])
def test_editing_the_birth_time_by_hand_takes_the_recheck_button_away(chat, interview, profile, is_kept):
    interview.adopt()
    if is_kept:
        interview.must("keep")
    edit_profile(profile, "Lin", make_birth("1990-05-03 09:00"))

    assert (interview.case.status, len(dividers(chat)), RECHECK in chat.text()) == ("adopted", 1, False)
    assert chat.post(f"/dividers/{Divider.objects.get().pk}/recheck/").status_code == 409


@pytest.mark.parametrize("place", ["in the check", "in the closed case", "on the profile page"])
def test_undoing_appends_a_divider_and_removes_the_button_and_labels(chat, interview, profile, place):
    interview.adopt()
    if place != "in the check":
        interview.do("keep")
    if place == "on the profile page":
        chat.post(f"/profiles/{profile.pk}/undo/{interview.case.adoption_id}/")
    else:
        interview.must("undo")
    interview.must("end")

    assert dividers(chat)[place != "in the check" :] == ["Rectification undone: the birth time is 14:20 again"]
    assert not any(words in chat.text() for words in (LABEL, RECHECK))
    assert interview.case.status == "unchanged"
    assert chat.post(f"/dividers/{Divider.objects.first().pk}/recheck/").status_code == 409


def test_the_labels_in_chinese(chat, interview):
    chat.client.cookies["django_language"] = "zh-hans"
    interview.must("back")
    assert "继续校正" in chat.text()
    page = interview.deliver().text()
    assert all(label in page for label in ("先聊别的", "先不改"))
    interview.must("end")
    interview.must("adopt", **interview.adoption_form())
    interview.must("keep")
    time = interview.case.adoption.clock(interview.result.time)

    labels = [
        "出生时间没有改",
        f"出生时间改为 {time}（生时校正）",
        "按校正前的时间",
        "按新时间重新看：「How is my career?」",
    ]
    assert all(label in chat.text() for label in labels)
