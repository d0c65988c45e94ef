"""The interview with the built-in guide."""

import pytest
from django.utils import translation

from rectification.guide.understanding import EventMeaning
from tests.support.cases import LIFE, open_case
from tests.support.chat import text_of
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
    assert reply.text.startswith("Noted: July 2011 Moved; October 2012 Married.")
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
    monkeypatch.setattr("rectification.guide.interviewer.read_event", lambda text: EventMeaning(None, None, True))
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
    assert interview.conversation.turns.count() == 1


def test_the_user_can_stop_by_typing_and_carry_on_later(typing):
    typing.add(*LIFE[:3])
    assert typing.tell("不想再回答了，直接看结果吧").card == "delivery"
    assert typing.must("steer").card == ""
    assert typing.case.focus.question
