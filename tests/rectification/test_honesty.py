"""What an adoption may claim."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from jyotisha.accounts.models import BirthRevision
from jyotisha.accounts.revisions import adopt_time, edit_profile
from rectification import scoring
from tests.support.cases import LIFE, offer_by_button, open_case
from tests.support.people import make_birth

CHANCE = "this method has not beaten chance"
MINUTE = timedelta(minutes=1)


@pytest.fixture
def amend(monkeypatch):
    """Changes fields of the result of a whole life."""
    score = scoring.score

    def amend(**fields):
        def amended(evidence):
            result = score(evidence)
            return result.model_copy(update=fields) if len(evidence.events) == len(LIFE) else result

        monkeypatch.setattr(scoring, "score", amended)

    return amend


def test_the_offer_and_the_result_each_say_that_chance_was_not_beaten_and_where_a_record_is(chat):
    offer_by_button(chat)
    assert chat.text().count(CHANCE) == 1
    chat.client.cookies["django_language"] = "zh-hans"
    assert all(words in chat.text() for words in ("并不比随机猜测更准", "出生医学证明", "病案室"))
    chat.client.cookies["django_language"] = "en"
    assert open_case(chat).deliver().text().count(CHANCE) == 1


@pytest.mark.parametrize("support", ["strong", "tentative"])
def test_an_adoption_stores_minute_range_and_label_and_only_strong_support_narrows(chat, profile, amend, support):
    amend(support=support)
    reported, interview = profile.current, open_case(chat)
    interview.adopt()

    birth, result = interview.case.profile.current, interview.result
    assert (birth.instant, (birth.range_start, birth.range_end), birth.support) == (result.time, result.range, support)
    window = {"strong": result.range, "tentative": (reported.window_start, reported.window_end)}[support]
    assert (birth.window_start, birth.window_end, birth.reported_instant) == (*window, reported.instant)


def test_a_tentative_minute_from_a_widened_search_stretches_the_window_only_as_far_as_itself(profile):
    reported = profile.current
    minute = reported.window_end + 20 * MINUTE
    birth = adopt_time(profile, minute, minute - MINUTE, minute + 9 * MINUTE, "tentative")
    assert (birth.window_start, birth.window_end) == (reported.window_start, minute)


@pytest.mark.parametrize(
    ("support", "main", "other"),
    [("strong", "Adopt {}", "Keep my time for now"), ("tentative", "Keep my time for now", "Try {} (tentative)")],
)
def test_the_main_button_adopts_only_on_strong_support(chat, amend, support, main, other):
    amend(support=support)
    interview = open_case(chat).deliver()
    time = interview.case.profile.current.clock(interview.result.time)
    tail = chat.page().text.partition('id="tail"')[2].partition('id="bar"')[0]

    assert tail.partition("button primary")[2].partition("</button>")[0].endswith(main.format(time))
    assert f">{other.format(time)}</button>" in tail


def test_the_label_follows_a_tentative_time(chat, profile):
    interview = open_case(chat)
    time = interview.adopt()
    assert f"now uses {time}. That is tentative, so your birth window stays as reported" in chat.text()
    interview.must("keep")
    assert f"{time} · Tentative" in chat.text()
    for address in ("/profiles/", f"/profiles/{profile.pk}/chart/"):
        assert "tentative support" in chat.client.get(address).text


def test_a_time_past_midnight_shows_its_date_everywhere(chat, profile, amend):
    birth = make_birth("1990-05-03 23:50")
    edit_profile(profile, "Lin", birth)
    minute = birth.reported_instant + 20 * MINUTE
    amend(adoptable=True, support="tentative", time=minute, range=(minute - 5 * MINUTE, minute + 5 * MINUTE))
    interview = open_case(chat)
    assert "23:20–4 May 00:20" in interview.last.text

    page = interview.deliver().text()
    assert all(words in page for words in ("Best-fitting range 4 May 00:05–00:15", "minute: 4 May 00:10"))
    assert "another date than the one you reported" in interview.must("adopt", **interview.adoption_form()).text
    assert interview.must("keep").text == "Birth time changed to 4 May 00:10 (rectification)"


@pytest.mark.parametrize(
    ("support", "shift", "window"), [("strong", 5, (3, 8)), ("tentative", 5, (-30, 30)), ("tentative", 50, (-30, 50))]
)
def test_the_migration_gives_back_the_window_that_a_stored_tentative_adoption_took(profile, support, shift, window):
    def at(*minutes):
        return tuple(reported + each * MINUTE for each in minutes)

    reported = profile.current.instant
    minute, first, last = at(shift, shift - 2, shift + 3)
    stored = BirthRevision.objects.filter(pk=adopt_time(profile, minute, first, last, "strong").pk)
    stored.update(support=support, range_start=None, range_end=None)

    import_module("rectification.migrations.0003_stored_cases").narrow_only_on_strong_support(apps, None)
    birth = stored.get()
    assert (birth.instant, birth.range_start, birth.range_end) == (minute, first, last)
    assert (birth.window_start, birth.window_end) == at(*window)
