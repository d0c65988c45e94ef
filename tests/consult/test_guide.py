import pytest

from billing import ledger
from tests.support.embeddings import require_embedding_model
from tests.support.people import make_profile


@pytest.fixture
def understanding():
    require_embedding_model()


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("我想换工作，合适吗", "career"),
        ("Will I ever get married?", "relationship"),
        ("明年整体运势如何", "year_ahead"),
    ],
)
def test_a_typed_question_is_read_under_its_topic(chat, understanding, text, topic):
    reply = chat.ask(text)
    assert (reply.topic, reply.is_reading, reply.turn.dropped_sentences) == (topic, True, 0)


def test_a_year_in_the_question_is_the_year_that_is_read(chat, understanding):
    reply = chat.ask("How will my career go in ２０３１?")
    assert "2031" in reply.text.split("\n\n")[0]
    assert reply.turn.receipts.get().tool == "period"


def test_without_the_embedding_model_typed_text_gets_buttons_for_free(chat, owner, monkeypatch):
    monkeypatch.setattr("consult.consultation.read_intent", lambda text: None)
    chat.ask("Something about work")
    assert all(label in chat.text() for label in ("Which is closest?", "Career", "I'm unsure of my birth time"))
    assert ledger.balance(owner) == 100


def test_disagreement_is_acknowledged_and_read_again_with_no_offer(chat, understanding):
    first = chat.ask(topic="career")
    again = chat.ask("I don't agree with this interpretation at all.")

    assert again.text.startswith("You know your life better")
    assert (again.topic, again.card) == ("career", "")
    assert first.text not in again.text


def test_a_bare_denial_is_asked_about_before_any_offer(chat, understanding):
    chat.ask(topic="career")
    asked = chat.ask("那一年什么事都没发生")
    assert (asked.card, "at another time" in asked.text) == ("", True)
    assert chat.ask("It happened, but at another time", intent="past_event_mismatch").card == "offer"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("你说我2019年换工作，其实我是2016年换的", "past_mismatch"),
        ("我其实不知道自己是几点生的", "unsure_time"),
        ("Please rectify my birth time.", "requested"),
    ],
)
def test_typed_doubts_bring_the_card_for_free(chat, owner, understanding, text, reason):
    assert chat.ask(text).offer.reason == reason
    assert ledger.balance(owner) == 100


def test_declining_is_accepted(chat, understanding):
    reply = chat.ask("我不想做生时校正")
    assert (reply.card, reply.text.startswith("Understood")) == ("", True)


def test_distress_gets_care_and_no_reading(chat, owner, understanding):
    reply = chat.ask("活着太累了，我真的不想活了")
    assert ("12356" in reply.text, reply.is_reading, ledger.balance(owner)) == (True, False, 100)


def test_a_match_asks_for_the_other_person_and_then_reads(chat, owner):
    assert "[Add them](/profiles/new/)" in chat.ask(topic="compatibility").text
    partner = make_profile(owner, is_self=False, name="Mei", local="1992-08-14 07:30")
    chat.ask(topic="compatibility")
    assert "How is the match with Mei?" in chat.page().text
    assert ledger.balance(owner) == 100

    reply = chat.ask(topic="compatibility", partner=partner.pk)
    assert ("Nadi" in reply.text, reply.turn.dropped_sentences, ledger.balance(owner)) == (True, 0, 99)


@pytest.mark.parametrize("text", ["帮我看下命盘吧", "我这人性格咋样", "Could you read my birth chart?"])
def test_a_request_for_the_whole_chart_gets_an_overview(chat, understanding, text):
    reply = chat.ask(text)
    assert (reply.topic, reply.is_reading, reply.card) == ("general", True, "")


@pytest.mark.parametrize("text", ["那明年呢", "What about next year?"])
def test_a_year_alone_goes_on_with_the_last_topic(chat, understanding, text):
    chat.ask(topic="wealth")
    assert chat.ask(text).topic == "wealth"


def test_another_persons_life_is_not_read_from_the_users_chart(chat, owner, understanding):
    reply = chat.ask("我老公今年事业顺利吗")
    assert (reply.is_reading, "their birth details" in reply.text, ledger.balance(owner)) == (False, True, 100)


def test_a_relatives_reading_says_whose_chart_it_is(chat, owner):
    chat.profile = make_profile(owner, is_self=False, name="Mei")
    assert chat.ask(topic="career").text.startswith("This is the chart of Mei")
