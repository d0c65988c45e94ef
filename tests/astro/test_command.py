import io

import pytest
from django.core.management import CommandError, call_command

from tests.support.batches import answers_of

CLEAN = {"utc": "1990-05-03T05:20:00Z", "lat": 30.67, "lon": 104.07}


@pytest.fixture
def ask(monkeypatch):
    return lambda *changes: answers_of(monkeypatch, "chart", [CLEAN | change for change in changes])


@pytest.mark.parametrize(
    "change",
    [
        {"utc": "1990-05-03 14:20+09:00"},
        {"utc": " １９９０-０５-０３t０５：２０z"},
        {"lat": " ３０.６７", "id": "extra"},
    ],
)
def test_other_spellings_give_the_same_chart(ask, change):
    clean, other = ask({}, change)
    assert other == clean
    assert clean["vargas"]["D1"][0] == 3


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"utc": "1990-02-30T05:20Z"}, "invalid_request", "day"),
        ({"utc": "1990-05-03T25:20Z"}, "invalid_request", "hour"),
        ({"utc": "1990-05-03T05:20"}, "missing_offset", "offset"),
        ({"utc": 19900503}, "missing_offset", "offset"),
        ({"utc": "1850-05-03T05:20Z"}, "date_out_of_range", "1900"),
        ({"utc": "0001-01-01T00:00+14:00"}, "date_out_of_range", "1900"),
        ({"utc": "2060-05-03T05:20Z"}, "date_out_of_range", "2053"),
        ({"lat": 104.07, "lon": 30.67}, "invalid_latitude", "Latitude"),
        ({"lat": 90}, "invalid_latitude", "pole"),
        ({"lat": "nan"}, "invalid_latitude", "Latitude"),
        ({"lat": True}, "invalid_request", "lat"),
        ({"lon": None}, "invalid_request", "lon"),
        ({"lon": 181}, "invalid_longitude", "Longitude"),
        ({"at": ["1980-01-01"]}, "before_birth", "before the birth"),
        ({"at": ["soon"]}, "invalid_request", "at.0"),
        ({"at": ["3 May 30"]}, "invalid_request", "at.0"),
        ({"at": ["03/05/2030"]}, "invalid_request", "more than one way"),
    ],
)
def test_a_bad_line_names_its_cause_and_the_next_is_answered(ask, change, code, cause):
    bad, good = ask(change, {})
    assert bad["problem"] == code
    assert cause in bad["message"]
    assert "longitudes" in good


@pytest.mark.parametrize(
    "day", ["2030/5/13", "2030年5月13日", "13 May 2030", "13.05.2030", "２０３０－０５－１３", 20300513]
)
def test_a_date_may_be_spelt_as_people_write_it(ask, day):
    (answer,) = ask({"at": [day]})
    assert answer["vimshottari"][0]["at"] == "2030-05-13"


def test_dashas_go_on_where_the_ephemeris_ends(ask):
    (answer,) = ask({"at": ["2070-01-01"]})
    assert answer["vimshottari"] == [{"at": "2070-01-01", "lords": ["Jupiter", "Rahu", "Saturn"]}]
    assert answer["transits"][0]["problem"] == "date_out_of_range"


def test_options_print_for_a_person():
    output = io.StringIO()
    options = [f"--{name}={value}" for name, value in CLEAN.items()]
    call_command("chart", *options, "--at=2020-01-01，2070-01-01", stdout=output)
    for text in ("Sun      Aries       18°48′04″", "Sun / Venus / Rahu", "Saturn in Sagittarius", "August 2053"):
        assert text in output.getvalue()
    with pytest.raises(CommandError, match="lon"):
        call_command("chart", *options[:2])
