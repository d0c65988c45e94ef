import pytest
from django.contrib.auth.models import Group

from billing.roles import READ_ONLY
from tests.support.people import make_user, signed_in


@pytest.fixture
def boss(db):
    return signed_in(make_user("boss@example.com", is_staff=True, is_superuser=True))


@pytest.fixture
def viewer(db):
    user = make_user("viewer@example.com", is_staff=True)
    user.groups.add(Group.objects.get(name=READ_ONLY))
    return signed_in(user)
