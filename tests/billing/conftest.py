from datetime import timedelta

import pytest
from django.utils import timezone

from billing import codes


@pytest.fixture
def throttle_clock(monkeypatch):
    """Holds the time still, so that no test straddles two throttling periods. Call it to move on by some minutes."""

    def move(minutes):
        moment = timezone.now() + timedelta(minutes=minutes)
        monkeypatch.setattr(codes.timezone, "now", lambda: moment)

    move(0)
    return move
