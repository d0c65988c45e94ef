"""What the built-in guide scores of whole messages, with the real model."""

import json
from pathlib import Path

import pytest

from jyotisha.benchmarks import events
from jyotisha.ops.typed_events import EVENTS, Message
from jyotisha.problems import Problem
from rectification.guide.understanding import asks_about_chart
from tests.support.embeddings import require_embedding_model


@pytest.fixture(autouse=True)
def encoder():
    return require_embedding_model()


def test_the_messages_that_the_rules_were_written_against_stay_right():
    outcomes = events.measure(Path(__file__).with_name("event_messages.txt"))
    assert [each for each in outcomes if each.missed or each.untrue] == []


def test_held_out_messages_are_mostly_scored_and_seldom_misread():
    outcomes = events.measure(events.HELD_OUT)
    assert sum(len(each.missed) for each in outcomes) <= 0.2 * sum(each.expected for each in outcomes)
    assert sum(bool(each.untrue) for each in outcomes) <= 0.04 * len(outcomes)


def test_the_measure_notices_a_missed_and_an_untrue_event():
    outcome = events.judge("2018年结婚 = relationship:2019")
    assert (outcome.missed, len(outcome.untrue)) == (["relationship:2019"], 1)


def answer(**fields):
    return EVENTS.answer(Message.model_validate_json(json.dumps({"today": "2026-12-25", **fields})))


def test_the_command_lists_each_scored_event_once():
    married = {"domain": "relationship", "kind": "married", "start": "2018-10-01", "end": "2018-10-31"}
    assert answer(text="2018年结婚。对，18年10月领的证，之前出过车祸", born="1990-05-03") == {"events": [married]}


def test_the_command_refuses_a_birth_after_today():
    with pytest.raises(Problem, match="in that order"):
        answer(text="2018年结婚", born="2030-01-01")


@pytest.mark.parametrize(
    ("text", "asks"),
    [("我后年事业怎么样", True), ("when do I find love", True), ("还剩几题", False), ("2018年换了工作", False)],
)
def test_a_question_about_the_chart_is_told_from_one_about_the_interview(text, asks):
    assert asks_about_chart(text) == asks
