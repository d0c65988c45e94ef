"""What people type in an interview, through real turns: with the built-in guide, and quoted by a model."""

import pytest

from jyotisha.language.event_replies import only_hesitates
from jyotisha.ops.loopback_model import Call, Say
from tests.support.cases import open_case, recording
from tests.support.embeddings import require_embedding_model

LISTED = [
    ("relationship", "married", "2018年结婚", 2018),
    ("health", "accident", "2014年出了车祸", 2014),
    ("career", "changed_job", "2012年换了工作", 2012),
]
PERIODS = [
    {"start": "2015-03-01", "end": "2015-08-31"},
    {"start": "2018-10-01", "end": "2019-06-30"},
    {"start": "2022-01-01", "end": "2022-06-30"},
]


@pytest.fixture
def interview(chat):
    return open_case(chat)


@pytest.fixture
def choosing(interview):
    """Three events are listed, and three periods are on offer."""
    require_embedding_model()
    case = interview.case
    for domain, kind, words, year in LISTED:
        case.events.create(domain=domain, kind=kind, words=words, start=f"{year}-06-01", end=f"{year}-06-30")
    interview.press("skip")
    case = interview.case
    case.pending_question["question"]["periods"] = PERIODS
    case.save()
    return interview


def scored(interview):
    events = interview.case.scorings.last().evidence.events
    return sorted((event.domain, event.start.year) for event in events)


def quote(model, *events, **arguments):
    model.queue(Say(Call("record_evidence", {"events": list(events), **arguments})), Say("好。"))


def test_the_guide_scores_only_what_happened_to_the_user_and_asks_for_a_missing_date(interview):
    require_embedding_model()
    reply = interview.tell("我是1990年生的，2016年差点结婚，2019年闺蜜结婚，女儿是2021年3月生的，之前还出过一次车祸")
    assert scored(interview) == [("children", 2021)]
    assert "was “之前还出过一次车祸”?" in reply.text
    interview.tell("汶川地震那年")
    assert scored(interview) == [("children", 2021), ("health", 2008)]


def test_a_model_cannot_score_what_the_message_does_not_tell(interview, model):
    text = (
        "我是1990年5月出生的。2016年差点结婚。如果2017年出国就好了。2018年没换工作。"
        "2019年闺蜜生了孩子。2023年结婚，之前还出过一次车祸"
    )
    quote(
        model,
        {"words": "出生", "date_words": "1990年5月", "domain": "children"},
        {"words": "结婚", "date_words": "2016年", "domain": "relationship"},
        {"words": "2017年出国", "domain": "relocation"},
        {"words": "换工作", "date_words": "2018年", "domain": "career"},
        {"words": "生了孩子", "date_words": "2019年", "domain": "children"},
        {"words": "结婚", "date_words": "2023年", "domain": "relationship"},
        {"words": "出过一次车祸", "date_words": "2023年", "domain": "health"},
    )
    assert "was “出过一次车祸”?" in interview.tell(text).text
    assert scored(interview) == [("relationship", 2023)]

    quote(model, {"words": "出过一次车祸", "date_words": "2023年", "domain": "health"}, answer_date_words="2016年")
    interview.tell("让我想想")
    assert scored(interview) == [("relationship", 2023)]

    quote(model, {"words": "出过一次车祸", "date_words": "2015年", "domain": "health"})
    interview.tell("2015年")
    assert scored(interview) == [("health", 2015), ("relationship", 2023)]
    assert interview.case.events.filter(domain="health").count() == 1


def test_a_child_is_the_users_own_even_if_a_model_thinks_not(interview, model):
    quote(model, {"words": "我老婆2018年生了儿子", "domain": "children", "about_self": False})
    interview.tell("我老婆2018年生了儿子")
    assert scored(interview) == [("children", 2018)]


def test_a_typed_pick_and_an_event_come_in_one_message(choosing):
    choosing.tell("第二个，另外2024年做了手术")
    assert choosing.case.choices.get().picked == "1"
    assert ("health", 2024) in scored(choosing)


def test_a_year_points_at_the_period_that_it_touches(choosing):
    choosing.tell("2019年那个")
    assert (choosing.case.choices.get().picked, len(choosing.events)) == ("1", 3)


def test_skipping_forgetting_and_stopping_are_no_crisis(choosing):
    replies = [choosing.tell(text) for text in ("跳过", "不记得", "不想继续了")]
    assert [choice.picked for choice in choosing.case.choices.all()] == ["skip", "unsure"]
    assert replies[-1].card == "delivery"
    assert not any("12356" in reply.text for reply in replies)


def test_typing_corrects_and_removes_listed_events_and_tells_none_twice(choosing):
    choosing.tell("不对，结婚是2019年")
    assert "Removed: Accident (June 2014)." in choosing.tell("车祸那条删掉").text
    choosing.tell("我是22岁跳槽的")
    assert scored(choosing) == [("career", 2012), ("relationship", 2019)]
    assert len(choosing.events) == 2


def test_a_correction_with_only_a_date_goes_to_the_latest_event(choosing):
    choosing.tell("说错了，是2011年")
    assert scored(choosing) == [("career", 2011), ("health", 2014), ("relationship", 2018)]


def test_a_no_before_a_distant_event_of_the_same_kind_corrects_nothing(choosing):
    choosing.tell("不对，我2024年换的工作")
    assert [year for domain, year in scored(choosing) if domain == "career"] == [2012, 2024]


def test_a_models_correction_replaces_the_event_though_it_names_no_number(choosing, model):
    quote(model, choice=1, removes=[choosing.case.events.get(domain="health").pk])
    choosing.tell("第一个。车祸那条删掉")
    model.queue(recording(("结婚是2019年", "relationship", "married")), Say("好。"))
    choosing.tell("说错了，结婚是2019年")
    assert scored(choosing) == [("career", 2012), ("relationship", 2019)]
    assert choosing.case.choices.last().picked == "0"


def test_a_question_about_the_chart_is_not_scored(choosing):
    before = choosing.events, choosing.case.focus
    reply = choosing.tell("我2025年那次换工作对不对，明年事业运怎么样")
    assert ((choosing.events, choosing.case.focus), choosing.case.choices.count()) == (before, 0)
    assert reply.menu


def test_a_hesitation_is_told_from_an_answer():
    hesitations = [
        "Hmm",
        "hmmm...",
        "呃",
        "让我想想",
        "等一下",
        "嗯……",
        "嗯，我想想啊",
        "稍等，我问问我妈",
        "Um, let me think",
    ]
    answers = ["嗯", "嗯嗯", "uh-huh", "呃，是的", "我想想，2015年", "想不起来", "这个", "等了三年", "well, no"]
    assert [text for text in hesitations + answers if only_hesitates(text)] == hesitations


def test_a_hesitation_leaves_the_question_as_it_was(choosing):
    before = choosing.case.focus
    assert choosing.tell("Hmm").text.startswith("Take your time.")
    assert (choosing.case.focus, choosing.case.choices.count()) == (before, 0)


def test_a_model_cannot_make_an_answer_of_a_hesitation(choosing, model):
    quote(model, answer="no", choice=1)
    choosing.tell("呃")
    assert not choosing.case.choices.exists()
