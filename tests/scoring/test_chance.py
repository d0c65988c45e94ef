from statistics import mean

import pytest

from jyotisha.ops.benchmarks.interview import simulate
from rectification.scoring import score
from tests.scoring.cast import evidence, simulated


def test_random_dates_are_rarely_strong_and_fit_like_chance():
    lives = [simulated(seed, follows_rules=False, hours=1) for seed in range(80)]
    results = [score(evidence(events[:10], window=span)) for span, _, events in lives]
    assert sum(result.support == "strong" for result in results) <= 6
    assert abs(mean(result.fit - result.chance_fit for result in results)) < 2


@pytest.mark.parametrize("kind", ["random", "agreeable"])
def test_guessing_is_rarely_strong_at_any_point_of_an_interview(kind):
    assert sum(simulate(kind, 1, (0, number)).ever_strong for number in range(12)) <= 1
