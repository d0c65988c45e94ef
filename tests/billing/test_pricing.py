import pytest

from billing import pricing
from billing.models import Feature, Policy
from jyotisha.problems import Problem
from tests.support.credits import set_price, switch_off

pytestmark = pytest.mark.django_db


def test_every_feature_starts_priced_and_switched_on(prices):
    assert set(prices) == set(Feature)
    assert all(map(pricing.is_enabled, Feature))


def test_the_starting_grant_covers_ten_turns_a_case_and_a_report():
    trial = [*[Feature.CONSULTATION] * 10, Feature.RECTIFICATION, Feature.REPORT]
    assert Policy.objects.get().welcome_grant >= sum(map(pricing.price_of, trial)) > 0


def test_a_switch_stops_only_its_feature():
    switch_off(Feature.REPORT)
    pricing.require_enabled(Feature.CONSULTATION)
    with pytest.raises(Problem, match="Written report") as refusal:
        pricing.require_enabled(Feature.REPORT)
    assert refusal.value.code == "feature_off"


@pytest.mark.parametrize("price", [0, 1, 40])
def test_a_changed_price_must_be_confirmed_again(price):
    set_price(Feature.REPORT, price)
    with pytest.raises(Problem, match=f"now {price} credit") as refusal:
        pricing.confirm_price(Feature.REPORT, shown=7)
    assert refusal.value.code == "price_changed"
    assert pricing.confirm_price(Feature.REPORT, shown=price) == price
