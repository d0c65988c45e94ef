import pytest

from billing import ledger
from consult.exchanges import answer_of, question_of
from consult.guide.language import language_of
from consult.guide.starters import MATCH, STARTERS
from consult.menus import suggestions_after
from tests.support.people import make_profile


@pytest.mark.parametrize(
    ("text", "matter"),
    [
        ("我想换工作，合适吗", "career"),
        ("Will I ever get married?", "relationship"),
        ("明年整体运势如何", "general"),
        ("帮我看下命盘吧", "general"),
        ("我这人性格咋样", "general"),
        ("Could you read my birth chart?", "general"),
    ],
)
def test_a_typed_question_is_read_under_its_matter(chat, understanding, text, matter):
    reply = chat.ask(text)
    assert (reply.topic, reply.is_reading, reply.card, reply.turn.dropped_sentences) == (matter, True, "", 0)


def test_a_year_in_the_question_is_the_year_that_is_read(chat, understanding):
    assert "2031" in chat.ask("How will my career go in ２０３１?").text.split("\n\n")[0]


def test_without_the_embedding_model_an_unclear_message_gets_buttons_for_free(chat, owner, no_understanding):
    chat.ask("Hmm, that thing with the purple one")
    assert all(label in chat.text() for label in ("Which is closest?", "Career", "I'm unsure of my birth time"))
    assert ledger.balance(owner) == 100


def test_every_starter_gets_a_reading_without_the_embedding_model(chat, owner, no_understanding):
    home = chat.client.get("/").text
    assert [name for name in STARTERS if f'name="topic" value="{name}"' not in home] == []
    replies = [chat.ask(topic=name) for name in STARTERS if name != MATCH]

    assert {(reply.is_reading, reply.turn.dropped_sentences) for reply in replies} == {(True, 0)}
    assert ledger.balance(owner) == 100 - len(replies)


def test_a_follow_up_button_means_what_was_stored_and_costs_what_it_showed(chat, owner, no_understanding):
    first = chat.ask(topic="career")
    buttons = suggestions_after(chat.conversation, first)
    assert {button.is_paid for button in buttons} == {True, False}
    assert all((f"{button.label} 1 credit" in chat.text()) == button.is_paid for button in buttons)

    for button, stored in zip(buttons, answer_of(first).follow_ups, strict=True):
        balance = ledger.balance(owner)
        assert question_of(chat.ask(button.text, key=first.pk)) == stored.question
        assert balance - ledger.balance(owner) == button.is_paid


def test_windows_are_drawn_under_the_reading_and_not_again_under_why(chat, understanding):
    chat.ask("When can I change jobs?")
    chat.ask("Why do you say that?")
    assert chat.page().text.count('<figure class="windows">') == 1


def test_disagreement_is_acknowledged_and_read_again_with_no_offer(chat, owner, understanding):
    first = chat.ask(topic="career")
    again = chat.ask("I don't agree with this interpretation at all.")

    assert (answer_of(again).judgement, again.card) == (answer_of(first).judgement, "")
    assert not set(first.text.split("\n\n")) & set(again.text.split("\n\n"))
    assert ledger.balance(owner) == 99


@pytest.mark.parametrize(("answer", "card"), [("发生过，但不是那个时间", "offer"), ("从来没有过这样的事", "")])
def test_a_bare_denial_is_asked_about_before_any_offer(chat, understanding, answer, card):
    chat.ask(topic="career")
    asked = chat.ask("那一年什么事都没发生")
    assert (asked.card, "别的时间" in asked.text, answer in chat.text()) == ("", True, True)
    assert chat.ask(answer).card == card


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
    assert (reply.card, "按你填的时间" in reply.text) == ("", True)


def test_a_match_asks_for_the_other_person_and_then_reads(chat, owner):
    assert "(/profiles/new/)" in chat.ask(topic=MATCH).text
    partner = make_profile(owner, is_self=False, name="Mei", local="1992-08-14 07:30")
    chat.ask(topic=MATCH)
    assert "How is the match with Mei?" in chat.page().text
    assert ledger.balance(owner) == 100

    reply = chat.ask(topic=MATCH, partner=partner.pk)
    assert ("Mei" in reply.text, reply.turn.dropped_sentences, ledger.balance(owner)) == (True, 0, 99)


def test_a_partner_is_found_by_name_and_kept_for_why(chat, owner, understanding):
    make_profile(owner, is_self=False, name="小美", local="1992-08-14 07:30")
    longer = make_profile(owner, is_self=False, name="王小美", local="1993-01-02 11:00")
    match, why = chat.ask("我和王小美合不合"), chat.ask("为什么这么说")

    assert (match.turn.request["partner"], why.turn.request["partner"]) == (longer.pk, longer.pk)
    assert (why.status, why.turn.dropped_sentences) == ("complete", 0)
    assert chat.ask("我和小美合不合").is_reading
    assert ledger.balance(owner) == 98


def test_another_accounts_profile_is_no_partner(chat, owner, stranger):
    reply = chat.ask(topic=MATCH, partner=stranger.profiles.get().pk)
    assert (reply.is_reading, reply.turn.request["partner"], ledger.balance(owner)) == (False, None, 100)


def test_a_typed_birth_leads_to_a_filled_in_form(chat, owner, understanding):
    reply = chat.ask("我男朋友1992年8月14日早上7点半在杭州出生，我们合适吗")
    address = f"/messages/{reply.pk}/add-person/"
    assert (address in chat.page().text, ledger.balance(owner)) == (True, 100)
    assert "1992" in chat.client.get(address, follow=True).text


def test_what_the_user_tells_is_offered_for_saving_and_not_saved(chat, profile, understanding):
    chat.ask("I am married. How does my love life look?")
    profile.refresh_from_db()
    assert ("Save to profile" in chat.text(), profile.life.status) == (True, None)


@pytest.mark.parametrize("text", ["那明年呢", "What about next year?"])
def test_a_year_alone_goes_on_with_the_last_topic(chat, understanding, text):
    chat.ask(topic="wealth")
    assert chat.ask(text).topic == "wealth"


def test_another_persons_life_is_not_read_from_the_users_chart(chat, owner, understanding):
    reply = chat.ask("我老公今年事业顺利吗")
    assert (reply.is_reading, "(/profiles/new/)" in reply.text, ledger.balance(owner)) == (False, True, 100)


def test_a_relatives_reading_says_whose_chart_it_is(chat, owner):
    chat.profile = make_profile(owner, is_self=False, name="Mei")
    assert "Mei" in chat.ask(topic="career").text


@pytest.mark.parametrize(
    ("text", "so_far", "language"),
    [
        ("什么是 Sade Sati", "en", "zh-hans"),
        ("How is the match with 小美?", "zh-hans", "en"),
        ("Ｗｈａｔ ａｂｏｕｔ ｌｏｖｅ", "zh-hans", "en"),
        ("ok", "zh-hans", "zh-hans"),
        ("2028?", "en", "en"),
    ],
)
def test_the_reply_takes_the_language_of_the_message(text, so_far, language):
    assert language_of(text, so_far) == language
