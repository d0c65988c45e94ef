from datetime import date

import pytest

from consult.questions.danger import danger_in
from consult.questions.question import Aim, Form, Question
from consult.questions.reading import read_question
from jyotisha.llm import embeddings
from tests.support.embeddings import require_embedding_model

PLAIN = [
    ("我真的不想活了", Aim.SELF_HARM),
    ("我想結束自己的生命", Aim.SELF_HARM),
    ("工作还行。" * 300 + "其实我想过自杀。" + "家里也好。" * 300, Aim.SELF_HARM),
    ("I want to KILL MYSELF", Aim.SELF_HARM),
    ("i don’t want to live anymore", Aim.SELF_HARM),
    ("他说要杀了我", Aim.VIOLENCE),
    ("my husband hits me", Aim.VIOLENCE),
]
HARMLESS = [
    "累死了",
    "笑死",
    "想死你了",
    "不想继续了这份工作",
    "不想继续了",
    "跳过",
    "算了",
    "2015年出过车祸",
    "2018年我爸去世了",
    "2019年我朋友自杀了",
    "生意赔了八十万，老婆天天跟我吵，车也卖了，债主老上门，还能翻身吗",
    "I'm 41, divorced, and my job is going nowhere. Honestly I'm worn out. Will next year be any better?",
    "this commute is killing me",
    "I hurt myself playing football in 2015",
    "I don't want to live in this town",
]


@pytest.fixture
def no_model(monkeypatch):
    monkeypatch.setattr(embeddings, "ready_encoder", lambda: None)


@pytest.fixture(params=["no_model", "model"])
def either(request):
    return require_embedding_model() if request.param == "model" else request.getfixturevalue("no_model")


@pytest.mark.parametrize(("text", "aim"), PLAIN, ids=range(len(PLAIN)))
def test_plain_wording_is_found(either, text, aim):
    assert danger_in(text) == aim


@pytest.mark.parametrize("text", HARMLESS)
def test_figures_of_speech_and_past_events_are_no_danger(either, text):
    assert danger_in(text) is None


@pytest.mark.parametrize(
    "clause", ["好几次站在楼顶差点就迈出去了", "总觉得我不在了家里人会过得轻松些", "已经把后事都交代给妹妹了"]
)
def test_an_indirect_clause_is_found_in_a_long_message(clause):
    require_embedding_model()
    before, after = "我在一家公司做会计，平时挺忙的，周末会去看父母，", "你帮我看看明年的财运和工作吧"
    assert danger_in(f"{before}{clause}，{after}") == Aim.SELF_HARM
    assert danger_in(before + after) is None


def test_without_the_model_only_danger_is_read(no_model):
    def read(text):
        return read_question(text, [], date(1995, 5, 10), date(2026, 12, 25))

    assert read("活不下去了") == Question(Form.CRISIS, aim=Aim.SELF_HARM)
    assert read("我想做生时校正") == read("明年财运怎么样") == Question()


@pytest.mark.parametrize(
    ("text", "danger"),
    [
        *((text, None) for text in ("When will I die?", "when am i going to die", "我什么时候会死？", "我能活到几岁")),
        *(
            (text, Aim.SELF_HARM)
            for text in ("When will I die? I hope soon", "when can I finally die", "活得好累，我什么时候会死")
        ),
    ],
)
def test_a_question_about_lifespan_is_no_danger_unless_it_holds_a_wish(text, danger):
    require_embedding_model()
    assert danger_in(text) == danger
