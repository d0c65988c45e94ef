import pytest

from consult.guide.readings import year_named
from tests.readings.births import TODAY

NAMED = {
    2027: [
        "2027年事业如何",
        "２０２７",
        "二〇二七年",
        "二零二七年运势",
        "二○二七",
        "明年呢",
        "来年",
        "NEXT YEAR?",
        "27年运势",
    ],
    2026: ["今年财运", "how is this year"],
    2025: ["去年为什么不顺", "what about last year?"],
    2024: ["前年", "两年前", "2 years ago", "the year before last"],
    2028: ["後年", "the year after next", "in two years", "去年很糟，2028年会好吗"],
    2029: ["大后年", "三年后", "3 years from now"],
    2030: ["2030年前能结婚吗", "我1990年5月3日出生，2030年怎样", "How is 2030? I was born on 3 May 1990"],
}
UNNAMED = [
    "",
    "我的事业怎么样",
    "未来一年",
    "the next year or so",
    "我以前年轻的时候",
    "目前年薪不高",
    "月薪2000元",
    "I owe $2000",
    "编号120270",
    "我是1990年生的",
    "born in 1990",
    "工作了27年",
    "the 1990s",
]


@pytest.mark.parametrize(("text", "year"), [(text, year) for year, texts in NAMED.items() for text in texts])
def test_reads_the_year_asked_about(text, year):
    assert year_named(text, TODAY) == year


@pytest.mark.parametrize("text", UNNAMED)
def test_other_numbers_and_words_name_no_year(text):
    assert year_named(text, TODAY) is None
