"""The vectorised rules against a plain reading of the table, one chart and one day at a time."""

import numpy as np
import pytest

from jyotisha.astro.chart import Chart
from jyotisha.astro.transits import transit_signs
from jyotisha.astro.zodiac import BODIES, JUPITER, SATURN
from rectification.scoring import Domain, Period, Rule, rules
from rectification.scoring.activity import DAY_ZERO, Charts
from rectification.scoring.likelihood import Model
from rectification.scoring.months import COLUMN
from tests.scoring.cast import TODAY, window


def plain_links(chart, jd, domain):
    signs = rules.SIGNS[domain]
    links = {}
    for rule, lord in zip(Rule, chart.vimshottari.lords_at(jd), strict=False):
        links[rule] = 0
        for division in (1, *signs.divisions):
            links[rule] += any(chart.house_lords(division)[house - 1] == lord for house in signs.houses)
            links[rule] += int(chart.houses(division)[lord] in signs.houses)
    houses = {(chart.signs[0] + house - 1) % 12 for house in signs.houses}
    arudhas = {chart.arudhas[house - 1] for house in signs.arudhas}
    for rule, sign in zip(list(Rule)[3:5], chart.narayana.signs_at(jd), strict=True):
        links[rule] = (sign in houses) + (sign in arudhas)
    for rule, planet in ((Rule.JUPITER_TRANSIT, JUPITER), (Rule.SATURN_TRANSIT, SATURN)):
        links[rule] = any((transit_signs(planet, jd) + step - 1) % 12 in houses for step in rules.ASPECTS[rule])
    return links


def test_a_whole_day_matches_single_charts():
    span = window(minutes=1440)
    charts = Charts(span)
    random = np.random.default_rng(1)
    days = random.integers(5400, 20000, 8) + 0.5
    points = charts.points(days)
    fired = set()
    for minute in random.integers(1440, size=12).tolist():
        chart = Chart.at(span.instant(minute), span.latitude, span.longitude)
        for domain in Domain:
            explained = charts.explain(minute, days, [domain] * len(days))
            for row, jd in enumerate(DAY_ZERO + days):
                links = plain_links(chart, jd, domain)
                lords = [BODIES[lord] for lord in chart.vimshottari.lords_at(jd)]
                assert explained[row] == (lords, [rule for rule in Rule if links[rule]])
                fired.update(explained[row][1])
                # Scoring places the edge of a period only to the day.
                if chart.vimshottari.index_at(jd - 1) == chart.vimshottari.index_at(jd + 1):
                    assert points[row, minute, COLUMN[domain]] == sum(rules.POINTS[r] * n for r, n in links.items())
    assert fired == set(Rule)


def test_the_most_points_possible_fit_in_a_byte():
    lord_links = 2 * (1 + max(len(signs.divisions) for signs in rules.SIGNS.values()))
    most_links = dict(zip(Rule, [lord_links] * 3 + [2, 2, 1, 1], strict=True))
    assert sum(rules.POINTS[rule] * links for rule, links in most_links.items()) < 256


@pytest.mark.parametrize("domain", Domain)
def test_no_chart_gains_from_being_active_all_its_life(domain):
    span = window(minutes=240)
    model = Model.build(span, TODAY)
    assert np.ptp(model.points[:, :, COLUMN[domain]].mean(axis=0)) > 1
    [whole_life] = model.lifts([(domain, Period(start=span.start.date(), end=TODAY))])
    assert whole_life == pytest.approx(1, abs=0.02)
