from statistics import mean

import numpy as np
import pytest

from jyotisha.benchmarks._lives import random_window
from jyotisha.benchmarks.interview import simulate
from rectification.scoring import Domain, score
from tests.scoring.cast import event, evidence, simulated


def test_random_dates_are_rarely_strong_and_fit_like_chance():
    lives = [simulated(seed, follows_rules=False, hours=1) for seed in range(80)]
    results = [score(evidence(events[:10], window=span)) for span, _, events in lives]
    assert sum(result.support == "strong" for result in results) <= 6
    assert abs(mean(result.fit - result.chance_fit for result in results)) < 2


def test_telling_only_of_recent_years_is_not_evidence():
    random = np.random.default_rng(0)
    strong = []
    for _ in range(60):
        events = [event(random.choice(list(Domain)), f"2025-{month:02}") for month in range(1, 13)]
        strong.append(score(evidence(events, window=random_window(random, 1))).support == "strong")
    assert sum(strong) <= 5


@pytest.mark.parametrize("kind", ["random", "agreeable"])
def test_guessing_is_rarely_strong_at_any_point_of_an_interview(kind):
    assert sum(simulate(kind, 1, (0, number)).ever_strong for number in range(12)) <= 1
