"""A row that goes in the middle of a request, or before its repeat."""

from itertools import count

import pytest
from django.db import connection, transaction

from billing import ledger
from jyotisha.accounts.models import Profile
from tests.races.scenes import Scene
from tests.support.people import signed_in


@pytest.fixture
def scene(db, nothing_runs):
    return Scene()


def statuses_as_the_profile_goes(scene, url):
    """Once before each query that the page makes."""
    client = signed_in(scene.owner)
    for moment in count():
        queries = count()

        def delete_first(execute, *query, moment=moment, queries=queries):
            if next(queries) == moment:
                Profile.objects.get(pk=scene.profile.pk).delete()
            return execute(*query)

        with transaction.atomic():
            with connection.execute_wrapper(delete_first):
                yield client.get(url).status_code
            transaction.set_rollback(True)
        if next(queries) <= moment:
            return


def test_a_page_whose_subject_goes_while_it_is_drawn_is_not_found(scene):
    assert set(statuses_as_the_profile_goes(scene, f"/reports/{scene.draft.chain.report_id}/rewrite/")) == {200, 404}
    assert set(statuses_as_the_profile_goes(scene, scene.conversation)) == {200, 404}


@pytest.mark.parametrize("action", ["delete_conversation", "delete_profile", "delete_report"])
def test_deleting_again_leads_to_the_same_page_but_not_for_a_stranger(scene, stranger_client, action):
    delete = getattr(scene, action)()
    first, second = delete(), delete()
    assert first.url == second.url
    assert stranger_client.post(first.request["PATH_INFO"]).status_code == 404


@pytest.mark.parametrize("action", ["stop", "delete_in_mid_reply", "delete_profile", "delete_account"])
@pytest.mark.parametrize(("shown", "outcome"), [("Work suits you.", "settled"), ("", "refunded")])
def test_a_reading_stays_charged_once_shown_by_whatever_route_it_is_ended(scene, action, shown, outcome):
    scene.turn.conversation.messages.filter(role="assistant").update(text=shown)
    getattr(scene, action)()()
    assert ledger.outcome_of(scene.turn.reservation) == outcome
