from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import IntegrityError, connection, transaction

from jyotisha.accounts.models import BirthRevision, Profile
from jyotisha.accounts.revisions import add_profile, adopt_time, edit_profile, replaced_by_adoption, undo_revision
from jyotisha.accounts.signals import birth_changed
from jyotisha.problems import Problem
from tests.support.people import make_birth, make_profile, make_user

MINUTE = timedelta(minutes=1)


def adopt(profile, shift=7, support="tentative"):
    instant = profile.current.reported_instant + shift * MINUTE
    return adopt_time(profile, instant, instant - 2 * MINUTE, instant + 3 * MINUTE, support)


@pytest.mark.parametrize(("support", "window"), [("strong", ["14:25", "14:30"]), ("tentative", ["13:50", "14:50"])])
def test_only_a_strong_adoption_narrows_the_window_and_each_keeps_what_was_reported(profile, support, window):
    adopt(profile, support=support)
    now = Profile.objects.get().current
    assert [now.clock(each) for each in (now.instant, now.window_start, now.window_end)] == ["14:27", *window]
    reported = (now.reported_instant, now.reported_start, now.reported_end)
    assert [now.clock(each) for each in reported] == ["14:20", "13:50", "14:50"]
    assert (now.cause, now.support) == ("adopted", support)


def test_an_unknown_time_is_known_after_an_adoption(owner):
    profile = make_profile(owner, time_kind="unknown")
    assert profile.current.time_unknown
    assert not adopt(profile).time_unknown


def test_renaming_and_resaving_keep_an_adoption(profile):
    adoption = adopt(profile)
    edit_profile(profile, "Mei", make_birth())
    saved = Profile.objects.get()
    assert (saved.name, saved.current, saved.revisions.count()) == ("Mei", adoption, 2)


def test_changes_are_undone_latest_first_down_to_the_first_entry(profile):
    first, adoption = profile.current, adopt(profile)
    edit_profile(profile, "Lin", make_birth("1990-05-04 09:00"))
    with pytest.raises(Problem, match="latest change"):
        undo_revision(adoption)
    undo_revision(profile.current)
    undo_revision(adoption)
    with pytest.raises(Problem, match="nothing to go back to"):
        undo_revision(first)
    assert Profile.objects.get().current == first
    assert profile.revisions.exclude(undone_at=None).count() == 2


def test_a_stale_profile_builds_on_what_is_really_current(profile):
    stale = Profile.objects.select_related("current").get()
    first = adopt(profile)
    assert adopt(stale, 9).previous == first


def test_only_a_standing_adoption_replaces_a_time(profile, django_assert_num_queries):
    entered = profile.current
    edit_profile(profile, "Lin", make_birth("1990-05-03 15:00"))
    edit_profile(profile, "Lin", make_birth(minutes=60))
    widened = profile.current
    assert replaced_by_adoption(profile.pk) == set()
    adoption = adopt(profile)
    with django_assert_num_queries(1):
        assert replaced_by_adoption(profile.pk) == {entered.pk, widened.pk}
    undo_revision(adoption)
    edit_profile(profile, "Lin", make_birth("1990-05-03 16:00"))
    assert replaced_by_adoption(profile.pk) == set()


def test_a_time_that_is_current_again_is_not_replaced(profile):
    adopt(profile)
    edit_profile(profile, "Lin", make_birth(minutes=15))
    assert replaced_by_adoption(profile.pk) == set()


def test_every_change_is_announced_with_the_new_state(profile):
    heard = []

    def listen(profile, undone, **_):
        heard.append((profile.current.cause, undone))

    birth_changed.connect(listen)
    edit_profile(profile, "Renamed", make_birth())
    edit_profile(profile, "Lin", make_birth(minutes=15))
    adoption = adopt(profile)
    undo_revision(adoption)
    birth_changed.disconnect(listen)
    assert heard == [("edited", None), ("adopted", None), ("edited", adoption)]


def test_a_revision_cannot_be_rewritten(profile):
    with pytest.raises(TypeError):
        profile.current.save()


def test_an_account_has_one_own_profile(owner, profile):
    with pytest.raises(Problem, match="already saved"):
        make_profile(owner)
    relative = make_profile(owner, is_self=False)
    with pytest.raises(IntegrityError), transaction.atomic():
        Profile.objects.filter(pk=relative.pk).update(is_self=True)


def test_deleting_an_account_deletes_every_revision(owner, profile):
    adopt(profile)
    connection.check_constraints()
    owner.delete()
    assert not BirthRevision.objects.exists()


def test_simultaneous_saves_and_adoptions_take_turns(transactional_db):
    owner, start = make_user(), Barrier(4)

    def save_then_adopt(shift):
        start.wait()
        try:
            return adopt(add_profile(owner, "Lin", make_birth()), shift)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        adoptions = list(pool.map(save_then_adopt, range(4)))
    assert Profile.objects.get().current == max(adoptions, key=lambda adoption: adoption.pk)
    assert len({adoption.previous_id for adoption in adoptions}) == 4
