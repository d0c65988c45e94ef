"""Model-written, model-labelled sentences about one invented chart."""

from dataclasses import replace
from datetime import date

import pytest

from jyotisha.language.claims import ChartFacts, Period, Placement
from jyotisha.language.guard import Facts, admits, keep
from tests.language.guard_sentences import sentences

BODIES = ["Lagna", "Sun", "Moon", "Mars", "Mercury", "Jupiter", "Venus", "Saturn", "Rahu", "Ketu"]


def chart(name, signs):
    return {Placement(body, name, sign, (sign - signs[0]) % 12 + 1) for body, sign in zip(BODIES, signs, strict=True)}


# Leo rises. Sun and Mercury are in Gemini (11th), Moon in Taurus (10th), Mars in Scorpio (4th), Jupiter in Leo (1st),
# Venus in Cancer (12th), Saturn in Aquarius (7th), Rahu in Sagittarius (5th) and Ketu in Gemini (11th).
CHART = ChartFacts(
    placements=frozenset(
        chart("D1", [4, 2, 1, 7, 2, 4, 3, 10, 8, 2])
        | chart("D9", [0, 8, 3, 9, 5, 11, 6, 2, 1, 7])
        | {
            Placement("Saturn", "transit", 11, 8, date(2025, 3, 29), date(2027, 6, 3)),
            Placement("Saturn", "transit", 0, 9, date(2027, 6, 3), date(2029, 8, 8)),
            Placement("Jupiter", "transit", 3, 12),
        }
    ),
    periods=frozenset(
        {
            Period(("Rahu",), date(2001, 3, 12), date(2019, 3, 12)),
            Period(("Jupiter",), date(2019, 3, 12), date(2035, 3, 12)),
            Period(("Saturn",), date(2035, 3, 12), date(2054, 3, 12)),
            Period(("Jupiter", "Ketu"), date(2026, 2, 16), date(2027, 1, 23)),
            Period(("Jupiter", "Venus"), date(2027, 1, 23), date(2029, 9, 23)),
            Period(("Jupiter", "Ketu", "Mercury"), date(2026, 12, 5), date(2027, 1, 23)),
        }
    ),
    nakshatras=frozenset({("Moon", 3), ("Lagna", 9)}),
    conditions=frozenset({("Saturn", "retrograde", True), ("Mars", "yogakaraka", True)}),
    today=date(2026, 12, 25),
)
FACTS = Facts(chart=CHART)


def variants(line):
    """A line is true with the first of its {alternatives} and false with every other."""
    before, _, rest = line.partition("{")
    choices, _, after = rest.partition("}")
    return [before + choice + after for choice in choices.split("|")]


@pytest.mark.parametrize("line", sentences("statements"))
def test_a_true_statement_stays_and_its_false_twins_go(line):
    true, *false = variants(line)
    assert admits(true, FACTS)
    assert false
    assert [sentence for sentence in false if admits(sentence, FACTS)] == []


@pytest.mark.parametrize("sentence", sentences("true_or_general"))
def test_general_talk_and_winding_truths_stay(sentence):
    assert admits(sentence, FACTS)


def test_placements_go_unchecked_without_a_chart_but_not_with_an_empty_one():
    assert admits("土星在第8宫。", Facts())
    assert not admits("土星在第8宫。", Facts(chart=ChartFacts()))


def test_a_chart_stays_under_discussion_until_the_next_heading():
    text = "## 九分盘\n金星在天秤座。\n## 事业\n金星在天秤座。"
    assert keep(text, FACTS) == ["## 九分盘", "金星在天秤座。", "## 事业"]


def test_either_side_of_a_change_within_the_window_may_be_stated():
    later = Facts(chart=ChartFacts(placements=frozenset({Placement("Lagna", "D1", 5, 1)})))
    assert not admits("上升是处女座，7宫主是木星。", FACTS)
    assert admits("上升是处女座，7宫主是木星。", FACTS | later)
    assert admits("上升是狮子座，你正在木星大运。", FACTS | later)


def test_currently_is_only_checked_when_today_is_known():
    assert admits("你目前在土星大运。", Facts(chart=replace(CHART, today=None)))
