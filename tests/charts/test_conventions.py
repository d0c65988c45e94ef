"""The choice of ayanamsa and node, and what else a student looks for."""

import re

import pytest
from django.utils import timezone

from consult.facts.natal import natal_of
from consult.facts.whole_chart import whole_chart
from jyotisha.accounts.charts import student
from jyotisha.accounts.revisions import edit_profile
from jyotisha.language.guard import keep
from tests.support.cases import LIFE, open_case
from tests.support.chat import text_of
from tests.support.people import make_birth
from tests.support.reports import Desk

# By Lahiri the Sun is in the last degree of Aries, and by Raman it has entered Taurus.
NEAR_AN_EDGE = make_birth("1994-05-14 10:00")
SIGNS = "Your Sun is in Aries.", "Your Sun is in Taurus."


@pytest.fixture
def page(profile, owner_client):
    return lambda **query: owner_client.get(f"/profiles/{profile.pk}/chart/", query)


def choose(chat, ayanamsa):
    chat.post(f"/profiles/{chat.profile.pk}/conventions/", ayanamsa=ayanamsa, node="mean")
    chat.profile.refresh_from_db()


def test_another_ayanamsa_reaches_the_page_answers_the_guard_reports_and_scoring(chat, profile, page, understanding):
    edit_profile(profile, "Lin", NEAR_AN_EDGE)
    desk = Desk(chat.client, profile)

    def signs_of_the_sun():
        desk.produce()
        [kept] = keep(" ".join(SIGNS), whole_chart(natal_of(profile.current), timezone.localdate()))
        texts = text_of(page()), chat.ask("Which sign is my Sun in?").text, kept, desk.read()
        return [re.search(r"Sun\W*(?:is in )?(Aries|Taurus)", text)[1] for text in texts]

    assert signs_of_the_sun() == ["Aries"] * 4
    interview = open_case(chat)
    for what, when in LIFE[2:]:
        interview.post(f"{interview.url}events/", what=what, when=when)
    interview.must("back")
    before = interview.result

    choose(chat, "raman")
    assert interview.case.scorings.last().evidence.window.conventions.ayanamsa == "raman"
    assert interview.result != before
    assert signs_of_the_sun() == ["Taurus"] * 4
    assert all("Raman ayanamsa" in text for text in (text_of(page()), desk.read(), chat.text()))


def test_old_answers_say_what_they_used_until_the_change_is_undone(chat, profile):
    label = "Based on the Lahiri ayanamsa, mean node"
    chat.ask()
    choose(chat, "kp")
    assert label in chat.text()
    chat.post(f"/profiles/{profile.pk}/undo/{profile.current_id}/")
    assert label not in chat.text()
    choose(chat, "tropical")
    assert profile.current.ayanamsa == "lahiri"


@pytest.mark.parametrize(
    ("said", "cause", "change"),
    [
        ("Another app says my Sun is in Taurus", "tropical zodiac", "Sun goes from Aries to Taurus"),
        (
            "Why does JHora have my Sun in Taurus?",
            "another ayanamsa",
            "**Raman ayanamsa**: Sun goes from Aries to Taurus",
        ),
        ("别的网站排出来罗睺的度数跟这里不一样", "真交点", "罗睺、计都移动"),
        ("某个app显示我太阳是天蝎", "出生资料不一样", "钟表时间早一小时"),
    ],
)
def test_another_programs_chart_is_explained_for_nothing(chat, profile, said, cause, change):
    edit_profile(profile, "Lin", NEAR_AN_EDGE)
    reply = chat.ask(said)
    assert (cause in reply.text.split("**")[1], change in reply.text) == (True, True), reply.text
    assert (reply.turn.free, reply.turn.dropped_sentences, reply.card) == (True, 0, "")


def test_the_students_tables_add_up_and_are_folded(page):
    context = (response := page()).context
    assert all(sum(row["parts"]) / 60 == pytest.approx(row["rupas"]) for row in context["shadbala"])
    totals = [sum(row["cells"][planet][0] for row in context["bindus"]) for planet in range(7)]
    assert totals == [48, 49, 39, 54, 56, 52, 39]
    # 3 May 1990 was a Thursday, and the ninth day of a lunar month.
    assert [str(row["value"]) for row in context["panchanga"][:2]] == ["Thursday", "Shukla Navami"]
    assert not re.search(r'<details class="more[^>]* open', response.text)


def test_before_sunrise_the_weekday_is_still_the_last(profile, page):
    edit_profile(profile, "Lin", make_birth("1990-05-03 04:00"))
    assert str(page().context["panchanga"][0]["value"]) == "Wednesday"


def test_transits_are_drawn_for_the_date_as_it_was_typed(page, profile):
    transit = page(on="２０２０年１２月２１日").context["transit"]
    assert [str(transit["rows"][row]["sign"]) for row in (4, 6)] == ["Capricorn"] * 2
    assert transit["svg"].count('class="transit"') == len(student.PLANETS)
    assert all(page(on=typed).context["transit"]["problem"] for typed in ("2060-01-01", "3/4/2020", "soon"))
