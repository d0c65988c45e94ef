import pytest


@pytest.fixture
def nothing_runs(monkeypatch):
    """Turns and jobs are stored but never started, so that only the actions under test touch the database."""
    monkeypatch.setattr("consult.turns.runner.start", lambda *turn, **options: None)
    monkeypatch.setattr("jyotisha.celery._send", lambda task, args: None)
