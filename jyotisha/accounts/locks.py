"""One lock for everything that an account owns, taken first, so that no two writers can wait for each other.

Every transaction that changes a profile, conversation, turn, case or report starts with it, and then reads its rows
afresh. One that has been deleted meanwhile raises `DoesNotExist`. A lone update of one row needs no lock.
"""

from typing import Any

from django.db.models import QuerySet

from jyotisha.accounts.models import Profile, User


def lock_account(owner_id: int) -> None:
    _accounts().get(pk=owner_id)


def lock_account_if_there(owner_id: int) -> None:
    list(_accounts().filter(pk=owner_id))


def lock_account_of(row: QuerySet[Any], owner: str = "owner") -> None:
    """For a worker, which knows only its own row. If that has gone, there is nothing to lock."""
    list(_accounts().filter(pk__in=row.values(owner)))


def lock_profile(profile: Profile) -> Profile:
    """The profile as it is under its account's lock."""
    lock_account(profile.owner_id)
    return Profile.objects.get(pk=profile.pk)


def _accounts() -> QuerySet[User, Any]:
    return User.objects.select_for_update(no_key=True).values("pk")
