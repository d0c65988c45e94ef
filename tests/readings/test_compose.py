"""The released way to a reading: by topic."""

import pytest

from consult.facts.topics import Topic
from consult.guide.readings import compose, compose_compatibility, follow_ups, starter_question
from tests.readings.births import HAN, TODAY, dropped, random_revisions, revision

ADULTS = list(random_revisions(2, seed=2, first_year=1960, last_year=1998, widths=(5, 15)))


@pytest.mark.parametrize("topic", Topic)
def test_every_topic_has_a_reading_that_passes_the_gate_with_its_own_facts(topic, language):
    for year, angle in ((None, 0), (2031, 0), (None, 1)):
        reading = compose(ADULTS[0], topic, TODAY, year, angle)
        assert reading.sections[0].key == "lead"
        assert reading.text == "\n\n".join(section.text for section in reading.sections)
        assert dropped(reading.text, reading.facts) == []
        assert bool(HAN.search(reading.text)) == (language == "zh-hans")
        assert not year or "2031" in reading.sections[0].text


def test_the_gate_does_drop_a_reading_of_someone_else(language):
    lost = 0
    for topic in (Topic.CAREER, Topic.WEALTH, Topic.RELATIONSHIP):
        reading, other = (compose(birth, topic, TODAY) for birth in ADULTS)
        lost += len(dropped(reading.text, other.facts))
    assert lost >= 5


def test_another_angle_reads_other_factors():
    first, second = (compose(ADULTS[0], Topic.CAREER, TODAY, angle=angle) for angle in (0, 1))
    assert not {each.text for each in first.sections} & {each.text for each in second.sections}


@pytest.mark.parametrize("year", [1980, 2100])
def test_a_year_out_of_reach_is_explained(year):
    assert "from your birth in 1990 up to 2053" in compose(revision(), Topic.CAREER, TODAY, year=year).text


def test_a_match_passes_the_gate_and_names_stay_text(language):
    reading = compose_compatibility(*ADULTS, ("Leo", "[a](b)"))
    assert r"\[a\](b)" in reading.text
    assert dropped(reading.text, reading.facts) == []


@pytest.mark.parametrize("topic", Topic)
def test_follow_ups_lead_to_other_topics(topic, language):
    suggestions = dict(follow_ups(topic))
    assert 2 <= len(suggestions) <= 3
    assert topic not in suggestions.values()
    assert starter_question(topic) not in suggestions
