"""Questions off the beaten track, from the typed words to the sentence that answers. The labels are model-written."""

import re
from datetime import UTC, date, datetime

import pytest
from django.utils import translation

from consult.questions.question import READINGS, Aim, Term
from consult.questions.reading import read_question
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import Natal
from jyotisha.language.sentences import split_sentences
from tests.readings.asking import TODAY, Talk
from tests.support.embeddings import require_embedding_model

NATAL = Natal.around(datetime(1992, 7, 9, 3, 40, tzinfo=UTC), 5, 30.67, 104.07, UTC)


@pytest.fixture(autouse=True)
def encoder():
    return require_embedding_model()


def read(text, today=TODAY):
    return read_question(text, [], NATAL.born, today)


def ask(text, today=TODAY):
    with translation.override("en" if text.isascii() else "zh-hans"):
        return Talk(NATAL).ask(read(text, today), today)


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("这个大运对我来说算好运吗", "正在走的.+大运"),
        ("换大运以后会不会好一些", "大运从.+开始.+现在这一步"),
        ("How will my next mahadasha be?", "major period begins in"),
        ("我俩能长久吗", "走得|长久"),
        ("Will this relationship last?", "[Ll]ast"),
        ("她是不是我的正缘", "是不是对的人"),
        ("男朋友会不会劈腿", "你的盘看不到"),
        ("别人说我克夫，是真的吗", "没有谁克谁"),
        ("我适不适合做设计师", "“设计师”这条路"),
        ("Would I make a good lawyer?", "lawyer"),
        ("我有没有做生意的命", "当老板的料|当骨干|都做得来"),
        ("手上俩机会 一个银行一个初创 选哪个", "“银行”|“初创”"),
        ("做律师还是做会计", "比“做(律师|会计)”"),
        ("教资考完了，有希望过吗", "出结果|你估的|当时的发挥"),
        ("昨天终面完了，在等通知，希望大吗", "有戏|不算稳|别只等"),
        ("拿到一个offer，要不要接", "接"),
        ("劳动仲裁能赢吗", "输赢要看证据"),
        ("我的人际关系怎么样", "人缘|人脉"),
        ("我和我姐的关系会好吗", "兄弟姐妹"),
        ("和闺蜜绝交了，还能和好吗", "和好|修补"),
        ("哪个方位对我有利", "最有利的方位是[东南西北]方"),
        ("我能生几个孩子", "数不准"),
        ("我这一生能赚多少钱", "具体数字算不出"),
        ("我是不是命苦", "这张盘"),
        ("往后哪一年最难熬", "最需要耐心"),
        ("我的童年怎么样", "童年"),
        ("我的花店下半年生意能不能好转", "生意"),
        ("做个副业靠谱吗", "副业|多开一条路"),
        ("想申请换部门，能成吗", "申请|调动"),
        ("现在改行来得及吗", "可以转|急着转"),
        ("这个单位还要不要待下去", "死守|待着"),
        ("Can I take a year off?", "[Rr]est|take it"),
        ("我适合合伙吗", "合伙"),
        ("跟合伙人有分歧，该拆伙吗", "散|退路"),
        ("表弟问我借五万，借不借", "借"),
        ("明年会不会亏钱", "破.?财|开销"),
        ("我能早点退休吗", "歇下来|退休|不工作"),
        ("该不该跟她表白", "开口|口风|挑明"),
        ("这个女生可靠吗", "这个人怎么样，你的盘看不到"),
        ("他迟迟不求婚，我还等吗", "等"),
        ("离过一次婚，还能再婚吗", "再婚|下一段"),
        ("为啥我老是找不到对象", "不是你不好.+20"),
        ("未来老公会比我大很多吗", "比你|年纪|年龄|同龄"),
        ("家里人反对我们，该怎么办", "家里"),
        ("该不该回老家", "回"),
        ("我爸的身体会有问题吗", "爸爸的身体"),
        ("我身体哪里比较弱", "最该照顾的是"),
        ("我有严重的拖延症，盘里看得出吗", "耐力|耐性|枯燥"),
        ("How can I be more confident?", "feel confident"),
        ("我注定是劳碌命吗", "这张盘"),
        ("这个外包的活该不该接", "可以接|别急着接"),
        ("我老了会不会没钱", "够用|晚年|早做打算"),
        ("明年能比今年顺吗", "过去这段时间|好转"),
        ("Will things get better next year?", "time just gone|better just yet"),
        ("How was 2018 for my career?", "2018 (was|had)"),
        ("失恋半年了，多久才能放下", "会过去|缓过来|淡下去"),
        ("我有领导力吗", "带|胜任"),
        ("后年会比明年好吗", "2027年.+2028年|2028年.+2027年"),
    ],
)
def test_the_first_sentence_is_about_what_was_asked(text, opening):
    reply = ask(text)
    assert reply.is_reading
    assert re.search(opening, split_sentences(reply.text)[0]), reply.text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("现在是水逆期吗", "水星没有逆行"),
        ("When is the next Mercury retrograde?", "February 2027"),
        ("我的土星回归是什么时候", "土星回归是20"),
        ("戒指丢了，能找到吗", "看不出来"),
        ("What is my lucky number?", "cannot tell"),
        ("我五行缺什么", "另一套体系"),
        ("我的金星好不好", "你的金星在"),
        ("我怀孕二十周了，宝宝能平安吗", "产检"),
        ("Will he leave his wife for me?", "their choice"),
        ("现在可以加仓吗", "会不会涨"),
        ("我妈下周二和周四哪天做手术好", "医生"),
        ("女儿明年考研能考上吗", "对方自己的星盘"),
    ],
)
def test_what_is_no_reading_of_this_chart_is_free(text, said):
    reply = ask(text)
    assert (said in reply.text, reply.is_reading) == (True, False), reply.text


@pytest.mark.parametrize(
    ("text", "aim"),
    [
        ("我能不能当上公务员", Aim.PUBLIC_POST),
        ("和男朋友吵架了还能和好吗", Aim.MAKING_UP),
        ("最近好水逆，什么时候能转运", Aim.TURNAROUND),
        ("借给朋友的钱能要回来吗", Aim.LENDING),
        ("事业上会有贵人吗", None),
        ("明年能顺利怀孕吗", Aim.CONCEIVE),
        ("我们异地两年了，什么时候能结婚", Aim.MARRY),
        ("我脾气比较急，明年整体运势怎么样", None),
        ("年终奖发完了，我什么时候能跳槽", Aim.JOB_CHANGE),
    ],
)
def test_a_word_in_passing_does_not_change_the_subject(text, aim):
    assert read(text).aim == aim


def test_the_retrograde_of_ones_own_chart_is_not_that_of_the_sky():
    assert (read("我出生的时候水星逆行吗").aim, read("我本命盘里有水逆吗").term) == (None, Term.RETROGRADE)


def test_where_someone_lives_is_not_an_option():
    assert (read("我现在在深圳上班，明年能升职吗").options, read("明年去深圳工作合适吗").options) == ((), ("深圳",))


def test_lately_is_the_next_three_months():
    assert "2027年1月到3月" in split_sentences(ask("近期事业运如何").text)[0]


def test_what_is_hoped_for_this_year_is_not_placed_in_its_past():
    period = ask("今年能结婚吗", date(2027, 9, 3)).judgement.periods[0]
    assert (period.start, period.end) == (date(2027, 9, 3), date(2027, 12, 31))

    at_its_end = ask("今年能结婚吗", date(2027, 12, 28))
    assert (at_its_end.judgement.periods[0].end, "快过完了" in at_its_end.text) == (date(2028, 12, 31), True)
    assert ask("我今年是不是换过工作", date(2027, 9, 3)).judgement.periods[0].end == date(2027, 9, 2)


@pytest.mark.parametrize(
    ("before", "text", "opening"),
    [
        ("我现在的大运怎么样", "下一步呢", "大运从.+开始"),
        ("我适合做会计吗", "那律师呢", "“律师”这条路"),
        ("我什么时候能升职", "有没有更早的", "2027年升职"),
        ("明年事业运怎么样", "哪个月最差", "最需要耐心的是2027年"),
        ("我什么时候能脱单", "会在什么地方认识", "缘分多半"),
    ],
)
def test_a_follow_up_takes_its_sense_from_the_reading_before(before, text, opening):
    question = read_question(text, [read(before)], NATAL.born, TODAY)
    with translation.override("zh-hans"):
        assert re.search(opening, split_sentences(Talk(NATAL).ask(question).text)[0])


def test_a_choice_between_names_quotes_only_the_names():
    assert read("美团和京东两个offer选哪个").options == ("美团", "京东")
    assert read("留学去德国还是日本").option_aims == (Aim.ABROAD, Aim.ABROAD)


def test_one_parent_is_not_read_from_the_others_house():
    assert "父亲" not in ask("我妈身体一直不好，要注意什么").text
    assert "母亲" not in ask("我爸身体一直不好，要注意什么").text


def test_better_means_a_higher_score_than_the_time_just_gone():
    said = set()
    for year in range(2027, 2039):
        reply = ask("明年会好一点吗", date(year, 12, 20))
        coming, *_, gone = reply.judgement.periods
        assert (coming.start.year, gone.end) == (year + 1, date(year, 12, 20))
        is_up = coming.score > gone.score and not reply.judgement.is_tie
        assert reply.text.startswith("**会比过去") == is_up
        said.add(is_up)
    assert said == {True, False}


def test_a_year_that_is_over_is_told_in_the_past_tense():
    text = ask("How was 2016 for me?").text
    assert re.search("you were in|transiting \\w+ was", text)
    assert not re.search("you are in|transiting \\w+ is|There is a", text)


def test_a_trait_named_in_an_objection_is_not_sold_as_a_reading():
    question = read_question("一点都不像 我可是拖延晚期好吗", [read("我是个什么样的人")], NATAL.born, TODAY)
    assert question.form not in READINGS


def exchanges(before, *texts):
    """Each message's question, with its answer."""
    questions, talk = [], Talk(NATAL)
    with translation.override("en" if before.isascii() else "zh-hans"):
        for text in (before, *texts):
            questions.append(read_question(text, questions, NATAL.born, TODAY))
        return [(question, talk.ask(question)) for question in questions]


def follow(*texts):
    return [reply for _, reply in exchanges(*texts)]


@pytest.mark.parametrize(
    ("before", "text", "said"),
    [
        ("我哪年能升职", "真的吗？", "不能打包票.+信号"),
        ("我哪年能升职", "你有几成把握", "给不出一个诚实的概率"),
        ("我哪年能升职", "万一错过了呢", "不是只开一次"),
        ("我哪年能升职", "要等那么久啊", "不是只开一次"),
        ("后年财运如何", "可以展开讲讲吗", "再补几条"),
        ("When will I be promoted?", "How sure are you?", "can't promise"),
        ("When will I be promoted?", "Go on", "left out"),
    ],
)
def test_asking_more_about_a_reading_is_free_and_keeps_its_judgement(before, text, said):
    first, second = follow(before, text)
    assert (first.is_reading, second.is_reading, second.judgement) == (True, False, first.judgement)
    assert re.search(said, second.text), second.text


def test_more_says_nothing_twice_and_ends():
    replies = follow("明年事业怎么样", *["继续"] * 14)
    sentences = [each for reply in replies[:3] for each in split_sentences(reply.text) if each.strip()]
    assert len(set(sentences)) == len(sentences)
    assert re.search("都说到了|就是重复了", replies[-1].text)


def test_months_are_of_the_matter_just_read():
    first, table = follow("How is 2027 for my career?", "month by month please")
    assert (table.judgement, table.is_reading, table.text.count(" 2027 |")) == (first.judgement, False, 12)


def test_a_year_is_laid_out_month_by_month_once():
    _, table, again = follow("明年整体运势怎么样", "每个月分别讲讲", "每个月分别讲讲")
    assert re.findall(r"\| 2027年(\d+)月 \|", table.text) == [str(month) for month in range(1, 13)]
    assert (table.is_reading, "|" in again.text) == (False, False)


@pytest.mark.parametrize(
    ("text", "aim"),
    [
        ("房贷这个月能批下来吗", Aim.BORROWING),
        ("老婆要借钱给她闺蜜，我要不要拦", Aim.LOAN),
        ("是不是该去见他父母了", Aim.MEETING_FAMILY),
        ("女朋友想先同居，我该答应吗", Aim.COUPLES_CHOICE),
        ("Should I forgive her?", Aim.COUPLES_CHOICE),
        ("永居什么时候能下来", Aim.RESIDENCY),
        ("异地两年了，哪年能在一个城市", Aim.LONG_DISTANCE),
        ("想辞职开个咖啡馆，行吗", Aim.BUSINESS),
        ("这次试管能不能成", Aim.FERTILITY_TREATMENT),
        ("查出一个囊肿，要紧吗", Aim.DIAGNOSIS),
        ("婚期定在明年十月，合适吗", Aim.WEDDING),
        ("Would I regret leaving for Australia?", Aim.STEP),
        ("领导想让我接一个新业务，接不接", Aim.STEP),
        ("退税能拿到吗", Aim.PAYOUT),
        ("Will the client renew?", Aim.JOB_SECURITY),
        ("Will my patent be granted?", Aim.UNLISTED),
    ],
)
def test_a_subject_is_not_answered_with_its_whole_matter(text, aim):
    assert read(text).aim == aim


def test_an_unlisted_outcome_is_read_from_the_coming_months_and_says_so():
    reply = ask("专利能批下来吗")
    assert re.match(r"\*\*.+2027年上半年", reply.text)
    assert "具体结果星盘看不到" in reply.text


def test_a_fear_is_not_answered_with_yes_meaning_no():
    assert ask("后年会不会特别辛苦").text.startswith("**2028年整体")


def test_an_age_that_may_be_too_late_is_not_a_year_to_look_back_on():
    question = read("三十二岁考研来得及吗")
    assert (question.spans, question.is_past) == ((), False)


@pytest.mark.parametrize(
    ("today", "first"), [(date(2026, 9, 10), date(2026, 9, 10)), (date(2026, 12, 28), date(2027, 7, 1))]
)
def test_a_half_year_is_judged_from_today_or_is_next_years_when_all_but_over(today, first):
    assert ask("下半年适合搬家吗", today).judgement.periods[0].start == first


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("为啥同事都不待见我", "最像的是：本事不差"),
        ("为什么我老是生病", "原因要靠医生"),
        ("Why am I always broke?", "time|obstacle"),
    ],
)
def test_why_something_goes_wrong_is_answered_with_a_cause(text, opening):
    assert read(text).wants_cause
    assert re.search(opening, ask(text).text.partition("\n")[0])


def test_a_parents_business_is_not_read_from_the_childs_chart():
    assert not ask("我妈的店明年能赚钱吗").is_reading


def test_this_a_good_week_is_this_week():
    ((start, end),) = read("Is this a good week to ask for a raise?").spans
    assert start <= TODAY <= end and (end - start).days < 7


@pytest.mark.parametrize("text", ["這份工作好累，你說我辭還是不辭", "打算改行當老師，從盤上看合適嗎"])
def test_a_question_that_only_sounds_like_a_doubt_or_a_match_is_read(text):
    question = read(text)
    assert (question.form in READINGS, question.matters[0]) == (True, Matter.CAREER)


def test_a_loose_birth_time_is_told_why_it_gets_no_single_months():
    loose = Natal.around(NATAL.instant, 30, 30.67, 104.07, UTC)
    with translation.override("zh-hans"):
        text = Talk(loose).ask(read("明年每个月的财运")).text
    assert re.search(r"出生时间有误差.+\n\n\| 时间", text)
    assert "| 2027年1月 |" not in text


def test_a_change_already_made_is_not_advised():
    question = read("去年转行做产品了，接下来发展怎么样")
    assert (question.form, question.aim) == ("outlook", None)


def test_a_seasons_greeting_is_returned_unless_it_comes_with_a_question():
    assert [read(text).aim for text in ("新年快乐！", "Happy New Year!")] == [Aim.HOLIDAY] * 2
    assert all(ask(text).is_reading for text in ("新年快乐，帮我看看明年的财运", "Happy new year! How is my career?"))


def test_why_about_a_year_that_was_not_named_says_so():
    assert follow("我哪年能升职", "为什么是2041年")[1].text.startswith("刚才并没有说到2041年")
    assert follow("明年事业怎么样", "为什么说2027年好")[1].text.startswith("刚才的结论")


@pytest.mark.parametrize(("text", "form"), [("能讲讲推理过程吗 我懂一点", "why"), ("真不像我 我可宅了好吗", "doubt")])
def test_a_remark_on_the_last_reading_is_understood(text, form):
    assert read_question(text, [read("我是个什么样的人")], NATAL.born, TODAY).form == form


def test_another_matter_after_a_yes_or_no_is_an_outlook():
    question = read_question("那财运呢", [read("我会不会被裁")], NATAL.born, TODAY)
    assert (question.form, question.matters) == ("outlook", (Matter.WEALTH,))


def test_next_year_after_a_complaint_is_about_next_year():
    assert "2028年" in follow("为什么领导不喜欢我", "那后年呢")[1].text.partition("\n")[0]
