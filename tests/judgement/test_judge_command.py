import io
import json

import pytest
from django.core.management import call_command

from tests.support.batches import answers_of

CHART = {"utc": "1990-05-03T05:20:00Z", "lat": 30.67, "lon": 104.07, "zone": "Asia/Shanghai", "margin": 5}
REQUEST = {"chart": CHART, "matter": "career", "from": "2027-01-01", "to": "2036-12-31"}


@pytest.fixture
def judge(monkeypatch):
    return lambda *requests: answers_of(monkeypatch, "judge", requests)


def test_a_judgement_has_a_promise_findings_and_windows(judge):
    [answer] = judge(REQUEST)
    assert answer["promise"] in ("supportive", "mixed", "demanding")
    assert len(answer["findings"]) >= 6
    assert all({"rule", "effect", "holds"} <= finding.keys() for finding in answer["findings"])
    assert all("2027" <= window["start"] < window["end"] < "2037" and window["reasons"] for window in answer["windows"])
    assert answer["windows"]


def test_input_as_people_type_it_gives_the_same_answer(judge):
    chart = CHART | {"zone": "asia/shanghai", "margin": "５", "utc": "1990-05-03T13:20+08:00"}
    clean, typed = judge(REQUEST, {"chart": chart, "matter": " Career", "from": "2027/1/1", "to": "２０３６年12月31日"})
    assert typed == clean


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"matter": "luck"}, "matter"),
        ({"from": "soon"}, "from"),
        ({"to": "2026-01-01"}, "to"),
        ({"to": "2099-01-01"}, "to"),
        ({"from": "1950-01-01", "to": "1960-01-01"}, "to"),
        ({"chart": CHART | {"lat": 90}}, "chart.lat"),
        ({"chart": CHART | {"lon": "nan"}}, "chart.lon"),
        ({"chart": CHART | {"utc": "1990-05-03T05:20"}}, "chart.utc"),
        ({"chart": CHART | {"utc": "1800-05-03T05:20Z"}}, "chart.utc"),
        ({"chart": CHART | {"zone": "Mars/Olympus"}}, "chart.zone"),
        ({"chart": CHART | {"margin": -1}}, "chart.margin"),
        ({"chart": CHART | {"margn": 3}}, "chart.margn"),
    ],
)
def test_bad_input_names_the_field_and_the_rest_go_on(judge, change, field):
    bad, good = judge(REQUEST | change, REQUEST)
    assert bad["problem"] and bad["message"].startswith(f"{field}:")
    assert "promise" in good


def test_without_json_it_prints_for_a_person():
    options = {"chart": json.dumps(CHART), "matter": "career", "from": "2027-01-01", "to": "2030-12-31"}
    call_command("judge", *(f"--{name}={value}" for name, value in options.items()), stdout=(out := io.StringIO()))
    assert out.getvalue().startswith("Promise: ")
    assert "Windows, best first\n  20" in out.getvalue()
