from typing import cast

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from jyotisha.accounts.models import Profile, User


def signed_in_user(request: HttpRequest) -> User:
    """The user of a view behind `login_required`."""
    return cast(User, request.user)


def owned_profile(user: User | AnonymousUser, pk: int) -> Profile:
    return get_object_or_404(Profile.objects.select_related("current"), pk=pk, owner_id=user.pk)
