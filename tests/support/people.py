"""The standing cast: an owner and a stranger, each with an invented birth."""

from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from django.test import Client

from jyotisha.accounts.models import User
from jyotisha.accounts.revisions import ReportedBirth, create_profile
from jyotisha.language.births import load_zone

PASSWORD = "a quiet reading room"
_numbers = count(1)


def make_user(email=None, **fields):
    return User.objects.create_user(email or f"person{next(_numbers)}@example.com", PASSWORD, **fields)


def make_birth(
    local="1990-05-03 14:20",
    minutes=30,
    time_kind="remembered",
    latitude=30.66667,
    longitude=104.06667,
    zone="Asia/Shanghai",
    place_label="Chengdu, Sichuan, China",
):
    """`minutes` either side of `local`, or with `time_kind="unknown"` the whole of that day."""
    clock = datetime.fromisoformat(local).replace(tzinfo=load_zone(zone))
    if time_kind == "unknown":
        moments = [clock.replace(hour=h, minute=m).astimezone(UTC) for h, m in ((12, 0), (0, 0), (23, 59))]
    else:
        moments = [clock.astimezone(UTC) + timedelta(minutes=shift) for shift in (0, -minutes, minutes)]
    typed = {
        "calendar": "gregorian",
        "date": f"{clock:%Y-%m-%d}",
        "time_kind": time_kind,
        "time": f"{clock:%H:%M}",
        "margin": str(minutes),
        "place_query": place_label,
        "by_hand": True,
        "latitude": str(latitude),
        "longitude": str(longitude),
        "zone": zone,
    }
    return ReportedBirth(*moments, time_kind, latitude, longitude, {"en": place_label}, zone, typed=typed)


def make_profile(owner, *, is_self=True, name="Lin", **birth):
    """Takes the arguments of `make_birth` too."""
    return create_profile(owner, name, make_birth(**birth), is_self=is_self)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def owner(db):
    return make_user("owner@example.com")


@pytest.fixture
def profile(owner):
    return make_profile(owner)


@pytest.fixture
def stranger(db):
    user = make_user("stranger@example.com")
    make_profile(user, name="Wen", local="1984-11-20 06:45")
    return user


@pytest.fixture
def owner_client(owner):
    return signed_in(owner)


@pytest.fixture
def stranger_client(stranger):
    return signed_in(stranger)
