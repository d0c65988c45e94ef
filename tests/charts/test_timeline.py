import re
from datetime import UTC, date, datetime
from itertools import pairwise

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from consult.answers.verdicts import dates_of
from consult.exchanges import answer_as_json, question_as_json
from consult.models import Message
from consult.questions.question import Aim, Form, Question
from consult.templatetags.answers import windows_to_draw
from consult.timeline import render_timeline
from jyotisha.judgement.findings import Tone
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.results import MatterJudgement, Window
from tests.readings.asking import Talk, year

TODAY = date(2028, 1, 1)
WINDOWS = [
    ("2029-01-01", "2029-12-31", Tone.SUPPORTIVE),
    ("2027-11-01", "2028-02-29", Tone.MIXED),
    ("2030-12-01", "2030-12-31", Tone.DEMANDING),
]


def draw(windows=WINDOWS, start="2027-01-01", end="2030-12-31", **options):
    day = date.fromisoformat
    found = tuple(Window(day(first), day(last), tone, 2, ()) for first, last, tone in windows)
    judgement = MatterJudgement(Matter.CAREER, Tone.MIXED, (), day(start), day(end), found)
    return render_timeline(judgement, TODAY, **options)


def listed(html):
    return [" ".join(strip_tags(item).split()) for item in re.findall("<li>(.*?)</li>", html, re.DOTALL)]


def ticks(html):
    return [name for name in re.findall('dx="4" y="66">(.*?)<', html) if name]


def test_windows_and_today_lie_where_their_dates_do():
    html = draw()
    left, width = map(float, re.search(r'"supportive">\s*<rect x="(.*?)%" y="32" width="(.*?)%"', html).groups())
    today = float(re.search(r'"today".*?x1="(.*?)%"', html, re.DOTALL)[1])
    assert (left, width, today) == pytest.approx((50, 25, 25), abs=0.1)


def test_rank_dates_and_tone_are_also_given_in_words():
    assert listed(draw()) == ["1 Jan–Dec 2029 supportive", "2 Nov 2027–Feb 2028 mixed", "3 Dec 2030 demanding"]
    with translation.override("zh-hans"):
        assert listed(draw(most=2)) == ["1 2029年1月–12月 较顺", "2 2027年11月–2028年2月 有起伏"]


@pytest.mark.parametrize(
    ("start", "end", "names"),
    [
        ("2027-01-01", "2030-12-31", ["2027", "2028", "2029", "2030"]),
        ("2028-10-15", "2029-12-31", ["2029", "Apr", "Jul", "Oct"]),
        ("2008-03-01", "2037-12-31", ["2010", "2015", "2020", "2025", "2030", "2035"]),
    ],
)
def test_ticks_suit_the_length_of_time(start, end, names):
    assert ticks(draw(WINDOWS[:1], start, end)) == names


def test_the_ranks_of_neighbouring_windows_stay_apart_and_inside():
    crowded = [(f"2030-{month}-01", f"2030-{month}-28", Tone.MIXED) for month in (12, 10, 11)]
    places = sorted(map(float, re.findall('class="rank" x="(.*?)%"', draw(crowded, "2010-01-01"))))
    assert all(right - left > 4.9 for left, right in pairwise(places))
    assert places[-1] < 98


def test_today_is_marked_only_inside_and_nothing_is_drawn_without_windows():
    assert "Today" in draw()
    assert "Today" not in draw(WINDOWS[:1], start="2029-01-01")
    assert draw([]) == ""


@pytest.mark.parametrize("language", ["zh-hans", "en"])
def test_a_later_window_is_drawn_where_the_answer_names_it(language):
    question = Question(Form.WHETHER, (Matter.CAREER,), (year(2027),), aim=Aim.PROMOTION)
    beyond = 0
    for born in range(1980, 1996):
        with translation.override(language):
            answer = Talk(Natal.around(datetime(born, 3, 9, 4, tzinfo=UTC), 0, 30, 110, UTC)).ask(question)
            named = [each for each in answer.judgement.matters[1].windows if dates_of(each) in answer.text]
        stored = {"asked": question_as_json(question), "answer": answer_as_json(answer), "revision_id": 1}
        reply = Message(role=Message.Role.ASSISTANT, status=Message.Status.COMPLETE, text=answer.text, **stored)
        [drawn] = windows_to_draw(reply)
        assert [each for each in drawn.windows if each.start.year > 2027] == named
        assert drawn.end == max([date(2027, 12, 31), *(each.end for each in named)])
        beyond += len(named)
    assert beyond
