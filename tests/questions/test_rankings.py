"""Which planet is strongest or weakest, and choices whose sides are described. The labels are model-written."""

import pytest
from django.utils import translation

from consult.answers.chart_strengths import ranking
from consult.facts.whole_chart import whole_chart
from consult.questions.reading import read_question
from jyotisha.language.guard import admits
from tests.answers.test_days_and_lookups import PEOPLE
from tests.questions.test_particulars import NATAL, ask, encoder, read  # noqa: F401
from tests.readings.asking import TODAY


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


def test_the_other_end_can_be_asked_for_next():
    assert read_question("那最弱的呢", [read("我哪颗星最强")], NATAL.born, TODAY).claim == "weakest"


@pytest.mark.parametrize("text", ["哪个星座和我最好", "哪个星期签约最好", "哪颗星对我的事业最好", "明年哪颗星最强"])
def test_other_superlatives_rank_no_planets(text):
    assert not read(text).claim


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_a_ranking_passes_the_guard(language):
    with translation.override(language):
        for natal in PEOPLE:
            found, facts = ranking(natal, ["strongest", "weakest"]), whole_chart(natal, TODAY)
            assert [each for each in (found.fact, *found.details, found.note) if not admits(each, facts)] == []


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
