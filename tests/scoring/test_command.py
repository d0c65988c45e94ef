import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.scoring.cast import EVENTS

REQUEST = {
    "from": "1984-03-09T23:30+05:30",
    "to": "1984-03-10T00:30+05:30",
    "lat": 28.6,
    "lon": 77.2,
    "events": [event.model_dump(mode="json", exclude={"id"}) for event in EVENTS],
}


@pytest.fixture
def rectify(monkeypatch, capsys):
    def run(*requests):
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
        call_command("rectify", "--json")
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_times_keep_the_offset_and_event_order_does_not_matter(rectify):
    answer, backwards = rectify(REQUEST, REQUEST | {"events": REQUEST["events"][::-1]})
    assert answer == backwards
    times = [answer["time"], *answer["range"], *(c[name] for c in answer["candidates"] for name in ("time", "end"))]
    assert all(REQUEST["from"] <= time <= REQUEST["to"] and time.endswith("+05:30") for time in times)


def test_a_bad_line_is_named_and_the_rest_go_on(rectify):
    pets = {"domain": "pets", "start": "2010-01-01", "end": "2010-01-01"}
    changes = [{"to": "1984-03-09T00:00+05:30"}, {"events": [pets]}, {"from": "1984-03-09T23:30"}, {}]
    answers = rectify(*(REQUEST | change for change in changes))
    assert [a.get("problem") for a in answers] == ["reversed_window", "invalid_domain", "invalid_request", None]


def test_its_question_can_be_answered(rectify):
    [first] = rectify(REQUEST)
    [second] = rectify(REQUEST | {"answers": [{"question": first["next_question"], "choice": 0}]})
    assert second["candidates"] != first["candidates"]
    assert second["next_question"] != first["next_question"]


def test_options_print_for_a_person(capsys):
    options = [f"--{name}={REQUEST[name]}" for name in ("from", "to", "lon")]
    call_command("rectify", *options, "--lat=28.6", "--events", json.dumps(REQUEST["events"][:2]))
    assert "Adoptable: no, it needs at least four events" in capsys.readouterr().out
    with pytest.raises(CommandError, match="Latitude"):
        call_command("rectify", *options, "--lat=128.6")


def test_the_interview_benchmark_reports_each_window(capsys):
    call_command("benchmark", "interview", "--interviews=1", "--kinds=unrelated")
    rows = [line.split()[:3] for line in capsys.readouterr().out.splitlines()[2:5]]
    assert rows == [["1", "h", "1"], ["4", "h", "1"], ["24", "h", "1"]]
