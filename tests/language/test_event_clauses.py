import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jyotisha.language.event_clauses import mentions_date, split_events, tells_only_a_date

# A bar marks each cut, and brackets what the cut drops.
MESSAGES = """
2011年7月搬到成都[，]|第二年十月结了婚
2015年，我换了工作
2011年搬家|2013年结婚
2011年搬家|第二年结婚
我2011年搬家|我2013年结婚
11年搬家[，]|13年结婚
11年搬家[ ]|13年结婚
２０１１年搬家[；]|２０１３年結婚[。]
2008年上大学[、]|2012年毕业[、]|2015年结婚
2011年，搬到成都，住了很久[，]|2013年，结婚
2011年搬家[。]|结婚是在2013年
搬家是2011年[，]|结婚是2013年
搬家，2011年[，]|结婚，2013年
搬家2011年|结婚2013年
2012年毕业[，]|同年9月入职[，]|25岁那年买了房
2015年换了工作[，]|后来结婚了
2015年辞职[，]|然后2016年去了北京
2015年毕业[，]|9月入职
2015年换了工作。那是一家小公司
2015年结婚，那年我25岁
2015年我25岁结婚
2015年结的婚，9月份
2015到2016年在北京读研
不是2015年，是2016年结的婚
我2015年结婚，不对，是2016年
2015年或2016年换的工作
2016年花了2000块看病
2016年，孩子3岁，我辞职了
小时候搬过家[，]|2015年结婚
我结婚了
9月
I moved in 2011[ and ]|married the next year
In 2011 I moved to Chengdu[, and ]|in 2013, I got married[.]
I graduated in June 2012[. ]|Two years later I moved to Boston
I moved in 2011[ and ]|met Tom and Jane in 2013
On March 2nd, 2019, I had surgery
I got married on Sept. 5, 2016[; ]|our son was born in Feb. 2018
I lived in Paris between 2010 and 2012
I quit in 2015[, ]|then moved to Berlin
I started in 2014, sorry, I mean 2015
In 2011 I moved |in 2013 I married
2011: moved[\r]|2013: married
1. 2011年搬家[\r]|2. 2013年结婚
1、2011年搬家[ ]|2、2013年结婚
""".strip().split("\n")


@pytest.mark.parametrize("marked", MESSAGES)
def test_message_is_cut_into_its_events(marked):
    marked = marked.replace("\r", "\n")
    text = marked.translate(dict.fromkeys(map(ord, "[]|")))
    assert split_events(text) == [piece.split("[")[0].strip() for piece in marked.split("|")]


def test_a_blank_message_has_no_events():
    assert split_events(" ，\n") == []


WORDS = [
    "2011年",
    "第二年",
    "９月",
    "搬家",
    "，",
    "。",
    " ",
    "\n",
    "后来",
    " and ",
    "moved",
    " in 2013",
    "…",
    "㋀",
    "不是",
    "到",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=12).map("".join))
def test_pieces_are_verbatim_in_order_and_lose_no_event(text):
    pieces, rest = split_events(text), text
    for piece in pieces:
        assert piece in rest
        rest = rest.partition(piece)[2]
    for word in ("搬家", "moved", "2011年"):
        assert sum(piece.count(word) for piece in pieces) == text.count(word)


@pytest.mark.parametrize(
    "text", ["2015年结婚", "第二年十月结了婚", "9月入职", "25岁买房", "moved last year", "married in May"]
)
def test_words_with_a_date(text):
    assert mentions_date(text)


@pytest.mark.parametrize(
    "text", ["结婚", "花了2000块", "工作了三年", "上学期间生病", "I may have moved", "had a fall", ""]
)
def test_words_without_a_date(text):
    assert not mentions_date(text)


BARE_DATES = (
    "大概9月吧|in 2015, I think|好像是2015年夏天|我25岁的时候|不是2015年，是2016年|我記得是２０１５年|when I was 25"
    "|2015年，具体几月不记得了|那是2015年的事|Sorry, I mean 2015|2015年到2016年之间"
)


@pytest.mark.parametrize("text", BARE_DATES.split("|"))
def test_words_that_only_say_when(text):
    assert tells_only_a_date(text)


@pytest.mark.parametrize(
    "text", ["2015年搬家", "I moved in 2015", "2015年生了", "去年病了", "2015 divorce", "好的", ""]
)
def test_words_that_say_what_or_nothing(text):
    assert not tells_only_a_date(text)
