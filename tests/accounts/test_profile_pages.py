import re
from datetime import timedelta
from html import unescape

import pytest
from django.urls import reverse
from django.utils import translation

from jyotisha.accounts.models import MAX_PROFILES, Profile
from jyotisha.accounts.revisions import adopt_time
from tests.support.people import make_profile

NEW, PEOPLE = "/profiles/new/", "/profiles/"


def confirm(client, url, values):
    """The values that the summary's Save button sends."""
    return values | {"step": "save", "seen": client.post(url, values).context["seen"]}


def save(client, url, values):
    return client.post(url, confirm(client, url, values))


def adopt(profile):
    instant = profile.current.instant + timedelta(minutes=3)
    return adopt_time(profile, instant, instant, instant, "tentative")


def test_the_first_profile_is_the_owners_and_later_ones_are_not(owner_client, birth_form):
    response = save(owner_client, NEW, birth_form())
    assert response.url == f"/?profile={Profile.objects.get().pk}"
    save(owner_client, NEW, birth_form(name="Mei"))
    assert list(Profile.objects.values_list("name", "is_self")) == [("Lin", True), ("Mei", False)]
    assert "Mei" not in owner_client.get(NEW).context["form"].initial.values()


def test_the_place_is_shown_in_the_readers_language(owner_client, birth_form):
    save(owner_client, NEW, birth_form())
    with translation.override("zh-hans"):
        assert Profile.objects.get().current.place_label == "成都市，四川省，中国"


def test_a_double_click_saves_one_profile(owner_client, birth_form):
    values = confirm(owner_client, NEW, birth_form())
    assert owner_client.post(NEW, values).url == owner_client.post(NEW, values).url
    assert Profile.objects.count() == 1


def test_only_a_summary_that_was_shown_is_saved(owner_client, birth_form):
    values = confirm(owner_client, NEW, birth_form(date="1988-07-01"))
    assert "UTC+08:00" in owner_client.post(NEW, values | {"standard_time": "on"}).text
    assert not Profile.objects.exists()


def test_an_empty_form_has_no_defaults(owner_client):
    assert "checked" not in owner_client.get(NEW).text
    errors = owner_client.post(NEW, {"step": "save"}).context["form"].errors
    assert set(errors) == {"name", "calendar", "date", "time_kind", "place_query"}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"date": "1995-02-30"}, "no such day"),
        ({"date": "1899-12-31"}, "before 1900"),
        ({"date": "2999-01-01"}, "in the future"),
        ({"date": "1995年腊月初八"}, "lunar date"),
        ({"time": "25:61"}, "Hours run from"),
        ({"date": "1995-13-13"}, "no such month"),
        ({"date": "long ago"}, "Give the year"),
        ({"calendar": "lunar", "date": "1995年闰三月初一"}, "no such leap month"),
        ({"calendar": "lunar", "date": "1995年正月三十"}, "lunar month has no such day"),
        ({"calendar": "lunar", "date": "1995甲子年正月初一"}, "stem and branch"),
        ({"calendar": "lunar", "date": "公历1995-05-03"}, "Gregorian date"),
        ({"time": "半夜十二点"}, "which day is meant"),
        ({"time": "上午十二点"}, "near noon or near midnight"),
        ({"time": "上午15点"}, "does not fit"),
        ({"time": "soon"}, "Give the hour"),
        ({"time": ""}, "Enter the time"),
        ({"time_kind": "remembered"}, "how far off"),
        ({"name": "x" * 41}, "at most 40"),
        ({"by_hand": "on", "latitude": "91", "longitude": "0", "zone": "UTC"}, "latitude runs"),
        ({"by_hand": "on", "latitude": "0", "longitude": "0", "zone": "../etc"}, "no time zone"),
    ],
)
def test_bad_details_name_their_cause_and_stay_in_the_form(owner_client, birth_form, changes, cause):
    values = birth_form(**changes)
    page = unescape(owner_client.post(NEW, values).text)
    assert cause in page
    assert all(f'value="{value}"' in page for name, value in values.items() if value and name != "by_hand")
    in_chinese = owner_client.post(NEW, values, headers={"Accept-Language": "zh-CN"}).text
    assert re.search('class="errorlist"[^>]*><li>[\u4e00-\u9fff]', in_chinese)


def test_a_typed_place_is_offered_but_never_chosen_for_the_user(owner_client, birth_form):
    response = owner_client.post(NEW, birth_form() | {"place": ""})
    assert "Choose the place" in response.text
    assert response.context["places"][0].english == "Chengdu"
    assert response.context["chosen"] is None


def test_coordinates_by_hand_are_saved_and_their_label_stays_text(owner_client, birth_form):
    by_hand = {"by_hand": "on", "latitude": "23°33′S", "longitude": "46.5W", "zone": "america/sao paulo"}
    save(owner_client, NEW, birth_form(place_query="<b>Farm</b>", **by_hand))
    saved = Profile.objects.get().current
    assert (saved.latitude, saved.longitude, saved.zone) == (-23.55, -46.5, "America/Sao_Paulo")
    assert "&lt;b&gt;Farm" in owner_client.get(PEOPLE).text


def test_the_profile_limit_refuses_and_keeps_what_was_typed(owner, owner_client, birth_form):
    for _ in range(MAX_PROFILES):
        make_profile(owner, is_self=False)
    assert "at most 50" in owner_client.get(NEW, follow=True).text
    page = save(owner_client, NEW, birth_form(name="Mei")).text
    assert "at most 50" in page
    assert 'value="Mei"' in page
    assert Profile.objects.count() == MAX_PROFILES


def test_renaming_through_the_form_keeps_the_answers_and_an_adoption(owner_client, birth_form):
    save(owner_client, NEW, birth_form(place="喀什", date="1988-07-01", xinjiang="Asia/Shanghai", standard_time="on"))
    adoption = adopt(Profile.objects.get())
    url = reverse("accounts:edit_profile", args=[adoption.profile_id])
    page = owner_client.get(url).context
    assert page["carried"] == {"xinjiang": "Asia/Shanghai", "standard_time": "on"}
    save(owner_client, url, page["form"].initial | {"name": "Mei", "time": "下午2:20"})
    assert Profile.objects.values_list("name", "current").get() == ("Mei", adoption.pk)


def test_an_edit_warns_that_it_replaces_an_adoption_and_can_be_undone(owner_client, profile, birth_form):
    adoption = adopt(profile)
    url = reverse("accounts:edit_profile", args=[profile.pk])
    assert "replace the time that you adopted" in owner_client.post(url, birth_form()).text
    save(owner_client, url, birth_form())
    undo = reverse("accounts:undo", args=[profile.pk, Profile.objects.get().current_id])
    assert undo in owner_client.get(PEOPLE).text
    page = owner_client.post(undo, follow=True).text
    assert "14:23" in page
    assert "Reported: 14:20 (13:50–14:50)" in page
    assert "Only the latest change" in owner_client.post(undo, follow=True).text
    assert Profile.objects.get().current == adoption


def test_a_relative_can_be_deleted_but_not_the_owner(owner, owner_client, profile):
    relative = make_profile(owner, is_self=False)
    assert owner_client.get(PEOPLE).text.count("conversations and reports about them go too") == 1
    for each in (profile, relative):
        owner_client.post(reverse("accounts:delete_profile", args=[each.pk]))
    assert Profile.objects.get() == profile


def test_a_stranger_reaches_nothing(stranger, stranger_client, profile):
    adoption = adopt(profile)
    routes = [
        ("edit_profile", profile.pk),
        ("delete_profile", profile.pk),
        ("undo", profile.pk, adoption.pk),
        ("undo", stranger.profiles.get().pk, adoption.pk),
    ]
    for name, *args in routes:
        assert stranger_client.post(reverse(f"accounts:{name}", args=args)).status_code == 404
    assert "1990" not in stranger_client.get(PEOPLE).text


@pytest.mark.parametrize("name", ["profiles", "new_profile", "draft", "places"])
def test_a_visitor_is_sent_to_sign_in(client, db, name):
    assert client.post(reverse(f"accounts:{name}")).url.startswith("/accounts/login/")
