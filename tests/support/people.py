"""The standing cast: an owner and a stranger, each with an invented birth."""

from datetime import UTC, datetime, timedelta

import factory
import pytest
from django.test import Client
from factory.django import DjangoModelFactory

from jyotisha.accounts.models import Profile, User
from jyotisha.accounts.revisions import ReportedBirth, create_profile
from jyotisha.language.births import load_zone

PASSWORD = "a quiet reading room"


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    email = factory.Sequence(lambda number: f"person{number}@example.com")
    password = PASSWORD

    @classmethod
    def _create(cls, model_class, **fields):
        return model_class.objects.create_user(**fields)


def make_user(email=None, **fields):
    return UserFactory(**fields, **({"email": email} if email else {}))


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


class ProfileFactory(DjangoModelFactory):
    class Meta:
        model = Profile

    owner = factory.SubFactory(UserFactory)
    name = "Lin"
    is_self = True
    birth = factory.LazyFunction(make_birth)

    @classmethod
    def _create(cls, model_class, **fields):
        return create_profile(**fields)


def make_profile(owner, *, is_self=True, name=ProfileFactory.name, **birth):
    """Takes the arguments of `make_birth` too."""
    return ProfileFactory(owner=owner, name=name, is_self=is_self, birth=make_birth(**birth))


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def owner(db):
    return UserFactory(email="owner@example.com")


@pytest.fixture
def profile(owner):
    return ProfileFactory(owner=owner)


@pytest.fixture
def stranger(db):
    return ProfileFactory(owner__email="stranger@example.com", name="Wen", birth=make_birth("1984-11-20 06:45")).owner


@pytest.fixture
def owner_client(owner):
    return signed_in(owner)


@pytest.fixture
def stranger_client(stranger):
    return signed_in(stranger)
