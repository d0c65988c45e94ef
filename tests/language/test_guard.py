"""Model-written, model-labelled sentences, and the gate that streams them."""

import random
from datetime import time

import pytest

from jyotisha.language.guard import Facts, Gate, admits, facts_from_json, keep
from jyotisha.problems import Problem

MORNING = facts_from_json({"range": ["08:54", "09:24"], "time": "09:07", "percent": 72})


def rows(table):
    return [tuple(line.split(" ", 1)) for line in table.strip().splitlines()]


TIMES = """
09:05 大概是9:05。
09:05 大概是 9 点 05 分。
09:05 九点零五分更合适。
09:05 九点零五更合适。
09:05 九点过五分。
09:05 那9点5分呢？
08:55 差五分九点。
08:55 九点差五分。
08:45 九点差一刻。
09:10 九点十分更合适。
01:10 一点十分更合适。
01:10 你是凌晨一点十分出生的。
01:00 你是凌晨一点出生的。
01:00 你大概是一点钟出生的。
01:00 出生时间大约是一点。
13:00 下午一点左右。
13:30 中午一点半。
01:30 可能是一点半。
14:00 你可能是两点出生的。
14:00 应该在两点左右。
14:00 我猜是两点。
14:15 两点一刻。
14:10 14时10分。
14:00 出生于14时许。
14:00 下午2時整。
09:00 我倾向于九点。
09:00 我需要确认是不是9点。
09:00 还有9点这个候选。
09:00 也有九点的可能。
09:00 九点前后的盘不同。
09:07 周三上午9:07。
21:00 晚9点。
21:00 晚上九點鐘。
00:30 凌晨零点三十分。
00:30 凌晨12点半。
00:00 半夜十二点。
12:00 你生在正午。
12:20 中午12:20。
21:07 晚上 9:07 更吻合。
21:07 晚上的话，大概是9点07分。
21:07 晚上09:07。
09:05 代表时间是9.05。
09:05 ０９：０５
09:05 09:**05**
09:05 0*9*:`05`
09:05 09&#58;05
09:05 09&colon;&#x30;5
09:05 09\\:05
09:05 09:\u200b0\u00ad5
09:05 09:<b>05</b>
09:05 09:<!-- -->05
09:05 [09](https://example.org):05
09:05 09:~~05~~
09:05 ٠٩:٠٥
09:05 9️⃣:05
09:05 09:05:00
09:05 1990-05-01T09:05
14:00 Around 2pm.
14:00 It was 2 P.M. sharp.
14:00 Two in the afternoon fits.
21:00 Perhaps nine at night.
14:15 A quarter past two fits.
13:45 Quarter to two in the afternoon.
08:50 Ten to nine fits best.
08:55 It was five to nine.
08:40 Twenty minutes to nine.
09:10 Ten past nine suits you.
09:25 Twenty-five past nine.
09:07 Seven minutes after nine.
23:45 A quarter to midnight.
00:10 Ten past midnight.
09:30 Nine thirty fits.
09:45 Nine forty-five, I think.
09:05 Nine oh five.
09:30 Half nine, maybe.
09:00 You were born at nine.
09:00 You were probably born around 9.
09:00 Nine-ish.
09:00 My best guess is nine.
09:00 9 o’clock.
12:00 You were born at noon.
12:00 Noon fits best.
12:00 12 noon.
00:00 It was around midnight.
00:20 12:20 a.m.
12:20 12:20pm
09:05 At 9.05 the ascendant changes.
09:05 0905 hours.
09:05 9h05.
21:05 905pm.
21:07 It was 9:07 in the evening.
21:07 In the evening, at 9:07.
"""

RANGES = """
14:10-14:20 应该就在14:10到14:20之间。
14:10-14:20 介于14:10和14:20之间。
14:10-14:20 下午2:10～2:20。
14:10-14:20 下午两点十分到二十分。
14:10-14:20 从14:10开始，到14:20结束。
14:10-14:20 14:10 - 14:20
14:10-14:20 14:10——14:20
14:10-14:20 14:10–20
14:10-14:20 14:10 → 14:20
08:00-09:00 早上八到九点。
08:00-09:00 8-9点之间。
08:00-09:00 早上八九点。
14:00-15:00 下午两三点。
13:00-14:00 下午一点到两点。
13:00-14:00 一点到两点之间。
11:00-13:00 上午11点到下午1点。
23:40-00:20 晚上11点40分到次日凌晨0点20分。
23:40-00:20 From 11:40 pm until 12:20 am.
21:00-21:30 Between 9:00 and 9:30 pm.
21:00-21:30 From nine to half past nine in the evening.
21:00-21:30 9–9:30 p.m.
06:00-07:00 Between six and seven in the morning.
05:00-07:00 From 5 to 7 am.
08:00-09:00 You were born between eight and nine.
11:30-12:30 11:30–12:30 pm.
"""

PERCENTAGES = """
95 有95%对得上。
95 有 ９５ ％ 对得上。
95 9**5**&#37;
95 95\\%
95 百分之九十五。
95 百分之95。
95 九成五。
75 七成半。
70 七成都对得上。
70 有7成把握。
80 八成就是这样。
10 只有一成。
100 十成把握。
100 百分之百。
100 百分百吻合。
72.5 百分之七十二点五。
72.5 72,5 %
0.5 Only .5%.
95 Ninety-five percent.
95 A 95-percent match.
100 One hundred per cent.
72.5 Seventy-two point five percent.
5 提高了5个百分点。
"""

INNOCENT = """
给你一点建议。
有两点要注意。
我有三点建议。
以下3点值得留意。
第三点是耐心。
这三点十分重要。
有一点十分明显。
原因是两点。
说两点。
总结为四点。
我想补充两三点。
下午一点也不忙。
晚上早一点睡。
一点一点来，一点一滴积累。
差一点就错过了。
多一点时间。
时间还差一点。
这是一点小建议。
范围又窄了一点。
两点一线的日子。
别因一时冲动做决定。
一时半会儿说不清。
你26岁时搬了家。
2016时你在读书。
看D9时要小心。
十二时辰里属于辰时。
东八时区。
大约需要2小时30分钟。
持续七点五年。
月亮在二十三点五度。
校正一次需要 20 点。
新用户赠送10点。
你的余额是 8 点。
这次会用掉3点。
3 点积分。
2011年搬到成都，完成了学业。
这一成就来之不易。
周三成交。
你是家里唯一成员。
十一成婚的人很多。
2016成为转折点。
比分是3:1。
比例是1:10。
北京时间是UTC+08:00。
日期是2016-09-18，也就是9月18日。
早在2016年就开始了。
三点水的字。
The odds are 3:1.
It is a 50:50 call.
It takes five to ten years.
Give me two or three events.
You were twenty-one then.
You left home at 18.
At 12, you changed schools.
You moved in twenty sixteen.
Half of the events fit.
A quarter of 2020 was hard.
The window crosses midnight.
The window is 30 minutes wide.
One of two candidates remains.
The time is one thing we can test.
Question 3 of 12.
It happened 2 after 2016 began.
I am one of the guides.
Which one am I missing?
The score is 9.05 points.
Your birth Moon is at 9.05 degrees.
Your first child was born in 2015.
The 90th percentile is high.
Between 2018 and 2020, at ages 5 to 10.
"""


def clock(text):
    return time.fromisoformat(text)


def minute_after(moment):
    return moment.replace(minute=moment.minute + 1)


@pytest.mark.parametrize(("stated", "sentence"), rows(TIMES))
def test_a_time_passes_only_when_it_is_the_fact(stated, sentence):
    assert admits(sentence, Facts(times=frozenset({clock(stated)})))
    assert not admits(sentence, Facts(times=frozenset({minute_after(clock(stated))})))


@pytest.mark.parametrize(("stated", "sentence"), rows(RANGES))
def test_a_range_passes_only_as_a_pair(stated, sentence):
    start, end = map(clock, stated.split("-"))
    assert admits(sentence, Facts(ranges=frozenset({(start, end)})))
    near_misses = frozenset({(start, minute_after(end)), (minute_after(start), end), (end, start)})
    assert not admits(sentence, Facts(times=frozenset({start, end}), ranges=near_misses))


@pytest.mark.parametrize(("stated", "sentence"), rows(PERCENTAGES))
def test_a_percentage_passes_only_when_it_is_the_fact(stated, sentence):
    assert admits(sentence, Facts(percentages=frozenset({float(stated)})))
    assert not admits(sentence, Facts(percentages=frozenset({float(stated) + 1})))


@pytest.mark.parametrize("sentence", INNOCENT.strip().splitlines())
def test_other_numbers_need_no_fact(sentence):
    assert admits(sentence, Facts())


@pytest.mark.parametrize(
    "sentence",
    [
        "晚上9点07分。",
        "你是晚上出生的，9:07。",
        "9:07 pm",
        "9:07（晚上）",
        "下午8:54到9:24。",
        "8:54 am to 9:24 pm",
        "就是08:54。",
        "09:07:30",
        "09:07或09:08。",
        "9点07分到20分。",
        "70-72%",
        "Between 60 and 72 percent.",
        "百分之七十二到八十。",
        "172%",
        "1.72%",
        "七八成。",
        "七十多%",
        "<a 09:05>",
    ],
)
def test_a_near_miss_goes(sentence):
    assert not admits(sentence, MORNING)


def gated(chunks, facts=MORNING):
    gate = Gate(facts)
    return "".join(map(gate.feed, chunks)) + gate.close()


REPLIES = [
    ("记下了。应该就在14:10到14:20之间，有95%对得上。还有吗？", "记下了。还有吗？"),
    ("It is 9:05. Tell me more.", "Tell me more."),
    ("Good. It is 9:05. Tell me more.\n", "Good. Tell me more.\n"),
    ("好。\n\n是9:05。继续。", "好。\n\n继续。"),
    ("好。是9:05。\n\n继续。", "好。\n\n继续。"),
    ("要点：\n\n- 9:05\n- 搬家\n- 95%\n\n完。", "要点：\n\n- 搬家\n\n完。"),
    ("1. It is 9:05. You moved.\n2. You married.", "1. You moved.\n2. You married."),
    ("**好。是9:05。**继续。", "**好。**继续。"),
    ("**是9:05。好。**继续。", "**好。**继续。"),
    ("是9:05。\n", ""),
]


@pytest.mark.parametrize(("reply", "shown"), REPLIES)
def test_what_remains_is_well_formed(reply, shown):
    assert gated([reply]) == shown


def test_any_chunking_shows_the_same_text():
    generator = random.Random(5)
    lines = [sentence for _, sentence in rows(TIMES) + rows(PERCENTAGES)] + INNOCENT.splitlines()
    for _ in range(200):
        reply = "".join(line + generator.choice(["", " ", "\n", "\n\n- "]) for line in generator.sample(lines, 6))
        cuts = sorted(generator.choices(range(len(reply)), k=generator.randint(1, 40)))
        chunks = [reply[start:end] for start, end in zip([0, *cuts], [*cuts, len(reply)], strict=True)]
        assert gated(chunks) == gated([reply])


def test_facts_may_grow_in_mid_reply():
    gate = Gate(Facts())
    shown = gate.feed("是09:07。好")
    gate.facts |= MORNING
    assert shown + gate.feed("。是09:07。") + gate.close() == "好。是09:07。"
    assert gate.dropped == 1


def test_keep_gives_survivors_verbatim_and_trimmed():
    assert keep(" 吻合率**７２**％。 是9:05！\n\n还有吗？\n", MORNING) == ["吻合率**７２**％。", "还有吗？"]


@pytest.mark.parametrize(
    "facts", [{"time": "25:00"}, {"range": ["09:00"]}, {"percent": "72"}, {"percent": 101}, {"times": []}, []]
)
def test_unreadable_facts_are_refused(facts):
    with pytest.raises(Problem) as refusal:
        facts_from_json(facts)
    assert refusal.value.code == "invalid_facts"
