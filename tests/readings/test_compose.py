import re
from copy import copy
from importlib.resources import files
from itertools import combinations, pairwise
from statistics import mean

import pytest
from django.utils import translation
from markdown_it import MarkdownIt

from consult.facts.topics import Topic
from consult.guide.readings import compose, compose_compatibility, follow_ups, phrases, starter_question
from jyotisha.language.guard import Facts
from jyotisha.language.sentences import split_sentences
from tests.readings.births import TODAY, dropped, random_revisions, revision

TOPICS = [topic for topic in Topic if topic != Topic.COMPATIBILITY]
ADULTS = list(random_revisions(8, seed=2, first_year=1960, last_year=1998, widths=(5, 15, 30)))
HAN = re.compile("[一-鿿]")


def sentences(reading):
    return [piece.strip() for piece in split_sentences(reading.text) if piece.strip() and not piece.startswith("#")]


def shared(first, second):
    """The share of the first reading's characters that stand in sentences which the second has too."""
    own, other = sentences(first), set(sentences(second))
    return sum(len(each) for each in own if each in other) / sum(map(len, own))


def section(reading, key):
    return next(each for each in reading.sections if each.key == key)


def test_the_gate_drops_no_sentence_of_any_reading(language):
    for index, birth in enumerate(random_revisions(30, seed=3, first_year=1900)):
        for offset, topic in enumerate(Topic):
            year = (None, None, 2027, 2015, 2052)[(index + offset) % 5]
            reading = compose(birth, topic, TODAY, year, angle=(index // 6 + offset) % 3)
            assert dropped(reading.text, reading.facts) == []
            assert "*" not in MarkdownIt().render(reading.text)
            assert bool(HAN.search(reading.text)) == (language == "zh-hans")


def test_the_gate_drops_no_sentence_of_any_match(language):
    for first, second in pairwise(random_revisions(20, seed=4)):
        reading = compose_compatibility(first, second, ("Leo", "小文"))
        assert "*" not in MarkdownIt().render(reading.text)
        assert dropped(reading.text, reading.facts) == []


def test_the_gate_does_drop_a_reading_of_someone_else(language):
    reading, other = (compose(birth, Topic.CAREER, TODAY) for birth in ADULTS[:2])
    assert len(dropped(reading.text, other.facts)) >= 5


def test_every_text_has_both_languages_and_states_no_fact_of_its_own():
    facts = Facts(chart=compose(revision(time_kind="unknown"), Topic.CAREER, TODAY).facts.chart)
    for file in (files("consult.guide.readings") / "texts").iterdir():
        for table in phrases.load(file.name.removesuffix(".toml")).values():
            for entry in table.values():
                assert HAN.search(entry["zh"])
                assert not HAN.search(entry["en"])
                assert dropped(f"{entry['zh']}\n{entry['en']}", facts) == []


@pytest.mark.parametrize("topic", TOPICS)
def test_readings_are_substantial_dated_and_differ_between_charts(topic):
    with translation.override("zh-hans"):
        readings = [compose(birth, topic, TODAY) for birth in ADULTS]
    for reading in readings:
        assert 400 <= len(HAN.findall(reading.text)) <= 950
        assert re.search(r"20\d\d年\d+月", section(reading, "timing").text)
        assert max(map(int, re.findall(r"(\d{4})年", section(reading, "past").text))) <= TODAY.year
    overlaps = [shared(*pair) for pair in combinations(readings, 2)]
    assert mean(overlaps) < 0.3
    assert max(overlaps) < 0.6


@pytest.mark.parametrize("topic", TOPICS)
def test_another_angle_reads_other_factors(topic):
    for birth in (*ADULTS[:3], revision(time_kind="unknown")):
        first, second = (compose(birth, topic, TODAY, angle=angle) for angle in (0, 1))
        assert "look again" in second.text
        assert shared(second, first) < 0.7


def test_a_reading_names_the_placements_that_it_rests_on():
    text = compose(revision(), Topic.CAREER, TODAY).text
    assert "The lord of the 10th house is Mars, which stands in Aquarius, in your 8th house." in text
    assert "Mercury sub-period of the Moon major period, which runs from June 2026 to November 2027" in text


@pytest.mark.parametrize("topic", TOPICS)
def test_with_an_unknown_time_the_reading_is_the_same_for_any_minute_of_the_day(topic):
    for birth in random_revisions(10, seed=5, widths=(None,)):
        early, late = copy(birth), copy(birth)
        early.instant, late.instant = birth.window_start, birth.window_end
        for angle in (0, 1):
            reading = compose(early, topic, TODAY, angle=angle)
            assert reading.text == compose(late, topic, TODAY, angle=angle).text
            assert not any(each.depends_on_minute for each in reading.sections)


@pytest.mark.parametrize("topic", TOPICS)
def test_a_section_that_does_not_depend_on_the_minute_reads_the_same_at_both_ends_of_the_window(topic):
    for birth in random_revisions(24, seed=6, widths=(5, 15, 60)):
        steady = [each for each in compose(birth, topic, TODAY).sections if not each.depends_on_minute]
        for instant in (birth.window_start, birth.window_end):
            moved = copy(birth)
            moved.instant = instant
            texts = {each.key: each.text for each in compose(moved, topic, TODAY).sections}
            assert [texts.get(each.key) for each in steady] == [each.text for each in steady]


def test_a_section_says_for_which_minutes_it_holds():
    nature = section(compose(revision(), Topic.CAREER, TODAY), "nature")
    assert nature.depends_on_minute
    assert "13:50–14:31" in nature.text
    assert not section(compose(revision(minutes=5), Topic.CAREER, TODAY), "nature").depends_on_minute


@pytest.mark.parametrize("topic", [Topic.CAREER, Topic.YEAR_AHEAD, Topic.GENERAL])
def test_a_named_year_is_read_from_its_own_periods(topic):
    text = section(compose(revision(), topic, TODAY, year=2031), "timing").text
    assert "Rahu sub-period of the Mars major period" in text
    assert "2026" not in text


@pytest.mark.parametrize("year", [1980, 2100])
def test_a_year_out_of_reach_is_explained(year):
    reading = compose(revision(), Topic.CAREER, TODAY, year=year)
    assert f"{year} is outside" in reading.sections[0].text
    assert section(reading, "timing").heading == "Now and next"


@pytest.mark.parametrize("born", ["2026-12-26 01:00", "2020-03-01 09:00"])
def test_a_child_is_not_asked_about_past_jobs(born):
    reading = compose(revision(born), Topic.CAREER, TODAY)
    assert "young person's chart" in reading.text
    assert "past" not in [each.key for each in reading.sections]


def test_names_stay_text_in_a_match():
    text = compose_compatibility(*ADULTS[:2], ("[a](b)", "**x**\n# y")).text
    assert r"\[a\](b) and \*\*x\*\* \# y score" in text


@pytest.mark.parametrize("topic", Topic)
def test_follow_ups_lead_to_other_topics(topic, language):
    suggestions = dict(follow_ups(topic))
    assert 2 <= len(suggestions) <= 3
    assert topic not in suggestions.values()
    assert starter_question(topic) not in suggestions
