"""The guide's answers about days, matches, chart facts and definitions."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import translation

from consult.answers import chart_facts, days, match, meanings
from consult.answers.situation import Exchange, Person, Situation
from consult.facts import wording
from consult.facts.whole_chart import whole_chart
from consult.questions.question import Aim, Form, Question, Term, TypedBirth
from jyotisha.astro.vargas import DIVISIONS
from jyotisha.astro.zodiac import LAGNA, VENUS
from jyotisha.judgement.life import City, Gender, Life
from jyotisha.judgement.mangal import mangal_dosha
from jyotisha.judgement.matters import Matter
from jyotisha.language.sentences import split_sentences
from tests.readings.births import dropped
from tests.support.natals import TODAY, natals

PEOPLE = natals(6, margins=(5, 5, 30, 60, 180, 720))
EXACT = Situation(Person(natals(1)[0]), TODAY)


@pytest.fixture(autouse=True, params=["zh-hans", "en"])
def language(request):
    with translation.override(request.param):
        yield request.param


def span(after, length=1):
    return TODAY + timedelta(days=after), TODAY + timedelta(days=after + length - 1)


def about(form, *spans, matter=Matter.GENERAL, aim=None):
    return Question(form, (matter,), spans, aim=aim)


def opening(answer):
    return split_sentences(answer.text)[0]


def day_questions(shift):
    matter = list(Matter)[shift % len(Matter)]
    return [
        about(Form.OUTLOOK, span(shift)),
        about(Form.OUTLOOK, span(-40 - shift), matter=matter),
        about(Form.WHETHER, span(2 + shift), matter=Matter.CAREER, aim=Aim.INTERVIEW),
        about(Form.WHETHER, span(4 + shift), matter=Matter.HEALTH, aim=Aim.PROCEDURE),
        about(Form.OUTLOOK, span(3 + 7 * shift, 7), matter=matter),
        about(Form.CHOICE, span(15 + shift), span(22 + 2 * shift), matter=Matter.RELATIONSHIP, aim=Aim.MARRY),
        about(Form.WHEN, span(7 + 30 * shift, 31), matter=Matter.PROPERTY, aim=Aim.MOVE_HOME),
    ]


def test_days_pass_the_guard_and_can_be_explained_and_shortened():
    for index, natal in enumerate(PEOPLE):
        situation, chart = Situation(Person(natal), TODAY), whole_chart(natal, TODAY)
        for question in day_questions(index):
            answer = days.reply(question, situation)
            why, simpler = (say(question, answer.judgement, situation) for say in (days.why, days.simpler))
            assert [dropped(each.text, chart | each.facts) for each in (answer, why, simpler)] == [[], [], []]
            assert 2 * len(simpler.text) <= len(answer.text)
            assert not why.is_reading
        basis = "\n".join(days.basis(answer.judgement, natal))
        assert dropped(basis, chart | days.facts(answer.judgement, natal)) == []


def test_the_first_sentence_names_the_day_that_was_judged_best():
    for question in day_questions(1)[4:]:
        answer = days.reply(question, EXACT)
        period = answer.judgement.periods[0]
        best = (period.parts or [period])[0].start
        assert re.search(rf"(?<!\d){best.day}(日| [A-Z])", opening(answer))
        assert re.search(rf"(?<!\d){best.day}(日| [A-Z])", days.why(question, answer.judgement, EXACT).text)
        assert answer.is_reading


def test_a_week_of_daily_questions_repeats_no_paragraph():
    situation, heard = EXACT, []
    for after in range(7):
        question = about(Form.OUTLOOK, span(after))
        answer = days.reply(question, situation)
        heard += answer.text.split("\n\n")
        situation = replace(situation, earlier=(*situation.earlier, Exchange(question, answer.judgement, answer.text)))
    assert len(set(heard)) == len(heard) == 14


def test_days_that_are_gone_are_not_recommended():
    answer = days.best_days(about(Form.WHEN, span(-24, 31), matter=Matter.PROPERTY), EXACT)
    assert min(day.start for day in answer.judgement.periods[0].parts) == TODAY


def test_rahu_kalam_is_on_the_clock_of_the_present_city():
    person = replace(EXACT.person, life=Life(city=City("London", 51.51, -0.13, "Europe/London")))
    # That Friday's daylight runs from 08:05 to 15:56, and Rahu has its fourth eighth.
    assert "11:02–12:01" in days.reply(about(Form.OUTLOOK, span(0)), replace(EXACT, person=person)).text


@pytest.mark.parametrize("matter", [Matter.HEALTH, Matter.CHILDREN])
def test_a_medical_date_is_never_chosen_or_charged_for(matter):
    for question in (about(Form.CHOICE, span(3), span(9), matter=matter), about(Form.WHEN, span(3, 7), matter=matter)):
        answer = days.reply(question, EXACT)
        assert (answer.judgement, answer.is_reading) == (None, False)
    answer = days.reply(about(Form.WHETHER, span(4), matter=matter), EXACT)
    assert re.search("医生|doctor", answer.text)
    assert (answer.is_reading, answer.facts.ranges) == (False, frozenset())


def test_a_day_outside_the_life_or_the_ephemeris_is_free():
    assert not any(days.reply(about(Form.OUTLOOK, span(after)), EXACT).is_reading for after in (-30000, 12000))


def test_matches_pass_the_guard_and_show_their_points(language):
    for index, (own, other) in enumerate(zip(PEOPLE, PEOPLE[5:] + PEOPLE[:5], strict=True)):
        partner = Person(other, Life(Gender.MALE), "Sam" if language == "en" else "小王")
        situation = Situation(Person(own, Life(Gender.FEMALE)), TODAY, partner=partner)
        question = Question(Form.MATCH, (Matter.RELATIONSHIP if index % 4 else Matter.CAREER,))
        answer = match.reply(question, situation)
        why, simpler = (say(question, answer.judgement, situation).text for say in (match.why, match.simpler))
        facts = whole_chart(own, TODAY) | match.partner_facts(answer.judgement, partner, TODAY)
        basis = "\n".join(match.basis(answer.judgement, own))
        assert [dropped(text, facts) for text in (answer.text, why, simpler, basis)] == [[], [], [], []]
        assert answer.is_reading
        assert partner.name in opening(answer)
        assert ("Nadi" in answer.text) == bool(index % 4)
        assert 2 * len(simpler) <= len(answer.text)


def test_a_match_without_the_other_person_is_free_and_says_what_is_needed():
    alone = match.reply(Question(Form.MATCH), EXACT)
    saved = match.reply(Question(Form.MATCH), replace(EXACT, has_others=True))
    typed = match.reply(Question(Form.MATCH, birth=TypedBirth("1994-03-08")), replace(EXACT, has_others=True))
    assert "(/profiles/new/)" in alone.text
    assert [(each.is_reading, each.menu) for each in (alone, saved, typed)] == [
        (False, ""),
        (False, "saved_profiles"),
        (False, ""),
    ]


def test_every_lookup_and_definition_is_free_and_passes_the_guard():
    for index, natal in enumerate(PEOPLE):
        situation, chart = Situation(Person(natal), TODAY), whole_chart(natal, TODAY)
        questions = [Question(term=term) for term in (*Term, None)]
        questions += [
            Question(term=Term.HOUSE, number=index + 1),
            Question(term=Term.DIVISION, number=DIVISIONS[index]),
        ]
        questions += [Question(term=term, spans=(span(400 * index, 365),)) for term in (Term.DASHA, Term.SADE_SATI)]
        for question in questions:
            for answer in (chart_facts.reply(question, situation), meanings.reply(question, situation)):
                assert dropped(answer.text, chart | answer.facts) == []
                assert not answer.is_reading


def test_a_lookup_opens_with_the_fact_and_a_definition_ends_with_it():
    natal, question = EXACT.person.natal, Question(Form.FACT, term=Term.VENUS)
    fact = opening(chart_facts.reply(question, EXACT)).strip()
    assert wording.sign(natal.signs[VENUS]) in fact
    assert wording.house(int(natal.chart.houses()[VENUS])) in fact
    assert meanings.reply(question, EXACT).text.endswith(fact)


def test_the_three_answers_about_mangal_dosha_follow_the_finding():
    patterns = {None: "你没有|do not have", "mangal_dosha": "你有|do have", "mangal_dosha_cancelled": "化解|cancelled"}
    seen = set()
    for natal in natals(20):
        rule = (found := mangal_dosha(natal)) and found.rule
        answer = chart_facts.reply(Question(term=Term.MANGAL_DOSHA), Situation(Person(natal), TODAY))
        assert re.search(patterns[rule], opening(answer))
        seen.add(rule)
    assert seen == set(patterns)


def test_the_minute_is_named_only_where_the_fact_changes():
    counts = set()
    for natal in natals(8, margins=(30,)):
        note = chart_facts.reply(Question(term=Term.ASCENDANT), Situation(Person(natal), TODAY)).note
        minutes = [f"{natal.clock(each.first):%H:%M}" for each in natal.sign_spans(LAGNA)[1:]]
        assert set(re.findall(r"\d\d:\d\d", note)) == set(minutes)
        counts.add(len(minutes))
    assert counts == {0, 1}


def test_an_unknown_time_gets_no_house():
    situation = Situation(Person(PEOPLE[5]), TODAY)
    for term in (Term.ASCENDANT, Term.VENUS, Term.HOUSE, Term.DIVISION):
        text = chart_facts.reply(Question(term=term, number=7), situation).text
        assert not re.search(r"第\d+宫|\d\w\w house", text)
        assert re.search("没有出生时间|without a birth time", text)
