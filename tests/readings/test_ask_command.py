import pytest

from tests.support.batches import answers_of
from tests.support.embeddings import require_embedding_model

CHART = {"utc": "1992-07-09T03:40:00Z", "lat": 30.67, "lon": 104.07, "zone": "Asia/Shanghai", "today": "2026-12-25"}


@pytest.fixture
def ask(monkeypatch):
    require_embedding_model()
    return lambda *requests: answers_of(monkeypatch, "ask", [{"chart": CHART} | request for request in requests])


def test_a_follow_up_inherits_its_matter_and_is_answered_in_its_language(ask):
    first, then, why = ask(
        {"text": "2028年我的工作怎么样"},
        {"text": "那2029年呢", "previous": ["2028年我的工作怎么样"]},
        {"text": "Why do you say so?", "previous": ["How is my career in 2028?"]},
    )
    assert first["paid"] and first["text"].startswith("**2028年事业")
    assert (then["question"]["matters"], then["question"]["spans"]) == (["career"], [["2029-01-01", "2029-12-31"]])
    assert (why["question"]["form"], why["paid"]) == ("why", False) and "2028" in why["text"]


@pytest.mark.parametrize("change", [{"text": " "}, {"text": "好" * 4001}, {"text": "好", "previous": ["好" * 4001]}])
def test_bad_input_names_the_field(ask, change):
    [answer] = ask(change)
    assert answer["problem"] and answer["message"].startswith(list(change)[-1])
