from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jyotisha.language.event_dates import Span
from jyotisha.language.event_dates.timeline import Timeline
from jyotisha.language.event_replies import asks_removal, read_pick
from jyotisha.language.event_stories import read_tellings
from jyotisha.language.event_stories.dating import place_tellings

BORN, TODAY = date(1990, 5, 3), date(2026, 12, 25)
LIFE = Timeline(BORN, TODAY, None, None)


def read(text):
    placed = place_tellings(read_tellings(text), LIFE)
    return ", ".join(
        f"{each.standing.name.lower()} {each.kind} {when.start.year if isinstance(when, Span) else '?'}"
        for each, when in placed.items()
        if each.domain and not each.is_aside
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2023年结婚，之前还出过一次车祸", "own married 2023, own accident ?"),
        ("2015年毕业，后来结婚了，第二年生了孩子", "own graduated 2015, own married ?, own child_born ?"),
        ("2018年差点结婚，第二年就分了", "unreal married 2018, own separated 2019"),
        ("如果2015年没分手，2016年就结婚了", "unreal separated 2015, unreal married 2016"),
        ("2020年去了英国，玩了十天", "unreal moved_abroad 2020"),
        ("我是1990年5月出生的", "unreal child_born 1990"),
        ("女兒是２０２１年３月生的", "own child_born 2021"),
        ("我姐的女儿2021年出生", "anothers child_born 2021"),
        ("我弟15年结婚，17年生了孩子", "anothers married 2015, anothers child_born 2017"),
        ("2016年我爸住院，2018年结婚", "anothers illness 2016, own married 2018"),
        ("2012年毕业，2015年搬家，毕业两年后结的婚", "own graduated 2012, own moved 2015, own married 2014"),
        ("2009年上大学，大三那年骨折", "own enrolled 2009, own accident 2011"),
        ("2009年上高中，大三那年骨折", "own enrolled 2009, own accident ?"),
        ("2015年11月入职，3月被辞退", "own changed_job 2015, own lost_job ?"),
        ("2015年我25岁结婚", "own married 2015"),
    ],
)
def test_standing_kind_and_year(text, expected):
    assert read(text) == expected


WORDS = (
    "2011年|16年|18.9|第二年|９月|疫情那年|大二那年|25岁|结婚|生了|出生|搬到|北京|我|妈|老婆|她|差点|没|如果"
    "|之前|后|不对|是"
    "|，|。| |\n|㋀|ﷺ| and |moved| in 2013|my son |born|不是|就是"
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split("|")), max_size=12).map("".join))
def test_any_jumble_gives_verbatim_words_and_dates_within_the_life(text):
    for telling, when in place_tellings(read_tellings(text), LIFE).items():
        assert telling.words in text and telling.date_words in text
        assert not isinstance(when, Span) or BORN <= when.start <= when.end <= TODAY


PERIODS = [Span(date(year, 10, 1), date(year + 1, 3, 31)) for year in (2014, 2018, 2021)]


@pytest.mark.parametrize(
    ("texts", "index"),
    [
        ("第一个|A|应该是第1个吧|最早那段|the first one|15年那个", 0),
        ("第二个|選Ｂ|②|2|中间那个|倒数第二个|不是第一个，是第二个|I think the second one|2019年那个|the 2018 one", 1),
        ("最后一个|option 3|the last one|我选c|第三个比较接近", 2),
        (
            "第四个|第二年|2月|第二个孩子2020年出生|第一个，第三个|不是第二个|2016年那个|一个都没有"
            "|a lot happened|2019年",
            None,
        ),
    ],
)
def test_a_typed_pick(texts, index):
    picks = {text: read_pick(text, PERIODS, BORN, TODAY) for text in texts.split("|")}
    assert {text: pick and pick.index for text, pick in picks.items()} == dict.fromkeys(picks, index)


@pytest.mark.parametrize("text", ["第二个，2019年3月跳槽", "选B 2019年3月跳槽", "第二个2019年3月跳槽"])
def test_a_pick_leaves_the_rest_of_the_message(text):
    assert read_pick(text, PERIODS, BORN, TODAY).rest == "2019年3月跳槽"


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("車禍那條刪掉", True),
        ("车祸是我爸的，不是我", True),
        ("please remove the accident", True),
        ("别删掉结婚那条", False),
        ("2019年手术去掉了肌瘤", False),
        ("had surgery to remove a cyst in 2019", False),
        ("这个算不算", False),
    ],
)
def test_a_request_to_remove(text, asks):
    assert asks_removal(text) == asks
