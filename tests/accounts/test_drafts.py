"""Each birth form is about one person, whatever other tabs and the Back button do."""

import re
from html import unescape

import pytest
from django.urls import reverse

from consult.exchanges import question_as_json
from consult.questions.question import Question, TypedBirth
from jyotisha.accounts.models import Profile

NEW = "/profiles/new/"


def hidden(response):
    found = re.findall(r'<input type="hidden" name="(\w+)" value="(.*?)"', response.text.split("<main")[1])
    return {name: unescape(value) for name, value in found}


def review(client, page, values, **answers):
    """Fills in the form on `page` and gives the answers. Returns the summary."""
    address = page.context["own_address"]
    summary = client.post(address, hidden(page) | values)
    return client.post(address, hidden(summary) | answers) if answers else summary


def save(client, summary, **answers):
    return client.post(summary.context["own_address"], hidden(summary) | answers | {"step": "save"})


@pytest.fixture
def told(profile):
    """The address of the button under a reply to a typed birth."""

    def tell(time="下午三点半"):
        asked = question_as_json(Question(birth=TypedBirth("92年三月初八", time, "杭州", True, "男朋友")))
        conversation = profile.conversations.create(owner=profile.owner)
        return reverse("consult:add_person", args=[conversation.messages.create(role="assistant", asked=asked).pk])

    return tell


def test_another_persons_form_starts_empty_while_the_first_keeps_its_draft(owner_client, profile, birth_form):
    first = owner_client.get(NEW)
    review(owner_client, first, birth_form(name="Mei", date="1988-07-01"), standard_time="on")
    second = owner_client.get(NEW)
    assert "Mei" not in second.text
    assert "standard_time" not in second.text
    again = owner_client.get(first.context["own_address"])
    assert (again.context["form"]["name"].value(), hidden(again)["standard_time"]) == ("Mei", "on")


@pytest.mark.parametrize(("changes", "offset"), [({"date": "1989-06-01"}, "UTC+09:00"), ({"name": "Bo"}, "UTC+08:00")])
def test_the_standard_time_tick_belongs_to_its_day_and_place(owner_client, birth_form, changes, offset):
    values = birth_form(date="1988-07-01")
    summary = review(owner_client, owner_client.get(NEW), values, standard_time="on")
    form = owner_client.post(NEW, hidden(summary) | {"standard_time": "on", "step": "back"})
    assert review(owner_client, form, values | changes).context["birth"]["offset"] == offset


@pytest.mark.parametrize("people", [1, 2])
def test_going_back_after_saving_changes_that_person_and_adds_nobody(owner_client, birth_form, people):
    for name in ["Lin", "Mei"][:people]:
        form = owner_client.get(NEW)
        save(owner_client, review(owner_client, form, birth_form(name=name)))
    saved = Profile.objects.get(name=name)
    assert owner_client.get(form.context["own_address"]).url == reverse("accounts:edit_profile", args=[saved.pk])
    save(owner_client, review(owner_client, form, birth_form(name=name, time="15:00")))
    saved.refresh_from_db()
    assert (Profile.objects.count(), saved.current.clock(saved.current.instant)) == (people, "15:00")


@pytest.mark.parametrize("newer", [{"time": "15:00"}, {"name": "Mei"}])
def test_a_stale_tab_shows_the_newer_details_before_it_replaces_them(owner_client, birth_form, newer):
    save(owner_client, review(owner_client, owner_client.get(NEW), birth_form()))
    url = reverse("accounts:edit_profile", args=[Profile.objects.get().pk])
    stale = review(owner_client, owner_client.get(url), birth_form(time="09:00"))
    assert "other details were saved" not in stale.text
    save(owner_client, review(owner_client, owner_client.get(url), birth_form(**newer)))
    warned = save(owner_client, stale)
    assert re.search(f"other details were saved: .*{next(iter(newer.values()))}", warned.text)
    assert Profile.objects.get().current.typed["time"] != "09:00"
    assert save(owner_client, warned).status_code == save(owner_client, warned).status_code == 302
    assert Profile.objects.get().current.typed["time"] == "09:00"


def test_a_birth_from_chat_fills_the_form_and_saving_leads_back(owner_client, profile, told):
    button = told()
    address = owner_client.get(button).url
    assert re.fullmatch(rf"{NEW}\?draft=message-\d+", address)
    form = owner_client.get(address)
    assert (form.context["places"][0].english, form.context["chosen"]) == ("Hangzhou", None)
    values = form.context["form"].initial | {"margin": "15", "place": form.context["places"][0].token}
    assert (
        save(owner_client, review(owner_client, form, values)).url
        == f"/conversations/{profile.conversations.get().pk}/"
    )
    saved = Profile.objects.get(name="男朋友", is_self=False)
    assert f"{saved.current.local_time:%F %R}" == "1992-04-10 15:30"
    assert owner_client.get(owner_client.get(button).url).url == reverse("accounts:edit_profile", args=[saved.pk])


@pytest.mark.parametrize(
    ("time", "fields"),
    [
        ("辰时", {"time_kind": "shichen", "shichen": "chen"}),
        ("in the afternoon", {"time_kind": "part_of_day", "part_of_day": "afternoon"}),
        ("3:30 pm", {"time_kind": "remembered", "time": "3:30 pm"}),
        ("", {"time_kind": None}),
    ],
)
def test_a_time_from_chat_chooses_its_kind(owner_client, told, time, fields):
    initial = owner_client.get(told(time), follow=True).context["form"].initial
    assert {name: initial.get(name) for name in fields} == fields


def test_undoing_an_edit_restores_the_name(owner_client, profile, birth_form):
    form = owner_client.get(reverse("accounts:edit_profile", args=[profile.pk]))
    save(owner_client, review(owner_client, form, birth_form(name="Mei")))
    edited = Profile.objects.get(name="Mei")
    owner_client.post(reverse("accounts:undo", args=[profile.pk, edited.current_id]))
    assert Profile.objects.values_list("name", "current").get() == ("Lin", profile.current_id)
