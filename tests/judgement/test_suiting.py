from datetime import UTC, date, datetime, timedelta

from jyotisha.astro.zodiac import PLANETS
from jyotisha.judgement.findings import Tone
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.periods import judge_dasha
from jyotisha.judgement.suiting import aptitude, best_directions

BIRTHS = [
    Natal.around(datetime(1980, 1, 1, tzinfo=UTC) + timedelta(hours=7001 * number), 0, 31, 121, UTC)
    for number in range(24)
]
CHARTS = [horoscopes(natal, (9,)).own for natal in BIRTHS]


def test_the_work_of_the_tenths_lord_always_suits_and_other_work_may_not():
    assert {aptitude(chart, chart.lord(10), 10).tone for chart in CHARTS} == {Tone.SUPPORTIVE}
    assert {aptitude(chart, planet, 10).tone for chart in CHARTS for planet in PLANETS} == set(Tone)


def test_the_east_is_that_of_the_fire_signs():
    for chart in CHARTS:
        totals = [sum(chart.house_bindus(h) for h in range(1, 13) if chart.sign_of_house(h) % 4 == e) for e in range(4)]
        assert (best_directions(chart)[0] == "east") == (totals[0] == max(totals))
    assert len({best_directions(chart)[0] for chart in CHARTS}) == 4


def test_a_mahadashas_parts_are_its_antardashas():
    natal, day = BIRTHS[3], date(2030, 1, 1)
    [major] = natal.dashas(1, day, day)
    parts = judge_dasha(natal, major, major.start, major.end).parts
    assert len(parts) == 9
    assert {part.start for part in parts} <= {each.start for each in natal.dashas(2, major.start, major.end)}
