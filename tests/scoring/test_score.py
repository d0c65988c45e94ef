from datetime import timedelta
from statistics import mean

import numpy as np
import pytest

from rectification.scoring import Answer, Question, score
from rectification.scoring.support import gate_failures
from tests.scoring.cast import EVENTS, answered, event, evidence, simulated, window


def without_report(result):
    return result.model_dump(exclude={"verification"})


def spread(*events, **fields):
    return np.log(score(evidence(events, **fields)).support_by_minute).std()


def test_lives_that_follow_the_rules_are_found():
    lives = [simulated(seed, follows_rules=True) for seed in range(20)]
    found = [(born, score(evidence(events[:14], window=span))) for span, born, events in lives]
    assert mean(result.range[0] <= born <= result.range[1] for born, result in found) >= 0.7
    assert mean(abs(result.time - born) / timedelta(minutes=1) for born, result in found) < 12  # the centre's is 30
    assert mean(result.support == "strong" for _, result in found) >= 0.5
    assert mean(result.fit - result.chance_fit for _, result in found) > 5


def test_without_evidence_the_whole_window_is_one_candidate():
    result = score(evidence(()))
    span = window()
    assert result.range == (span.start, span.end)
    assert [(c.time, c.score) for c in result.candidates] == [(span.instant(30), 100)]
    assert (result.support, result.adoptable, result.fit) == ("none", False, result.chance_fit)
    assert result.next_question


def test_the_order_of_events_does_not_matter():
    assert score(evidence(EVENTS[::-1])) == score(evidence())


@pytest.mark.parametrize("again", [event("career", "2006-07", id="z"), event("career", "2006-07-01", "2006-08-31")])
def test_an_event_told_twice_counts_once(again):
    once, twice = score(evidence()), score(evidence((again, *EVENTS)))
    assert (twice.support_by_minute, twice.fit) == (once.support_by_minute, once.fit)
    assert [finding.id for finding in twice.verification if not finding.scored] == [again.id]


def test_an_event_that_repeats_a_chosen_period_counts_once():
    given = answered(evidence(), 0)
    [answer] = given.answers
    repeat = event(answer.question.domain, answer.period.start, answer.period.end)
    both = score(evidence((*EVENTS, repeat), answers=given.answers))
    assert both.support_by_minute == pytest.approx(score(given).support_by_minute)


def test_vaguer_dates_weigh_less():
    day = window(minutes=600)
    dates = [("2010-06-15", "2010-06-15"), ("2009-01-01", "2011-12-31"), ("2000-01-01", "2025-12-31")]
    exact, years, decades = (spread(event("career", *pair), window=day) for pair in dates)
    assert exact > years > decades


def test_a_minute_scores_the_same_in_any_window_across_midnight():
    early, late = (window(start, 90) for start in ("1984-03-09T23:00+08:00", "1984-03-09T15:45Z"))
    first = np.array(score(evidence(window=early)).support_by_minute[45:])
    second = np.array(score(evidence(window=late)).support_by_minute[:45])
    assert first / first.sum() == pytest.approx(second / second.sum(), rel=0.02)


def test_range_and_candidates_follow_the_support():
    span = window(minutes=240)
    result = score(evidence(window=span))

    def held(first, last):
        return sum(share for n, share in enumerate(result.support_by_minute) if first <= span.instant(n) <= last)

    assert 0.8 <= held(*result.range) < 0.9
    assert result.range[0] <= result.time == result.candidates[0].time <= result.range[1]
    scores = [candidate.score for candidate in result.candidates]
    assert scores == sorted(scores, reverse=True) == [round(100 * held(c.start, c.end)) for c in result.candidates]
    assert [c.status == "leading" for c in result.candidates] == [True] + [False] * 8
    assert len({(*c.ascendants.values(), c.moon_nakshatra) for c in result.candidates}) == 9


def test_the_report_has_a_line_for_every_event_and_answer():
    given = answered(answered(answered(evidence(), 0), "none"), "unsure")
    report = score(given).verification
    assert [f.id for f in report] == [e.id for e in EVENTS] + [a.question.id for a in given.answers]
    assert [(f.scored, len(f.lords)) for f in report] == [(True, 3)] * 7 + [(True, 0), (False, 0)]
    assert all(f.rules for f in report if f.verdict == "supports" and f.lords)


@pytest.mark.parametrize(
    ("given", "failure"),
    [
        (evidence(EVENTS[:3]), "too_few_events"),
        (evidence([event(d, f"{y}-05") for d in ("career", "health") for y in (2005, 2010, 2015)]), "too_few_domains"),
        (evidence(window=window(minutes=1)), "range_not_narrower"),
    ],
)
def test_the_gate_names_what_is_missing(given, failure):
    result = score(given)
    assert failure in result.gate_failures
    assert (result.adoptable, result.support) == (False, "none")


def test_answers_that_say_nothing_do_not_open_the_gate():
    question = Question(id="q", domain="health", periods=[{"start": "2010-01-01", "end": "2010-12-31"}])

    def failures(choice):
        return score(evidence(EVENTS[:3], answers=[Answer(question=question, choice=choice)])).gate_failures

    assert "too_few_events" in failures("unsure")
    assert "too_few_events" not in failures("none")


def test_the_gate_refuses_a_result_that_one_event_decides():
    peak = np.where(np.arange(60) < 6, 4.0, 0.0)
    assert gate_failures(np.array([peak, 0 * peak, 0 * peak, 0 * peak]), 3, slice(0, 6)) == ("single_event_decides",)
    assert gate_failures(np.array([peak / 4] * 4), 3, slice(0, 6)) == ()


@pytest.mark.parametrize("start", ["1900-01-01T00:00+14:00", "2026-12-25T06:00+08:00", "2000-03-01T02:00+08:00"])
def test_a_life_can_be_scored_from_its_first_day_to_today(start):
    events = [event("health", start[:10], start[:10]), event("career", "1800-01-01", "2100-01-01")]
    result = score(evidence([*events, event("finance", "2026-01-01", "2026-12-31")], window=window(start)))
    assert sum(result.support_by_minute) == pytest.approx(1)
