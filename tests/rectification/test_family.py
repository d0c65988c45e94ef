"""What the family remembers. In Chengdu on 3 May 1990 the Sun rose at 07:19 and set at 20:43, on summer time."""

import pytest

from billing import ledger
from jyotisha.accounts.revisions import edit_profile
from jyotisha.ops.loopback_model import Say
from rectification.family_clues import clues_in
from tests.support.cases import LIFE, open_case
from tests.support.credits import set_price
from tests.support.people import make_birth


def open_on(chat, **birth):
    edit_profile(chat.profile, "Lin", make_birth(**birth))
    return open_case(chat)


def window_of(interview):
    birth = interview.case.profile.current
    return birth.clock(birth.window_start), birth.clock(birth.window_end)


def test_two_answers_and_a_click_become_the_reported_window_free_and_without_a_model(chat, model, owner):
    model.otherwise = lambda request: Say("Thank you.")
    set_price("rectification", 500)
    interview = open_on(chat, time_kind="unknown")
    requests, balance = len(model.requests), ledger.balance(owner)
    assert "light or dark outside" in interview.last.text
    assert "This step is free" in chat.text()

    assert "before or after a meal" in interview.press("daylight").text
    assert "that means 12:31–21:13" in interview.press("afternoon").text
    assert window_of(interview) == ("00:00", "23:59")
    assert "You can stop here and pay nothing" in interview.press("yes").text

    birth = interview.case.profile.current
    assert (window_of(interview), birth.reported_start, birth.time_unknown) == (
        ("12:31", "21:13"),
        birth.window_start,
        False,
    )
    assert interview.case.scorings.last().evidence.window.start == birth.window_start
    assert "Question 1 of at most 12" in chat.text()
    interview.must("end")
    assert "your birth window became 12:31–21:13" in chat.text()
    assert (len(model.requests), ledger.balance(owner)) == (requests, balance)


def test_a_typed_memory_is_read_and_a_refused_window_changes_nothing(chat):
    interview = open_on(chat, time_kind="unknown")
    assert "before or after a meal" in interview.tell("我妈说天刚蒙蒙亮").text
    assert "that means 05:49–08:49" in interview.tell("不记得了").text
    assert "Which turning points" in interview.tell("不用了").text
    assert window_of(interview) == ("00:00", "23:59")


def test_only_answers_that_fit_the_window_are_offered_and_another_is_not_taken(chat):
    interview = open_on(chat, local="1990-05-03 21:00", minutes=150)
    assert interview.case.focus.clues == ("daylight", "dusk", "night")
    assert "falls outside 18:30–23:30" in interview.tell("天还没亮").text
    assert interview.case.focus.id == "family-light"


def test_with_nothing_remembered_or_an_event_told_the_interview_begins(chat):
    interview = open_on(chat, minutes=90)
    assert interview.case.focus.asks == "family"
    interview.add(LIFE[0])
    assert interview.case.focus.asks != "family"
    interview.must("end")

    interview = open_case(chat)
    while interview.case.focus.asks == "family":
        interview.press("skip")
    assert (interview.case.focus.id, window_of(interview)) == ("events-1", ("12:50", "15:50"))


@pytest.mark.parametrize(
    "birth", [{"minutes": 60}, {"local": "1990-06-21 12:00", "minutes": 90, "latitude": 78.2, "longitude": 15.6}]
)
def test_nothing_is_asked_of_two_hours_or_under_the_midnight_sun(chat, birth):
    assert open_on(chat, **birth).case.focus.id == "events-1"


@pytest.mark.parametrize(
    ("text", "clues"),
    [
        ("奶奶说那时候天还没亮", ["before_dawn"]),
        ("天剛亮", ["dawn"]),
        ("是白天，刚吃完午饭", ["daylight", "afternoon"]),
        ("正在吃午饭", ["lunch"]),
        ("还没吃晚饭", ["afternoon"]),
        ("不是白天，是晚上", ["night"]),
        ("Just before dawn", ["before_dawn"]),
        ("In the afternoon", ["afternoon"]),
        ("After dinner, Mum says", ["after_supper"]),
        ("2015年的一个晚上出了车祸", []),
    ],
)
def test_clues_as_people_type_them(text, clues):
    assert clues_in(text) == clues
