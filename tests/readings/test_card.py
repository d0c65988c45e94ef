import json
from datetime import date, timedelta

import pytest

from consult.facts import lookups
from consult.facts.card import build_card
from consult.facts.changes import uncertain_facts, what_changed
from consult.facts.topics import Topic
from jyotisha.astro.chart import Chart
from jyotisha.astro.zodiac import LAGNA
from jyotisha.language.guard import admits
from jyotisha.problems import Problem
from tests.readings.births import TODAY, dropped, random_revisions, revision

UNKNOWN = revision(time_kind="unknown")


def test_cards_are_small_json_ready_and_their_notes_pass_the_gate(language):
    for birth in random_revisions(12, seed=1):
        for topic in Topic:
            card = build_card(birth, topic, TODAY)
            assert len(card.text.encode()) <= 3072
            assert json.loads(json.dumps(card.sections)) == card.sections
            assert 1 <= len(card.window_notes) <= 3
            assert dropped("\n".join(card.window_notes), card.facts) == []


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Your Mars is in Aquarius.", "Your Mars is in Taurus."),
        ("你的土星落在第7宫。", "你的土星落在第3宫。"),
        ("In your D10, Jupiter is in Libra.", "In your D10, Jupiter is in Aries."),
        ("Saturn is now transiting Pisces.", "Saturn is now transiting Aries."),
        ("你现在走月亮大运。", "你现在走火星大运。"),
        ("Your ascendant changes at 14:32.", "Your ascendant changes at 14:40."),
        ("Your birth window is 13:50–14:50.", "Your birth window is 13:00–15:00."),
    ],
)
def test_the_facts_admit_what_is_true_and_nothing_else(true, false):
    facts = build_card(revision(), Topic.CAREER, TODAY).facts
    assert admits(true, facts)
    assert not admits(false, facts)


def test_the_note_gives_the_very_minute_at_which_the_ascendant_changes():
    birth = revision()
    before, after = (
        Chart.at(birth.instant + timedelta(minutes=shift), birth.latitude, birth.longitude) for shift in (11, 12)
    )
    assert (before.signs[LAGNA], after.signs[LAGNA]) == (3, 4)
    card = build_card(birth, Topic.CAREER, TODAY)
    assert "the ascendant changes from Cancer to Leo at 14:32" in card.window_notes[1]
    assert "Ascendant|Cancer*" in card.text
    assert "Mars|Aquarius|8*" in card.text


def test_a_narrow_window_marks_nothing_in_the_birth_chart():
    card = build_card(revision("1990-05-03 14:25", minutes=5), Topic.CAREER, TODAY)
    (note,) = card.window_notes
    assert note.startswith("Unchanged across your whole birth window (14:20–14:30): the ascendant, the D10 ascendant")
    assert "*" not in json.dumps(card.sections[1:])


def test_an_unknown_time_supplies_no_ascendant_house_period_or_noon():
    facts = build_card(UNKNOWN, Topic.CAREER, TODAY).facts
    assert admits("Your Mars is in Aquarius.", facts)
    for guess in (
        "Your ascendant is in Cancer.",
        "Your Mars is in the 8th house.",
        "你现在走月亮大运。",
        "你生于12:00。",
    ):
        assert not admits(guess, facts)


def test_another_divisional_chart_becomes_sayable():
    card = lookups.divisional_chart(revision(), 9)
    sign = next(row[1] for row in card.sections[1]["table"]["rows"] if row[0] == "Jupiter")
    sentence = f"In your D9, Jupiter is in {sign}."
    assert admits(sentence, card.facts)
    assert not admits(sentence, build_card(revision(), Topic.CAREER, TODAY).facts)


def test_a_past_period_has_its_dashas_and_transits():
    card = lookups.period(revision(), date(2018, 1, 1), date(2018, 12, 31), TODAY)
    assert "Sun-Mercury antardasha: 2018-05" in card.text
    assert "pratyantardasha" in card.text
    assert admits("In 2018 Saturn was transiting Sagittarius.", card.facts)


def test_dashas_outlast_the_ephemeris():
    text = lookups.period(revision(), date(2060, 1, 1), date(2062, 1, 1), TODAY).text
    assert "Jupiter mahadasha: 2055" in text
    assert "Transits are available only up to August 2053." in text


@pytest.mark.parametrize(
    ("start", "end", "code"),
    [
        (date(2020, 1, 1), date(2019, 1, 1), "invalid_period"),
        (date(1980, 1, 1), date(1981, 1, 1), "date_out_of_range"),
        (date(9999, 1, 1), date.max, "date_out_of_range"),
        (date.min, date(2020, 1, 1), "period_too_long"),
    ],
)
def test_impossible_periods_are_refused(start, end, code):
    with pytest.raises(Problem) as refusal:
        lookups.period(revision(), start, end, TODAY)
    assert refusal.value.code == code


def test_an_unknown_division_lists_the_known_ones():
    with pytest.raises(Problem, match="D9, D10"):
        lookups.divisional_chart(revision(), 5)


def test_a_match_has_eight_parts_and_says_whether_the_minute_matters():
    other = revision("1984-11-20 06:45", minutes=5)
    settled = lookups.compatibility(revision(), other, ("Lin", "Wen"))
    *parts, total = settled.sections[1]["table"]["rows"]
    assert len(parts) == 8
    assert [sum(float(row[column]) for row in parts) for column in (1, 2)] == [float(total[1]), 36]
    assert settled.window_notes == ["The score is the same across both birth windows."]

    uncertain = lookups.compatibility(UNKNOWN, other, ("Lin", "Wen"))
    assert "the Moon's nakshatra changes from Ashlesha to Magha at 04:29" in uncertain.window_notes[0]
    assert "–" in uncertain.sections[1]["table"]["rows"][-1][1]


def test_what_changed_names_the_old_and_the_new():
    lines = what_changed(revision(), revision("1990-05-03 14:45", minutes=3), TODAY)
    assert lines[0] == "The ascendant was Cancer and is now Leo."
    assert lines[-1].endswith("days earlier.")  # A later Moon has used up more of its first period.


def test_what_changed_says_so_when_little_did():
    (line,) = what_changed(revision(), revision(minutes=2), TODAY)
    assert line.startswith("Little changes")


def test_a_time_found_for_an_unknown_one_is_not_compared_with_noon():
    assert what_changed(UNKNOWN, revision(), TODAY)[0] == "The ascendant was open and is now Cancer."


def test_uncertain_facts_grow_with_the_window():
    assert uncertain_facts(revision(minutes=0), TODAY) == []
    assert uncertain_facts(revision(), TODAY)[0] == "The ascendant changes from Cancer to Leo at 14:32"
    assert uncertain_facts(UNKNOWN, TODAY)[0] == "The ascendant changes 12 times during the day"
