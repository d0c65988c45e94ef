from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from rectification import scoring_jobs
from rectification.models import Scoring
from tests.staff.work import charged_case
from tests.support.credits import give_credits


def test_an_overdue_scoring_is_not_sent_again_by_every_sweep(owner, profile, monkeypatch):
    sent = []
    monkeypatch.setattr(scoring_jobs, "dispatch", lambda task, run_id: sent.append(run_id))
    give_credits(owner, 100)
    run = charged_case(profile).scorings.create(inputs={})
    Scoring.objects.update(created_at=timezone.now() - timedelta(minutes=1))

    assert [scoring_jobs.redispatch_lost() for _ in range(3)] == [1, 0, 0]
    cache.clear()  # as when Redis restarts, and loses the copy too
    assert scoring_jobs.redispatch_lost() == 1
    assert sent == [run.pk, run.pk]
