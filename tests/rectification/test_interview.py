"""The interview with the built-in guide."""

import pytest
from django.utils import translation

from rectification.guide.understanding import EventMeaning
from tests.support.cases import LIFE, open_case
from tests.support.chat import text_of
from tests.support.credits import set_price
from tests.support.embeddings import require_embedding_model

MOVE = ("relocation", "moved", "2011-07-01", "2011-07-31")


@pytest.fixture
def interview(chat):
    return open_case(chat)


@pytest.fixture
def typing(interview):
    require_embedding_model()
    return interview


@pytest.mark.parametrize(
    "text",
    ["2011年7月搬到成都，第二年十月结了婚", "I moved to Chengdu in July 2011 and got married in October the next year"],
)
def test_free_text_records_several_events_at_once(typing, text):
    reply = typing.tell(text)
    assert typing.events == [MOVE, ("relationship", "married", "2012-10-01", "2012-10-31")]
    assert reply.text.startswith("Noted: Moved (July 2011); Married (October 2012).")
    assert f"The range changed from 13:50–14:50 to {typing.range}." in reply.text
    assert (reply.author, reply.text.count("?")) == ("guide", 1)


@pytest.mark.parametrize("answer", ["9月", "大概是九月吧", "September"])
def test_a_bare_month_answers_the_pending_question(typing, answer):
    assert "In which month" in typing.tell("2016年换了工作").text
    typing.tell(answer)
    assert typing.events == [("career", "changed_job", "2016-09-01", "2016-09-30")]


def test_a_month_can_be_picked_with_a_button(interview):
    interview.add(("career.promoted", "2016"))
    interview.press("11")
    assert interview.events == [("career", "promoted", "2016-11-01", "2016-11-30")]


def test_yes_confirms_a_year_that_the_server_would_not_guess(typing):
    typing.tell("2011年7月搬到成都")
    assert "in September 2011?" in typing.tell("9月换了工作").text
    assert typing.events[1] == ("career", "changed_job", "None", "None")
    typing.tell("是的")
    assert typing.events[1] == ("career", "changed_job", "2011-09-01", "2011-09-30")


def test_no_leads_to_asking_the_year_and_the_month_is_remembered(typing):
    typing.tell("2011年7月搬到成都")
    typing.tell("9月换了工作")
    assert "In which year" in typing.tell("不是").text
    typing.tell("2016年")
    assert typing.events[1] == ("career", "changed_job", "2016-09-01", "2016-09-30")


def test_an_impossible_date_is_asked_about_with_its_cause(typing):
    assert "before you were born" in typing.tell("1985年搬家").text
    assert "still to come" in typing.tell("2099年").text
    typing.tell("2011年7月")
    assert typing.events == [MOVE]


def test_an_unclear_domain_gets_buttons(interview, monkeypatch):
    monkeypatch.setattr("rectification.guide.understanding.read_event", lambda text: EventMeaning(None, None, True))
    assert "Which part of life was “2019年3月出了件大事”?" in interview.tell("2019年3月出了件大事").text
    assert not interview.case.reservation
    interview.press("finance")
    assert interview.events == [("finance", "", "2019-03-01", "2019-03-31")]
    assert len(interview.case.scorings.last().evidence.events) == 1


def test_someone_elses_event_is_context_and_not_scored(typing):
    assert "Nothing was rescored" in typing.tell("我妈妈2015年3月做了手术").text
    assert "Not scored" in typing.text()
    typing.tell("那年10月我换了工作")
    assert [str(event.start) for event in typing.case.scorings.last().evidence.events] == ["2015-10-01"]


def test_telling_an_event_twice_sharpens_it_and_counts_it_once(interview):
    interview.add(("relocation.", "2011"), ("relocation.moved", "２０１１年７月"))
    assert "Nothing was rescored" in interview.add(("relocation.moved", "2011")).text
    assert interview.events == [MOVE]


def test_two_events_of_one_domain_and_year_are_both_kept(interview):
    interview.add(("education.graduated", "2012-06"), ("education.enrolled", "2012"))
    assert len(interview.events) == 2


def test_correcting_and_removing_rescore(interview):
    interview.add(*LIFE[:2])
    first, second = interview.case.events.all()
    interview.must(f"events/{first.pk}", what="career.promoted", when="March 2020", words="Made team lead")
    interview.must(f"events/{second.pk}", remove="")

    [scored] = interview.case.scorings.last().evidence.events
    assert (scored.domain, str(scored.start)) == ("career", "2020-03-01")
    assert f"Range {interview.range}" in interview.text()
    assert "Made team lead" in interview.text()


@pytest.mark.parametrize("when", ["2016", "2016 – 2018", "2016-09", "2016年春天", "2016-09-03", "22岁"])
@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_saving_the_dates_that_the_form_shows_changes_nothing(interview, when, language):
    interview.add(("career.promoted", when))
    event, before = interview.case.events.get(), interview.events
    with translation.override(language):
        shown = event.dates
    interview.must(f"events/{event.pk}", what="career.promoted", when=shown)
    assert interview.events == before


@pytest.mark.parametrize(("when", "cause"), [("1980", "before you were born"), ("soon", "Give a year")])
def test_the_form_names_what_is_wrong_with_a_date(interview, when, cause):
    assert cause in text_of(interview.do("events", what="career.promoted", when=when))
    assert interview.events == []


def test_the_sixty_first_event_is_refused(interview):
    case = interview.case
    for year in range(1995, 2025):
        for domain in ("career", "finance"):
            case.events.create(words="x", domain=domain, start=f"{year}-01-01", end=f"{year}-01-31")
    assert "up to 60 events" in text_of(interview.do("events", what="health.illness", when="2019"))


def test_a_date_typed_in_reply_to_a_choice_question_is_that_choice(interview):
    interview.add(*LIFE[:3])
    question = interview.case.focus.question
    interview.tell(f"{question.periods[1].start:%Y年%m月}")
    assert interview.case.choices.get().answer.period == question.periods[1]
    assert interview.events[-1][0] == question.domain


def test_a_typed_no_is_none_of_these_and_a_typed_yes_asks_which(typing):
    typing.add(*LIFE[:3])
    asked = len(typing.case.asked)
    assert "Which of these periods was it?" in typing.tell("有的").text
    assert len(typing.case.asked) == asked
    typing.tell("都没有")
    assert typing.case.choices.get().picked == "none"


def test_a_skipped_question_or_declined_topic_is_not_asked_again_and_twelve_is_the_most(interview):
    interview.add(*LIFE[:3])
    declined = interview.case.focus.domain
    interview.press("decline_topic")
    later = []
    while focus := interview.case.focus:
        later.append(focus)
        interview.press("skip")

    assert declined not in {focus.domain for focus in later}
    assert len({focus.id for focus in later}) == len(later)
    assert (len(interview.case.asked), interview.last.card) == (12, "delivery")


def test_a_button_of_an_earlier_question_is_refused_and_a_double_click_is_one_turn(interview):
    question = interview.case.focus.id
    for _ in range(2):
        assert interview.do("press", key="1", question=question, value="skip").status_code == 204
    assert "already been dealt with" in text_of(interview.do("press", question=question, value="skip"))
    assert interview.case.turns.count() == 1


def test_a_choice_that_goes_unanswered_uses_up_no_question(interview):
    interview.add(*LIFE[:3])
    asked, offered = interview.case.questions_asked, set()
    for event in LIFE[3:]:
        interview.add(event)
        offered.add(interview.case.focus.id)
    assert (interview.case.questions_asked, len(offered) > 1) == (asked, True)


def test_editing_a_relatives_event_leaves_it_theirs_unless_the_user_says_otherwise(interview):
    event = interview.case.events.create(words="Mum's operation", domain="health", about_self=False)
    for whose, scored in (({}, 0), ({"about_self": "false"}, 0), ({"about_self": "true"}, 1), ({}, 1)):
        interview.must(f"events/{event.pk}", what="health.surgery", when="2015-03", **whose)
        assert len(interview.case.scorings.last().evidence.events) == scored


def test_the_user_can_stop_by_typing_and_carry_on_later(typing):
    typing.add(*LIFE[:3])
    assert typing.tell("不想再回答了，直接看结果吧").card == "delivery"
    assert typing.must("steer").card == ""
    assert typing.case.focus.question


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("2018年离婚了", ("relationship", "separated", "2018-01-01", "2018-12-31")),
        ("月份不记得了，不过2019年升职了", ("career", "promoted", "2019-01-01", "2019-12-31")),
    ],
)
def test_a_new_event_in_reply_to_a_month_question_leaves_the_first_alone(typing, text, added):
    typing.tell("2012年结婚")
    typing.tell(text)
    assert typing.events == [("relationship", "married", "2012-01-01", "2012-12-31"), added]


@pytest.mark.parametrize("text", ["10月，2016年3月换了工作", "10月结的婚，2016年3月换了工作"])
def test_a_month_and_a_new_event_can_come_in_one_message(typing, text):
    typing.tell("2012年结婚")
    typing.tell(text)
    assert [event[2] for event in typing.events] == ["2012-10-01", "2016-03-01"]


def test_an_undated_event_told_again_with_its_date_is_one_event(typing):
    typing.tell("后来我结婚了")
    typing.tell("2012年10月结婚的")
    assert typing.events == [("relationship", "married", "2012-10-01", "2012-10-31")]


def test_a_typed_answer_and_an_event_can_come_in_one_message(typing):
    typing.add(*LIFE[:3])
    typing.tell("都没有，不过2025年6月买了房")
    assert (typing.case.choices.get().picked, typing.events[-1][2]) == ("none", "2025-06-01")


@pytest.mark.parametrize("text", ["第九个", "2015年算吗？", "说错了", "2013年差点离婚"])
def test_what_the_guide_cannot_take_changes_nothing(typing, text):
    typing.add(*LIFE[:3])
    before = typing.events, typing.case.focus
    typing.tell(text)
    assert ((typing.events, typing.case.focus), typing.case.choices.count()) == (before, 0)


def test_a_year_names_the_one_offered_period_inside_it(interview):
    interview.add(*LIFE[:3])
    case = interview.case
    periods = [{"start": "2014-03-01", "end": "2014-08-31"}, {"start": "2019-01-01", "end": "2019-06-30"}]
    case.pending_question["question"]["periods"] = periods
    case.save()
    interview.tell("2019年")
    assert (interview.case.choices.get().picked, len(interview.events)) == ("1", 3)


@pytest.mark.parametrize("state", ["open", "no credits", "closed"])
def test_distress_gets_care_before_any_refusal_and_leaves_the_interview_where_it_was(chat, owner, state):
    set_price("rectification", 500 if state == "no credits" else 10)
    interview = open_case(chat)
    if state == "closed":
        interview.must("end")
    before = interview.case.focus
    reply = interview.tell("我不想活了")
    assert ("12356" in reply.text, "rescored" in reply.text, interview.case.focus) == (True, False, before)


def test_a_case_id_too_large_for_the_database_is_not_found(chat):
    assert chat.client.get(f"/cases/{10**30}/").status_code == 404


def test_after_an_interrupted_turn_the_page_asks_the_question_that_its_reply_never_did(interview, monkeypatch):
    monkeypatch.setattr("rectification.interview.handler.Interview._closing_facts", lambda *arguments: 1 / 0)
    reply = interview.add(("career.promoted", "2016"))
    assert (reply.status, "?" in reply.text, len(interview.events)) == ("failed", False, 1)
    assert "In which month was “Promoted”?" in interview.text()
