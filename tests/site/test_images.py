import re

import pytest
import resvg_py

from jyotisha.ops.loopback_model import Say
from jyotisha.site.sharing.discretion import without_births
from jyotisha.site.sharing.lines import lines_of
from jyotisha.site.sharing.picture import Picture
from tests.support.people import make_birth


@pytest.fixture
def drawn(chat, monkeypatch):
    """Fetches a picture, and gives the words that were handed to the renderer."""
    sources, render = [], resvg_py.svg_to_bytes
    monkeypatch.setattr(resvg_py, "svg_to_bytes", lambda svg, **rest: sources.append(svg) or render(svg, **rest))

    def fetch(address):
        fetch.png = chat.client.get(address).content
        assert fetch.png.startswith(b"\x89PNG")
        return " ".join(re.sub("<[^>]*>", " ", sources[-1]).split())

    return fetch


def test_an_answer_carries_birth_details_only_if_they_are_ticked(chat, model, drawn):
    model.queue(Say("Work steadily. You were born at 14:20 in Chengdu. It <b>pays</b>."))
    address = f"/messages/{chat.ask('I was born on 3 May 1990. How is work?', topic='career').pk}/image.png"
    private = ("1990", "14:20", "Chengdu", "Lin ")
    words = drawn(address)
    assert all(each in words for each in ("How is work?", "Work steadily.", "&lt;b&gt;", "AI-generated"))
    assert ([each for each in private if each in words], b"AIGC" in drawn.png) == ([], True)
    words = drawn(f"{address}?birth=on")
    assert all(each in words for each in private)


def test_the_guides_answer_is_not_called_generated(chat, drawn):
    assert ("AI-generated" in drawn(f"/messages/{chat.ask().pk}/image.png"), b"AIGC" in drawn.png) == (False, False)


def test_a_chart_has_no_degrees_unless_the_birth_is_ticked(profile, drawn):
    address = f"/profiles/{profile.pk}/chart/image.png"
    assert not re.search("°|1990|Chengdu", drawn(address))
    assert re.search("1990.*Chengdu.*°", drawn(f"{address}?birth=on"))


@pytest.mark.parametrize(
    "telling",
    [
        "我是９０年的。",
        "你下午两点半出生。",
        "上升在14:32会变。",
        "他生日是农历四月初九。",
        "月亮在狮子座12°。",
        "你在chengdu长大。",
    ],
)
def test_a_sentence_that_tells_of_the_birth_goes(telling):
    assert without_births(f"2027年3月最好。{telling}别急。", [make_birth().as_revision()]) == "2027年3月最好。别急。"


def test_chinese_is_drawn_from_the_bundled_font():
    def png(text):
        picture = Picture()
        picture.write(text)
        return picture.png("example.com")

    # Characters that the font lacked would all be the same box.
    assert len({png(each) for each in "事业運睺宿"}) == 5


def test_lines_fit_lose_nothing_and_never_open_with_punctuation():
    text = "换工作最有机会的是2028年2月，其次是「明年」。" * 6
    lines = ["".join(words for words, _ in line.runs) for line in lines_of(f"**{text}**", 11)]
    assert "".join(lines) == text
    assert all(line.width <= 11 for line in lines_of(text, 11))
    assert not any(line[0] in "，。」" or line[-1] == "「" for line in lines)
