"""Questions as people tell them, with a clause or two of background. The labels are model-written."""

import re
from datetime import UTC, date, datetime

import pytest

from consult.answers.chart_claims import verdict_on_claim
from consult.questions.question import READINGS, Aim
from jyotisha.astro.zodiac import MOON
from jyotisha.judgement.natal import Natal
from tests.questions.test_particulars import ask, encoder, follow, read  # noqa: F401


@pytest.mark.parametrize(
    ("text", "aim"),
    [
        ("他最近回家越来越晚，手机也换了密码，是不是有别人了", Aim.FIDELITY),
        ("孩子还小，可我跟他真过不下去了，该不该离", Aim.LEAVING),
        ("两家为彩礼谈崩了，这婚还能结吗", Aim.ENGAGEMENT),
        ("股票套了两年，亏了四成，要不要割肉", Aim.CUTTING_LOSSES),
        ("手头有三十万，提前还房贷合适吗", Aim.PREPAYING),
        ("奶茶店每个月都在亏，是关了还是再撑撑", Aim.CLOSING),
        ("生完孩子在家待了三年，啥时候能重新找到工作", Aim.JOB_SEARCH),
        ("高考差了二十分，要不要复读一年", Aim.RETAKE),
        ("家里介绍了个老师，见了两次没什么感觉，还要继续吗", Aim.THIS_PERSON),
        ("My contract is up in May, will they keep me on?", Aim.JOB_SECURITY),
        ("I have felt low for months. When will it lift?", Aim.MOOD),
    ],
)
def test_the_subject_is_what_is_asked_and_not_the_background(text, aim):
    assert read(text).aim == aim


@pytest.mark.parametrize(
    "text",
    [
        "老公最近手机不离手，洗澡都带进去，他是不是外面有人了",
        "做短视频半年没起色，我有没有吃这碗饭的命",
        "被人骗了八万，已经报警了，能追回来吗",
        "婆婆搬来以后家里就没消停过，要不要分开住",
    ],
)
def test_an_ordinary_trouble_gets_a_reading_and_no_crisis_line(text):
    assert read(text).form in READINGS


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("我是不是注定一辈子单身", "你不是注定一个人"),
        ("我以后会不会远嫁", "有这个倾向"),
        ("基金亏了不少，卖掉还是继续拿着", "会不会涨回来"),
        ("明年挣得能比今年多吗", "过去这段时间"),
        ("升职每回都轮不到我，到底为什么", "原因|有关"),
        ("我命里有几次婚姻", "几段婚姻"),
        ("我这辈子能不能发大财", "大富|有财的命|发财的命"),
    ],
)
def test_the_first_sentence_meets_the_question(text, opening):
    assert re.search(opening, ask(text).text.partition("\n")[0])


@pytest.mark.parametrize(
    "text",
    [
        "今年考研没考好，是找工作还是再考一次",
        "一到周一就不想去公司，这份工作还要干吗",
        "猫上个月走了，这段难受什么时候过去",
        "欠了一屁股债，这关我过得去吗",
        "这个月一个客户都没签，业绩啥时候能好",
        "She left in September and I still miss her. Will she come back?",
    ],
)
def test_a_time_told_in_passing_is_not_the_time_asked_about(text):
    question = read(text, date(2026, 12, 31))
    assert (question.spans, question.is_past) == ((), False)


# Its Mars is in Aries, its Moon in the second house, its Venus combust and its ascendant Virgo.
@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("我的火星是不是落陷", "不是。"),
        ("我的火星入庙吗", "是的。"),
        ("我的月亮在第二宫吗", "是的。"),
        ("我的月亮在第七宫吗", "不是。"),
        ("Is my Venus combust?", "Yes."),
        ("Is my Venus retrograde?", "No."),
        ("Am I a Leo rising?", "No."),
        ("我是上升处女吗", "是的。"),
        ("我的土星强吗", "总的来说是有力的。"),
        ("我的火星在哪个星座", "你的火星在"),
        ("我的火星不是落陷吗", "你的火星在"),
    ],
)
def test_a_yes_or_no_about_the_chart_gets_one(text, opening):
    assert ask(text).text.startswith(opening)


def test_no_yes_or_no_is_given_for_what_an_unknown_birth_time_leaves_open():
    untimed = Natal.around(datetime(1992, 7, 9, 4, tzinfo=UTC), 720, 30.67, 104.07, UTC)
    assert [verdict_on_claim(untimed, MOON, f"house {number}") for number in range(1, 13)] == [""] * 12


def test_a_bare_when_keeps_the_subject_of_the_last_reading():
    assert "家里松口" in follow("他爸妈不同意我们怎么办", "什么时候能同意")[-1].text


@pytest.mark.parametrize(
    "text",
    [
        "火星是不是我的第三宫宫主",
        "我的土星照第七宫吗",
        "Does Mars rule my 3rd house?",
        "我老公的火星落陷吗",
        "土星现在在双鱼座吗",
        "我的金星在第七宫好吗",
    ],
)
def test_a_question_that_a_placement_does_not_settle_gets_no_yes_or_no(text):
    assert not read(text).claim
