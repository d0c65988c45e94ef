from calendar import monthrange
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jyotisha.language import messages
from jyotisha.language.event_dates import Span, read_event_date
from jyotisha.problems import Problem

BORN, TODAY = date(1990, 5, 3), date(2026, 12, 25)


def period(label):
    """The span of 2016, 2016-09, 2016-09-18 or first..last."""
    first, _, last = label.partition("..")
    year, month, day = [*map(int, (last or first).split("-")), None, None][:3]
    end = date(year, month or 12, day or monthrange(year, month or 12)[1])
    return Span(date.fromisoformat((first + "-01-01")[:10]), end)


def expected(label):
    return period(label) if label[0].isdigit() else label


def answer(text, born=BORN, today=TODAY, **context):
    try:
        return read_event_date(text, born, today, **context)
    except Problem as problem:
        assert problem.message in vars(messages).values()
        return problem.code


def phrasings():
    previous = None
    for line in Path(__file__).with_name("event_phrasings.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            previous = None if line == "[none]" else period(line.strip("[]"))
        elif line and not line.startswith("#"):
            label, texts = line.split(" = ")
            yield from ((text, previous, label) for text in texts.split(" | "))


@pytest.mark.parametrize(("text", "previous", "label"), list(phrasings()))
def test_phrasing(text, previous, label):
    assert answer(text, previous=previous) == expected(label)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("9月", "2016-09"),
        ("September", "2016-09"),
        ("I think it was May", "2016-05"),
        ("好像是秋天吧", "2016-09..2016-11"),
        ("年底", "2016-10..2016-12"),
        ("at the end of the year", "2016-10..2016-12"),
        ("3月到5月", "2016-03..2016-05"),
        ("中秋节", "2016-09-15"),
        ("不是8月，是9月", "2016-09"),
        ("那年9月", "2016-09"),
        ("2017年9月", "2017-09"),
        ("去年9月", "2025-09"),
        ("有一年夏天", "no_date"),
        ("大三那年夏天", "needs_year"),
        ("it may be later", "no_date"),
        ("the summer before last", "no_date"),
        ("十六年九月", "no_date"),
        ("是的", "no_date"),
    ],
)
def test_a_pending_question_supplies_the_year(text, label):
    assert answer(text, year=2016) == expected(label)


@pytest.mark.parametrize(
    ("text", "born", "today", "label"),
    [
        ("1岁", "1992-02-29", "2026-12-25", "1993-02-28..1994-02-27"),
        ("虚岁2", "1990-01-20", "2026-12-25", "1990-01-27..1991-02-14"),
        ("上个月", "1990-05-03", "2026-01-10", "2025-12"),
        ("last March", "1990-05-03", "2026-02-10", "2025-03"),
        ("今年冬天", "1990-05-03", "2026-02-10", "2025-12..2026-02-10"),
        ("去年冬天", "1990-05-03", "2026-02-10", "ambiguous_date"),
        ("去年腊月", "1990-05-03", "2026-02-10", "ambiguous_date"),
        ("68年3月", "1950-01-01", "2026-12-25", "1968-03"),
    ],
)
def test_other_lives_and_days(text, born, today, label):
    assert answer(text, date.fromisoformat(born), date.fromisoformat(today)) == expected(label)


WORDS = (
    "2016|16|0|99|999|9999999|三|十|百千|两|年|月|日|号|个月|天|岁|虚岁|前|后|到|-|.|/|,| "
    "|初|闰|腊月|农历|民国|冬天|年底|清明|去年|那年|上旬"
    "|不是|不对|last |may |winter |3rd |years ago|later|between | and |at age |next |first |lunar month"
)


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split("|")), max_size=8).map("".join))
def test_any_jumble_is_asked_about_or_falls_within_the_life(text):
    result = answer(text, previous=period("2016-09-18"), year=2016)
    assert isinstance(result, str) or BORN <= result.start <= result.end <= TODAY


@pytest.mark.parametrize("piece", ["9", "九", "2016年3月或", "大", " ", "twenty ", "1.", "不是", "ﷺ"])
def test_a_message_of_one_repeated_piece_is_asked_about(piece):
    assert answer(piece * (4000 // len(piece))) in ("no_date", "ambiguous_date")
