"""Invented births, as unsaved revisions: nothing under test may need the database."""

import re
from datetime import date, datetime, timedelta
from random import Random

from jyotisha.accounts.models import BirthRevision
from jyotisha.language.guard import Gate
from jyotisha.language.sentences import split_sentences
from tests.support.people import make_birth

TODAY = date(2026, 12, 25)
HAN = re.compile("[一-鿿]")
PLACES = [(30.67, 104.07, "Asia/Shanghai"), (51.5, -0.13, "Europe/London"), (-33.87, 151.21, "Australia/Sydney")]


def revision(local="1990-05-03 14:20", **details):
    birth = make_birth(local, **details)
    return BirthRevision(
        instant=birth.reported_instant,
        window_start=birth.reported_start,
        window_end=birth.reported_end,
        time_kind=birth.time_kind,
        latitude=birth.latitude,
        longitude=birth.longitude,
        zone=birth.zone,
    )


def random_revisions(count, seed, first_year=1940, last_year=2026, widths=(5, 15, 30, 60, 180, None)):
    """A width of None is an unknown time."""
    random = Random(seed)
    for index in range(count):
        minutes = random.randrange((last_year - first_year) * 365 * 1440)
        local = datetime(first_year, 1, 1) + timedelta(minutes=minutes)
        latitude, longitude, zone = random.choice(PLACES)
        width = widths[index % len(widths)]
        precision = {"minutes": width} if width else {"time_kind": "unknown"}
        yield revision(local.isoformat(), latitude=latitude, longitude=longitude, zone=zone, **precision)


def dropped(text, facts):
    """The sentences that the gate would not let through."""
    gate = Gate(facts)
    return [piece for piece in map(str.strip, split_sentences(text)) if piece and not gate.admits(piece)]
