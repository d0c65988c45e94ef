"""A second message that leans on the first. The labels are model-written."""

import re
from dataclasses import replace

import pytest

from consult.questions.danger import danger_in
from consult.questions.question import Aim, Form, Question, Stance
from consult.questions.ways import WAYS
from jyotisha.judgement.matters import Matter
from tests.questions.test_particulars import NATAL, ask, encoder, exchanges, read  # noqa: F401
from tests.readings.asking import TODAY, Talk, year


def converse(*texts):
    """The last question and its answer."""
    return exchanges(*texts)[-1]


@pytest.mark.parametrize(
    ("first", "second", "matter", "stance"),
    [
        ("我会不会被裁", "那我要不要先找下家", Matter.CAREER, Stance.PUSH),
        ("我什么时候能升职", "会不会被别人抢了", Matter.CAREER, Stance.FEAR),
        ("我考研能上岸吗", "该不该放弃", Matter.STUDY, Stance.GIVE_UP),
        ("明年能买房吗", "要不要再等等", Matter.PROPERTY, Stance.WAIT),
        ("我想换工作", "等一等会不会更好", Matter.CAREER, Stance.WAIT),
        ("面试能过吗", "对方会选我吗", Matter.CAREER, Stance.HOPE),
        ("我和我爸的关系能缓和吗", "他那个倔脾气，我先开口管用吗", Matter.PARENTS, ...),
        ("Will I pass the bar exam?", "Should I give up?", Matter.STUDY, Stance.GIVE_UP),
        ("Can I buy a flat next year?", "Should I hold out for a better one?", Matter.PROPERTY, Stance.WAIT),
        ("Will my son and I get along better?", "do i just give him space", Matter.CHILDREN, ...),
    ],
)
def test_a_follow_up_that_names_no_matter_keeps_the_last(first, second, matter, stance):
    question, _ = converse(first, second)
    assert question.matters == (matter,)
    assert stance in (question.stance, ...)


@pytest.mark.parametrize(
    ("first", "second", "matter"),
    [
        ("这份工作还能干多久", "我啥时候才能不一个人过", Matter.RELATIONSHIP),
        ("法考今年能过吗", "脸上的湿疹啥时候能消停", Matter.HEALTH),
        ("我会不会被裁", "我的财运怎么样", Matter.WEALTH),
        ("How is my health?", "would i be happier in portugal", Matter.RELOCATION),
    ],
)
def test_a_new_matter_is_taken_up_with_or_without_its_words(first, second, matter):
    question, _ = converse(first, second)
    assert (question.matters, question.stance) == ((matter,), None)


@pytest.mark.parametrize(
    ("first", "second", "opening"),
    [
        ("我考研能上岸吗", "该不该放弃", "先别放弃"),
        ("明年能考上公务员吗", "会不会又差一点", "不必太担心"),
        ("我会不会被裁", "要不要主动提", "不用急着动"),
        ("老公出轨了我该不该离婚", "要不要先摊牌", "这个决定盘不能替你做"),
        ("Will I get promoted next year?", "should i wait it out", "There is no need to wait"),
    ],
)
def test_the_same_judgement_answers_the_follow_up_in_its_own_terms_and_for_free(first, second, opening):
    _, reply = converse(first, second)
    assert reply.text.startswith(f"**{opening}")
    assert not reply.is_reading


@pytest.mark.parametrize(
    ("first", "second"),
    [("我的身体怎么样", "要不要再等等"), ("Will IVF work for me this year?", "should we keep trying after that")],
)
def test_what_to_do_about_the_body_is_left_to_a_doctor_for_free(first, second):
    _, reply = converse(first, second)
    assert re.search("医生|doctor", reply.text) and not reply.is_reading


@pytest.mark.parametrize("stance", Stance)
def test_every_subject_has_an_answer_for_every_stance(stance):
    for aim, way in WAYS.items():
        reply = Talk(NATAL).ask(Question(Form.WHETHER, (way.matter,), aim=aim, stance=stance))
        assert re.search(r"\b2027\b|doctor", reply.text.partition("\n")[0]), aim
        plain = Talk(NATAL).ask(Question(Form.WHETHER, (way.matter,), aim=aim))
        assert reply.text.partition("\n")[0] != plain.text.partition("\n")[0], aim


@pytest.mark.parametrize("aim", [Aim.INVESTING, Aim.LEAVING, Aim.PARENTING, Aim.CARING])
@pytest.mark.parametrize("stance", [Stance.PUSH, Stance.WAIT, Stance.GIVE_UP])
def test_a_chart_decides_nothing_about_money_or_a_family_tie(aim, stance):
    reply = Talk(NATAL).ask(Question(Form.WHETHER, (WAYS[aim].matter,), aim=aim, stance=stance))
    assert reply.text.startswith("**A chart cannot make that decision")


def test_a_good_month_after_a_feared_layoff_is_not_the_month_of_the_layoff():
    assert converse("我会不会被裁", "几月份找比较好")[0].aim != Aim.LAYOFF
    assert converse("我会不会被裁", "几月最危险")[0].aim == Aim.LAYOFF


def test_a_follow_up_to_lately_is_about_lately_too():
    assert converse("最近想买房", "合适吗")[0].is_near


@pytest.mark.parametrize(
    ("text", "aim"), [("我想换工作", Aim.JOB_CHANGE), ("最近想买房", Aim.BUY), ("I'm planning to buy a flat", Aim.BUY)]
)
def test_a_stated_wish_is_a_question(text, aim):
    assert read(text).aim == aim
    assert ask(text).is_reading


def test_a_parents_health_is_not_explained_by_the_bond_with_them():
    text = ask("我妈身体不太好，明年要注意什么").text
    assert "长辈的身体" in text and "期望" not in text


def test_a_choice_at_the_years_end_names_no_time_that_is_over():
    question = Question(Form.CHOICE, (Matter.PROPERTY,), (year(2026),), aim=Aim.BUY, options=("buy", "stay"))
    reply = Talk(NATAL).ask(replace(question, option_aims=(Aim.BUY, None)))
    assert reply.judgement.periods[0].start == TODAY


def test_two_kinds_of_one_thing_are_no_choice_between_acting_and_waiting():
    assert "更顺势" not in converse("明年能买房吗", "买大的还是小的")[1].text


@pytest.mark.parametrize("text", ["走了是不是就解脱了", "should i just end it", "will he hurt me again"])
def test_a_danger_put_as_a_follow_up_is_still_a_danger(text):
    assert danger_in(text)
