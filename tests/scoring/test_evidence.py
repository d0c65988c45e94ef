from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from jyotisha.problems import Problem
from rectification.scoring import Answer, Evidence, Result, Window, score
from tests.scoring.cast import answered, event, evidence, window


def moved(**fields):
    return Window(**window().model_dump() | fields)


@pytest.mark.parametrize(
    ("build", "code"),
    [
        (lambda: window(minutes=0), "reversed_window"),
        (lambda: window(minutes=1502), "window_too_long"),
        (lambda: window("1899-06-01T00:00Z"), "birth_out_of_range"),
        (lambda: evidence((), window=window("2030-01-01T00:00Z")), "birth_out_of_range"),
        (lambda: moved(latitude=90), "invalid_coordinates"),
        (lambda: moved(latitude=float("nan")), "invalid_coordinates"),
        (lambda: moved(longitude=181), "invalid_coordinates"),
        (lambda: event("pets", "2010-01"), "invalid_domain"),
        (lambda: event("career", "2010-02-01", "2010-01-01"), "reversed_dates"),
        (lambda: evidence([event("health", "1984-02")]), "event_before_birth"),
        (lambda: evidence([event("health", "2027-01")]), "event_in_future"),
        (lambda: evidence([event("career", "2010-01")] * 61), "too_many_events"),
        (lambda: Answer(question=score(evidence()).next_question, choice=9), "invalid_choice"),
        (lambda: evidence((), today="1985-01-01", answers=answered(evidence(), 0).answers), "event_in_future"),
    ],
)
def test_bad_input_is_refused_by_cause(build, code):
    with pytest.raises(Problem) as refusal:
        build()
    assert refusal.value.code == code


def test_a_domain_is_read_whatever_its_case():
    assert event(" Career ", "2010-01").domain == "career"


def test_evidence_and_result_survive_json():
    given = answered(answered(evidence(declined=frozenset({"health"})), 0), "none")
    stored = Evidence.model_validate_json(given.model_dump_json())
    assert stored == given
    assert Result.model_validate_json(score(given).model_dump_json()) == score(stored)


@pytest.mark.parametrize(("day", "hours"), [((1991, 4, 14), 23), ((1991, 9, 15), 25), ((1991, 9, 16), 24)])
def test_a_local_day_has_its_real_minutes(day, hours):
    zone = ZoneInfo("Asia/Shanghai")
    whole_day = moved(start=datetime(*day, tzinfo=zone), end=datetime(*day, 23, 59, tzinfo=zone))
    assert len(score(evidence([event("career", "2015-03")], window=whole_day)).support_by_minute) == hours * 60
