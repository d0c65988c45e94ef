"""Model-written, model-labelled sentences about one invented chart."""

from dataclasses import replace
from datetime import date

import pytest

from jyotisha.language.claims import ChartFacts, Period, Placement
from jyotisha.language.guard import Facts, admits, keep

BODIES = ["Lagna", "Sun", "Moon", "Mars", "Mercury", "Jupiter", "Venus", "Saturn", "Rahu", "Ketu"]


def chart(name, signs):
    return {Placement(body, name, sign, (sign - signs[0]) % 12 + 1) for body, sign in zip(BODIES, signs, strict=True)}


# Leo rises. Sun and Mercury are in Gemini (11th), Moon in Taurus (10th), Mars in Scorpio (4th), Jupiter in Leo (1st),
# Venus in Cancer (12th), Saturn in Aquarius (7th), Rahu in Sagittarius (5th) and Ketu in Gemini (11th).
CHART = ChartFacts(
    placements=frozenset(
        chart("D1", [4, 2, 1, 7, 2, 4, 3, 10, 8, 2])
        | chart("D9", [0, 8, 3, 9, 5, 11, 6, 2, 1, 7])
        | {
            Placement("Saturn", "transit", 11, 8, date(2025, 3, 29), date(2027, 6, 3)),
            Placement("Saturn", "transit", 0, 9, date(2027, 6, 3), date(2029, 8, 8)),
            Placement("Jupiter", "transit", 3, 12),
        }
    ),
    periods=frozenset(
        {
            Period(("Rahu",), date(2001, 3, 12), date(2019, 3, 12)),
            Period(("Jupiter",), date(2019, 3, 12), date(2035, 3, 12)),
            Period(("Saturn",), date(2035, 3, 12), date(2054, 3, 12)),
            Period(("Jupiter", "Ketu"), date(2026, 2, 16), date(2027, 1, 23)),
            Period(("Jupiter", "Venus"), date(2027, 1, 23), date(2029, 9, 23)),
            Period(("Jupiter", "Ketu", "Mercury"), date(2026, 12, 5), date(2027, 1, 23)),
        }
    ),
    nakshatras=frozenset({("Moon", 3), ("Lagna", 9)}),
    today=date(2026, 12, 25),
)
FACTS = Facts(chart=CHART)

# Each line is true with the first of the {alternatives} and false with every other.
STATEMENTS = """
你的土星在第{7|8}宫。
土星落在{水瓶|天秤}座，主责任。
你的**土星**位于第 {7|3} 宫。
土星落入{七|十一}宫，感情来得晚。
土星在水瓶座第{7|6}宫。
土星在第7宫（{水瓶|摩羯}座）。
土星在第7宫，{水瓶|摩羯}座。
妳的土星落在{寶瓶|雙魚}座。
你是{狮子|处女}座上升。
你的上升星座是{狮子|巨蟹}座。
上升{狮子|白羊}，月亮金牛。
上升狮子，月亮{金牛|双子}。
太阳和{水星|火星}都在第11宫。
{太阳|月亮}、水星与计都同落双子座。
第{7|2}宫的土星让你对关系很认真。
你的第11宫里有太阳和{水星|金星}。
位于{天蝎|白羊}座的火星很有力量。
土星是你的功课所在，它落在第{7|9}宫。
土星作为7宫主，稳稳地坐在第{7|10}宫。
木星坐{命|夫妻}宫，是很好的保护。
{木星|金星}落在上升，给你乐观的底色。
罗喉在{射手|双子}座，计都在对面。
月亮在{金牛|白羊}座23.5°。
月亮位于23°30′{金牛|白羊}座。
你的土星在{水瓶座入庙|天秤座入旺}。
10宫主{金星|水星}落在第12宫。
第10宫的宫主星是{金星|火星}。
7宫主落在第{7|3}宫。
命主星{太阳|月亮}飞入11宫。
{水星|木星}是你的2宫主。
火星掌管第4宫和第{9|10}宫。
掌管第{10|7}宫的金星落在巨蟹座。
你的第10宫是{金牛|双子}座，宫主金星在第12宫。
第10宫是金牛座，宫主{金星|水星}在第12宫。
第7宫由{土星|金星}掌管。
太阳与{水星|金星}同宫。
月亮落在{Rohini|Ashwini}星宿。
月亮在金牛座{毕宿|昴宿}。
九分盘里金星在{天秤|巨蟹}座。
在九分盘中，金星落在第{7|12}宫。
金星在{D9|D10}中位于天秤座。
土星在第7宫，D9里落在第{3|7}宫。
你的D9上升是{白羊|狮子}座。
本命金星在{巨蟹|天秤}座，九分盘金星在天秤座。
行运土星正在经过你的第{8|7}宫。
土星目前在{双鱼|白羊}座。
木星过境{巨蟹|狮子}座。
土星将在{2027年6月|2031年}进入白羊座。
行运土星在从月亮起算的第{11|3}宫。
从月亮看，行运土星在第{11|2}宫。
木星照着你的第7宫，而火星在第{4|5}宫。
| 土星 | 水瓶座 | 第{7|8}宫 |
- **月亮**：{金牛|双鱼}座，第10宫
你目前正处于{木星|土星|金星}大运。
你现在走的是木星大运{计都|金星|太阳}小运。
当前大运是{木星|罗睺}。
目前，你在{木星|土星}大运里。
木星大运（{2019|2020}–2035）重在成长。
木星大运从2019年3月开始，到{2035年3月|2035年8月|2036年}结束。
木星大运会一直持续到{2035|2030}年。
{2035|2032}年你将进入土星大运。
{2027年1月|2027年5月}起，你会进入金星小运。
{木星|土星}大运中的金星小运对感情有利。
木星-{金星|火星}小运（2027-01-23至2029-09-23）值得期待。
金星小运（2027年1月至{2029年9月|2030年9月}）是窗口期。
{2016|2021}年你正走罗睺大运。
{明年|去年}进入金星小运。
下一个大运是{土星|罗睺}。
眼下是{水星|月亮}小小运。
木星大运到2035年结束，之后是{土星|水星}大运。
你在木星大运，{2035|2040}年进入土星大运。
{2019|2022}年到2035年是木星大运。
{木星|太阳}大运会带来很多机会。
Your Saturn is in the {7th|8th} house.
Saturn sits in your {seventh|tenth} house, so commitment matters.
Saturn, the planet of discipline, occupies your {7th|2nd} house.
With Mars in {Scorpio|Aries}, you do not give up.
Mars is strongly placed in its own sign of {Scorpio|Aries} in your chart.
Mars is in Scorpio in the {4th|5th}.
You have {Leo|Virgo} rising and a Taurus Moon.
You have Leo rising and a {Taurus|Pisces} Moon.
Your ascendant is {Leo|Libra}.
Your Moon sign is {Taurus|Gemini}.
The Sun and {Mercury|Venus} are both in Gemini.
{Sun|Mars}, Mercury and Ketu occupy the 11th house.
Your 11th house holds the Sun and {Mercury|Jupiter}.
Your {7th|5th}-house Saturn asks for patience.
Venus is at 12°30′ {Cancer|Libra}.
Shani is in {Kumbha|Mesha}.
{Jupiter|Saturn} in the Lagna protects you.
The 7th lord is in the {7th|3rd}.
Your 10th lord, {Venus|Mercury}, is in the 12th house.
{Venus|Mars}, your 10th lord, sits in Cancer.
Venus, lord of the 10th, falls in the {12th|9th} house.
Mars rules your 4th and {9th|10th} houses.
Your 7th house is ruled by {Saturn|Venus}.
Your 7th house is {Aquarius|Pisces}.
The Sun is conjunct {Mercury|Saturn}.
Your Moon is in {Rohini|Purva Phalguni} nakshatra.
In the Navamsa, Venus is in {Libra|Cancer}.
Venus is in {Libra|Cancer} in the D9.
Venus is in Cancer and moves to {Libra|Leo} in your Navamsha.
Saturn is transiting your {8th|7th} house.
Transiting Jupiter is in {Cancer|Leo}.
Saturn is currently moving through {Pisces|Aries}.
Saturn enters Aries in {June 2027|March 2024}.
Saturn is transiting the {11th|8th} from your natal Moon.
Transiting Saturn aspects your Moon in {Taurus|Virgo}.
Jupiter aspects your 7th house, and Mars is in the {4th|6th}.
You are currently running {Jupiter|Saturn|Mars} mahadasha.
You're in your {Jupiter|Rahu} dasha.
Your Jupiter mahadasha runs from March 2019 to {March 2035|May 2035}.
Jupiter Mahadasha ({2019|2017}–2035) is about growth.
The Venus antardasha begins on {23 January 2027|January 5, 2027}.
Your Jupiter–{Venus|Sun} period lasts until September 2029.
The Venus sub-period of your {Jupiter|Saturn} mahadasha favours marriage.
The mahadasha of Saturn starts in {2035|2033}.
In {2035|2029} you enter Saturn mahadasha.
In {2016|2022} you were in Rahu dasha.
Your next mahadasha is {Saturn|Rahu}.
Right now, you are in the {Ketu|Venus} antardasha, which ends in January 2027.
Jupiter/Venus ({2027|2025}–2029) is the best stretch.
"""

GENERAL_TALK = """
土星代表责任，第10宫代表事业。
土星在天秤座入旺，在白羊座落陷。
如果土星在第1宫，人会显得严肃。
一般来说，火星在第7宫的人性子急。
你的土星不在第8宫。
木星照着你的第5宫和第9宫。
土星的相位落在第9宫。
第7宫有木星的相位。
木星是第5宫的自然征象星。
金星大运长达20年。
火星大运通常比较忙碌。
事业正处于上升期，第10宫很关键。
土星在第7宫，第10宫则关乎事业。
土星在第7宫，对第9宫也有影响。
木星大运里，2040年还很遥远。
火星守护白羊座和天蝎座。
土星在第7宫，在第10宫的月亮则给你名声。
Saturn is exalted in Libra.
Mars rules Aries and Scorpio.
If Venus were in the 7th house, the picture would differ.
People with Mars in the 8th house often dig deep.
Saturn aspects your 9th house.
Saturn's aspect on the 9th house slows travel.
Your Saturn is not in Libra.
A Venus mahadasha lasts twenty years.
Jupiter is the natural significator of the 5th house.
The Moon matters most in the first year of a move.
Saturn in the 7th house makes the 10th house matter more.
Venus brings ease in the second half of the year.
Your 10th house, ruled by Venus, is in Taurus.
"""


def variants(line):
    before, _, rest = line.partition("{")
    choices, _, after = rest.partition("}")
    return [before + choice + after for choice in choices.split("|")]


@pytest.mark.parametrize("line", STATEMENTS.strip().splitlines())
def test_a_true_statement_stays_and_its_false_twins_go(line):
    true, *false = variants(line)
    assert admits(true, FACTS)
    assert false
    assert [sentence for sentence in false if admits(sentence, FACTS)] == []


@pytest.mark.parametrize("sentence", GENERAL_TALK.strip().splitlines())
def test_general_talk_stays(sentence):
    assert admits(sentence, FACTS)


def test_placements_go_unchecked_without_a_chart_but_not_with_an_empty_one():
    assert admits("土星在第8宫。", Facts())
    assert not admits("土星在第8宫。", Facts(chart=ChartFacts()))


def test_a_chart_stays_under_discussion_until_the_next_heading():
    text = "## 九分盘\n金星在天秤座。\n## 事业\n金星在天秤座。"
    assert keep(text, FACTS) == ["## 九分盘", "金星在天秤座。", "## 事业"]


def test_either_side_of_a_change_within_the_window_may_be_stated():
    later = Facts(chart=ChartFacts(placements=frozenset({Placement("Lagna", "D1", 5, 1)})))
    assert not admits("上升是处女座，7宫主是木星。", FACTS)
    assert admits("上升是处女座，7宫主是木星。", FACTS | later)
    assert admits("上升是狮子座，你正在木星大运。", FACTS | later)


def test_currently_is_only_checked_when_today_is_known():
    assert admits("你目前在土星大运。", Facts(chart=replace(CHART, today=None)))
