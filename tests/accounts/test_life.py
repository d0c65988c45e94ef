import re
from html import unescape

import pytest
from django.template import Context, Template
from django.urls import reverse
from django.utils import translation

from jyotisha.accounts.models import Profile
from jyotisha.accounts.places.index import search
from jyotisha.accounts.signals import life_changed
from jyotisha.judgement.life import City, Gender, Life, Occupation, Status
from jyotisha.privacy.export import export_account

SHENZHEN = City("深圳", 22.55, 114.07, "Asia/Shanghai")


@pytest.fixture
def url(profile):
    return reverse("accounts:life", args=[profile.pk])


@pytest.fixture
def filled():
    choices = {"gender": "female", "status": "married", "occupation": "employed", "has_children": "False"}
    return choices | {"place_query": "深圳", "place": search("深圳")[0].token}


def offer(told):
    template = Template("{% load life %}{% life_offer profile told %}")
    return template.render(Context({"profile": Profile.objects.get(), "told": told})).strip()


def accept(client, html):
    fields = {name: unescape(value) for name, value in re.findall(r'name="(\w+)" value="(.*?)"', html)}
    return client.post(re.search('hx-post="(.*?)"', html)[1], fields)


def test_a_life_is_saved_shown_and_exported_without_a_revision(owner, owner_client, profile, url, filled):
    assert profile.life == Life()
    page = owner_client.post(url, filled, follow=True).text
    assert "Female · Married · Employed · No children · Lives in Shenzhen" in page
    life = Profile.objects.get().life
    assert life == Life(Gender.FEMALE, Status.MARRIED, Occupation.EMPLOYED, False, life.city)
    assert (round(life.city.latitude), round(life.city.longitude), life.city.zone) == (23, 114, "Asia/Shanghai")
    with translation.override("zh-hans"):
        assert Profile.objects.get().life.city.name == "深圳市"
    assert export_account(owner)["profiles"][0]["life"]["status"] == "married"
    assert profile.revisions.count() == 1


def test_the_page_shows_what_is_stored_and_each_part_can_be_cleared(owner_client, url, filled):
    owner_client.post(url, filled)
    checked = re.findall(r'name="(\w+)" value="([^"]*)"[^>]* checked', owner_client.get(url).text)
    assert dict(checked) | {"place_query": "深圳"} == filled
    owner_client.post(url, dict.fromkeys(filled, "") | {"place": filled["place"]})
    assert Profile.objects.get().life == Life()


def test_a_city_that_was_not_chosen_is_asked_for_and_nothing_is_lost(owner_client, url, filled):
    page = owner_client.post(url, filled | {"place": ""}).text
    assert "Choose the city" in page
    assert re.search('value="married"[^>]* checked', page)
    assert Profile.objects.get().life == Life()


def test_only_what_is_new_is_offered_and_a_double_click_saves_it_once(owner_client, url):
    owner_client.post(url, {"gender": "female", "status": "single", "occupation": "employed"})
    told = Life(Gender.FEMALE, Status.MARRIED, has_children=False, city=SHENZHEN)
    html = offer(told)
    assert "Married · No children · Lives in Shenzhen" in html
    assert "Female" not in html
    assert [accept(owner_client, html).status_code for _ in range(2)] == [204, 204]
    life = Profile.objects.get().life
    assert life == Life(Gender.FEMALE, Status.MARRIED, Occupation.EMPLOYED, False, life.city)
    assert life.city.name == "Shenzhen"
    assert offer(told) == ""


@pytest.mark.parametrize("told", [None, Life(), Life(city=City("<b>Nowhere", 0, 0, "UTC"))])
def test_nothing_is_offered_when_there_is_nothing_to_save(profile, told):
    assert offer(told) == ""


def test_saving_tells_open_pages_once(owner_client, profile):
    heard = []

    def hear(profile, **signal):
        heard.append(profile.life)

    life_changed.connect(hear)
    html = offer(Life(status=Status.MARRIED))
    for _ in range(2):
        accept(owner_client, html)
    assert heard == [Life(status=Status.MARRIED)]


def test_a_value_that_is_not_a_choice_is_refused(owner_client, profile):
    assert owner_client.post(reverse("accounts:save_told", args=[profile.pk]), {"status": "x"}).status_code == 400
    assert Profile.objects.get().life == Life()
