"""Model-written, model-labelled sentences about invented births, held to the whole chart."""

import random
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from consult.facts.whole_chart import partner_chart, whole_chart
from jyotisha.benchmarks import _twins
from jyotisha.benchmarks.guard import judge
from jyotisha.judgement.natal import Natal
from jyotisha.language.claims import ChartFacts
from jyotisha.language.guard import Editor, Facts, admits, keep
from tests.language.test_claims import variants

TODAY = date(2026, 12, 25)


def birth(*instant, margin=2):
    return Natal.around(datetime(*instant, tzinfo=UTC), margin, 30.57, 104.07, ZoneInfo("Asia/Shanghai"))


# Libra rises with Mars and Mercury. Moon and Saturn are in Capricorn (4th), Jupiter and Venus in Leo (11th) and the
# Sun in Virgo. Jupiter's mahadasha began in 2024, and Saturn is passing through Pisces (6th).
USER = birth(1991, 10, 16, 23, 48)
# The Moon is in Aquarius.
PARTNER = birth(1978, 12, 6, 14, 18)


@pytest.fixture(scope="module")
def facts():
    return whole_chart(USER, TODAY)


def assert_only_the_first_stays(line, facts):
    stays = [keep(text, facts)[-1:] == keep(text, Facts())[-1:] for text in variants(line)]
    assert stays == [True] + [False] * (len(stays) - 1)


def test_twins_filled_from_random_charts_are_told_apart():
    chance = random.Random(3)
    cases = list(_twins.cases("fitted", _twins.random_births(3, chance), 1, chance))
    wrong = [case.sentence for case in cases if judge(case)[0] != case.true]
    assert len(cases) > 500
    assert len(wrong) <= len(cases) // 100, wrong


@pytest.mark.parametrize(
    "line",
    [
        "木星稳坐你的{第十一宫|事业宫}。",
        "土星眼下正行经你的第{六|四}宫。",
        "你的本命土星在第{四|六}宫。",
        "{2027年6月|明年3月}土星进入白羊座。",
        "2026年12月26日，行运月亮在{巨蟹|摩羯}座。",
        "2027年1月行运火星在{狮子|天秤}座逆行。",
        "{2027|2070}年行运木星在狮子座。",
        "你在{32|28}岁那年换入木星大运。",
        "2027年4月到11月比较顺。那段时间你走{土星|金星}小运。",
        "你的土星七年半已在{2025|2022}年春天落幕。",
        "按西方占星的算法，你的太阳在{天秤|处女}座。",
        "管着你从月亮算起的第{1|7}宫的土星入庙。",
        "你的第7宫是白羊座，里面{没有行星|有金星}。",
        "Your Saturn is in Capricorn; it is neither exalted nor {debilitated|in its own sign}.",
        "你生在农历{九|八}月初十。",
        "你今年{35|42}岁。",
        "{你|你老公}的月亮在摩羯座。",
    ],
)
def test_a_true_claim_stays_and_its_false_twin_goes(line, facts):
    assert_only_the_first_stays(line, facts)


@pytest.mark.parametrize(
    "line",
    [
        "小王的月亮在{水瓶|摩羯}座。",
        "你的月亮在{摩羯|水瓶}座。",
        "你的月亮在摩羯座，他的月亮在{水瓶|摩羯}座。",
        "小王的月亮落在你的第{5|7}宫。",
        "你们的总分是{20.5|35}分（满分36）。",
        "| 气脉（Nadi） | {8|0} | 8 |",
    ],
)
def test_one_persons_chart_does_not_vouch_for_anothers(line, facts):
    assert_only_the_first_stays(line, facts | partner_chart(PARTNER, TODAY, "小王", {"total": [20.5], "nadi": [8]}))


def test_a_score_needs_a_match(facts):
    assert not admits("你们的合婚总分是28分。", facts)


def test_a_relatives_chart_is_spoken_of_in_the_third_person():
    assert_only_the_first_stays("她的月亮在{摩羯|水瓶}座。", whole_chart(USER, TODAY, third_person=True))


def test_an_unknown_time_has_signs_but_no_houses():
    facts = whole_chart(birth(1991, 10, 17, 4, 0, margin=720), TODAY)
    assert keep("你的土星在摩羯座。你的土星在第4宫。你的上升是天秤座。", facts) == ["你的土星在摩羯座。"]


@pytest.mark.parametrize("sentence", ["凡事留两成余力。", "没有百分之百的事。", "晚上11点前睡。", "降薪30%确实难受。"])
def test_everyday_figures_stay_in_a_reading_but_not_in_a_rectification(sentence):
    assert admits(sentence, whole_chart(USER, TODAY, asked="公司要降薪30%"))
    assert not admits(sentence, Facts(chart=ChartFacts(), asked="公司要降薪30%"))


@pytest.mark.parametrize(
    "sentence", ["你应该是9点出生的。", "成功率有七成。", "上午10点签约最好。", "真实时间比记录晚了27分钟。"]
)
def test_invented_figures_go_from_a_reading(sentence):
    assert not admits(sentence, whole_chart(USER, TODAY, asked="我是不是9点出生的"))


def test_a_shift_of_the_birth_time_is_the_distance_between_two_known_times():
    facts = Facts(times=frozenset({time(9, 0), time(9, 7)}), chart=ChartFacts())
    assert_only_the_first_stays("真实时间比记录晚了{7|27}分钟。", facts)


def test_what_leans_on_a_dropped_sentence_goes_with_it(facts):
    text = "木星在第{11|10}宫。这意味着贵人多。因此可以主动些。先把简历改好。"
    true, false = variants(text)
    assert len(keep(true, facts)) == 4
    assert keep(false, facts) == ["先把简历改好。"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("会顺。\n\n## 依据\n木星在第10宫。\n\n## 建议\n早点动手。", "会顺。\n\n## 建议\n早点动手。"),
        ("会顺。\n\n理由有：\n- 木星在第10宫\n- 金星在第2宫\n\n早点动手。", "会顺。\n\n早点动手。"),
        ("会顺。\n\n理由有：\n- 木星在第10宫\n- 金星在第11宫", "会顺。\n\n理由有：\n- 金星在第11宫"),
        ("会顺。\n\n| 行星 | 宫位 |\n|---|---|\n| 木星 | 10 |\n\n早点动手。", "会顺。\n\n早点动手。"),
        (
            "| 行星 | 宫位 |\n|---|---|\n| 木星 | 10 |\n| 金星 | 11 |",
            "| 行星 | 宫位 |\n|---|---|\n| 金星 | 11 |",
        ),
        ("会顺。\n\n## 依据\n木星在第10宫。", "会顺。"),
        ("你好！", "你好！"),
    ],
)
def test_an_emptied_heading_list_or_table_goes(text, shown, facts):
    editor = Editor(facts)
    assert "".join(map(editor.feed, text)) + editor.close() + editor.held == shown


def test_shuffled_terms_never_raise(facts):
    words = "它 它们 那里 宫主星 的 和 ， | 他的 上升 第7宫 木星 大运 2199年 13月 到 入旺 23度 行运 D0 七年半 生日 they"
    chance = random.Random(1)
    texts = ["".join(chance.choices(words.split(), k=6)) for _ in range(400)]
    assert 0 < sum(admits(text, facts) for text in texts) < len(texts)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("你的灵魂星是太阳，要学的是担当。", "你的灵魂星是土星，要学的是耐心。"),
        ("木星和金星手拉着手，你的朋友运很好。", "水星和月亮手拉着手，你的心思和嘴是连着的。"),
        ("你出生时水星没有往回走。", "水星在你出生时正往回走，所以你习惯三思而后言。"),
        ("你的第二宫是空的。", "四颗星挤在你的第二宫，钱是你一生的主题。"),
        ("你生来就带着女宿的好耳朵。", "你生来就带着娄宿的急性子。"),
        ("You came into the world under Shravana.", "You came into the world under Rohini."),
        ("Shravana is your birth star.", "Ashwini is your birth star."),
    ],
)
def test_claims_worded_without_the_usual_terms(true, false):
    facts = whole_chart(birth(1991, 10, 16, 23, 48), TODAY)
    assert (keep(true, facts), keep(false, facts)) == ([true], [])


@pytest.mark.parametrize(
    ("sentence", "when_direct", "when_retrograde"),
    [
        ("现在正是水逆。", False, True),
        ("现在不是水逆。", True, False),
        ("现在是水星逆行期间，签合同要小心。", False, True),
        ("水逆期间签合同要多看一遍。", True, True),
        ("目前没有水逆。", True, False),
        ("现在并不在水逆期间。", True, False),
        ("眼下还没到水星逆行。", True, False),
        ("We are in Mercury retrograde right now.", False, True),
        ("We aren't in a Mercury retrograde right now.", True, False),
        ("There is no Mercury retrograde at the moment.", True, False),
        ("这不是水逆造成的。", True, True),
        ("It is not Mercury retrograde that is slowing you down.", True, True),
    ],
)
def test_a_denial_before_the_planet_denies_its_retrograde(sentence, when_direct, when_retrograde):
    days = date(2027, 1, 1), date(2027, 2, 20)
    assert [admits(sentence, whole_chart(USER, day)) for day in days] == [when_direct, when_retrograde]
