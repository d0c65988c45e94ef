from datetime import date

import pytest

from consult.questions import details
from consult.questions.people import told_in, typed_birth
from consult.questions.question import Aim, Term, TypedBirth
from consult.questions.spans import mentions
from consult.questions.words import Message
from jyotisha.judgement.life import Gender, Life, Occupation, Status
from jyotisha.judgement.matters import Matter


@pytest.mark.parametrize(
    ("text", "matter", "aim"),
    [
        ("省考能上吗", Matter.CAREER, Aim.PUBLIC_POST),
        ("被裁了 多久能找到工作", Matter.CAREER, Aim.JOB_SEARCH),
        ("我会被裁吗", Matter.CAREER, Aim.LAYOFF),
        ("领导很烦 什么时候能跳槽", Matter.CAREER, Aim.JOB_CHANGE),
        ("事业怎么样", Matter.CAREER, None),
        ("借给同学的钱要得回来吗", Matter.WEALTH, Aim.LENDING),
        ("买哪只股票", Matter.WEALTH, Aim.BET),
        ("他会回头吗", Matter.RELATIONSHIP, Aim.REUNION),
        ("她爱不爱我", Matter.RELATIONSHIP, Aim.THEIR_FEELINGS),
        ("我想问我什么时候结婚", Matter.RELATIONSHIP, Aim.MARRY),
        ("will I marry", Matter.RELATIONSHIP, Aim.MARRY),
        ("怀的是男孩还是女孩", Matter.CHILDREN, Aim.BABY_SEX),
        ("剖腹产选1月9号还是1月12号", Matter.GENERAL, Aim.PROCEDURE),
        ("剖腹产 哪天好", Matter.CHILDREN, Aim.PROCEDURE),
        ("周末表白能成吗", Matter.RELATIONSHIP, Aim.MEET),
        ("考研能过线吗", Matter.STUDY, Aim.EXAM),
        ("我适合读研吗", Matter.STUDY, Aim.FURTHER_STUDY),
        ("我能活多久", Matter.HEALTH, Aim.LIFESPAN),
        ("我妈身体怎么样", Matter.PARENTS, Aim.PARENTS_HEALTH),
        ("戴什么宝石好", Matter.GENERAL, Aim.REMEDY),
        ("is my Cancer moon good for work", Matter.CAREER, None),
    ],
)
def test_aim(text, matter, aim):
    assert details.aim_of(Message(text), matter) == aim


@pytest.mark.parametrize(
    ("text", "term", "number"),
    [
        ("第十一宫管什么", Term.HOUSE, 11),
        ("我的夫妻宮有什麼星", Term.HOUSE, 7),
        ("who rules my seventh house", Term.HOUSE, 7),
        ("第15宫呢", Term.HOUSE, None),
        ("Ｄ１０是什么", Term.DIVISION, 10),
        ("show my navamsa", Term.DIVISION, 9),
        ("我的金星在第几宫", Term.VENUS, None),
        ("我有火星煞吗", Term.MANGAL_DOSHA, None),
        ("土星大运到哪年", Term.DASHA, None),
        ("我的月亮在哪个星宿", Term.NAKSHATRA, None),
        ("我的上升星座为什么不一样", Term.ZODIAC, None),
    ],
)
def test_term(text, term, number):
    assert details.term_of(Message(text)) == (term, number)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("我应该读研还是直接工作呢？", ("读研", "直接工作")),
        ("好纠结，去銀行還是留在學校比较好", ("去銀行", "留在學校")),
        ("苏州和南京哪个更适合我", ("苏州", "南京")),
        ("去英国 德国 还是日本", ("英国", "德国", "日本")),
        ("有两个机会 一个是外企 一个是国企 选哪个", ("外企", "国企")),
        ("Should I stay at Acme or start a business?", ("stay at Acme", "start a business")),
        ("Paris vs Rome, which is better", ("Paris", "Rome")),
        ("两个里选哪个", ()),
    ],
)
def test_options_keep_the_users_words(text, options):
    assert details.options_of(Message(text)) == options


def test_options_amount_to_aims():
    aims = [details.option_aim(option, Matter.CAREER) for option in ("考研", "考公", "留在北京", "去日本", "去深圳")]
    assert aims == [Aim.FURTHER_STUDY, Aim.PUBLIC_POST, None, Aim.ABROAD, Aim.MOVE_CITY]


@pytest.mark.parametrize(
    ("text", "birth"),
    [
        ("男朋友1993年6月2日下午3点半在绵阳出生", TypedBirth("1993年6月2日", "下午3点半", "绵阳", name="男朋友")),
        ("男 1992-07-15 08:30 保定", TypedBirth("1992-07-15", "08:30", "保定")),
        ("她农历96年腊月初八卯时生的", TypedBirth("农历96年腊月初八", "卯时", is_lunar=True)),
        ("my wife was born 3 May 1991 at 6:10am in Leeds", TypedBirth("3 May 1991", "6:10am", "Leeds", name="wife")),
        ("我是1990年1月2日早上8点生的", None),
        ("我和老公2020年5月20日领的证", None),
        ("儿子2020年5月2日出生 之后我工作怎么样", None),
    ],
)
def test_a_typed_birth(text, birth):
    message = Message(text)
    dates = mentions(message.text, date(1995, 5, 10), date(2026, 12, 25))
    assert typed_birth(message, dates, is_match=False) == birth


@pytest.mark.parametrize(
    ("text", "life"),
    [
        ("我是女生 已婚 儿子三岁", Life(Gender.FEMALE, Status.MARRIED, has_children=True)),
        ("我今年大三 一直单身", Life(status=Status.SINGLE, occupation=Occupation.STUDYING)),
        ("I'm divorced and I got laid off", Life(status=Status.SEPARATED, occupation=Occupation.SEEKING)),
        ("我未来老公是什么样的", Life()),
        ("我老公会是哪里人", Life()),
        ("我会有儿子吗", Life()),
        ("如果我结婚了会幸福吗", Life()),
        ("我姐已婚 她会幸福吗", Life()),
        ("他是已婚的 我们有结果吗", Life()),
        ("我会不会离婚", Life()),
    ],
)
def test_only_what_is_said_of_oneself_is_told(text, life):
    assert told_in(Message(text)) == life
