"""Lookups of one particular of a chart, and choices whose sides are described. The labels are model-written."""

from itertools import product

import pytest
from django.utils import translation

from consult.facts.whole_chart import whole_chart
from consult.questions.question import PLANET_TERMS, Aim, Form, Question, Term
from consult.questions.reading import read_question
from tests.answers.test_days_and_lookups import PEOPLE
from tests.questions.test_particulars import NATAL, ask, encoder, read  # noqa: F401
from tests.readings.asking import TODAY, Talk
from tests.readings.births import dropped

PARTICULARS = list(Aim)[list(Aim).index(Aim.STRONGEST) : list(Aim).index(Aim.NEXT_DASHA) + 1]


# Saturn is in Capricorn in the 5th. Venus is combust, in Cancer.
@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("我哪颗星最强", "最强的是土星。"),
        ("命盘里最差的行星是哪个", "最弱的是金星。"),
        ("我的盘里哪颗星最旺，哪颗最弱", "最强的是土星，最弱的是金星。"),
        ("Which is my weakest planet?", "your weakest planet is Venus."),
        ("what planet is most powerful in my chart", "your strongest planet is Saturn."),
    ],
)
def test_the_planet_is_named_first_and_for_nothing(text, opening):
    reply = ask(text)
    assert opening in reply.text[:90]
    assert not reply.is_reading


def test_it_is_the_planet_last_asked_about():
    asked = read_question("那它照到哪些宫", [read("我的火星落陷吗")], NATAL.born, TODAY)
    assert (asked.aim, asked.term) == (Aim.ASPECTS, Term.MARS)


def test_a_ranking_is_not_passed_off_as_astronomy():
    talk = Talk(NATAL)
    talk.ask(read("Which is my weakest planet?"))
    assert "another school" in talk.ask(Question(Form.WHY)).text


def test_the_other_end_can_be_asked_for_next():
    assert read_question("那最弱的呢", [read("我哪颗星最强")], NATAL.born, TODAY).aim == Aim.WEAKEST


@pytest.mark.parametrize("text", ["哪个星座和我最好", "哪个星期签约最好", "哪颗星对我的事业最好", "明年哪颗星最强"])
def test_other_superlatives_rank_no_planets(text):
    assert read(text).aim not in PARTICULARS


# Virgo rises. The Sun and Ketu are in Gemini, the Moon in Libra, Mars in Aries, Mercury and Venus in Cancer.
@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("土星照到了我的哪些宫", "你的土星照到第2宫、第7宫和第11宫。"),
        ("Which planets aspect my 7th house?", "Your 7th house is aspected by Saturn."),
        ("我盘里哪些星是合相的", "你的太阳和计都同在双子座。你的水星和金星同在巨蟹座。"),
        ("Is my Moon conjunct anything?", "Your Moon has its sign to itself."),
        ("哪一宫最强", "按传统给各宫打的分来看，你最强的是第3宫。"),
        ("What is my atmakaraka?", "Your atmakaraka is Mars."),
        ("我三宫是空宫吗", "你的第3宫是天蝎座，里面没有行星。"),
        ("我每一宫有多少八分点", "按传统给各宫打的分来看"),
        ("Does Saturn aspect my Moon?", "Your Saturn aspects your Moon."),
        ("我的太阳和月亮有相位吗", "你的太阳和月亮之间没有相位。"),
        ("金星对我来说是吉星吗", "在你的盘里，金星是帮你的。"),
        ("我有没有空宫", "你的这几宫是空的：1、3、6、7、9。"),
        ("Which planet rules my chart?", "Your chart ruler is Mercury, which is in your 11th house."),
        ("我盘里有哪些吉星", "在你的盘里，帮你的是水星、金星和土星"),
        ("我下一个大运是什么", "2029年3月起换水星大运。"),
        ("我的金星在几度", "你的金星在巨蟹座0°"),
        ("我老公的上升星座是什么", "对方"),
        ("What is my wife's moon sign?", "their own"),
    ],
)
def test_a_particular_is_answered_in_the_first_words(text, opening):
    reply = ask(text)
    assert opening in reply.text[: len(opening) + 12]
    assert not reply.is_reading


def test_a_daughters_chart_answers_for_the_daughter():
    assert "Libra" in Talk(NATAL, is_self=False).ask(read("What is my daughter's moon sign?")).text


@pytest.mark.parametrize(
    "text",
    [
        "What aspect of my career should I focus on?",
        "Should I get a master's degree?",
        "明天多少度",
        "现在天上土星照到我哪些宫",
        "My 7th lord aspects which houses?",
        "土星照到我事业宫，明年工作会不顺吗",
        "Which aspects of my life will improve?",
        "我的灵魂星对婚姻有什么影响",
    ],
)
def test_its_words_in_another_question_make_no_lookup(text):
    assert read(text).aim not in PARTICULARS


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_every_particular_passes_the_guard(language):
    subjects = [(Term.HOUSE, number) for number in (1, 6)] + [(term, None) for term in (Term.ASCENDANT, *PLANET_TERMS)]
    lost = set()
    with translation.override(language):
        for natal, aim, (term, number) in product(PEOPLE, PARTICULARS, subjects):
            for other in ((), (Term.SATURN,), (Term.MOON,)) if aim == Aim.ASPECTS else ((),):
                reply = Talk(natal).ask(Question(Form.FACT, aim=aim, term=term, number=number, planets=other))
                lost.update(dropped(reply.text, whole_chart(natal, TODAY) | reply.facts))
    assert not lost, "\n".join(sorted(lost))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("A公司给的钱多但是加班，B公司稳定，选哪个", ("A公司给的钱多但是加班", "B公司稳定")),
        ("两个offer，第一家工资高，第二家轻松，怎么选", ("第一家工资高", "第二家轻松")),
        (
            "Two offers. One pays more, the other is stable. Which should I take?",
            ("One pays more", "the other is stable"),
        ),
    ],
)
def test_a_clause_for_each_side_gives_the_options_of_a_choice(text, options):
    assert read(text).options == options
    assert any(option in ask(text).text.partition("\n")[0] for option in options)
