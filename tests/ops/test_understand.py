import io
import json

import pytest
from django.core.management import CommandError, call_command

BIRTH = {"date": "1990/5/3", "time": "09:07", "calendar": "gregorian", "zone": "Asia/Shanghai", "today": "2026-12-25"}
EVENT = {"text": "第二年", "born": "1990-05-03", "previous": {"start": "2016-09-01", "end": "2016-09-30"}}
REPLY = {"text": "记下了。应该是9:05。", "facts": {"range": None, "time": "09:07", "percent": None}}
GOOD = {
    "birth": (BIRTH, {"utc": "1990-05-03T00:07:00Z"}),
    "event-date": (EVENT, {"start": "2017-01-01", "end": "2017-12-31"}),
    "guard": (REPLY, {"keep": ["记下了。"]}),
}


def printed(*arguments):
    output = io.StringIO()
    call_command("understand", *arguments, stdout=output)
    return output.getvalue()


def line(request):
    return json.dumps(request, ensure_ascii=False).encode()


@pytest.fixture
def ask(monkeypatch):
    def ask(subject, *lines):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\n".join(lines))))
        return [json.loads(answer) for answer in printed(subject, "--json").splitlines()]

    return ask


@pytest.mark.parametrize("subject", GOOD)
def test_a_file_saved_on_windows_is_read(ask, subject):
    request, answer = GOOD[subject]
    assert ask(subject, b"\xef\xbb\xbf" + line(request) + b"\r", line(request) + b"\r\n") == [answer, answer]


@pytest.mark.parametrize("subject", GOOD)
@pytest.mark.parametrize(
    ("bad", "code", "cause"),
    [
        (b"", "invalid_request", "blank"),
        (b" \r", "invalid_request", "blank"),
        (b"1990-05-03", "invalid_request", "Invalid JSON"),
        (b"[]", "invalid_request", "object"),
        (b"{}", "invalid_request", "required"),
        ('{"text": "去年"}'.encode("gbk"), "invalid_request", "UTF-8"),
        pytest.param(line({"text": "9" * 70_000}), "too_long", "64 KB", id="long"),
    ],
)
def test_a_bad_line_gets_a_problem_and_the_rest_go_on(ask, subject, bad, code, cause):
    request, answer = GOOD[subject]
    first, refusal, last = ask(subject, line(request), bad, line(request))
    assert first == last == answer
    assert refusal["problem"] == code
    assert cause in refusal["message"]


@pytest.mark.parametrize(
    ("subject", "field", "value"),
    [
        ("birth", "date", None),
        ("birth", "time", 907),
        ("birth", "zone", ["Asia/Shanghai"]),
        ("birth", "calendar", "julian"),
        ("birth", "calendar", None),
        ("birth", "today", "9999-12-31"),
        ("event-date", "text", None),
        pytest.param("event-date", "text", "9" * 20_000, id="long"),
        ("event-date", "born", 0),
        ("event-date", "born", "0001-01-01"),
        ("event-date", "today", "1980-01-01"),
        ("event-date", "previous", "2016"),
        ("event-date", "previous", {"start": "2016-09-01"}),
        ("event-date", "previous", {"start": "2016-09-30", "end": "2016-09-01"}),
        ("guard", "text", 9.05),
        ("guard", "facts", None),
        ("guard", "facts", {"time": "soon"}),
    ],
)
def test_a_bad_field_is_named(ask, subject, field, value):
    [refusal] = ask(subject, line(GOOD[subject][0] | {field: value}))
    assert refusal["problem"] in ("invalid_request", "invalid_facts")
    assert field in refusal["message"]


@pytest.mark.parametrize("calendar", ["lunar", "Lunar", " LUNAR ", "ｌｕｎａｒ"])
def test_the_calendar_may_be_in_any_case(ask, calendar):
    assert ask("birth", line(BIRTH | {"date": "1990-4-9", "calendar": calendar})) == [GOOD["birth"][1]]


def test_a_misspelt_calendar_field_does_not_make_a_lunar_date_gregorian(ask):
    [refusal] = ask("birth", line({"date": "1990-4-9", "time": "9:07", "zone": "UTC", "Calendar": "lunar"}))
    assert refusal["problem"] == "invalid_request"
    assert "calendar" in refusal["message"]


def test_an_answer_is_one_line_for_every_reader(ask):
    [answer] = ask("guard", line({"text": "a\u2028b\x85c"}))
    assert "".join(letter for letter in "".join(answer["keep"]) if letter.isalpha()) == "abc"


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        ("birth --date 1990年5月3日 --time 下午3点半 --zone Asia/Shanghai", "utc: 1990-05-03T06:30:00Z\n"),
        ("event-date --text 2016.9 --born 1990-05-03", "start: 2016-09-01\nend: 2016-09-30\n"),
        ('guard --text 好。是9:05。是9:07。 --facts {"time":"09:07"}', "好。\n是9:07。\n"),
        ("guard --text [1]", "[1]\n"),
    ],
)
def test_options_print_for_a_person(arguments, output):
    assert printed(*arguments.split()) == output


def test_a_refused_option_ends_with_its_cause():
    with pytest.raises(CommandError, match="no such day"):
        printed("birth", "--date", "1990-02-30", "--time", "9:00", "--zone", "Asia/Shanghai")
