"""Invented births. Positions are output of Swiss Ephemeris 2.10 (DE431), and derived fields of PyJHora 4.8.7.

Fields where PyJHora departs from the book are null. `invented_disputed.jsonl` gives those by the book's rules, from
one separate implementation that no second program confirms.
"""

import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from jyotisha.ops.management.commands.chart import Request, full_chart

ARCSECOND = 1 / 3600


def read(name):
    lines = Path(__file__).with_name(name).read_text().splitlines()
    return {case["id"]: case for case in map(json.loads, lines)}


CHARTS, DISPUTED = read("invented_charts.jsonl"), read("invented_disputed.jsonl")


@pytest.mark.parametrize("name", CHARTS)
def test_a_chart_agrees_with_the_reference(name):
    case = CHARTS[name] | DISPUTED.get(name, {})
    answer = full_chart(Request.model_validate(case | {"at": [probe["at"] for probe in case["vimshottari"]]}))

    assert answer["longitudes"] == pytest.approx(case["longitudes"], abs=ARCSECOND)
    assert answer["ayanamsa"] == pytest.approx(case["ayanamsa"], abs=0.01 * ARCSECOND)
    for field in ("retrograde", "vargas", "arudhas", "sav", "vimshottari", "narayana", "karakas"):
        assert answer[field] == case[field], field
    ours, theirs = answer["first_mahadasha"], case["first_mahadasha"]
    assert ours["lord"] == theirs["lord"]
    # One arc-second of the Moon moves a 20-year period by 3.7 hours.
    assert abs(datetime.fromisoformat(ours["ends"]) - datetime.fromisoformat(theirs["ends"])) < timedelta(hours=3.7)
