from collections import Counter
from datetime import timedelta
from itertools import combinations

import numpy as np
import pytest

from jyotisha.benchmarks._lives import Truthful
from jyotisha.benchmarks.interview import simulate
from rectification.scoring import Answer, Domain, check_questions, judge_check, score
from rectification.scoring.questions import _information
from tests.scoring.cast import EVENTS, TODAY, answered, evidence, simulated, window


@pytest.fixture(scope="module")
def twelve_answers():
    given = evidence(window=window(minutes=600))
    for choice in ["unsure", 0, "none", "unsure"] * 3:
        given = answered(given, choice)
    return given


def test_questions_offer_whole_past_months_that_nothing_has_touched(twelve_answers):
    questions = [answer.question for answer in twelve_answers.answers]
    assert all(2 <= len(question.periods) <= 4 for question in questions)
    asked = [(question.domain, period) for question in questions for period in question.periods]
    for _, period in asked:
        assert period.start.day == (period.end + timedelta(days=1)).day == 1
        assert period.start.year >= 1994
        assert period.end < TODAY
    for (domain, period), (other_domain, other) in combinations(asked + [(e.domain, e) for e in EVENTS], 2):
        assert domain != other_domain or not period.overlaps(other)


def test_the_interview_ends_after_twelve(twelve_answers):
    result = score(twelve_answers)
    assert (result.next_question, result.settled) == (None, True)


@pytest.mark.parametrize("span", [window(minutes=1), window("2022-01-01T08:00Z")])
def test_nothing_is_asked_when_no_answer_could_help(span):
    result = score(evidence((), window=span))
    assert (result.next_question, result.settled) == (None, True)


def test_a_declined_domain_is_never_asked():
    others = [domain for domain in Domain if domain != Domain.HEALTH]
    assert score(evidence(declined=others)).next_question.domain == Domain.HEALTH
    assert score(evidence(declined=list(Domain))).next_question is None


def test_a_skip_moves_on_to_another_domain():
    given = answered(evidence(), "skip")
    assert score(given).next_question.domain != given.answers[0].question.domain
    assert score(given).support_by_minute == score(evidence()).support_by_minute


def test_questions_first_cover_the_domains_that_the_gate_needs():
    given = answered(answered(answered(evidence(()), "none"), "none"), "none")
    assert len({answer.question.domain for answer in given.answers}) == 3


def test_information_is_the_mutual_information_of_the_answer():
    counts = np.random.default_rng(0).uniform(0.05, 1, (3, 5))
    weights = np.array([0.1, 0.2, 0.3, 0.3, 0.1])
    none = np.exp(-counts.sum(axis=0))
    answers = np.vstack([counts / counts.sum(axis=0) * (1 - none), none])
    expected = (weights * answers * np.log(answers / (answers @ weights)[:, None])).sum()
    assert _information(counts[:2], counts[2:], weights) == pytest.approx([expected])


def test_an_interview_narrows_the_window_around_the_true_minute():
    outcomes = [simulate("rules", 4, (0, number)) for number in range(16)]
    assert sum(outcome.inside for outcome in outcomes) >= 10
    assert np.median([outcome.width for outcome in outcomes]) <= 0.2


def test_check_questions_are_new(twelve_answers):
    questions = check_questions(twelve_answers, score(twelve_answers).time)
    assert len({question.domain for question in questions}) == 2
    used = [(a.question.domain, period) for a in twelve_answers.answers for period in a.question.periods]
    for domain, old in used + [(event.domain, event) for event in EVENTS]:
        assert not any(new.overlaps(old) for q in questions if q.domain == domain for new in q.periods)
    assert judge_check(twelve_answers, window().start, Answer(question=questions[0], choice="unsure")) == "inconclusive"


@pytest.mark.parametrize(("follows_rules", "usual", "rare"), [(1, "agrees", "disagrees"), (0, "disagrees", "agrees")])
def test_the_check_tells_a_right_minute_from_an_unrelated_one(follows_rules, usual, rare):
    outcomes = Counter()
    for seed in range(20):
        span, born, events = simulated(seed, follows_rules=follows_rules)
        given = evidence(events[:4], window=span)
        for question in check_questions(given, born):
            outcomes[judge_check(given, born, Answer(question=question, choice=Truthful(events).choose(question)))] += 1
    assert outcomes[usual] > 1.5 * outcomes[rare]
