"""Model-written, model-labelled sentences, and the gate that streams them."""

import random
from datetime import time

import pytest

from jyotisha.language.guard import Facts, Gate, admits, facts_from_json, keep
from jyotisha.problems import Problem
from tests.language.guard_sentences import sentences

MORNING = facts_from_json({"range": ["08:54", "09:24"], "time": "09:07", "percent": 72})


def rows(table):
    return [tuple(line.split(" ", 1)) for line in table.strip().splitlines()]


TIMES = """
09:05 大概是9:05。
09:05 应该是9:5。
23:55 The time is five to midnight.
01:00 大概是一点。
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


def clock(text):
    return time.fromisoformat(text)


def minute_after(moment):
    return moment.replace(minute=moment.minute + 1)


@pytest.mark.parametrize(("stated", "sentence"), rows(TIMES))
def test_a_time_passes_only_when_it_is_the_fact(stated, sentence):
    assert admits(sentence, Facts(times=frozenset({clock(stated)})))
    assert not admits(sentence, Facts(times=frozenset({minute_after(clock(stated))})))


@pytest.mark.parametrize(("stated", "sentence"), [line.split(" ", 1) for line in sentences("ranges")])
def test_a_range_passes_only_as_a_pair(stated, sentence):
    start, end = map(clock, stated.split("-"))
    assert admits(sentence, Facts(ranges=frozenset({(start, end)})))
    near_misses = frozenset({(start, minute_after(end)), (minute_after(start), end), (end, start)})
    assert not admits(sentence, Facts(times=frozenset({start, end}), ranges=near_misses))


@pytest.mark.parametrize(("stated", "sentence"), rows(PERCENTAGES))
def test_a_percentage_passes_only_when_it_is_the_fact(stated, sentence):
    assert admits(sentence, Facts(percentages=frozenset({float(stated)})))
    assert not admits(sentence, Facts(percentages=frozenset({float(stated) + 1})))


@pytest.mark.parametrize("sentence", sentences("innocent"))
def test_other_numbers_need_no_fact(sentence):
    assert admits(sentence, Facts())


@pytest.mark.parametrize("sentence", sentences("misstated"))
def test_a_near_miss_goes(sentence):
    assert not admits(sentence, MORNING)


@pytest.mark.parametrize("sentence", sentences("admitted"))
def test_the_facts_in_other_words_stay(sentence):
    assert admits(sentence, MORNING)


@pytest.mark.parametrize(
    ("window", "holding"),
    [
        ("08:54 09:24", "辰巳"),
        ("09:00 10:59", "巳"),
        ("23:40 00:20", "子"),
        ("22:30 01:10", "子丑亥"),
        ("04:00 09:30", "寅卯辰巳"),
    ],
)
def test_a_double_hour_of_birth_must_meet_the_window(window, holding):
    facts = facts_from_json({"range": window.split()})
    assert "".join(name for name in "子丑寅卯辰巳午未申酉戌亥" if admits(f"你是{name}時出生的。", facts)) == holding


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
    lines = [sentence for _, sentence in rows(TIMES) + rows(PERCENTAGES)] + sentences("innocent")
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
